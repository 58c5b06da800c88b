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

function isSpaced(fields: readonly string[]): boolean {
  return fields.some((field, index) => index > 0 && field.startsWith(" "));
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

/** Many exports quote nothing, so a cell such as `"Acme" shares` is whole if its quotes are in pairs. */
function literalFields(line: string, delimiter: string): string[] | null {
  const fields = line.split(delimiter);
  if (fields.some((field) => countOf('"', field) % 2 === 1)) return null;
  return fields.map((field) => /^"((?:[^"]|"")*)"$/.exec(field)?.[1]?.replaceAll('""', '"') ?? field);
}

/** The cells of one line, or `null` if it has a stray quote. Most lines need no parser to tell. */
function fieldsOfLine(line: string, delimiter: string, parser: Papa.Parser): string[] | null {
  const quote = line.indexOf('"');
  if (quote < 0 || !line.includes('"', quote + 1)) {
    return quote === 0 || line[quote - 1] === delimiter ? null : line.split(delimiter);
  }
  const { data, errors }: Papa.ParseResult<string[]> = parser.parse(line, 0, false);
  return errors.length === 0 ? (data[0] ?? []) : literalFields(line, delimiter);
}

function forEachRow(text: string, delimiter: string, visit: (row: Row) => void): void {
  let line = 1;
  let start = 0;
  const sourceUpTo = (end: number) => text.slice(start, text[end - 1] === "\n" ? end - 1 : end);
  const emit = (source: string, fields: string[], hasStrayQuote: boolean) => {
    const isUnfinished = start + source.length === text.length;
    const cells = cellsOf(fields);
    const delimited = {
      text: source,
      width: fields.length,
      isSpaced: isSpaced(fields),
      hasStrayQuote,
      isUnfinished,
    };
    if (cells.length > 0) visit({ line, cells, delimited });
    line += 1;
    start += source.length + 1;
  };

  const config = { delimiter, newline: "\n", fastMode: false } as const;
  const step = ({ data, errors, meta }: Papa.ParseStepResult<string[]>, parser: Papa.Parser) => {
    if (errors.length > 0 || holdsRows(data, delimiter)) return parser.abort();
    const source = sourceUpTo(meta.cursor);
    emit(source, data, false);
    line += countOf("\n", source);
  };
  if (text.includes('"')) Papa.parse<string[]>(text, { ...config, step });

  // With no quotes, each line is a row. So it is from a stray quote on, which would swallow the rows after it.
  const lineParser = new Papa.Parser(config);
  while (start < text.length) {
    const source = sourceUpTo(text.indexOf("\n", start) + 1 || text.length);
    const fields = fieldsOfLine(source, delimiter, lineParser);
    emit(source, fields ?? source.replaceAll('"', "").split(delimiter), !fields);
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
