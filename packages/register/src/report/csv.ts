import Papa from "papaparse";
import { CSV_COLUMNS, type CsvCells, rowsOf, sharedCells } from "./csv-rows.js";
import { csvText } from "./safe-text.js";
import type { ReportWriter } from "./writer.js";

/** Without it, Excel reads the file in the machine's old code page, and spoils every accent. */
const BYTE_ORDER_MARK = "\ufeff";
const ROWS_AT_ONCE = 100;

/** Some spreadsheets split at semicolons as well as at commas, unless the cell is quoted. */
const quotes = (cell: string) => cell.includes(";");

function lines(rows: (readonly string[])[]): string {
  return `${Papa.unparse(rows, { newline: "\r\n", quotes })}\r\n`;
}

function cell(cells: CsvCells, column: keyof CsvCells): string {
  const text = cells[column];
  return text ? csvText(text) : "";
}

export function csvWriter(): ReportWriter {
  return {
    start: BYTE_ORDER_MARK + lines([CSV_COLUMNS]),
    *add(outcome) {
      const cells = sharedCells(outcome);
      const shared = CSV_COLUMNS.map((column) => cell(cells, column));
      const rows: string[][] = [];
      for (const own of rowsOf(outcome)) {
        rows.push(CSV_COLUMNS.map((column, at) => shared[at] || cell(own, column)));
        if (rows.length === ROWS_AT_ONCE) yield lines(rows.splice(0));
      }
      if (rows.length > 0) yield lines(rows);
    },
  };
}
