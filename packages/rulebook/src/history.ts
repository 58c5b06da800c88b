import {
  type Cycle,
  daysLate,
  isAnswered,
  isFiledInGrace,
  isFiledLate,
  isOverdueOn,
} from "./cycles/cycle.js";
import { coversWrongPeriod } from "./cycles/owed.js";
import { type Day, type IsoDate, toIso, toIsoOrNull } from "./dates/day.js";
import { type Examination, examine } from "./decide.js";
import type { CycleKind, MatterCode } from "./decision.js";
import type { AttesterInput, Resolution } from "./facts/attester.js";
import { readFacts } from "./facts/read.js";
import { overdueBy, raiseMissed, raiseMistimed } from "./matters/find.js";
import { matterOf, type Raised, settle } from "./matters/matters.js";
import { type DecideOptions, settingsOf } from "./options.js";

/**
 * What became of one return that was owed. Closing a matter changes no outcome.
 *
 * @remarks
 * If the return was filed, the outcome is the first of `late`, `wrong_period`, `in_grace` and `on_time` that fits.
 * If it was not, the outcome is `missing` if it became overdue while it was owed, `excused` if the person owes
 * nothing (gate 1), and otherwise `not_yet_due`.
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
  /**
   * The filing day of the return that counts for lateness, or `null` if none was filed. Under `recurring` that is
   * the first return for the cycle, and otherwise it is the last.
   */
  filedOn: IsoDate | null;
  /**
   * The days from `dueOn` to `filedOn`. It is 0 if the return was filed by its due date or the period was waived,
   * and `null` if no return was filed.
   */
  daysLate: number | null;
  /** What became of it. */
  outcome: CycleOutcome;
  /** The resolution that closed the matter of a `missing`, `late` or `wrong_period` outcome, or `null`. */
  closedBy: Resolution | null;
}

const MATTER_OF_OUTCOME: Partial<Record<CycleOutcome, MatterCode>> = {
  late: "filed_late",
  wrong_period: "wrong_period",
  missing: "no_return",
};

function outcomeOf(cycle: Cycle, { owed, verdict }: Examination, missedBy: Day): CycleOutcome {
  if (isFiledLate(cycle)) return "late";
  if (coversWrongPeriod(owed)) return "wrong_period";
  if (isFiledInGrace(cycle)) return "in_grace";
  if (isAnswered(cycle)) return "on_time";
  if (isOverdueOn(missedBy, cycle)) return "missing";
  return verdict.gate === 1 ? "excused" : "not_yet_due";
}

/**
 * Every return that somebody has owed, the earliest first, and what became of each.
 *
 * @remarks
 * Somebody who has left or is exempt keeps their history. Somebody who is `not_determinable` has none, because
 * the register does not say enough to work it out. Without `recurring` there is at most one cycle.
 *
 * @param attester - What the register says about the person.
 * @param options - The same as for {@link decide}.
 * @throws TypeError where {@link decide} does.
 *
 * @example
 * ```ts
 * const lead = { ref: "P-1", role: "engagement_lead", cycleOpenedOn: "2025-11-03", holdings: [], rosterEvents: [] };
 * const returns = [{ filedOn: "2026-05-20", coversTo: "2026-05-02", declared: "none" }];
 * const entries = history({ ...lead, returns }, { asAt: "2026-06-30" });
 * entries.map(({ outcome, daysLate }) => [outcome, daysLate]); // => [["late", 18]]
 * ```
 *
 * @public
 */
export function history(attester: AttesterInput, options: DecideOptions): HistoryEntry[] {
  const settings = settingsOf(options);
  const examination = examine(readFacts(attester, settings.policy), settings);
  const { person, owed, verdict } = examination;
  if (verdict.gate === 2) return [];

  // A decision at gate 1 does not look for lateness, but a leaver's history still says who closed it.
  const missedBy = overdueBy(person, verdict.gate === 1 ? verdict : null);
  const raised: Raised[] = [];
  raiseMissed(raised, owed, missedBy);
  raiseMistimed(raised, person, owed);
  const matters = settle(raised, person.resolutions);

  return owed.cycles.map((cycle) => {
    const outcome = outcomeOf(cycle, examination, missedBy);
    const code = MATTER_OF_OUTCOME[outcome];
    const matter = code && matterOf(matters, code, code === "wrong_period" ? null : cycle.endsOn);
    return {
      kind: cycle.kind,
      endsOn: toIso(cycle.endsOn),
      dueOn: toIso(cycle.dueOn),
      graceEndsOn: toIso(cycle.graceEndsOn),
      filedOn: toIsoOrNull(cycle.timedOn),
      daysLate: isAnswered(cycle) ? daysLate(cycle) : null,
      outcome,
      closedBy: matter?.closedBy ?? null,
    };
  });
}
