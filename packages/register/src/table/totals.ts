// The rows under a header that are no part of its table: footers, totals, and the subtotals that Excel's Subtotal
// command and pivot tables add, such as "E1 Total" and "Grand Count".
import type { SourceField } from "../model/fields.js";
import type { Cell, Row, Sheet } from "../model/sheet.js";
import type { Table } from "./scan.js";

const FOOTER =
  /^(?:(?:(?:report|date) )?(?:prepared|generated|exported|printed|downloaded|run (?:by|on|date))|copyright|end of|confidential|page \d|(?:record|row|head) ?count)\b/i;
const REMARK = /^(?:[*#]|[\w ]{1,30}: )/;
/** Words in any language, and then a date. */
const DATED_REMARK = /^\p{L}[\p{L}' :]{3,40} \d{1,4}[-/.]\d\d?[-/.]\d{2,4}\b/u;
const TOTAL =
  /^(?:grand |sub-? ?)?totals?(?: (?:people|persons|staff|attesters|rows|records))?:?(?: \(?\d+(?: \w+)?\)?)?$/i;
const ABOUT_THE_REGISTER: ReadonlySet<SourceField | undefined> = new Set([
  "engagement",
  "as at",
  "rulebook",
] as const);
const TALLY = /^-?\d{1,7}(?:[.,]\d+)?(?: ?%| \w+)?$/;
const LABEL = /^(.+) (?:total|sub-?total|count|sum|result)$/i;
const OF_EVERYTHING = /^grand$/i;
const NUMBER = /^\d{1,7}(?:[.,]\d+)?$/;
/** A count takes the format of its column, so under dates it shows as a day just after the epoch. */
const COUNT_AS_DATE = /^(?:190\d-\d\d-\d\d|\d\d?[-/.]\d\d?[-/.]190\d)$/;

/** A label and counts, perhaps beside what every row of the engagement repeats. */
export function isTotal({ cells }: Row, { fieldAt }: Table): boolean {
  const label = cells.find(({ text, isMerged }) => !isMerged && TOTAL.test(text));
  if (!label) return false;
  const isTally = ({ text, day, column, isBroken }: Cell) =>
    isBroken || (TALLY.test(text) && !(day && fieldAt.has(column)));
  const isRepeated = ({ column, isMerged }: Cell) =>
    isMerged || (column < label.column && ABOUT_THE_REGISTER.has(fieldAt.get(column)));
  return cells.every(
    (cell) =>
      isRepeated(cell) || (cell.column >= label.column && (cell.text === label.text || isTally(cell))),
  );
}

/** A sentence that stands alone at the start of its row, or beside the day or the count that it gives. */
export function isFooter({ cells }: Row, { header, fieldAt }: Table): boolean {
  const [{ text, column }, beside] = cells as [Cell, Cell?];
  if (cells.length > 2 || header.row.cells.length < 2) return false;
  if (column > (header.row.cells[0] as Cell).column || fieldAt.get(column) === "note") return false;
  if (beside) return FOOTER.test(text) && /^\d/.test(beside.text) && beside.column === column + 1;
  return FOOTER.test(text) || REMARK.test(text) || DATED_REMARK.test(text);
}

function isFigure({ text, day, column, isBroken }: Cell, { fieldAt }: Table): boolean {
  return isBroken || COUNT_AS_DATE.test(text) || (NUMBER.test(text) && !(day && fieldAt.has(column)));
}

/** One label, and otherwise only figures. */
function asSubtotal({ cells }: Row, header: Table): { label: string; group: string } | undefined {
  let label: Cell | undefined;
  for (const cell of cells) {
    if (cell.isMerged || isFigure(cell, header)) continue;
    if (label) return undefined;
    label = cell;
  }
  const column = label && header.fieldAt.get(label.column);
  // Somebody whose reference is a number may hold shares in anything.
  if (!label || column === "holding" || column === "declared") return undefined;
  const group = LABEL.exec(label.text)?.[1];
  return group ? { label: label.text, group } : undefined;
}

/** A row that has that form is a subtotal if its group is a cell of another row, and its label is not. */
export function subtotalFinder(sheet: Sheet): (row: Row, table: Table) => boolean {
  let written: Set<string> | undefined;
  return (row, table) => {
    const subtotal = asSubtotal(row, table);
    if (!subtotal) return false;
    // A subtotal may stand above its group, so the whole sheet is looked through.
    if (!written) {
      const texts = new Set<string>();
      sheet.rows.forEach((other) => {
        if (!asSubtotal(other, table)) for (const { text } of other.cells) texts.add(text);
      });
      written = texts;
    }
    return (
      !written.has(subtotal.label) && (written.has(subtotal.group) || OF_EVERYTHING.test(subtotal.group))
    );
  };
}
