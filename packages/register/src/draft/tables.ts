// A file as tables: the header of each sheet, and what the cells under each header look like.
import type { IsoDate } from "@attest/rulebook";
import { cellKey } from "../model/layout-sources.js";
import type { DateOrder } from "../model/options.js";
import type { Row, Sheet } from "../model/sheet.js";
import { spelledDate } from "../read/date-spellings.js";
import { isUsualHeader, saysNothing, WORDS, wordsOf } from "../table/vocabulary.js";
import type { ValueCount } from "./types.js";

/** What most of a column's cells are. `answers` are yes and no. */
export type Shape = "empty" | "dates" | "addresses" | "numbers" | "answers" | "text";

export interface TableColumn {
  header: string;
  /** The header, as the vocabulary compares it. */
  words: string;
  /** One for each row, and `""` for a blank. */
  cells: string[];
  /** The commonest first, without the blank. */
  values: ValueCount[];
  shape: Shape;
  /** Also true of an empty column, and of numbers that a workbook may mean as days. */
  mayHoldDates: boolean;
}

export interface ExportTable {
  file: string;
  sheet: string | null;
  /** The place of its sheet in the workbook, from 0, and how many sheets there are. */
  position: { at: number; of: number };
  /** The text above the header. */
  title: string;
  headerLine: number;
  rowCount: number;
  columns: TableColumn[];
  /** For each further row of headings below the header, a cell by which to drop it. */
  captions: { header: string; cell: string }[];
}

const HEADER_SEARCH_ROWS = 40;
const SAMPLED_VALUES = 200;
const SAMPLED_DATES = 2000;
const ADDRESS = /^[^\s@]+@[^\s@]+\.[^\s@]+$/;
/** What Qualtrics and SurveyMonkey write in the row below their headers. */
const CAPTION = /^(?:\{"ImportId":|(?:Open-Ended )?Response$)/;
const FOOTER =
  /^(?:(?:grand )?totals?|(?:record |row |head ?)?count|(?:report )?generated|confidential|end of report|page \d)\b/i;

export function countValues(cells: Iterable<string>): ValueCount[] {
  const written = new Map<string, number>();
  for (const cell of cells) written.set(cell, (written.get(cell) ?? 0) + 1);
  const counts = new Map<string, ValueCount>();
  for (const [value, count] of written) {
    const key = cellKey(value);
    const first = counts.get(key);
    if (first) first.count += count;
    else counts.set(key, { value, count });
  }
  return [...counts.values()].sort((a, b) => b.count - a.count);
}

/** The days that a cell may be: two, if the order of its day and month is open. */
export function daysOf(text: string): IsoDate[] {
  const spelled = spelledDate(text);
  if (spelled === null) return [];
  return typeof spelled === "string" ? [spelled] : [spelled.dmy, spelled.mdy].filter((day) => day !== null);
}

function shapeOfCell(text: string): Shape {
  if (ADDRESS.test(text)) return "addresses";
  if (/^-?[\d,]*\.?\d+$/.test(text)) return "numbers";
  if (daysOf(text).length > 0) return "dates";
  const words = wordsOf(text);
  if (saysNothing(text) || WORDS.awaited.test(words)) return "empty";
  return WORDS.yes.test(words) || WORDS.no.test(words) ? "answers" : "text";
}

function shapeOf(values: readonly ValueCount[]): Shape {
  const shapes = values.slice(0, SAMPLED_VALUES).map(({ value }) => shapeOfCell(value));
  const filled = shapes.filter((shape) => shape !== "empty");
  if (filled.length === 0) return "empty";
  // One cell of prose among the answers may be a declaration.
  if (filled.every((shape) => shape === "answers")) return "answers";
  const isMostly = (shape: Shape) => 2 * filled.filter((each) => each === shape).length >= filled.length;
  return (["dates", "addresses", "numbers"] as const).find(isMostly) ?? "text";
}

/** How much a row is like a header. It also picks the separator of a CSV file. */
export function headerScore({ cells }: Row, isNamed: (text: string) => boolean): number {
  return cells.filter(({ text }) => isNamed(text) || isUsualHeader(text)).length;
}

/** Of the rows near the top that are wide and hold no data, the first with the most usual headers. */
function headerIndex(rows: readonly Row[], isNamed: (text: string) => boolean): number {
  const top = rows.slice(0, HEADER_SEARCH_ROWS);
  const widest = Math.max(...top.map(({ cells }) => cells.length));
  const scores = top.map((row) => {
    const isWide = row.cells.length >= Math.max(2, widest / 2);
    if (!isWide || row.cells.some(({ text }) => ADDRESS.test(text))) return -1;
    return headerScore(row, isNamed);
  });
  const best = Math.max(...scores);
  if (best < 0) return -1;
  const at = scores.indexOf(best);
  // Qualtrics has three rows: short names such as Q1, the questions in full, and its own codes.
  const codes = top.findIndex(({ cells }) => cells[0]?.text.startsWith('{"ImportId":'));
  return codes === at + 2 && !top[at]?.cells.some(({ text }) => isNamed(text)) ? at + 1 : at;
}

/** The source reader passes over a total or a footer by itself. Here it must not count among the values. */
function isFooter({ cells }: Row): boolean {
  return cells.length <= 2 && FOOTER.test(cells[0]?.text ?? "");
}

function columnOf(header: string, cells: string[], hasSerials: boolean): TableColumn {
  const values = countValues(cells).filter(({ value }) => value !== "");
  // Some forms write yes and no as 1 and 0.
  const isTicked =
    header.includes("?") && values.length > 0 && values.every(({ value }) => /^[01]$/.test(value));
  const shape = isTicked ? "answers" : shapeOf(values);
  const mayHoldDates =
    shape === "dates" ||
    shape === "empty" ||
    (shape === "numbers" && (hasSerials || daysOf(values[0]?.value ?? "").length > 0));
  return { header, words: wordsOf(header), cells, values, shape, mayHoldDates };
}

/** The table on a sheet, or `undefined` if no row is like a header. `isNamed` knows a layout's own headers. */
export function tableOf(
  sheet: Sheet,
  where: Pick<ExportTable, "file" | "position">,
  isNamed: (text: string) => boolean,
): ExportTable | undefined {
  const rows: Row[] = [];
  sheet.rows.forEach(({ line, cells }) => {
    rows.push({ line, cells });
  });
  const at = headerIndex(rows, isNamed);
  const header = rows[at];
  if (!header) return undefined;

  const below = rows.slice(at + 1);
  const captions = below.slice(0, 2).map(({ cells }) => cells.find(({ text }) => CAPTION.test(text)));
  const data = below.filter(
    (row, index) => !captions[index] && !(index >= below.length - 3 && isFooter(row)),
  );
  const gathered = new Map(
    header.cells.map(({ column, text }) => [
      column,
      { header: text, cells: data.map(() => ""), hasSerials: false },
    ]),
  );
  for (const [index, { cells }] of data.entries()) {
    for (const { column, text, day } of cells) {
      const each = gathered.get(column);
      if (!each) continue;
      each.cells[index] = text;
      each.hasSerials ||= day !== undefined;
    }
  }
  return {
    ...where,
    sheet: sheet.name ?? null,
    title: rows
      .slice(0, at)
      .flatMap(({ cells }) => cells.map(({ text }) => text))
      .join(" "),
    headerLine: header.line,
    rowCount: data.length,
    columns: [...gathered.values()].map(({ header, cells, hasSerials }) =>
      columnOf(header, cells, hasSerials),
    ),
    captions: captions.flatMap((cell) => {
      const above = cell && gathered.get(cell.column);
      return above ? [{ header: above.header, cell: cell.text }] : [];
    }),
  };
}

/** The columns that a source means by one header or several. */
export function columnsNamed(
  { columns }: ExportTable,
  headers: string | readonly string[] = [],
): TableColumn[] {
  return [headers]
    .flat()
    .flatMap((header) => columns.find((each) => cellKey(each.header) === cellKey(header)) ?? []);
}

/** For each row, its cells in these columns, joined with a space. */
export function joinedCells(columns: readonly TableColumn[]): string[] {
  const [first, ...rest] = columns;
  if (!first || rest.length === 0) return first?.cells ?? [];
  return first.cells.map((_, row) =>
    columns
      .map(({ cells }) => cells[row])
      .join(" ")
      .trim(),
  );
}

/** Tables that have the same headers, as one. */
export function stacked([first, ...rest]: readonly [ExportTable, ...ExportTable[]]): ExportTable {
  const columns = first.columns.map(({ header, cells, shape, mayHoldDates }) => {
    const more = rest.flatMap((table) => columnsNamed(table, header)[0]?.cells ?? []);
    return columnOf(header, cells.concat(more), shape === "numbers" && mayHoldDates);
  });
  return { ...first, columns, rowCount: columns[0]?.cells.length ?? 0 };
}

/** The orders of day and month that some date in these columns can only have, and whether any needs to be told. */
export function dateOrdersIn(columns: readonly TableColumn[]): { shown: DateOrder[]; isNeeded: boolean } {
  const shown = new Set<DateOrder>();
  let isNeeded = false;
  for (const { values } of columns.filter(({ shape }) => shape === "dates")) {
    for (const { value } of values.slice(0, SAMPLED_DATES)) {
      const spelled = spelledDate(value);
      if (!spelled || typeof spelled === "string") continue;
      if (!spelled.dmy !== !spelled.mdy) shown.add(spelled.dmy ? "dmy" : "mdy");
      isNeeded ||= spelled.hasShortYear || Boolean(spelled.dmy && spelled.mdy && spelled.dmy !== spelled.mdy);
    }
  }
  return { shown: [...shown], isNeeded };
}
