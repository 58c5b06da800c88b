// Splits a sheet into tables: finds each header, and sorts the other rows into those of a table and those outside it.
import type { SourceField } from "../model/fields.js";
import { isLongerThan, MAX_HEADERS, MAX_LINE_BYTES, tooLarge } from "../model/limits.js";
import { located, type Place } from "../model/place.js";
import { allRows, type Cell, Refusal, type Row, type Scorer, type Sheet } from "../model/sheet.js";
import { headingOf } from "./header.js";
import { isFooter, isTotal, subtotalFinder } from "./totals.js";
import { isUsualHeader } from "./vocabulary.js";

export interface PlacedRow {
  row: Row;
  place: Place;
}

/** Whatever takes the rows that stand under one header. */
export interface Table {
  readonly header: PlacedRow;
  /** The field of each column that is known to give one, by which totals and footers are told from rows. */
  readonly fieldAt: ReadonlyMap<number, SourceField>;
  /** `block` is the line of the title that the row stands under, where the header is repeated under several. */
  add(row: Row, place: Place, below: Row | undefined, block: number | undefined): void;
  /** Counts a row that is a rule, a total, a footer or the header again. */
  skip?(): void;
}

/** How a sheet's headers are known, and what is to read the rows below each. */
export interface TableFinder<Found extends Table> {
  isHeader(row: Row, current: Found | undefined): boolean;
  open(header: PlacedRow): Found;
}

export interface ScannedSheet<Found extends Table> {
  name: string | undefined;
  /** One for the first header, and for each later one that differs from the one before. */
  tables: Found[];
  /** The rows above the first header, or every row if there is none. */
  above: PlacedRow[];
  /** Sentences under a header that stand alone on their row. */
  footers: PlacedRow[];
}

/** A line drawn across the table, or the fence that a chat program puts round it. */
const RULE = /^(?:(?:\| ?:?)?[-=_+]{3}[-=_+,;:|\s]*|```\w*)$/;
const PAGE_MARK = /\b(?:page|continued|cont'd|printed)\b/i;
/** A header may stand under a title and some remarks, but in CSV not further down than this. */
const MAX_ROWS_ABOVE = 1000;
const MAX_TITLES = 20;
/** The most rows that a header takes up. */
const LOOK_AHEAD = 3;

/** Where a row stands. It throws a `Refusal` if the row is too long. */
export function placed(row: Row, sheet: string | undefined, file?: string): Place {
  const { line, cells, delimited } = row;
  const text = delimited?.text ?? cells.map((cell) => cell.text).join(" | ");
  const place: Place = file === undefined ? { line, text } : { line, file, text };
  if (sheet !== undefined) place.sheet = sheet;
  if (isLongerThan(text, MAX_LINE_BYTES)) throw new Refusal(located(tooLarge("line"), place));
  return place;
}

class Scanner<Found extends Table> {
  readonly found: ScannedSheet<Found>;
  /** The next rows, since what a row is can depend on those below it. */
  private readonly ahead: Row[] = [];
  private readonly isSubtotal: ReturnType<typeof subtotalFinder>;
  private table: Found | undefined;
  private lastLine = 0;
  private headersRead = 0;
  /** The row above, if it has one cell and so may be a title. */
  private title: Place | undefined;
  private block: number | undefined;

  constructor(
    sheet: Sheet,
    private readonly finder: TableFinder<Found>,
    private readonly file: string | undefined,
  ) {
    this.found = { name: sheet.name, tables: [], above: [], footers: [] };
    this.isSubtotal = subtotalFinder(sheet);
    sheet.rows.forEach((row) => {
      if (this.ahead.push(row) === LOOK_AHEAD) this.step();
    });
    while (this.ahead.length > 0) this.step();
  }

  private step(): void {
    const { ahead, table, found } = this;
    if (table) this.addBelow(ahead.shift() as Row, table);
    // A CSV file that has gone so far with no header will be refused, so the rest of it need not be kept.
    else if (found.name === undefined && found.above.length >= MAX_ROWS_ABOVE) ahead.shift();
    else this.lookForHeader();
  }

  private lookForHeader(): void {
    const { ahead, found } = this;
    const heading = headingOf(ahead as [Row]);
    const isHeader = this.finder.isHeader(heading.row, undefined);
    const [first] = ahead.splice(0, isHeader ? heading.height : 1) as [Row];
    const row = isHeader ? heading.row : first;
    const place = placed(row, found.name, this.file);
    if (isHeader) this.open({ row, place });
    else if (!RULE.test(place.text)) found.above.push({ row, place });
  }

  private addBelow(row: Row, table: Found): void {
    const place = placed(row, this.found.name, this.file);
    const { title } = this;
    const isRule = RULE.test(place.text);
    if (!isRule) this.title = row.cells.length === 1 ? place : undefined;
    const isRepeat = place.text === table.header.place.text;
    if (isRepeat || this.finder.isHeader(row, table)) {
      if (title && !this.repeatsTitle(title) && !PAGE_MARK.test(title.text)) this.block = title.line;
      if (isRepeat) table.skip?.();
      else this.open({ row, place });
    } else if (isRule || isTotal(row, table) || this.isSubtotal(row, table)) table.skip?.();
    else if (isFooter(row, table)) {
      this.found.footers.push({ row, place });
      table.skip?.();
    } else if (this.title && this.isTitle({ row, place }, table)) table.skip?.();
    else {
      this.lastLine = row.line;
      table.add(row, place, this.ahead[0], this.block);
    }
  }

  private open(header: PlacedRow): void {
    const { tables } = this.found;
    this.headersRead += 1;
    if (this.headersRead > MAX_HEADERS) throw new Refusal(located(tooLarge("headers"), header.place));
    // Of two headers with nothing between them, the second is the table's.
    if (this.table?.header.row.line === header.row.line - 1) tables.pop();
    this.table = this.finder.open(header);
    tables.push(this.table);
  }

  /** One cell before a header is a title if it repeats the sheet's, or a gap parts it from the table above. */
  private isTitle({ row, place }: PlacedRow, table: Found): boolean {
    const [below] = this.ahead;
    if (!below || row.cells[0]?.column !== table.header.row.cells[0]?.column) return false;
    if (placed(below, undefined).text === table.header.place.text) return this.repeatsTitle(place);
    return this.lastLine < row.line - 1 && this.finder.isHeader(below, table);
  }

  private repeatsTitle(place: Place): boolean {
    return this.found.above.slice(0, MAX_TITLES).some((title) => title.place.text === place.text);
  }
}

export function scanSheet<Found extends Table>(
  sheet: Sheet,
  finder: TableFinder<Found>,
  file?: string,
): ScannedSheet<Found> {
  return new Scanner(sheet, finder, file).found;
}

/** Scores a row by the headers in it that exports often have, or that `isNamed` knows. */
export function headerScorer(isNamed: (text: string) => boolean): Scorer {
  const isKnown = ({ text, alias = text }: Cell) =>
    [text, alias].some((each) => isNamed(each) || isUsualHeader(each));
  return ({ cells }) =>
    cells.some(({ text }) => /^\S+@\S+$/.test(text)) ? 0 : cells.filter(isKnown).length + 1;
}

const HEADER_SEARCH_ROWS = 40;

export interface FoundTable {
  above: Row[];
  header: Row;
  /** The rows of the table. */
  rows: Row[];
  /** Those, with all that was taken for a total or a footer. */
  below: Row[];
}

/** The table on a sheet whose headers are not known in advance: that under the best of the wide rows near the top. */
export function bestTableOn(sheet: Sheet, score: Scorer): FoundTable | undefined {
  const all = allRows(sheet);
  const top = all.slice(0, HEADER_SEARCH_ROWS);
  const headings = top.map((_, at) => headingOf(all.slice(at, at + LOOK_AHEAD) as [Row]).row);
  const widest = Math.max(...headings.map((row) => (score(row) > 0 ? row.cells.length : 0)));
  const scores = headings.map((row) =>
    row.cells.length >= Math.max(Math.min(2, widest), widest / 2) ? score(row) : 0,
  );
  const best = Math.max(0, ...scores);
  if (best === 0) return undefined;

  const { line } = headings[scores.indexOf(best)] as Row;
  const rows: Row[] = [];
  const { above, tables } = scanSheet(
    { name: sheet.name, rows: all },
    {
      isHeader: (row, current) => !current && row.line === line,
      open: (header) => ({ header, fieldAt: new Map(), add: (row) => void rows.push(row) }),
    },
  );
  const below = all.filter((row) => row.line > line);
  return tables[0] && { above: above.map(({ row }) => row), header: tables[0].header.row, rows, below };
}
