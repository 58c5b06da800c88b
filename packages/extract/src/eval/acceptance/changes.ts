import { referenceKey } from "@attest/register/reader";
import type { AttesterRecord } from "@attest/register/report";
import { FIELDS } from "../labels/label.js";
import type { LineProblem } from "../labels/parse.js";
import { type CellDates, holdsDates } from "./cell-dates.js";
import type { MarkedRow } from "./marks.js";

const COLUMNS = [...FIELDS, "status", "due_on"] as const;

/** The cells in which a row says something else than the tool did. They are not yet checked. */
export type Changes = Partial<Record<(typeof COLUMNS)[number], string | null>>;

/** The report has these filled in, so a blank there was emptied. In a column that was added, it is no change. */
const IN_THE_REPORT: readonly string[] = ["role", "due_on"];

function cellValue(
  column: keyof Changes,
  text: string,
  row: MarkedRow,
  dates: CellDates,
): string | null | undefined {
  if (text === "") return IN_THE_REPORT.includes(column) ? null : undefined;
  if (/^not (stated|recorded)$/i.test(text)) return column === "roster_event" ? "none" : null;
  if (column === "status" || column === "roster_event") return text.toLowerCase().replace(/[ -]+/g, "_");
  // What is not a date is kept as it is, for the check of labels to refuse.
  return holdsDates(column) ? (dates(text, row) ?? text) : text;
}

export function changesIn(row: MarkedRow, original: AttesterRecord, dates: CellDates): Changes {
  const changes: Changes = {};
  for (const column of COLUMNS) {
    const value = cellValue(column, row.cells[column] ?? "", row, dates);
    if (value === undefined || referenceKey(value ?? "") === referenceKey(original[column] ?? "")) continue;
    changes[column] = value;
  }
  return changes;
}

/** A row counts for the rate only if it was approved unchanged. */
export function changedThoughApproved(
  row: MarkedRow,
  original: AttesterRecord,
  dates: CellDates,
): LineProblem[] {
  if (row.mark !== "approve") return [];
  return (Object.keys(changesIn(row, original, dates)) as (keyof Changes)[]).map((column) => ({
    line: row.line,
    path: column,
    message: `is approved as "${row.cells[column] ?? ""}", but the tool gives ${original[column]}. Mark a changed row as modify, or give the flags that made the report`,
  }));
}
