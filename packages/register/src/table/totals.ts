// Rows of totals, and those that Excel's Subtotal command and pivot tables add: "E1 Total", "Grand Count".

import type { Cell, Row } from "../model/sheet.js";
import type { Columns, RowField } from "./columns.js";
import { type FieldRow, textsIn } from "./row.js";

const TOTAL =
  /^(?:grand |sub-? ?)?totals?(?: (?:people|persons|staff|attesters|rows|records))?:?(?: \(?\d+(?: \w+)?\)?)?$/i;
const ABOUT_THE_REGISTER: ReadonlySet<RowField | undefined> = new Set([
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
export function isTotal({ cells }: Row, { columnAt }: Columns): boolean {
  const label = cells.find(({ text, isMerged }) => !isMerged && TOTAL.test(text));
  if (!label) return false;
  const isTally = ({ text, day, column, isBroken }: Cell) =>
    isBroken || (TALLY.test(text) && !(day && columnAt.has(column)));
  const isRepeated = ({ column, isMerged }: Cell) =>
    isMerged || (column < label.column && ABOUT_THE_REGISTER.has(columnAt.get(column)));
  return cells.every(
    (cell) =>
      isRepeated(cell) || (cell.column >= label.column && (cell.text === label.text || isTally(cell))),
  );
}

/** A row that has the form of a subtotal. It is one only if the table has its group. */
export interface Subtotal {
  label: string;
  group: string;
}

function isFigure({ text, day, column, isBroken }: Cell, { columnAt }: Columns): boolean {
  return isBroken || COUNT_AS_DATE.test(text) || (NUMBER.test(text) && !(day && columnAt.has(column)));
}

/** One label, and otherwise only figures. */
export function asSubtotal({ cells }: Row, header: Columns): Subtotal | undefined {
  let label: Cell | undefined;
  for (const cell of cells) {
    if (cell.isMerged || isFigure(cell, header)) continue;
    if (label) return undefined;
    label = cell;
  }
  const column = label && header.columnAt.get(label.column);
  // Somebody whose reference is a number may hold shares in anything.
  if (!label || column === "holding" || column === "declared") return undefined;
  const group = LABEL.exec(label.text)?.[1];
  return group ? { label: label.text, group } : undefined;
}

/** Those of the candidates whose group is a cell of another row, and whose label is not a name in its own right. */
export function subtotalsAmong<Entry extends FieldRow>(
  entries: readonly Entry[],
  candidates: ReadonlyMap<Entry, Subtotal>,
): Set<Entry> {
  const written = new Set<string>();
  for (const entry of entries) {
    if (!candidates.has(entry)) for (const text of textsIn(entry)) written.add(text.trim());
  }
  const subtotals = new Set<Entry>();
  for (const [entry, { label, group }] of candidates) {
    if (!written.has(label) && (written.has(group) || OF_EVERYTHING.test(group))) subtotals.add(entry);
  }
  return subtotals;
}
