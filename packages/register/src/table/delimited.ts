// CSV and its relations, as rows of cells.
import Papa from "papaparse";
import { visible } from "../reader/characters.js";
import type { Cell, Row, Sheet } from "./sheet.js";

const DELIMITERS = [",", ";", "\t", "|"];
/** Enough for a title and a header, however large the file. */
const OPENING = 2 ** 15;

/** Undoes `="007"`, by which exports keep a number as text, and quotes that follow a space. */
function plainText(field: string): string {
  const text = field.trim();
  const isWrapped = text.endsWith('"') && (text.startsWith('="') || (text[0] === '"' && field[0] === " "));
  return isWrapped ? text.slice(text.indexOf('"') + 1, -1).trim() : text;
}

function cellsOf(fields: readonly string[]): Cell[] {
  const cells: Cell[] = [];
  for (let index = 0; index < fields.length; index++) {
    const text = fields[index] && plainText(fields[index] as string);
    if (text) cells.push({ column: index + 1, text });
  }
  return cells;
}

function countOf(character: string, text: string): number {
  let count = 0;
  for (let at = text.indexOf(character); at >= 0; at = text.indexOf(character, at + 1)) count += 1;
  return count;
}

/** Two stray quotes in one column make a well-formed cell, which holds the whole rows between them. */
function holdsRows(fields: readonly string[], delimiter: string): boolean {
  const isRows = (field: string) =>
    field.includes("\n") && countOf(delimiter, field) === countOf("\n", field) * (fields.length - 1);
  return fields.length > 3 && fields.some(isRows);
}

/** The cells of one line, or `null` if it has a stray quote. Most lines need no parser to tell. */
function fieldsOfLine(line: string, delimiter: string, parser: Papa.Parser): string[] | null {
  const quote = line.indexOf('"');
  if (quote === line.lastIndexOf('"')) {
    return quote === 0 || line[quote - 1] === delimiter ? null : line.split(delimiter);
  }
  const { data, errors }: Papa.ParseResult<string[]> = parser.parse(line, 0, false);
  return errors.length === 0 ? (data[0] ?? []) : null;
}

function forEachRow(text: string, delimiter: string, visit: (row: Row) => void): void {
  let line = 1;
  let start = 0;
  const emit = (fields: string[], end: number, hasStrayQuote: boolean) => {
    const isUnfinished = text[end - 1] !== "\n";
    const source = text.slice(start, isUnfinished ? end : end - 1);
    const cells = cellsOf(fields);
    const isSpaced = fields.some((field, index) => index > 0 && field[0] === " ");
    const delimited = { text: source, width: fields.length, isSpaced, hasStrayQuote, isUnfinished };
    if (cells.length > 0) visit({ line, cells, delimited });
    line += 1 + countOf("\n", source);
    start = end;
  };

  const config = { delimiter, newline: "\n", fastMode: false } as const;
  Papa.parse<string[]>(text, {
    ...config,
    step({ data, errors, meta }, parser) {
      if (errors.length > 0 || holdsRows(data, delimiter)) parser.abort();
      else emit(data, meta.cursor, false);
    },
  });

  // A stray quote would swallow the rows after it. From there on, each line is a row, whatever its quotes.
  const lineParser = new Papa.Parser(config);
  while (start < text.length) {
    const end = text.indexOf("\n", start) + 1 || text.length;
    const source = text.slice(start, text[end - 1] === "\n" ? end - 1 : end);
    const fields = fieldsOfLine(source, delimiter, lineParser);
    emit(fields ?? source.replaceAll('"', "").split(delimiter), end, !fields);
  }
}

type Scorer = (row: Row) => number;

function normalised(saved: string): string {
  return visible(saved).replace(/\r\n?/g, "\n");
}

/** The best score that any row near the top has, when it is split at this delimiter. */
function scoreWith(delimiter: string, text: string, scoreAsHeader: Scorer): number {
  let best = 0;
  forEachRow(text.slice(0, OPENING), delimiter, (row) => {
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
  const [hint = "", named] = /^"?sep=([^"\n])"?[,;\t ]*(?=\n)/i.exec(whole) ?? [];
  const text = whole.slice(hint.length);
  const candidates = named ? [named, ...DELIMITERS] : DELIMITERS;
  const scores = candidates.map((delimiter) => scoreWith(delimiter, text, scoreAsHeader));
  const delimiter = candidates[scores.indexOf(Math.max(...scores))] as string;
  return { rows: { forEach: (visit) => forEachRow(text, delimiter, visit) } };
}
