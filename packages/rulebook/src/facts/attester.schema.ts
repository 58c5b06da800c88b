// The one schema of an attester. A JSON register, a firm's cases, `parseAttester` and the published JSON Schema
// are all built from it. `decide()` checks facts by itself, so that it needs no library, and a test holds the two
// together.
//
// Each message says what is wanted, and follows the word "write". A new key goes last in its object, because
// stored hashes depend on the order.
import * as v from "valibot";
import { MATTER_CODES } from "../decision.js";
import { date, described, oneOf, option, wording } from "../schema.js";
import { FIELDS, ROSTER_EVENT_KINDS } from "./attester.js";

function textOrNull() {
  return v.nullable(v.string("text or null"));
}

function dateOrNull() {
  return v.nullable(date());
}

function fact<Entries extends v.ObjectEntries>(entries: Entries, example: string) {
  return v.object(entries, `an object, such as ${example}`);
}

function filedReturn() {
  const declared = v.union([v.string(), v.array(v.string())], "text, a list of texts or null");
  const wanted = "an object with text or null for each question";
  const byQuestion = v.record(v.string(), textOrNull(), wanted);
  // valibot would take a list for a record.
  const answers = v.lazy((value) => (Array.isArray(value) ? v.never(wanted) : byQuestion));
  const entries = {
    filedOn: described(date(), "The day it was filed."),
    coversTo: described(dateOrNull(), "The last day that it covers."),
    declared: described(
      v.nullable(declared),
      "Items separated by semicolons, or a list. An empty list declares nothing.",
    ),
    kind: option(textOrNull(), "Which form it is."),
    answers: option(v.nullable(answers), "The answer to each question of the form."),
  };
  return fact(entries, '{ "filedOn": "2026-01-20", "coversTo": "2025-12-31", "declared": [] }');
}

function holding() {
  const entries = {
    relationship: described(wording("text that names what is held"), "What is held."),
    disposedOn: described(dateOrNull(), "The day it was disposed of."),
    acquiredOn: option(dateOrNull(), "The day it was acquired."),
  };
  return fact(entries, '{ "relationship": "a loan", "disposedOn": null }');
}

function movementAndConcession() {
  const kinds = `one of ${ROSTER_EVENT_KINDS.join(", ")}`;
  const example = '{ "kind": "joined", "on": "2026-01-05" }';
  const on = described(dateOrNull(), "The day it took effect. An undated change is in effect.");
  const note = option(textOrNull(), "A remark. It decides nothing.");
  const movement = { kind: v.picklist(["role_vacated", "joined_mid_cycle", "joined"], kinds), on, note };
  const concession = {
    kind: v.picklist(["extended", "waived"], kinds),
    on,
    until: described(date(), "The new due date of an extension, or the last day of a waiver."),
    note,
    returnKind: option(textOrNull(), "The kind of return that an extension or a waiver is for."),
  };
  return { movement: fact(movement, example), concession: fact(concession, example) };
}

function earlierRole() {
  const entries = {
    role: described(textOrNull(), "The role, or null if none is given."),
    until: described(date(), "The last day on which they had it."),
  };
  return fact(entries, '{ "role": "clerk", "until": "2026-02-28" }');
}

function resolution() {
  const entries = {
    closes: described(oneOf(MATTER_CODES), "The code of the matter."),
    endsOn: option(dateOrNull(), "The matter's endsOn, if it has one."),
    about: option(textOrNull(), "The matter's about, if it has one."),
    on: described(date(), "The day it was closed."),
    by: described(wording("text that says who closed it"), "Who closed it."),
    kind: option(textOrNull(), "The kind of return that it concerns."),
    note: option(textOrNull(), "Why it was closed. It decides nothing."),
    until: option(dateOrNull(), "The last day on which it closes the matter."),
  };
  return fact(entries, '{ "closes": "wrong_period", "on": "2026-06-01", "by": "Ethics partner" }');
}

function event() {
  const entries = {
    name: described(wording("text that names the event"), "Its name in the rulebook."),
    on: described(date(), "The day it happened, or is planned for."),
  };
  return fact(entries, '{ "name": "report signed", "on": "2026-02-27" }');
}

function concern() {
  const entries = {
    about: described(wording("text that says what the concern is"), "What is to be looked into."),
    on: described(date(), "The day it was raised."),
  };
  return fact(entries, '{ "about": "a trade without pre-clearance", "on": "2026-02-27" }');
}

function unreadableMark() {
  const entries = {
    field: described(oneOf(FIELDS), "Which field."),
    detail: option(v.string("text"), "Why it could not be read."),
  };
  return fact(entries, '{ "field": "returns" }');
}

/** The schema of one entry of each of an attester's lists. */
export function factSchemas() {
  return {
    filedReturn: filedReturn(),
    holding: holding(),
    ...movementAndConcession(),
    earlierRole: earlierRole(),
    resolution: resolution(),
    event: event(),
    concern: concern(),
    unreadableMark: unreadableMark(),
  };
}

export function attesterSchema() {
  const facts = factSchemas();
  const list = <Entry extends v.GenericSchema>(entry: Entry) => v.array(entry, "a list");
  const optionalList = <Entry extends v.GenericSchema>(entry: Entry, description: string) =>
    option(v.nullable(list(entry)), description);
  const entries = {
    ref: described(v.union([v.string(), v.number()]), "Who this is: an ID, an e-mail address or a name."),
    role: described(textOrNull(), "Their role, by its name in the rulebook or an alias."),
    cycleOpenedOn: option(dateOrNull(), "The day their cycle opened. Under recurring, leave it out."),
    returns: described(list(facts.filedReturn), "The returns they filed."),
    holdings: described(list(facts.holding), "What they hold or held."),
    rosterEvents: described(
      list(v.union([facts.movement, facts.concession])),
      "Their joinings, vacancies, extensions and waivers.",
    ),
    earlierRoles: optionalList(facts.earlierRole, "The roles that they had before."),
    resolutions: optionalList(facts.resolution, "The matters that have been looked into and closed."),
    unreadable: optionalList(facts.unreadableMark, "The fields that could not be read, and why."),
    events: optionalList(
      facts.event,
      "What has happened to them, or is planned, that may call for a return.",
    ),
    concerns: optionalList(facts.concern, "What the firm wants looked into."),
  };
  return described(
    v.object(entries, "an object"),
    "All that a register says about one person. Null means that it does not say.",
  );
}
