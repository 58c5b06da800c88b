import type { Period } from "./period.js";

const BASELINE_PERCENT = 90;
const PASS_PERCENT = 95;
const PASSES_NEEDED = 2;

/**
 * What one period did for the count.
 *
 * @public
 */
export interface PeriodStanding {
  /** The period's name. */
  period: string;
  /** Whether its model or rulebook is not that of the period before, so that the count started again. */
  startsAgain: boolean;
  /**
   * `baseline` and `pass` count. `below_baseline` is under 90% with no baseline yet, and `below_pass` is under
   * 95% after one. After a `critical_error`, or when the `replay_differs`, a new baseline is needed.
   */
  result: "baseline" | "pass" | "below_baseline" | "below_pass" | "critical_error" | "replay_differs";
}

/**
 * Whether a firm may consider no longer checking every row. The decision stays the firm's.
 *
 * @public
 */
export interface Eligibility {
  /** True after a baseline of 90% and then two consecutive periods of 95%, with no critical error in any. */
  eligible: boolean;
  /** What is still needed, in words. Empty if eligible. */
  missing: string[];
  /** Each period, in order. */
  periods: PeriodStanding[];
}

export function isSameReader(one: Period, other: Period): boolean {
  return one.rulebook.sha256 === other.rulebook.sha256 && one.model?.name === other.model?.name;
}

function resultOf(period: Period, hasBaseline: boolean): PeriodStanding["result"] {
  // Whole numbers, so that 94.99% is never rounded up to a pass.
  const reaches = (percent: number) => period.approved * 100 >= period.rows * percent;
  if (period.critical > 0) return "critical_error";
  if (period.model && !period.model.replay.identical) return "replay_differs";
  if (hasBaseline) return reaches(PASS_PERCENT) ? "pass" : "below_pass";
  return reaches(BASELINE_PERCENT) ? "baseline" : "below_baseline";
}

function whatIsMissing(hasBaseline: boolean, passes: number): string[] {
  const standard = (percent: number) => `of at least ${percent}% approved unchanged, with no critical error`;
  if (passes >= PASSES_NEEDED) return [];
  if (passes > 0) return [`one more period ${standard(PASS_PERCENT)}`];
  const baseline = hasBaseline ? [] : [`a baseline period ${standard(BASELINE_PERCENT)}`];
  return [...baseline, `two consecutive periods ${standard(PASS_PERCENT)}`];
}

/**
 * Says whether a ledger's periods are enough to stop checking every row, and if not, what is missing. A new
 * model or rulebook starts the count again, and so does a critical error. A later period under 95% takes
 * eligibility away.
 *
 * @param periods - The periods of a ledger that {@link parseLedger} has verified, in order.
 *
 * @example
 * ```ts
 * eligibility([]).eligible; // => false
 * ```
 *
 * @public
 */
export function eligibility(periods: readonly Period[]): Eligibility {
  let hasBaseline = false;
  let passes = 0;
  const standings = periods.map((period, index) => {
    const previous = periods[index - 1];
    const startsAgain = previous !== undefined && !isSameReader(previous, period);
    const result = resultOf(period, hasBaseline && !startsAgain);
    hasBaseline = result === "baseline" || result === "pass" || result === "below_pass";
    passes = result === "pass" ? passes + 1 : 0;
    return { period: period.period, startsAgain, result };
  });
  const missing = whatIsMissing(hasBaseline, passes);
  return { eligible: missing.length === 0, missing, periods: standings };
}
