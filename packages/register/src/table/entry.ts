import type { Column } from "../layout.js";
import { plain, shortened } from "../reader/characters.js";
import { appended } from "../reader/person.js";
import type { Place } from "../reader/place.js";
import { LONGEST_REFERENCE } from "../reader/references.js";
import { DATE_COLUMNS, FIELD_OF } from "./columns.js";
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
  flaws?: Flaw[];
}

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
  entry.flaws = appended(entry.flaws ?? [], flaw);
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
function misalignment({ delimited, cells }: Row, header: Header): string | undefined {
  const headed = header.row.delimited;
  if (!delimited || !headed) return undefined;
  if (delimited.hasStrayQuote) {
    return 'A quotation mark on this line is not closed where its cell ends. Close it, and write any " inside the cell as "".';
  }
  const overflows = (cells.at(-1) as Cell).column > headed.width;
  const isSplitSentence = delimited.width > headed.width && delimited.isSpaced && !headed.isSpaced;
  if (!overflows && !isSplitSentence) return undefined;
  return `This line has ${delimited.width} cells, and the header has ${headed.width}. Put quotation marks round any text that holds the separator, or name the extra column.`;
}

/** "None" beside a filing date declares that there is nothing. Alone, it is a blank like any other. */
function settleDeclared({ values }: Entry): void {
  if (values.declared === undefined) return;
  const isBlank =
    NOT_STATED.test(plain(values.declared)) || (!values.filed && NOTHING.test(plain(values.declared)));
  if (isBlank) values.declared = undefined;
}

export function readEntry(row: Row, place: Place, header: Header): Entry {
  const entry: Entry = { place, header, values: {} };
  const message = misalignment(row, header);
  if (message) addFlaw(entry, { message });
  for (const cell of row.cells) {
    const column = header.columnAt.get(cell.column);
    if (column) readCell(entry, cell, column);
    else if (header.twinAt.has(cell.column)) checkTwin(entry, cell, header.twinAt.get(cell.column) as Column);
    else if (!message && !header.named.has(cell.column) && !header.unnamed.has(cell.column)) {
      header.unnamed.set(cell.column, { ...place, column: cell.column });
    }
  }
  settleDeclared(entry);
  return entry;
}

/** The columns in which a row says, or tries to say, something about a person. */
export function factColumns({ values, flaws }: Entry): Column[] {
  const columns = (Object.keys(values) as Column[]).filter((column) => values[column] && FIELD_OF[column]);
  for (const { column } of flaws ?? []) if (column && FIELD_OF[column]) columns.push(column);
  return columns;
}

export function placeOf({ place, header }: Entry, column?: Column): Place {
  const { line, sheet, text } = place;
  return { line, sheet, text, column: (column && header.positions.get(column)) ?? 1 };
}
