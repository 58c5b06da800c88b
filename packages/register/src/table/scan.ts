// Sorts a sheet's rows into headers, entries, and what stands outside the table.
import { isLongerThan, MOST_LINE_BYTES, tooLarge } from "../reader/limits.js";
import { located, type Place } from "../reader/place.js";
import type { ColumnNames } from "./columns.js";
import { addFlaw, type Entry, readEntry } from "./entry.js";
import { columnsNamedIn, type Header, readHeader } from "./header.js";
import { type Cell, cellAt, Refusal, type Row, type Sheet } from "./sheet.js";

export interface PlacedRow {
  row: Row;
  place: Place;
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
const RULE = /^(?:[-=_+]{3}[-=_+,;|\s]*|```\w*)$/;
const TOTAL = /^(?:grand |sub-? ?)?totals?(?: (?:people|persons|staff|rows|records))?:?(?: \d+(?: \w+)?)?$/i;
const MOST_ROWS_ABOVE = 1000;
const MOST_TITLES = 20;
const TALLY = /^-?\d{1,7}(?:[.,]\d+)?(?: ?%| \w+)?$/;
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

function isTotal({ cells }: Row, header: Header): boolean {
  const label = cells.find(({ isMerged }) => !isMerged) as Cell;
  if (!TOTAL.test(label.text)) return false;
  const rest = cells.filter((cell) => cell !== label && !cell.isMerged && cell.text !== label.text);
  const isTally = ({ text, day, column }: Cell) => TALLY.test(text) && !(day && header.columnAt.has(column));
  return rest.every(isTally);
}

function isRemark({ cells }: Row, header: Header): boolean {
  const [{ text, column }] = cells as [Cell];
  const standsFirst =
    column <= (header.row.cells[0] as Cell).column && header.columnAt.get(column) !== "note";
  return cells.length === 1 && standsFirst && REMARK.test(text);
}

function placed(row: Row, sheet: string | undefined): Place {
  const { line, cells, delimited } = row;
  const text = delimited?.text ?? cells.map((cell) => cell.text).join(" | ");
  const place = sheet === undefined ? { line, text } : { line, sheet, text };
  if (isLongerThan(text, MOST_LINE_BYTES)) throw new Refusal(located(tooLarge("line"), place));
  return place;
}

class Scanner {
  readonly table: Table;
  private header: Header | undefined;
  /** Whether every line of CSV so far has been as wide as its header. */
  private isRectangular = true;
  private loneCell: Entry | undefined;

  constructor(
    name: string | undefined,
    private readonly names: ColumnNames,
  ) {
    this.table = { name, headers: [], entries: [], above: [], remarks: [], engagementCells: 0 };
  }

  add(row: Row): void {
    const { header, table } = this;
    // A CSV file that has gone so far with no header will be refused, so the rest of it need not be kept.
    if (!header && row.delimited && table.above.length >= MOST_ROWS_ABOVE) return;
    const place = placed(row, table.name);
    if (RULE.test(place.text)) return;
    if (isHeader(row, header, this.names) || place.text === header?.place.text)
      this.startTable({ row, place });
    else if (!header) table.above.push({ row, place });
    else if (isRemark(row, header)) table.remarks.push({ row, place });
    else if (!isTotal(row, header)) this.addEntry(row, place, header);
  }

  /** A sheet may have no column for people, and still name the engagement or its date. */
  finish(): Table {
    const { above } = this.table;
    if (this.header) return this.table;
    const isNames = ({ row }: PlacedRow) =>
      scoreAsHeader(row, this.names) > 0 && !row.cells.some(({ text }) => /^\d/.test(text));
    const at = above.findIndex(isNames);
    if (at < 0) return this.table;
    const [first, ...rest] = above.splice(at) as [PlacedRow, ...PlacedRow[]];
    this.startTable(first);
    for (const { row } of rest) this.add(row);
    return this.table;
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
    if (this.header !== entries.at(-1)?.header && this.header?.row.line === row.line - 1) headers.pop();
    this.header = readHeader(row, place, this.names);
    headers.push(this.header);
  }

  /** One cell before a header is a title if it repeats the sheet's, or a gap parts it from the table above. */
  private isTitle({ place }: Entry, isBeforeRepeat: boolean): boolean {
    const { above, entries } = this.table;
    if (isBeforeRepeat) return above.slice(0, MOST_TITLES).some((title) => title.place.text === place.text);
    return (entries.at(-2)?.place.line ?? 0) < place.line - 1;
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
    this.isRectangular &&= !isShort;
    if (entry.values.engagement && !cellAt(row, header.positions.get("engagement"))?.isMerged) {
      this.table.engagementCells += 1;
    }
    const isLone = row.cells.length === 1 && row.cells[0]?.column === header.row.cells[0]?.column;
    this.loneCell = isLone ? entry : undefined;
    entries.push(entry);
  }
}

export function scanSheet({ name, rows }: Sheet, names: ColumnNames): Table {
  const scanner = new Scanner(name, names);
  rows.forEach((row) => {
    scanner.add(row);
  });
  return scanner.finish();
}
