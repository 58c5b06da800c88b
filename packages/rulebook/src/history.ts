import { type IsoDate, toIso, toIsoOrNull } from "./dates/day.js";
import { examine } from "./decide.js";
import type { CycleKind, MatterCode } from "./decision.js";
import type { AttesterInput, Resolution } from "./facts/attester.js";
import { readFacts } from "./facts/read.js";
import { findMatters } from "./findings/find.js";
import type { Inquiry } from "./findings/inquiry.js";
import { matterOf } from "./findings/matters.js";
import { type DecideOptions, settingsOf } from "./options.js";
import {
  type Cycle,
  daysLate,
  eventOf,
  hasReturn,
  isFiledInGrace,
  isFiledLate,
  isOverdueOn,
  isWrongPeriod,
  timedBy,
  wrongPeriodEnd,
} from "./schedule/cycle.js";

/**
 * What became of one return that was owed. Closing a matter changes no outcome.
 *
 * @remarks
 * If the return was filed, the outcome is the first of `late`, `wrong_period`, `in_grace` and `on_time` that fits.
 * If it was not, the outcome is `missing` if it became overdue while it was owed, `excused` if the period was waived or the
 * person owes nothing (gate 1), and otherwise `not_yet_due`.
 */
export type CycleOutcome =
  "late" | "wrong_period" | "in_grace" | "on_time" | "missing" | "excused" | "not_yet_due";

/** One return that was owed, and what became of it. */
export interface HistoryEntry {
  /** Why it was owed. */
  kind: CycleKind;
  /** For an event, its name as the rulebook writes it. Other entries lack this key. */
  event?: string;
  /** The day that it was owed for: the end of a period, or the day of a joining, leaving, event or renewal. */
  endsOn: IsoDate;
  /** The day it was due, after any extension. */
  dueOn: IsoDate;
  /** The last day on which a filing was in time. */
  graceEndsOn: IsoDate;
  /**
   * The filing day of the return that counts for lateness, or `null` if none was filed. Under `recurring` that is
   * the first return that fits the cycle, or else its first return, and otherwise it is the last.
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

function outcomeOf(cycle: Cycle, { excuse, missedBy }: Inquiry): CycleOutcome {
  if (isFiledLate(cycle)) return "late";
  if (isWrongPeriod(cycle)) return "wrong_period";
  if (isFiledInGrace(cycle)) return "in_grace";
  if (hasReturn(cycle)) return "on_time";
  if (cycle.waived) return "excused";
  if (isOverdueOn(missedBy, cycle)) return "missing";
  return excuse ? "excused" : "not_yet_due";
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
 */
export function history(attester: AttesterInput, options: DecideOptions): HistoryEntry[] {
  const settings = settingsOf(options);
  const { owed, inquiry, matters: found, verdict } = examine(readFacts(attester, settings.policy), settings);
  if (verdict.gate === 2) return [];

  // A decision at gate 1 does not time every cycle, but the history still says who closed a late one.
  const matters = inquiry.excuse ? findMatters({ ...inquiry, timed: owed.cycles }) : found;

  return owed.scheduled.map((cycle) => {
    const outcome = outcomeOf(cycle, inquiry);
    const code = MATTER_OF_OUTCOME[outcome];
    const matter =
      code && matterOf(matters, code, code === "wrong_period" ? wrongPeriodEnd(cycle) : cycle.endsOn);
    return {
      kind: cycle.kind,
      endsOn: toIso(cycle.endsOn),
      dueOn: toIso(cycle.dueOn),
      graceEndsOn: toIso(cycle.graceEndsOn),
      filedOn: toIsoOrNull(timedBy(cycle)?.filedOn),
      daysLate: hasReturn(cycle) ? daysLate(cycle) : null,
      outcome,
      closedBy: matter?.closedBy?.resolution ?? null,
      ...eventOf(cycle),
    };
  });
}
