import { type AttesterRecord, registerRecord } from "@attest/register/report";
import { referenceKey } from "@attest/register/stages";
import { type Decision, isOnWorklist } from "@attest/rulebook";
import { FIELDS, type LineProblem } from "../eval/labels.js";
import { type MarkedRow, yesOrNo } from "./marks.js";
import type { ReviewedRegister } from "./originals.js";
import { type CellDates, holdsDates } from "./report-rows.js";

const COLUMNS = [...FIELDS, "status", "due_on"] as const;

/** The cells in which a row says something else than the tool did. They are not yet checked. */
type Changes = Partial<Record<(typeof COLUMNS)[number], string | null>>;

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
    const text = row.cells[column];
    const value = text === undefined ? undefined : cellValue(column, text, row, dates);
    if (value === undefined || referenceKey(value ?? "") === referenceKey(original[column] ?? "")) continue;
    changes[column] = value;
  }
  return changes;
}

/** The cells that no label holds, and in which a row says something else than the tool did. */
function otherChanges(
  row: MarkedRow,
  decision: Decision,
  needsOwnerReview: boolean,
  dates: CellDates,
): string[] {
  const { on_worklist = "", register_needs_review = "", reason, grace_ends_on } = row.cells;
  const isChanged = {
    on_worklist: yesOrNo(on_worklist) === !isOnWorklist(decision.status),
    register_needs_review: yesOrNo(register_needs_review) === !needsOwnerReview,
    reason: reason && reason !== decision.reason,
    grace_ends_on: grace_ends_on && dates(grace_ends_on, row) !== decision.graceEndsOn,
  };
  return Object.entries(isChanged).flatMap(([column, changed]) => (changed ? column : []));
}

/** A row counts for the rate only if it was approved unchanged. */
export function changedThoughApproved({ checked, rows }: ReviewedRegister, dates: CellDates): LineProblem[] {
  const { attesters } = registerRecord(checked);
  return rows.flatMap((row, at) => {
    if (row?.mark !== "approve") return [];
    const columns = [
      ...Object.keys(changesIn(row, attesters[at] as AttesterRecord, dates)),
      ...otherChanges(row, checked.decisions[at] as Decision, checked.needsOwnerReview, dates),
    ];
    return columns.map((column) => ({
      line: row.line,
      path: column,
      message: `is approved as "${row.cells[column]}", which is not what the tool gives. Mark a changed row as modify, or give the flags that made the report`,
    }));
  });
}
