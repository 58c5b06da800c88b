import { dayArgument } from "./arguments.js";
import { cyclesOwed } from "./cycles/index.js";
import { type IsoDate, toIso } from "./dates/day.js";
import type { DecideOptions } from "./decide.js";
import type { CycleKind } from "./decision.js";
import type { Attester, Resolution } from "./facts/attester.js";
import { personAsAt } from "./facts/person.js";
import { readFacts } from "./facts/read.js";
import { walkGates } from "./gates/walk.js";
import { policyOf } from "./rulebook/policy.js";

/**
 * What became of one return that was owed. Closing a matter changes no outcome.
 *
 * @remarks
 * An answered cycle is `late`, `wrong_period`, `in_grace` or `on_time`: the first of these that fits. An
 * unanswered one is `missing` if it raised a `no_return`, `excused` if gate 1 decided, or else `not_yet_due`.
 *
 * @public
 */
export type CycleOutcome =
  "late" | "wrong_period" | "in_grace" | "on_time" | "missing" | "excused" | "not_yet_due";

/**
 * One return that was owed, and what became of it.
 *
 * @public
 */
export interface HistoryEntry {
  /** Why it was owed. */
  kind: CycleKind;
  /** The day that a return had to cover to. */
  endsOn: IsoDate;
  /** The day it was due, after any extension. */
  dueOn: IsoDate;
  /** The last day on which a filing was in time. */
  graceEndsOn: IsoDate;
  /** The day of the filing by which it is timed, or `null` if no return answers it. */
  filedOn: IsoDate | null;
  /** The days from `dueOn` to that filing: 0 if it was not filed late or in grace, and `null` if it was not filed. */
  daysLate: number | null;
  /** What became of it. */
  outcome: CycleOutcome;
  /** The resolution that closed the matter of a `missing`, `late` or `wrong_period` outcome, or `null`. */
  closedBy: Resolution | null;
}

/**
 * Every return that somebody has owed, in order, and what became of each.
 *
 * @public
 */
export function history(attester: Attester, options: DecideOptions): HistoryEntry[] {
  const policy = policyOf(options.rulebook);
  const person = personAsAt(readFacts(attester, policy), dayArgument("asAt", options.asAt), policy);
  const owed = cyclesOwed(person);
  const { gate } = walkGates(person, owed).verdict;
  if (gate === 2) return [];
  return owed.cycles.map(({ kind, endsOn, dueOn, graceEndsOn, timedOn }) => ({
    kind,
    endsOn: toIso(endsOn),
    dueOn: toIso(dueOn),
    graceEndsOn: toIso(graceEndsOn),
    filedOn: timedOn === null ? null : toIso(timedOn),
    daysLate: timedOn === null ? null : Math.max(0, timedOn - dueOn),
    outcome:
      timedOn === null
        ? gate === 1
          ? "excused"
          : dueOn < person.asAt
            ? "missing"
            : "not_yet_due"
        : timedOn > graceEndsOn
          ? "late"
          : timedOn > dueOn
            ? "in_grace"
            : "on_time",
    closedBy: null,
  }));
}
