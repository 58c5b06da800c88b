import * as v from "valibot";
import { FINDING_CODES, MATTER_CODES, REASONS, STATUSES } from "../../decision.js";
import { ROSTER_EVENT_KINDS } from "../../facts/attester.js";
import { factSchemas } from "../../facts/attester.schema.js";
import { restrictedSchema } from "../../restricted/parse.js";
import { date, described, flag, name, oneOf, option } from "../../schema.js";

// Each message says what is wanted, and follows the word "write".

type Fact = { entries: v.ObjectEntries; message: string };

/** An attester's lists, where a case may leave out what the register does not say. */
function facts() {
  const { filedReturn, holding, concession, earlierRole, resolution, event, concern, unreadableMark } =
    factSchemas();
  const list = ({ entries, message }: Fact, description: string) =>
    option(v.nullable(v.array(v.strictObject(entries, message), "a list")), description);
  const change = v.object({ ...concession.entries, kind: oneOf(ROSTER_EVENT_KINDS) }, concession.message);
  return {
    earlierRoles: list(earlierRole, "The roles that they had before."),
    returns: list(
      v.partial(filedReturn, ["coversTo", "declared"]),
      'The returns filed. One with no "declared" declares nothing.',
    ),
    holdings: list(v.partial(holding, ["disposedOn"]), "What is on file as held."),
    rosterEvents: list(v.partial(change, ["on", "until"]), "Joinings, leavings, extensions and waivers."),
    resolutions: list(resolution, "The records that somebody closed a matter."),
    events: list(event, "What has happened to them, or is planned."),
    concerns: list(concern, "What the firm wants looked into."),
    unreadable: list(unreadableMark, "Fields to treat as if they could not be read."),
  };
}

function expectation() {
  const matter = {
    code: described(oneOf(MATTER_CODES), "What was found."),
    endsOn: option(date(), "The end of the cycle that it is about."),
    about: option(v.string("text"), "The item, question or restricted entity that it is about."),
  };
  const findings = v.array(oneOf(FINDING_CODES), 'a list of codes, such as ["filed_in_grace"]');
  const entries = {
    status: described(oneOf(STATUSES), "The status."),
    reason: option(oneOf(REASONS), "The gate row that decides."),
    dueOn: option(v.nullable(date()), "The due date, or null for none."),
    needsOwnerReview: option(flag(), "Whether this person alone sends the register to its owner."),
    findings: option(findings, "The code of every finding, in any order."),
    openMatters: option(
      v.array(v.strictObject(matter, 'an object, such as { "code": "no_return" }'), "a list"),
      "Every matter that is still open, in any order.",
    ),
  };
  return v.strictObject(entries, 'an object, such as { "status": "missing" }');
}

function defaultable() {
  return {
    asAt: option(date(), "The day of the check."),
    role: option(v.nullable(v.string("a role's name, or null")), "The role, or null if none is given."),
    cycleOpenedOn: option(v.nullable(date()), "The day the cycle opened."),
    restricted: option(restrictedSchema(), "The entities that nobody may have an interest in."),
  };
}

function oneCase() {
  const entries = {
    name: described(name("a few words that say what the case shows"), "What the case shows."),
    ...defaultable(),
    ...facts(),
    expect: described(expectation(), "The right answer. Only the keys that are given are compared."),
  };
  return v.strictObject(entries, 'an object with "name" and "expect"');
}

/** The shape of a cases file. The published JSON Schema is generated from it. */
export function casesSchema(): v.GenericSchema {
  const wanted = "a list of at least one case";
  const defaults = v.strictObject(defaultable(), 'an object, such as { "asAt": "2026-06-30" }');
  const entries = {
    $schema: option(v.string("text"), "Where an editor finds this schema."),
    formatVersion: described(v.literal(1, "1"), "The version of this file format."),
    defaults: option(defaults, "What each case has unless it says otherwise."),
    cases: described(v.pipe(v.array(oneCase(), wanted), v.minLength(1, wanted)), "The cases."),
  };
  return v.strictObject(entries, 'a JSON object with "formatVersion" and "cases"');
}
