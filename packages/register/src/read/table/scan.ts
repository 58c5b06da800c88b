// Sorts a sheet's rows into headers, entries, and what stands outside the table.

import type { Column } from "../../model/layout.js";
import { isLongerThan, MOST_HEADERS, MOST_LINE_BYTES, tooLarge } from "../../model/limits.js";
import { located, type Place } from "../../model/place.js";
import {
  type ColumnNames,
  type Columns,
  columnsNamedIn,
  FIELD_OF,
  type Header,
  readHeader,
} from "./columns.js";
import {
  addFlaw,
  type FieldRow,
  factColumns,
  isList,
  misalignment,
  readCell,
  saysNothing,
  textOf,
} from "./row.js";
import { type Cell, cellAt, columnLetters, Refusal, type Row, type Sheet } from "./sheet.js";
import { asSubtotal, isTotal, type Subtotal, subtotalsAmong } from "./totals.js";
import type { Groupings } from "./unread-columns.js";

export interface PlacedRow {
  row: Row;
  place: Place;
}

/** A row under a header. */
export interface Entry extends FieldRow {
  header: Header;
}

export interface Table {
  name: string | undefined;
  /** The first, and each later one that differs from the one before. */
  headers: Header[];
  entries: Entry[];
  /** The rows above the first header, or every row if there is none. */
  above: PlacedRow[];
  /** Sentences under a header that stand alone on their row, such as a footer. */
  remarks: PlacedRow[];
  /** How many cells of the engagement column were written in. */
  engagementCells: number;
}

/** A line drawn across the table, or the fence that a chat program puts round it. */
export const RULE = /^(?:(?:\| ?:?)?[-=_+]{3}[-=_+,;:|\s]*|```\w*)$/;
const MAX_ROWS_ABOVE = 1000;
const MAX_TITLES = 20;
const REMARK =
  /^(?:(?:prepared|generated|exported|printed|end of|confidential|page \d)\b|[*#]|[\w ]{1,30}: )/i;

/** How well a row would serve as a header: by the columns that it names, and above all the person's. */
export function scoreAsHeader(row: Row, names: ColumnNames): number {
  const columns = columnsNamedIn(row, names);
  return columns.size < 2 ? 0 : columns.size + (columns.has("person") ? 100 : 0);
}

function isHeader(row: Row, current: Header | undefined, names: ColumnNames): boolean {
  // Under a header, a row that has somebody in the person's column is theirs, whatever else it says.
  const person = cellAt(row, current?.positions.get("person"));
  if (row.cells.length < 2 || (person && !names(person.text))) return false;
  return (
    row.cells.some(({ text }) => names(text)?.column === "person") && columnsNamedIn(row, names).size >= 2
  );
}

export function isRemark({ cells }: Row, header: Columns): boolean {
  const [{ text, column }] = cells as [Cell];
  const standsFirst =
    column <= (header.row.cells[0] as Cell).column && header.columnAt.get(column) !== "note";
  return cells.length === 1 && standsFirst && REMARK.test(text);
}

/** Whether a line of CSV stops in a declaration or a holding, and the next has just the cells that it lacks. */
function isBrokenRow(first: Row, second: Row, header: Header): boolean {
  const [start, rest, whole] = [first.delimited, second.delimited, header.row.delimited];
  if (!start || !rest || !whole || start.width + rest.width - 1 !== whole.width) return false;
  const column = cellAt(first, start.width) && header.columnAt.get(start.width);
  return second.line === first.line + 1 && (column === "declared" || column === "holding");
}

/** Where a row stands. It throws a `Refusal` if the row is too long. */
export function placed(row: Row, sheet: string | undefined, file?: string): Place {
  const { line, cells, delimited } = row;
  const text = delimited?.text ?? cells.map((cell) => cell.text).join(" | ");
  const inFile = sheet === undefined ? { line, text } : { line, sheet, text };
  const place = file === undefined ? inFile : { line, file, sheet, text };
  if (isLongerThan(text, MOST_LINE_BYTES)) throw new Refusal(located(tooLarge("line"), place));
  return place;
}

function checkTwin(entry: Entry, cell: Cell, column: Column): void {
  if (column === "note" || saysNothing(cell.text, column) || textOf(cell, column) === entry.values[column])
    return;
  const message = `Column ${columnLetters(cell.column)} is a second "${column}" column, and differs from the first. Keep one, and give each fact its own row.`;
  addFlaw(entry, { message, column });
}

/** Keeps what is needed to say why a column is not read, and what may be lost with it. */
function noteUnread({ column, text }: Cell, { header, place }: Entry): void {
  const misspelt = header.misspeltAt.get(column);
  if (misspelt && !saysNothing(text, misspelt.meant)) misspelt.texts.add(text);
  if (!header.named.has(column) && !header.unnamed.has(column))
    header.unnamed.set(column, { ...place, column });
}

export function readEntry(row: Row, place: Place, header: Header): Entry {
  const flaws = misalignment(row, header.row);
  const entry: Entry = { place, positions: header.positions, values: {}, flaws, header };
  for (const cell of row.cells) {
    const column = header.columnAt.get(cell.column);
    // No return, holding or roster change is read from cells that are out of line, so none is kept.
    if (column && flaws.length > 0 && isList(FIELD_OF[column])) continue;
    if (column) readCell(entry, column, cell);
    else if (header.twinAt.has(cell.column)) checkTwin(entry, cell, header.twinAt.get(cell.column) as Column);
    else if (flaws.length === 0) noteUnread(cell, entry);
  }
  return entry;
}

class Scanner {
  readonly table: Table;
  private header: Header | undefined;
  /** Whether every line of CSV so far has been as wide as its header. */
  private isRectangular = true;
  private headersRead = 0;
  private loneCell: Entry | undefined;
  private lastRow: Row | undefined;
  private readonly mayBeSubtotals = new Map<Entry, Subtotal>();

  constructor(
    name: string | undefined,
    private readonly names: ColumnNames,
    private readonly groupings: Groupings,
  ) {
    this.table = { name, headers: [], entries: [], above: [], remarks: [], engagementCells: 0 };
  }

  add(row: Row): void {
    const { header, table } = this;
    // A CSV file that has gone so far with no header will be refused, so the rest of it need not be kept.
    if (!header && row.delimited && table.above.length >= MAX_ROWS_ABOVE) return;
    const place = placed(row, table.name);
    if (RULE.test(place.text)) return;
    if (isHeader(row, header, this.names) || place.text === header?.place.text)
      this.startTable({ row, place });
    else if (!header) table.above.push({ row, place });
    else if (isTotal(row, header)) return;
    else if (isRemark(row, header)) table.remarks.push({ row, place });
    else this.addEntry(row, place, header);
  }

  finish(): Table {
    if (!this.header) this.startWithoutPeople();
    if (this.mayBeSubtotals.size > 0) this.dropSubtotals();
    return this.table;
  }

  /** A sheet may have no column for people, and still name the engagement or its date. */
  private startWithoutPeople(): void {
    const { above } = this.table;
    const isNames = ({ row }: PlacedRow) =>
      scoreAsHeader(row, this.names) > 0 && !row.cells.some(({ text }) => /^\d/.test(text));
    const at = above.findIndex(isNames);
    if (at < 0) return;
    const [first, ...rest] = above.splice(at) as [PlacedRow, ...PlacedRow[]];
    this.startTable(first);
    for (const { row } of rest) this.add(row);
  }

  /** A subtotal may stand above its group, so it is known only once the whole sheet is. */
  private dropSubtotals(): void {
    const { table } = this;
    const subtotals = subtotalsAmong(table.entries, this.mayBeSubtotals);
    table.entries = table.entries.filter((entry) => {
      if (!subtotals.has(entry)) return true;
      if (entry.values.engagement === this.mayBeSubtotals.get(entry)?.label) table.engagementCells -= 1;
      return false;
    });
  }

  private startTable({ row, place }: PlacedRow): void {
    const { entries, headers } = this.table;
    const isRepeat = place.text === this.header?.place.text;
    const title = this.loneCell;
    if (title && this.isTitle(title, isRepeat)) {
      entries.pop();
      if (title.values.engagement) this.table.engagementCells -= 1;
    }
    this.loneCell = undefined;
    if (isRepeat) return;
    this.headersRead += 1;
    if (this.headersRead > MOST_HEADERS) throw new Refusal(located(tooLarge("headers"), place));
    if (this.header !== entries.at(-1)?.header && this.header?.row.line === row.line - 1) headers.pop();
    this.header = readHeader(row, place, this.names);
    headers.push(this.header);
  }

  /** One cell before a header is a title if it repeats the sheet's, or a gap parts it from the table above. */
  private isTitle(entry: Entry, isBeforeRepeat: boolean): boolean {
    if (isBeforeRepeat) return this.repeatsTitle(entry);
    return (this.table.entries.at(-2)?.place.line ?? 0) < entry.place.line - 1;
  }

  private repeatsTitle({ place }: Entry): boolean {
    return this.table.above.slice(0, MAX_TITLES).some((title) => title.place.text === place.text);
  }

  /** A line that is somebody's in its own right is no part of the one above, however their widths add up. */
  private checkForBreak(row: Row, entry: Entry): void {
    const { lastRow } = this;
    const above = this.table.entries.at(-1);
    if (!lastRow || above?.header !== entry.header || !isBrokenRow(lastRow, row, entry.header)) return;
    const isOwn = entry.values.person ? factColumns(entry).length > 0 : Boolean(entry.values["as at"]);
    if (!above.values.person || isOwn || this.repeatsTitle(entry)) return;
    const message =
      "This row seems to go on in the next line. Join the two, or put quotation marks round a cell that has a line break.";
    addFlaw(above, { message });
  }

  private addEntry(row: Row, place: Place, header: Header): void {
    const entry = readEntry(row, place, header);
    const { entries } = this.table;
    const isShort = Number(row.delimited?.width) < Number(header.row.delimited?.width);
    if (isShort && row.delimited?.isUnfinished && this.isRectangular && entries.length > 1) {
      const message =
        "The file stops in the middle of this line, so it seems to be cut short. Fetch the whole file, or complete the line.";
      addFlaw(entry, { message });
    }
    if (isShort) this.checkForBreak(row, entry);
    this.lastRow = row;
    this.isRectangular &&= !isShort;
    if (entry.values.engagement && !cellAt(row, header.positions.get("engagement"))?.isMerged) {
      this.table.engagementCells += 1;
    }
    const isLone = row.cells.length === 1 && row.cells[0]?.column === header.row.cells[0]?.column;
    this.loneCell = isLone ? entry : undefined;
    entries.push(entry);
    const subtotal = asSubtotal(row, header);
    if (subtotal) this.mayBeSubtotals.set(entry, subtotal);
    else this.groupings.add(row, entry);
  }
}

export function scanSheet({ name, rows }: Sheet, names: ColumnNames, groupings: Groupings): Table {
  const scanner = new Scanner(name, names, groupings);
  rows.forEach((row) => {
    scanner.add(row);
  });
  return scanner.finish();
}
