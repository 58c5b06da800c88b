// The published JSON Schema of a decision. It allows other keys, since a later release may add some.
import * as v from "valibot";
import { FINDING_CODES, MATTER_CODES, REASONS, STATUSES } from "./decision.js";
import { factSchemas } from "./facts/attester.schema.js";
import { described, option } from "./schema.js";

export function decisionSchema(): v.GenericSchema {
  // A date that was worked out may lie after the last year that a fact can have.
  const day = v.pipe(v.string(), v.regex(/^\d{4}-\d\d-\d\d$/));
  const dayOrNull = v.nullable(day);
  const textOrNull = v.nullable(v.string());
  const status = v.picklist(STATUSES);
  const reason = v.picklist(REASONS);
  const kind = v.picklist(["recorded", "joining", "period", "leaving", "event", "renewal"]);
  const event = v.optional(v.string());
  const period = { months: v.optional(v.number()), days: v.optional(v.number()) };

  const cycle = v.object({ kind, event, endsOn: day, dueOn: day, graceEndsOn: day, status, reason });
  const finding = v.object({ code: v.picklist(FINDING_CODES), review: v.boolean() });
  const matter = v.object({
    code: v.picklist(MATTER_CODES),
    endsOn: dayOrNull,
    about: textOrNull,
    since: dayOrNull,
    closedBy: v.nullable(factSchemas().resolution),
  });
  const problem = v.object({ path: v.string(), message: v.string(), code: v.optional(v.string()) });
  const arithmetic = v.object({
    kind,
    event,
    countsFrom: day,
    due: v.object({ ...period, on: v.optional(v.array(v.string())) }),
    dueByRule: day,
    rolledTo: dayOrNull,
    extendedTo: dayOrNull,
    grace: v.object(period),
    lookBack: v.optional(v.object(period)),
    maxAge: v.optional(v.object(period)),
    renews: v.optional(v.object({ from: day, after: v.object(period), missed: v.boolean() })),
    resumedOn: v.optional(day),
  });

  const entries = {
    ref: described(v.string(), "Who it is about."),
    role: described(textOrNull, "The rulebook's name for their role, or else the role as written."),
    asAt: described(day, "The day that it speaks of."),
    rulebookId: described(v.string(), "The id of the rulebook applied."),
    rulebookVersion: option(textOrNull, "That rulebook's version. A stored decision may lack it."),
    illustrative: described(v.boolean(), "Whether that rulebook is only an illustration."),
    status: described(status, "Where the person stands."),
    gate: described(v.nullable(v.picklist([1, 2, 3, 4, 5])), "The gate that decided, or null if none did."),
    reason: described(reason, "The row that decided."),
    dueOn: described(dayOrNull, "The deciding cycle's due date."),
    graceEndsOn: described(dayOrNull, "The last day of grace of the same cycle."),
    cycles: described(v.array(cycle), "Each return owed. Empty if gate 1 or 2 decided."),
    findings: described(v.array(finding), "What else was seen, sorted by code."),
    matters: option(v.array(matter), "Each matter, open or closed. A stored decision may lack them."),
    problems: described(v.array(problem), "Each fact that could not be read, with its fix."),
    arithmetic: described(v.nullable(arithmetic), "How dueOn and graceEndsOn were worked out."),
    evidence: described(v.object({}), "The facts that explain() quotes. Store it whole."),
  };
  return described(v.object(entries), "The answer for one person on one day.");
}
