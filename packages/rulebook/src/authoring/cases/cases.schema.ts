import * as v from "valibot";
import { FINDING_CODES, MATTER_CODES, REASONS, STATUSES } from "../../decision.js";
import { date, described, flag, name, option } from "../../rulebook/rulebook.schema.js";
import type { CasesData } from "./cases.js";

// Each message says what is wanted, and follows the word "write".

function oneOf<const Word extends string>(words: readonly Word[]) {
  return v.picklist(words, `one of ${words.join(", ")}`);
}

function listOf<Entries extends v.ObjectEntries>(entries: Entries, example: string) {
  return v.array(v.strictObject(entries, `an object, such as ${example}`), `a list, such as [${example}]`);
}

function returns() {
  const declared = v.union([v.string(), v.array(v.string())], "text, a list of texts, or null");
  const answers = v.record(
    v.string(),
    v.nullable(v.string("text, or null")),
    'an object, such as { "complies": "yes" }',
  );
  const entries = {
    filedOn: described(date(), "The day it was filed."),
    coversTo: option(v.nullable(date()), "The last day that it covers. Left out, it does not say."),
    declared: option(v.nullable(declared), "What it declares. Left out, nothing. null is a blank."),
    kind: option(v.nullable(v.string("text")), "What kind of return it is. Left out, it does not say."),
    answers: option(answers, "Its answer to each question. null is a blank."),
  };
  return listOf(entries, '{ "filedOn": "2026-01-20" }');
}

function holdings() {
  const entries = {
    relationship: described(v.string("text"), "What is held."),
    acquiredOn: option(v.nullable(date()), "The day it was acquired."),
    disposedOn: option(v.nullable(date()), "The day it was disposed of."),
  };
  return listOf(entries, '{ "relationship": "a loan" }');
}

function rosterEvents() {
  const kind = oneOf(["joined", "joined_mid_cycle", "role_vacated", "extended", "waived"]);
  const entries = {
    kind: described(kind, "What changed."),
    on: option(v.nullable(date()), "The day it took effect. Left out, it is undated."),
    until: option(date(), "For an extension, the new due date. For a waiver, its last day."),
    note: option(v.string("text"), "A remark. It decides nothing."),
  };
  return listOf(entries, '{ "kind": "joined", "on": "2026-01-05" }');
}

function earlierRoles() {
  const entries = {
    role: described(v.nullable(v.string("a role's name, or null")), "The role, or null if none is given."),
    until: described(date(), "The last day on which they had it."),
  };
  return listOf(entries, '{ "role": "clerk", "until": "2026-02-28" }');
}

function resolutions() {
  const entries = {
    closes: described(oneOf(MATTER_CODES), "The code of the matter that it closes."),
    endsOn: option(v.nullable(date()), "The end of the cycle that the matter is about."),
    about: option(
      v.nullable(v.string("text")),
      "The item, question or restricted entity that the matter is about.",
    ),
    on: described(date(), "The day it was closed."),
    by: described(v.string("text"), "Who closed it."),
    kind: option(v.nullable(v.string("text")), "The kind of return that it is about."),
    note: option(v.string("text"), "Why it was closed. It decides nothing."),
  };
  return listOf(entries, '{ "closes": "wrong_period", "on": "2026-06-01", "by": "Ethics partner" }');
}

function restricted() {
  const texts = v.nullable(v.array(v.string("text"), "a list of texts"));
  const entries = {
    name: described(v.string("text"), "The client or security."),
    aliases: option(texts, "Its other names."),
    symbols: option(texts, "Its ticker symbols. Letter case matters."),
    from: option(v.nullable(date()), "The first day on which it is restricted."),
    until: option(v.nullable(date()), "The last day on which it is restricted."),
  };
  return listOf(entries, '{ "name": "Corvane Energy" }');
}

function unreadable() {
  const entries = {
    field: described(oneOf(["role", "cycleOpenedOn", "returns", "holdings", "rosterEvents"]), "Which field."),
    detail: option(v.string("text"), "Why it could not be read."),
  };
  return listOf(entries, '{ "field": "returns" }');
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
      listOf(matter, '{ "code": "no_return" }'),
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
    restricted: option(restricted(), "The entities that nobody may have an interest in."),
  };
}

function oneCase() {
  const entries = {
    name: described(name("a few words that say what the case shows"), "What the case shows."),
    ...defaultable(),
    earlierRoles: option(earlierRoles(), "The roles that they had before."),
    returns: option(returns(), "The returns filed."),
    holdings: option(holdings(), "What is on file as held."),
    rosterEvents: option(rosterEvents(), "Joinings, leavings, extensions and waivers."),
    resolutions: option(resolutions(), "The records that somebody closed a matter."),
    unreadable: option(unreadable(), "Fields to treat as if they could not be read."),
    expect: described(expectation(), "The right answer. Only the keys that are given are compared."),
  };
  return v.strictObject(entries, 'an object with "name" and "expect"');
}

/** The shape of a cases file. The published JSON Schema is generated from it. */
export function casesSchema(): v.GenericSchema<unknown, CasesData> {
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
