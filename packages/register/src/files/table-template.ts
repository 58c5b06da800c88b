import { COLUMNS, type Column, FIELD_RECORDS, isDateField } from "../model/fields.js";
import type { CellStyle } from "../report/xlsx/sheet.js";
import { writeWorkbook } from "../report/xlsx/workbook.js";
import { GUIDE_SHEET } from "../table/guards/unread-rows.js";

const WIDE: readonly Column[] = ["declared", "holding", "note"];
const HEADING: CellStyle = { isBold: true, fill: "E8ECF1" };
const DATE: CellStyle = { format: "yyyy-mm-dd" };
const TEXT: CellStyle = { format: "@" };
const WRAPPED: CellStyle = { wraps: true };
const READY_ROWS = 200;

export function csvTemplate(): string {
  // The byte-order mark makes Excel keep the file in UTF-8.
  return `\uFEFF${COLUMNS.join(",")}\r\n`;
}

export function workbookTemplate(): Promise<Uint8Array> {
  // As text, a reference such as 0042 keeps its zeros.
  const blankRow = COLUMNS.map((column) => ({ value: null, style: isDateField(column) ? DATE : TEXT }));
  const cells = (style: CellStyle, ...values: string[]) => values.map((value) => ({ value, style }));
  return writeWorkbook([
    {
      name: "Register",
      widths: COLUMNS.map((column) => (WIDE.includes(column) ? 36 : 17)),
      header: cells(HEADING, ...COLUMNS),
      rows: Array.from({ length: READY_ROWS }, () => blankRow),
    },
    {
      name: GUIDE_SHEET,
      widths: [17, 100],
      rows: [
        cells(
          HEADING,
          "Column",
          "What goes in it. Give each person a row, and another for each further fact.",
        ),
        ...COLUMNS.map((column) => cells(WRAPPED, column, FIELD_RECORDS[column].help)),
      ],
    },
  ]);
}
