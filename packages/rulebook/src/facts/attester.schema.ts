// The published JSON Schema of an attester, for documenting an API and for other languages. `decide()` checks
// facts by itself, so that it needs no library, and a test holds the two together.
import * as v from "valibot";
import { MATTER_CODES } from "../decision.js";
import { date, described, name, option } from "../rulebook/rulebook.schema.js";
import { FIELDS } from "./read.js";

function orNone<Schema extends v.GenericSchema>(schema: Schema, description: string) {
  return option(v.nullable(schema), description);
}

function filedReturn() {
  const declared = v.nullable(v.union([v.string(), v.array(v.string())]));
  return v.object({
    filedOn: described(date(), "The day it was filed."),
    coversTo: described(v.nullable(date()), "The last day that it covers."),
    declared: described(
      declared,
      "Items separated by semicolons, or a list. An empty list declares nothing.",
    ),
    kind: orNone(v.string(), "Which form it is."),
    answers: orNone(v.record(v.string(), v.nullable(v.string())), "The answer to each question of the form."),
  });
}

function holding() {
  return v.object({
    relationship: described(name("text"), "What is held. It needs a letter or digit."),
    disposedOn: described(v.nullable(date()), "The day it was disposed of."),
    acquiredOn: orNone(date(), "The day it was acquired."),
  });
}

function rosterEvent() {
  const on = described(v.nullable(date()), "The day it took effect. An undated event is in effect.");
  return v.union([
    v.object({ kind: v.picklist(["role_vacated", "joined_mid_cycle", "joined"]), on }),
    v.object({
      kind: v.picklist(["extended", "waived"]),
      on,
      until: described(date(), "The new due date, or the last day of the waiver."),
      note: orNone(v.string(), "A remark. It decides nothing."),
    }),
  ]);
}

export function resolution() {
  return v.object({
    closes: described(v.picklist(MATTER_CODES), "The code of the matter."),
    endsOn: orNone(date(), "The matter's endsOn, if it has one."),
    about: orNone(v.string(), "The matter's about, if it has one."),
    on: described(date(), "The day it was closed."),
    by: described(name("text"), "Who closed it. It needs a letter or digit."),
    kind: orNone(v.string(), "The kind of return that it concerns."),
    note: orNone(v.string(), "Why it was closed."),
  });
}

export function attesterSchema(): v.GenericSchema {
  const earlierRole = v.object({ role: v.nullable(v.string()), until: described(date(), "Its last day.") });
  const mark = v.object({ field: v.picklist(FIELDS), detail: v.optional(v.string()) });
  const entries = {
    ref: described(v.union([v.string(), v.number()]), "Who this is: an ID, an e-mail address or a name."),
    role: described(v.nullable(v.string()), "Their role, by its name in the rulebook or an alias."),
    cycleOpenedOn: described(v.nullable(date()), "The day their cycle opened."),
    returns: described(v.array(filedReturn()), "The returns they filed."),
    holdings: described(v.array(holding()), "What they hold or held."),
    rosterEvents: described(v.array(rosterEvent()), "Their joinings, vacancies, extensions and waivers."),
    earlierRoles: orNone(v.array(earlierRole), "The roles that they had before."),
    resolutions: orNone(v.array(resolution()), "The matters that have been looked into and closed."),
    unreadable: orNone(v.array(mark), "The fields that could not be read from the source, and why."),
  };
  return described(
    v.object(entries),
    "All that a register says about one person. Null means that it does not say.",
  );
}
