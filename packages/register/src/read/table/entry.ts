import type { Field } from "@attest/rulebook";
import { plain, shortened } from "../../model/characters.js";
import type { Column } from "../../model/layout.js";
import type { Place } from "../../model/place.js";
import { LONGEST_REFERENCE } from "../../model/references.js";
import { DATE_COLUMNS, FIELD_OF, fieldsOf } from "./columns.js";
import type { Header } from "./header.js";
import { type Cell, columnLetters, type Row } from "./sheet.js";

/** Something that keeps a row from being read as it stands. */
export interface Flaw {
  message: string;
  /** The column whose value is in doubt. Without one, the whole row is. */
  column?: Column;
}

/** A row under a header, with its values by column. A blank has none. */
export interface Entry {
  place: Place;
  header: Header;
  values: Partial<Record<Column, string>>;
  flaws: readonly Flaw[];
}

// A file may have a million rows, so those with these flaws, or with none, share one list.
const NO_FLAWS: readonly Flaw[] = [];
const STRAY_QUOTE: readonly Flaw[] = [
  {
    message:
      'A quotation mark on this line is not closed where its cell ends. Close it, and write any " inside the cell as "".',
  },
];
const TOO_WIDE: readonly Flaw[] = [
  {
    message:
      "This line has more cells than the header. Put quotation marks round any text that holds the separator, or name the extra column.",
  },
];

const NOTHING = /^(?:n\/a|none|nil|-{1,2})$/i;
const NOT_STATED = /^(?:-+ ?)?not (?:stated|recorded)\b/i;
const LONGEST_MARKER = 8;

/** These dates make a fact what it is, so "not recorded" cannot stand for them. */
const NEEDED_DATES: ReadonlySet<Column> = new Set(["filed", "until", "acquired", "disposed"]);

function saysNothing(text: string, column: Column): boolean {
  if (column === "person" || column === "declared") return false;
  if (text.length <= LONGEST_MARKER) return NOTHING.test(plain(text));
  const mayBeUnstated = column === "role" || (DATE_COLUMNS.has(column) && !NEEDED_DATES.has(column));
  return mayBeUnstated && NOT_STATED.test(plain(text));
}

export function addFlaw(entry: Entry, flaw: Flaw): void {
  entry.flaws = [...entry.flaws, flaw];
}

/** Whether the row's cells cannot be trusted to stand under their own names. */
export function isOutOfLine({ flaws }: Entry): boolean {
  return flaws.some(({ column }) => !column);
}

function textOf({ day, text }: Cell, column: Column): string {
  return day && DATE_COLUMNS.has(column) ? day : text;
}

function readCell(entry: Entry, cell: Cell, column: Column): void {
  if (cell.isBroken) {
    const message = `The "${column}" cell holds ${shortened(cell.text)}. Mend the formula and save the workbook again, or type the value.`;
    if (column !== "note") addFlaw(entry, { message, column });
  } else if (column === "person" && cell.text.length > LONGEST_REFERENCE) {
    addFlaw(entry, {
      message: `The "person" cell is over ${LONGEST_REFERENCE} characters. Shorten it.`,
      column,
    });
  } else if (!saysNothing(cell.text, column)) entry.values[column] = textOf(cell, column);
}

function checkTwin(entry: Entry, cell: Cell, column: Column): void {
  if (column === "note" || saysNothing(cell.text, column) || textOf(cell, column) === entry.values[column])
    return;
  const message = `Column ${columnLetters(cell.column)} is a second "${column}" column, and differs from the first. Keep one, and give each fact its own row.`;
  addFlaw(entry, { message, column });
}

/** Why the cells of a line of CSV cannot be trusted to stand under their names. */
function misalignment({ delimited, cells }: Row, header: Header): readonly Flaw[] {
  const headed = header.row.delimited;
  if (!delimited || !headed) return NO_FLAWS;
  if (delimited.hasStrayQuote) return STRAY_QUOTE;
  const overflows = (cells.at(-1) as Cell).column > headed.width;
  const isSplitSentence = delimited.width > headed.width && delimited.isSpaced && !headed.isSpaced;
  return overflows || isSplitSentence ? TOO_WIDE : NO_FLAWS;
}

/** "None" beside a filing date declares that there is nothing. Alone, it is a blank like any other. */
function settleDeclared({ values }: Entry): void {
  if (values.declared === undefined) return;
  const isBlank =
    NOT_STATED.test(plain(values.declared)) || (!values.filed && NOTHING.test(plain(values.declared)));
  if (isBlank) values.declared = undefined;
}

/** Keeps what is needed to say why a column is not read, and what that puts in doubt. */
function noteUnread({ column, text }: Cell, { header, place }: Entry): void {
  const misspelt = header.misspeltAt.get(column);
  if (misspelt && !saysNothing(text, misspelt.meant)) misspelt.texts.add(text);
  if (!header.named.has(column) && !header.unnamed.has(column))
    header.unnamed.set(column, { ...place, column });
}

export function readEntry(row: Row, place: Place, header: Header): Entry {
  const flaws = misalignment(row, header);
  const entry: Entry = { place, header, values: {}, flaws };
  for (const cell of row.cells) {
    const column = header.columnAt.get(cell.column);
    // No return, holding or roster change is read from cells that are out of line, so none is kept.
    if (column && flaws.length > 0 && header.lists.includes(FIELD_OF[column] as Field)) continue;
    if (column) readCell(entry, cell, column);
    else if (header.twinAt.has(cell.column)) checkTwin(entry, cell, header.twinAt.get(cell.column) as Column);
    else if (flaws.length === 0) noteUnread(cell, entry);
  }
  settleDeclared(entry);
  return entry;
}

/** The columns in which a row says, or tries to say, something about a person. */
export function factColumns({ values, flaws }: Entry): Column[] {
  const columns = (Object.keys(values) as Column[]).filter((column) => values[column] && FIELD_OF[column]);
  for (const { column } of flaws) if (column && FIELD_OF[column]) columns.push(column);
  return columns;
}

/** Whether a row puts its person on the roster, as a role or a cycle date does even if it is spoilt. */
export function isListing({ values, flaws }: Entry): boolean {
  if (values.role || values["cycle opened"]) return true;
  return flaws.some(({ column }) => column === "role" || column === "cycle opened");
}

/** The fields of which a row may have said something that is lost. Cells out of line could be of any list. */
export function fieldsAtStake(entry: Entry): Field[] {
  const given = fieldsOf(factColumns(entry));
  if (!isOutOfLine(entry)) return given;
  const { lists } = entry.header;
  return given.filter((field) => !lists.includes(field)).concat(lists);
}

export function placeOf({ place, header }: Entry, column?: Column): Place {
  const { line, sheet, text } = place;
  return { line, sheet, text, column: (column && header.positions.get(column)) ?? 1 };
}
