import { groupBy } from "@attest/rulebook/internal";
import type { Period } from "./ledger.js";
import type { CellDates, ReportRow } from "./report-rows.js";

const BASELINE_PERCENT = 90;
const PASS_PERCENT = 95;
const PASSES_NEEDED = 2;

/** What one period did for the count. */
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

/** Whether a firm may consider no longer checking every row. The decision stays the firm's. */
export interface Eligibility {
  /** True after a baseline of 90% and then two consecutive periods of 95%, with no critical error in any. */
  eligible: boolean;
  /** What is still needed, in words. Empty if eligible. */
  missing: string[];
  /** Each period, in order. */
  periods: PeriodStanding[];
}

function isSameReader(one: Period, other: Period): boolean {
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

/** What a report is of. It stays the same however the report is marked, sorted or saved. */
export function sourcesOf(rows: readonly ReportRow[], dates: CellDates): Period["sources"] {
  // A register that was joined from several files has one hash, which covers those of its `source` rows.
  const sources = rows
    .filter(({ cells }) => cells.kind !== "source")
    .flatMap((row) => {
      const { source_sha256: sha256 = "", as_at: day } = row.cells;
      return /^[0-9a-f]{64}$/.test(sha256) ? { sha256, asAt: day ? dates(day, row) : null } : [];
    });
  return [...new Map(sources.map((source) => [`${source.sha256} ${source.asAt}`, source])).values()];
}

/** A day that is not known may be the same day. */
function addsNothing({ sources }: Period, earlier: readonly Period[]): boolean {
  const recorded = groupBy(
    earlier.flatMap((period) => period.sources),
    ({ sha256 }) => sha256,
  );
  return sources.every(({ sha256, asAt }) =>
    recorded.get(sha256)?.some((it) => it.asAt === null || asAt === null || it.asAt === asAt),
  );
}

/** Why a period would be counted twice, if it would. Another model or rulebook may go over old periods again. */
export function whyRepeated(recorded: readonly Period[], period: Period): string | null {
  const sameReport = recorded.find(({ reportSha256 }) => reportSha256 === period.reportSha256);
  if (sameReport)
    return `This report is in the ledger already, as ${sameReport.period}. A report counts once.`;
  const earlier = recorded.filter((it) => isSameReader(it, period));
  if (earlier.some((it) => it.period === period.period)) {
    return `${period.period} is in the ledger already. A period counts once.`;
  }
  return addsNothing(period, earlier)
    ? "Every register in this report is in the ledger already, as at the same day. A period counts once: record the report of a later one."
    : null;
}
