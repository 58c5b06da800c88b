// CSV and its relations, as rows of cells. Papa Parse would take a stray quote to open a cell that swallows the
// rows after it, so it is given one record at a time, and only those that are well formed.
import Papa from "papaparse";
import { visible } from "../model/characters.js";
import { type Cell, type Row, type Scorer, type Sheet, unguarded } from "../model/sheet.js";

interface CsvRecord {
  /** As it is written, less the line break that ends it. A line break inside it is a line feed. */
  text: string;
  fields: string[];
  hasStrayQuote: boolean;
}

/** Below this width, a cell's own commas could well make it look like rows. */
const LEAST_TELLING_WIDTH = 4;
const PADDING = /[^\S\n]/;

function countOf(character: string, text: string): number {
  let count = 0;
  for (let at = text.indexOf(character); at >= 0; at = text.indexOf(character, at + 1)) count += 1;
  return count;
}

function endOfLine(text: string, from: number): number {
  const end = text.indexOf("\n", from);
  return end < 0 ? text.length : end;
}

/** The quote that closes the one at `opening`, or -1. */
function closingQuote(text: string, opening: number): number {
  let at = text.indexOf('"', opening + 1);
  while (at >= 0 && text[at + 1] === '"') at = text.indexOf('"', at + 2);
  return at;
}

function endsCell(text: string, quote: number, delimiter: string): boolean {
  let at = quote + 1;
  while (text[at] !== delimiter && PADDING.test(text.charAt(at))) at += 1;
  return at === text.length || text[at] === delimiter || text[at] === "\n";
}

/** Follows the quotes of the record at `start`: to its end, or to where they go wrong. */
function followQuotes(
  text: string,
  start: number,
  delimiter: string,
): { end: number; isWellFormed: boolean } {
  let end = endOfLine(text, start);
  for (let at = text.indexOf('"', start); at >= 0 && at < end; at = text.indexOf('"', at + 1)) {
    // Inside a cell that no quote opened, a quote is a character like any other.
    if (at > start && text[at - 1] !== delimiter) continue;
    at = closingQuote(text, at);
    if (at < 0) return { end: text.length, isWellFormed: false };
    if (!endsCell(text, at, delimiter)) return { end: at, isWellFormed: false };
    if (at > end) end = endOfLine(text, at);
  }
  return { end, isWellFormed: true };
}

/** Two stray quotes make a well-formed cell, which holds the rows between them. */
function holdsRows({ text, fields }: CsvRecord, widthAbove: number, delimiter: string): boolean {
  // If they stand in one column, the cell has a row's worth of delimiters for each line break.
  const isRows = (field: string) =>
    field.includes("\n") && countOf(delimiter, field) === countOf("\n", field) * (fields.length - 1);
  if (fields.length >= LEAST_TELLING_WIDTH && fields.some(isRows)) return true;
  // If they stand in two, the record has the wrong width, and its first and last lines have the right one.
  if (fields.length === widthAbove || widthAbove < LEAST_TELLING_WIDTH) return false;
  const ends = [text.slice(0, text.indexOf("\n")), text.slice(text.lastIndexOf("\n") + 1)];
  return ends.every((line) => countOf(delimiter, line) + 1 === widthAbove);
}

/** Many exports quote nothing, so a cell such as `"Acme" shares` is whole if its quotes are in pairs. */
function literalRecord(text: string, delimiter: string): CsvRecord {
  const fields = text.split(delimiter);
  const hasStrayQuote = fields.some((field) => countOf('"', field) % 2 === 1);
  const unquoted = (field: string) =>
    hasStrayQuote
      ? field.replaceAll('"', "")
      : (/^"((?:[^"]|"")*)"$/.exec(field)?.[1]?.replaceAll('""', '"') ?? field);
  return { text, fields: fields.map(unquoted), hasStrayQuote };
}

/** The text up to a line feed, less the carriage return before that. */
function upTo(text: string, start: number, end: number): string {
  return text.slice(start, text[end - 1] === "\r" ? end - 1 : end);
}

/** Reads the records of a text in order. A stray quote spoils its own line, and no other. */
class Records {
  /** Where the latest record ends: at its line feed, or with the text. */
  end = 0;
  private readonly parser: Papa.Parser;
  private widthAbove = 0;
  /** A search for a record's end failed here. Repeating it from each line before would take quadratic time. */
  private searchedTo = 0;

  constructor(
    private readonly text: string,
    private readonly delimiter: string,
  ) {
    this.parser = new Papa.Parser({ delimiter, newline: "\n", fastMode: false });
  }

  /** The record that starts at this offset. */
  at(start: number): CsvRecord {
    const { text, delimiter } = this;
    this.end = endOfLine(text, start);
    const line = upTo(text, start, this.end);
    const record = this.whole(line) ?? this.wrapped(start) ?? literalRecord(line, delimiter);
    if (line !== "" && !record.hasStrayQuote) this.widthAbove = record.fields.length;
    return record;
  }

  private whole(line: string): CsvRecord | null {
    const { delimiter } = this;
    if (!line.includes('"')) return { text: line, fields: line.split(delimiter), hasStrayQuote: false };
    return followQuotes(line, 0, delimiter).isWellFormed ? this.parsed(line) : null;
  }

  private wrapped(start: number): CsvRecord | null {
    const { text, delimiter } = this;
    if (this.end < this.searchedTo) return null;
    const { end, isWellFormed } = followQuotes(text, start, delimiter);
    const record = isWellFormed ? this.parsed(upTo(text, start, end).replaceAll("\r\n", "\n")) : null;
    if (record && !holdsRows(record, this.widthAbove, delimiter)) {
      this.end = end;
      return record;
    }
    this.searchedTo = end;
    return null;
  }

  private parsed(text: string): CsvRecord {
    // Papa Parse allows spaces after a closing quote only if a delimiter or a line break follows them.
    const ended = text.endsWith('"') ? text : `${text}\n`;
    const { data }: Papa.ParseResult<string[]> = this.parser.parse(ended, 0, false);
    return { text, fields: data[0] ?? [], hasStrayQuote: false };
  }
}

const DELIMITERS = [",", ";", "\t", "|"];
/** Enough for a title and a header, however large the file. */
const OPENING = 2 ** 15;

/** Undoes `="007"`, by which exports keep a number as text, and quotes that follow a space. */
function plainText(field: string): string {
  const text = field.trim();
  const isWrapped = text.endsWith('"') && (text.startsWith('="') || (text[0] === '"' && field[0] === " "));
  return isWrapped ? text.slice(text.indexOf('"') + 1, -1).trim() : unguarded(text);
}

function cellsOf(fields: readonly string[]): Cell[] {
  const cells: Cell[] = [];
  for (let index = 0; index < fields.length; index++) {
    const text = fields[index] && plainText(fields[index] as string);
    if (text) cells.push({ column: index + 1, text });
  }
  return cells;
}

function isSpaced(fields: readonly string[]): boolean {
  return fields.some((field, index) => index > 0 && field.startsWith(" "));
}

function forEachRow(whole: string, delimiter: string, visit: (row: Row) => void): void {
  const records = new Records(whole, delimiter);
  let line = 1;
  for (let start = 0; start < whole.length; start = records.end + 1) {
    const { text, fields, hasStrayQuote } = records.at(start);
    const cells = cellsOf(fields);
    const isUnfinished = records.end === whole.length;
    const delimited = { text, width: fields.length, isSpaced: isSpaced(fields), hasStrayQuote, isUnfinished };
    if (cells.length > 0) visit({ line, cells, delimited });
    line += 1 + countOf("\n", text);
  }
}

/** CRLF is left as it is, because most exports have it, and to replace it would copy the whole file. */
function normalised(saved: string): string {
  return visible(saved).replace(/\r(?!\n)/g, "\n");
}

/** The best score that any row near the top has, when it is split at this delimiter. */
function scoreWith(delimiter: string, text: string, scoreAsHeader: Scorer): number {
  const opening = text.slice(0, OPENING);
  // A file with none of the delimiters has one column, whichever is tried.
  if (delimiter !== "," && !opening.includes(delimiter)) return 0;
  let best = 0;
  forEachRow(opening, delimiter, (row) => {
    best = Math.max(best, scoreAsHeader(row));
  });
  return best;
}

export function openingScore(saved: string, scoreAsHeader: Scorer): number {
  const text = normalised(saved.slice(0, OPENING));
  return Math.max(...DELIMITERS.map((delimiter) => scoreWith(delimiter, text, scoreAsHeader)));
}

/**
 * The text as a sheet. Its delimiter is the one that makes the best header, or the one that a `sep=` line
 * names if that does as well. Counting delimiters would be misled by titles, and by `;` between declared items.
 */
export function delimitedSheet(saved: string, scoreAsHeader: Scorer): Sheet {
  const whole = normalised(saved);
  const [hint = "", named] = /^"?sep=([^"\r\n])"?[,;\t ]*(?=\r?\n)/i.exec(whole) ?? [];
  const text = whole.slice(hint.length);
  const candidates = named ? [named, ...DELIMITERS] : DELIMITERS;
  const scores = candidates.map((delimiter) => scoreWith(delimiter, text, scoreAsHeader));
  const delimiter = candidates[scores.indexOf(Math.max(...scores))] as string;
  return { rows: { forEach: (visit) => forEachRow(text, delimiter, visit) } };
}
