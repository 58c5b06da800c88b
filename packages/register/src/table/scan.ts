// Sorts a sheet's rows into headers, entries, and what stands outside the table.

import type { Column } from "../model/layout.js";
import {
  isLongerThan,
  MAX_HEADERS,
  MAX_LINE_BYTES,
  MAX_UNREADABLE_ROLES,
  tooLarge,
} from "../model/limits.js";
import { located, type Place } from "../model/place.js";
import { type Cell, cellAt, columnLetters, Refusal, type Row, type Sheet } from "../model/sheet.js";
import { type ColumnNames, type Columns, FIELD_OF, type Header, readHeader } from "./columns.js";
import {
  addFlaw,
  type FieldRow,
  factColumns,
  isList,
  isOutOfLine,
  misalignment,
  readCell,
  saysNothing,
  textOf,
} from "./row.js";
import { asSubtotal, isTotal, type Subtotal, subtotalsAmong } from "./totals.js";

export interface PlacedRow {
  row: Row;
  place: Place;
}

/** A row under a header. */
export interface Entry extends FieldRow {
  header: Header;
  /** The texts of the cells that are not read, at their columns. */
  unread?: (string | undefined)[];
  /** The cells that are read only if their columns prove to be what they seem. */
  held?: Cell[];
  /** The line of the title that it stands under, where its sheet has a table for each title. */
  block?: number;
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
  /** The last line of a CSV file, if the file seems to stop in the middle of it. */
  cutShort?: Entry;
  /** For each reference that a number format fills out with zeros, what it shows, by the number that is stored. */
  formatted: Map<string, string>;
}

/** A line drawn across the table, or the fence that a chat program puts round it. */
export const RULE = /^(?:(?:\| ?:?)?[-=_+]{3}[-=_+,;:|\s]*|```\w*)$/;
export const CUT_SHORT =
  "The file stops in the middle of this line, so it seems to be cut short. Fetch the whole file, or complete the line.";
const MAX_ROWS_ABOVE = 1000;
const MAX_TITLES = 20;
const REMARK =
  /^(?:(?:(?:report )?(?:prepared|generated|exported|printed|run (?:by|on|date))|copyright|end of|confidential|page \d)\b|[*#]|[\w ]{1,30}: )/i;

const PAGE_MARK = /\b(?:page|continued|cont'd|printed)\b/i;

/** What a tracker has in place of a filing date. */
const OUTSTANDING = /^(?:outstanding|overdue|awaited|not (?:yet )?(?:filed|received|submitted|signed))\.?$/i;

function columnsNamedIn({ cells }: Row, names: ColumnNames): Set<Column> {
  return new Set(cells.flatMap(({ text }) => names.meaningOf(text)?.column ?? []));
}

/** How well a row would serve as a header: by the columns that it names, and above all the person's. */
export function scoreAsHeader(row: Row, names: ColumnNames): number {
  const columns = columnsNamedIn(row, names);
  return columns.size < 2 ? 0 : columns.size + (columns.has("person") ? 100 : 0);
}

function isHeader(row: Row, current: Header | undefined, names: ColumnNames): boolean {
  // Under a header, a row that has somebody in the person's column is theirs, whatever else it says.
  const person = cellAt(row, current?.positions.get("person"));
  if (row.cells.length < 2 || (person && !names.meaningOf(person.text))) return false;
  return (
    row.cells.some(({ text }) => names.meaningOf(text)?.column === "person") &&
    columnsNamedIn(row, names).size >= 2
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
  if (isLongerThan(text, MAX_LINE_BYTES)) throw new Refusal(located(tooLarge("line"), place));
  return place;
}

function checkTwin(entry: Entry, cell: Cell, column: Column): void {
  if (column === "note" || saysNothing(cell.text, column) || textOf(cell, column) === entry.values[column])
    return;
  const message = `Column ${columnLetters(cell.column)} is a second "${column}" column, and differs from the first. Keep one, and give each fact its own row.`;
  addFlaw(entry, { message, column });
}

export function isOutstanding({ text }: Cell, column: Column): boolean {
  return column === "filed" && OUTSTANDING.test(text);
}

/** Reads a cell of a plain sheet, where a word for a return that has not come is no filing date. */
export function readPlainCell(entry: Entry, column: Column, cell: Cell): void {
  if (!isOutstanding(cell, column)) readCell(entry, column, cell);
}

export function readEntry(row: Row, place: Place, header: Header): Entry {
  const flaws = misalignment(row, header.row);
  const entry: Entry = { place, positions: header.positions, values: {}, flaws, header, unread: undefined };
  for (const cell of row.cells) {
    const column = header.columnAt.get(cell.column);
    // No return, holding or roster change is read from cells that are out of line, so none is kept.
    if (column && flaws.length > 0 && isList(FIELD_OF[column])) continue;
    if (column) readPlainCell(entry, column, cell);
    else if (header.twinAt.has(cell.column)) checkTwin(entry, cell, header.twinAt.get(cell.column) as Column);
    else if (flaws.length === 0) keepUnread(entry, cell, row);
  }
  if (header.questionAt.size > 0) {
    const answers = [...header.questionAt].map(([at, question]) => [question, cellAt(row, at)?.text ?? null]);
    entry.answers = Object.fromEntries(answers);
  }
  return entry;
}

function keepUnread(entry: Entry, cell: Cell, { cells }: Row): void {
  const { named, unreadAt, tentativeAt } = entry.header;
  if (named.has(cell.column) && !unreadAt.has(cell.column)) return;
  // A list that grows takes several times the room, and there is one for each row.
  entry.unread ??= new Array((cells.at(-1) as Cell).column + 1);
  entry.unread[cell.column] = cell.text;
  if (tentativeAt.has(cell.column)) entry.held = [...(entry.held ?? []), cell];
}

class Scanner {
  readonly table: Table;
  private header: Header | undefined;
  /** The fewest cells that a line of CSV has had, from the header down. */
  private narrowest = Infinity;
  private headersRead = 0;
  private loneCell: Entry | undefined;
  private lastRow: Row | undefined;
  /** The row above, if it has one cell and so may be a title. */
  private heading: Place | undefined;
  private block: number | undefined;
  private readonly mayBeSubtotals = new Map<Entry, Subtotal>();
  /** Those whose role cannot be read, because their row is out of line with the header. */
  private readonly outOfLine = new Set<string>();

  constructor(
    name: string | undefined,
    private readonly names: ColumnNames,
  ) {
    this.table = {
      name,
      headers: [],
      entries: [],
      above: [],
      remarks: [],
      engagementCells: 0,
      formatted: new Map(),
    };
  }

  add(row: Row): void {
    const { header, table } = this;
    // A CSV file that has gone so far with no header will be refused, so the rest of it need not be kept.
    if (!header && row.delimited && table.above.length >= MAX_ROWS_ABOVE) return;
    const place = placed(row, table.name);
    if (RULE.test(place.text)) return;
    const { heading } = this;
    this.heading = row.cells.length === 1 ? place : undefined;
    if (isHeader(row, header, this.names) || place.text === header?.place.text)
      this.startTable({ row, place }, heading);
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
    const isNames = ({ row }: PlacedRow) => {
      const cells = row.cells.filter(({ text }) => !this.names.meaningOf(text)?.isTentative);
      return scoreAsHeader({ ...row, cells }, this.names) > 0 && !cells.some(({ text }) => /^\d/.test(text));
    };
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

  private startTable({ row, place }: PlacedRow, heading?: Place): void {
    const { entries, headers } = this.table;
    if (this.header && heading && !this.repeatsTitle(heading) && !PAGE_MARK.test(heading.text))
      this.block = heading.line;
    const isRepeat = place.text === this.header?.place.text;
    const title = this.loneCell;
    if (title && this.isTitle(title, isRepeat)) {
      entries.pop();
      if (title.values.engagement) this.table.engagementCells -= 1;
    }
    this.loneCell = undefined;
    if (isRepeat) return;
    this.headersRead += 1;
    if (this.headersRead > MAX_HEADERS) throw new Refusal(located(tooLarge("headers"), place));
    if (this.header !== entries.at(-1)?.header && this.header?.row.line === row.line - 1) headers.pop();
    this.header = readHeader(row, place, this.names);
    headers.push(this.header);
    this.narrowest = row.delimited?.width ?? 0;
  }

  /** One cell before a header is a title if it repeats the sheet's, or a gap parts it from the table above. */
  private isTitle(entry: Entry, isBeforeRepeat: boolean): boolean {
    if (isBeforeRepeat) return this.repeatsTitle(entry.place);
    return (this.table.entries.at(-2)?.place.line ?? 0) < entry.place.line - 1;
  }

  private repeatsTitle(place: Place): boolean {
    return this.table.above.slice(0, MAX_TITLES).some((title) => title.place.text === place.text);
  }

  /** A line that is somebody's in its own right is no part of the one above, however their widths add up. */
  private checkForBreak(row: Row, entry: Entry): void {
    const { lastRow } = this;
    const above = this.table.entries.at(-1);
    if (!lastRow || above?.header !== entry.header || !isBrokenRow(lastRow, row, entry.header)) return;
    const isOwn = entry.values.person ? factColumns(entry).length > 0 : Boolean(entry.values["as at"]);
    if (!above.values.person || isOwn || this.repeatsTitle(entry.place)) return;
    const message =
      "This row seems to go on in the next line. Join the two, or put quotation marks round a cell that has a line break.";
    addFlaw(above, { message });
  }

  /** `assemble` has the same limit, but a million such people would fill the memory before it was reached. */
  private countOutOfLine(entry: Entry): void {
    const { values, positions, place } = entry;
    if (values.person && positions.has("role") && isOutOfLine(entry)) this.outOfLine.add(values.person);
    if (this.outOfLine.size > MAX_UNREADABLE_ROLES) throw new Refusal(located(tooLarge("roster"), place));
  }

  private addEntry(row: Row, place: Place, header: Header): void {
    const entry = readEntry(row, place, header);
    this.countOutOfLine(entry);
    if (this.block) entry.block = this.block;
    const { entries } = this.table;
    const { width = 0, isUnfinished, hasStrayQuote } = row.delimited ?? {};
    // A first row shows nothing of how wide the rows are meant to be: one typed under the template leaves off its blanks.
    if (isUnfinished && (hasStrayQuote || (width < this.narrowest && entries.length > 0))) {
      if (entry.flaws.length === 0) addFlaw(entry, { message: CUT_SHORT });
      this.table.cutShort = entry;
    }
    if (width < Number(header.row.delimited?.width)) this.checkForBreak(row, entry);
    this.lastRow = row;
    this.narrowest = Math.min(this.narrowest, width);
    const person = cellAt(row, header.positions.get("person"));
    if (person?.unformatted) this.table.formatted.set(person.unformatted, person.text);
    if (entry.values.engagement && !cellAt(row, header.positions.get("engagement"))?.isMerged) {
      this.table.engagementCells += 1;
    }
    const isLone = row.cells.length === 1 && row.cells[0]?.column === header.row.cells[0]?.column;
    this.loneCell = isLone ? entry : undefined;
    entries.push(entry);
    const subtotal = asSubtotal(row, header);
    if (subtotal) this.mayBeSubtotals.set(entry, subtotal);
  }
}

export function scanSheet({ name, rows }: Sheet, names: ColumnNames): Table {
  const scanner = new Scanner(name, names);
  rows.forEach((row) => {
    scanner.add(row);
  });
  return scanner.finish();
}
