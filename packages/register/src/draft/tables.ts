// A file as tables: what the cells under each header look like.

import { cellKey } from "../model/layout-sources.js";
import type { DateOrder } from "../model/options.js";
import type { Row, Sheet } from "../model/sheet.js";
import { spelledDate } from "../read/date-spellings.js";
import { withoutZone } from "../read/date-stamps.js";
import { countValues, daysOf, isEmail } from "../table/cell-kinds.js";
import { saysNothing } from "../table/entry.js";
import { namelessColumn } from "../table/header.js";
import { tableOn } from "../table/scan.js";
import { WORDS, wordsOf } from "../table/vocabulary.js";
import type { ValueCount } from "./types.js";

/** What most of a column's cells are. `answers` are yes and no. */
export type Shape = "empty" | "dates" | "addresses" | "numbers" | "answers" | "text";

export interface TableColumn {
  /** Its place in the sheet, from 1. */
  at: number;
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
  header: Row;
  rowCount: number;
  columns: TableColumn[];
}

const SAMPLED_VALUES = 200;
const SAMPLED_DATES = 2000;

function shapeOfCell(text: string): Shape {
  if (isEmail(text)) return "addresses";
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

function columnOf(at: number, header: string, cells: string[], hasSerials: boolean): TableColumn {
  const values = countValues(cells).filter(({ value }) => value !== "");
  // Some forms write yes and no as 1 and 0.
  const isTicked =
    header.includes("?") && values.length > 0 && values.every(({ value }) => /^[01]$/.test(value));
  const shape = isTicked ? "answers" : shapeOf(values);
  const mayHoldDates =
    shape === "dates" ||
    shape === "empty" ||
    (shape === "numbers" && (hasSerials || daysOf(values[0]?.value ?? "").length > 0));
  return { at, header, words: wordsOf(withoutZone(header)), cells, values, shape, mayHoldDates };
}

/** The table on a sheet, or `undefined` if no row is like a header. `isNamed` knows a layout's own headers. */
export function tableOf(
  sheet: Sheet,
  where: Pick<ExportTable, "file" | "position">,
  isNamed: (text: string) => boolean,
): ExportTable | undefined {
  const found = tableOn(sheet, isNamed);
  if (!found) return undefined;
  const { above, header, rows: data } = found;
  const gather = (header: string) => ({ header, cells: data.map(() => ""), hasSerials: false });
  const gathered = new Map(header.cells.map(({ column, text }) => [column, gather(text)]));
  for (const [index, { cells }] of data.entries()) {
    for (const { column, text, day, time } of cells) {
      // Cells far beyond the header are a row's own fault, and no column.
      if (!gathered.has(column) && column <= 2 * header.cells.length)
        gathered.set(column, gather(namelessColumn(column)));
      const each = gathered.get(column);
      if (!each) continue;
      each.cells[index] = time && !day ? `${text} ${time}` : text;
      each.hasSerials ||= day !== undefined;
    }
  }
  return {
    ...where,
    sheet: sheet.name ?? null,
    title: above.flatMap(({ cells }) => cells.map(({ text }) => text)).join(" "),
    header,
    rowCount: data.length,
    columns: [...gathered].map(([at, { header, cells, hasSerials }]) =>
      columnOf(at, header, cells, hasSerials),
    ),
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
  const columns = first.columns.map(({ at, header, cells, shape, mayHoldDates }) => {
    const more = rest.flatMap((table) => columnsNamed(table, header)[0]?.cells ?? []);
    return columnOf(at, header, cells.concat(more), shape === "numbers" && mayHoldDates);
  });
  return { ...first, columns, rowCount: columns[0]?.cells.length ?? 0 };
}

function spellingsIn(columns: readonly TableColumn[]) {
  return columns
    .flatMap(({ shape, values }) => (shape === "dates" ? values.slice(0, SAMPLED_DATES) : []))
    .map(({ value }) => spelledDate(value))
    .filter((spelled) => spelled !== null && typeof spelled !== "string");
}

/** The one order of day and month that some of a table's dates can only have. */
export function dateOrderOf({ columns }: Pick<ExportTable, "columns">): DateOrder | undefined {
  const [order, other] = new Set(
    spellingsIn(columns).flatMap(({ dmy, mdy }) => (!dmy === !mdy ? [] : dmy ? "dmy" : "mdy")),
  );
  return other ? undefined : order;
}

export function needsDateOrder(columns: readonly TableColumn[]): boolean {
  return spellingsIn(columns).some(
    ({ dmy, mdy, hasShortYear }) => hasShortYear || (dmy && mdy && dmy !== mdy),
  );
}
