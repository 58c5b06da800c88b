import type { Column } from "../model/layout.js";
import type { CellStyle } from "../report/xlsx/sheet.js";
import { writeWorkbook } from "../report/xlsx/workbook.js";
import { COLUMNS, DATE_COLUMNS } from "../table/columns.js";
import { GUIDE_SHEET } from "../table/unread-rows.js";

const ADVICE: Record<Column, string> = {
  engagement: "The engagement's reference. With only one in the file, write it once.",
  "as at": "The day that the register speaks of. Write it once.",
  rulebook: "The name of your firm's rulebook, written once. Blank means the one that the check is given.",
  person: "An ID, an e-mail address or a name, written the same way on each of their rows.",
  role: "Their role, as the rulebook names it. A role puts them on the roster, and is needed once.",
  "cycle opened": "The day that their cycle opened. Leave it blank if it is not recorded.",
  filed: "The day that they filed a return. Give each return a row. Leave it blank if they have filed none.",
  "covers to": "The last day that the return covers.",
  declared: 'What the return declares, with ";" between items, or "none". Blank means that it does not say.',
  holding: "An interest or relationship that is on file for them, in the words of their declaration.",
  acquired: "The day that the holding was acquired, if that is recorded.",
  disposed: "The day that the holding was disposed of. Leave it blank while it is held.",
  "roster change": "One of: vacated, joined, joined mid cycle, extended, waived, on leave.",
  "change date": "The day that the change took effect, or was granted.",
  until: "The new due date of an extension, or the last day of a waiver or of leave.",
  note: "A remark on the row's roster change or closed matter, or else on the register.",
  "also known as": 'Their other references, such as an e-mail address, with ";" between several.',
  joined: "The day that they joined.",
  left: "The day that they left. Give somebody who came back a row for each spell.",
  "role from": "The first day of the row's role, where their role has changed.",
  "role until": "The last day of the row's role. Leave it blank for their present role.",
  kind: "The kind of return, where the firm has several, as its rulebook names it.",
  closes: "To record that a matter was looked into and closed: its code, such as filed_late or no_return.",
  period: "The last day of the period that the closed matter is about, if it has one.",
  about: "The item, question or entity that the closed matter is about, if it has one.",
  "closed on": "The day that the matter was closed.",
  "closed by": "Who closed it.",
};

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
  const blankRow = COLUMNS.map((column) => ({ value: null, style: DATE_COLUMNS.has(column) ? DATE : TEXT }));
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
        ...COLUMNS.map((column) => cells(WRAPPED, column, ADVICE[column])),
      ],
    },
  ]);
}
