// CSV and its relations, as rows of cells.
import { visible } from "../../model/characters.js";
import { countOf, Records } from "./records.js";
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

function forEachRow(whole: string, delimiter: string, visit: (row: Row) => void): void {
  const records = new Records(whole, delimiter);
  let line = 1;
  for (let start = 0; start < whole.length; ) {
    const { text, fields, hasStrayQuote } = records.at(start);
    const cells = cellsOf(fields);
    const isUnfinished = start + text.length === whole.length;
    const delimited = { text, width: fields.length, isSpaced: isSpaced(fields), hasStrayQuote, isUnfinished };
    if (cells.length > 0) visit({ line, cells, delimited });
    line += 1 + countOf("\n", text);
    start += text.length + 1;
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
