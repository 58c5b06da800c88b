import type { ReadOptions } from "@attest/register";
import { type DateReader, withDates } from "@attest/register/reader";
import type { IsoDate } from "@attest/rulebook";
import type { LineProblem } from "../labels/parse.js";
import type { ReportRow } from "./report-rows.js";

/** Reads the date in a cell of a row: `null` if it is not one. */
export type CellDates = (text: string, row: ReportRow) => IsoDate | null;

export function holdsDates(column: string): boolean {
  return /_on$|_to$|^as_at$/.test(column);
}

function problem(line: number, message: string): LineProblem {
  return { line, path: "", message: message.replace(/\.$/, "") };
}

/** A spreadsheet saves dates in its user's own order. Gives a reader for that order, or says why there is none. */
export function datesOf(rows: readonly ReportRow[], options: ReadOptions): CellDates | LineProblem {
  let reader!: DateReader;
  const read: CellDates = (text, { line }) => reader.read(text, { line, text });
  const { failures } = withDates(options, (dates) => {
    reader = dates;
    for (const row of rows) {
      for (const [column, text] of Object.entries(row.cells)) if (text && holdsDates(column)) read(text, row);
    }
    return { registers: [], failures: [] };
  });
  const ambiguity = failures[0]?.diagnostics[0];
  if (ambiguity) return problem(ambiguity.line ?? 1, ambiguity.message);
  // No reviewer types in this column, so if it cannot be read, the spreadsheet has saved every date that way.
  const spoilt = rows.find((row) => row.cells.as_at && !read(row.cells.as_at, row));
  return spoilt ? problem(spoilt.line, reader.whyInvalid(spoilt.cells.as_at ?? "")) : read;
}
