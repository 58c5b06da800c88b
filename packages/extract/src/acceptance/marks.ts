import { groupBy } from "@attest/rulebook/internal";
import type { LineProblem } from "../eval/labels.js";
import type { Marks } from "./ledger.js";
import type { ReportRow, RowResult } from "./report-rows.js";

type ReviewMark = "approve" | "modify" | "skip" | "unmarked";

/** A row of the report, with what the reviewer said of it. */
export interface MarkedRow extends ReportRow {
  mark: ReviewMark;
  isCritical: boolean;
}

const MARKS = new Map<string, ReviewMark>([
  ["", "unmarked"],
  ["approve", "approve"],
  ["approved", "approve"],
  ["modify", "modify"],
  ["modified", "modify"],
  ["skip", "skip"],
  ["skipped", "skip"],
]);

export function yesOrNo(text: string): boolean | undefined {
  if (/^(yes|y|true|1|x|critical)$/i.test(text)) return true;
  return /^(no|n|false|0)$/i.test(text) ? false : undefined;
}

function markRow(row: ReportRow): RowResult<MarkedRow> {
  const { review = "", critical = "" } = row.cells;
  const refuse = (path: string, message: string) => ({
    ok: false as const,
    problem: { line: row.line, path, message },
  });
  const mark = MARKS.get(review.toLowerCase());
  const isCritical = yesOrNo(critical);
  if (!mark) return refuse("review", `is "${review}". Write approve, modify or skip`);
  // A change of unknown weight cannot be taken for a small one.
  if (mark === "modify" && isCritical === undefined) {
    return refuse(
      "critical",
      `is ${critical ? `"${critical}"` : "blank"}. Say of each change whether it was critical: yes or no`,
    );
  }
  if (isCritical === undefined && !/^(|-|n\/a)$/i.test(critical))
    return refuse("critical", `is "${critical}". Write yes or no`);
  if (mark === "approve" && isCritical)
    return refuse("critical", "is yes on a row that is approved. Correct one of the two");
  return { ok: true, value: { ...row, mark, isCritical: isCritical ?? false } };
}

/** A mark alone was filled down past the end of the report, unless it finds fault. */
function isPartOfReport({ cells, mark, isCritical }: MarkedRow): boolean {
  return mark === "modify" || isCritical || Boolean(cells.kind || cells.person_ref || cells.engagement_ref);
}

/** A row that was pasted twice would count twice. */
function repeatedRows(rows: readonly ReportRow[]): LineProblem[] {
  const copies = groupBy(
    rows.filter(({ cells }) => cells.kind === "person"),
    ({ cells }) =>
      JSON.stringify([
        cells.source,
        cells.engagement_ref,
        cells.person_ref,
        cells.lines,
        cells.rulebook_sha256,
      ]),
  );
  return [...copies.values()]
    .flatMap((same) => same.slice(1))
    .map(({ line, cells }) => ({
      line,
      path: "person_ref",
      message: `${cells.person_ref} has a row already. Keep one`,
    }));
}

export function markRows(rows: readonly ReportRow[]): { marked: MarkedRow[]; problems: LineProblem[] } {
  const results = rows.map(markRow);
  return {
    marked: results.flatMap((result) => (result.ok ? result.value : [])).filter(isPartOfReport),
    problems: [...results.flatMap((result) => (result.ok ? [] : result.problem)), ...repeatedRows(rows)],
  };
}

/** Only an answer about a person can raise the rate: not a diagnostic, nor a register that was not checked. */
function isCounted({ cells, mark, isCritical }: MarkedRow): boolean {
  // The row of a source or a download only says what was read, so it needs no mark.
  if (cells.kind === "source" || cells.kind === "download") return mark === "modify" || isCritical;
  return cells.kind === "person" || mark !== "approve";
}

/** @param deleted - How many of the report's rows are no longer in it. They count as unmarked. */
export function countMarks(report: readonly MarkedRow[], deleted: number): Marks {
  const rows = report.filter(isCounted);
  const marked = (wanted: ReviewMark) => rows.filter(({ mark }) => mark === wanted).length;
  return {
    rows: rows.length + deleted,
    approved: marked("approve"),
    modified: marked("modify"),
    skipped: marked("skip"),
    unmarked: marked("unmarked") + deleted,
    critical: rows.filter(({ isCritical }) => isCritical).length,
  };
}
