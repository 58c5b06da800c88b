import { groupBy } from "../../group-by.js";
import type { CellDates } from "./cell-dates.js";
import { isSameReader } from "./eligibility.js";
import type { Period } from "./period.js";
import type { ReportRow } from "./report-rows.js";

/** What a report is of. It stays the same however the report is marked, sorted or saved. */
export function sourcesOf(rows: readonly ReportRow[], dates: CellDates): Period["sources"] {
  const sources = rows.flatMap((row) => {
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
