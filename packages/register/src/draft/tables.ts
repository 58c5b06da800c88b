// A file as tables: what the cells under each header look like.

import { baseName, cellKey } from "../model/layout-sources.js";
import type { DateOrder } from "../model/options.js";
import type { Row } from "../model/sheet.js";
import { spelledDate } from "../read/date-spellings.js";
import { withoutZone } from "../read/date-stamps.js";
import { countValues, daysOf, isEmail } from "../table/cell-kinds.js";
import { saysNothing } from "../table/entry.js";
import { namelessColumn } from "../table/header.js";
import type { FoundTable } from "../table/scan.js";
import { type HeaderMeaning, means, rankAs, WORDS, wordsOf } from "../table/vocabulary.js";
import type { ValueCount } from "./types.js";

/** What most of a column's cells are. `answers` are yes and no. */
type Shape = "empty" | "dates" | "addresses" | "numbers" | "answers" | "text";

export type ColumnTest = (column: TableColumn) => boolean;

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

function shapeOf(header: string, texts: readonly string[]): Shape {
  const shapes = texts.slice(0, SAMPLED_VALUES).map(shapeOfCell);
  const filled = shapes.filter((shape) => shape !== "empty");
  if (filled.length === 0) return "empty";
  // Some forms write yes and no as 1 and 0.
  if (header.includes("?") && texts.every((text) => /^[01]$/.test(text))) return "answers";
  // One cell of prose among the answers may be a declaration.
  if (filled.every((shape) => shape === "answers")) return "answers";
  const isMostly = (shape: Shape) => 2 * filled.filter((each) => each === shape).length >= filled.length;
  return (["dates", "addresses", "numbers"] as const).find(isMostly) ?? "text";
}

export class TableColumn {
  /** The header, as the vocabulary compares it. */
  readonly words: string;
  /** The commonest first, without the blank. */
  readonly values: ValueCount[];
  /** The same, without their counts. */
  readonly texts: string[];
  readonly shape: Shape;

  constructor(
    /** Its place in the sheet, from 1. */
    readonly at: number,
    readonly header: string,
    /** One for each row, and `""` for a blank. */
    readonly cells: string[],
    /** It has numbers that a workbook may mean as days. */
    readonly hasSerials: boolean,
  ) {
    this.words = wordsOf(withoutZone(header));
    this.values = countValues(cells).filter(({ value }) => value !== "");
    this.texts = this.values.map(({ value }) => value);
    this.shape = shapeOf(header, this.texts);
  }

  is(...shapes: Shape[]): boolean {
    return shapes.includes(this.shape);
  }

  means(meaning: HeaderMeaning): boolean {
    return means(meaning, this.words);
  }

  matching(pattern: RegExp): string[] {
    return this.texts.filter((text) => pattern.test(wordsOf(text)));
  }
}

export const mayHoldDates: ColumnTest = (column) =>
  column.is("dates", "empty") ||
  (column.is("numbers") && (column.hasSerials || daysOf(column.texts[0] ?? "").length > 0));
export const holdsNoDates: ColumnTest = (column) => !column.is("dates");

/** The columns whose headers have a meaning, the most trusted first. */
export function ranked(meaning: HeaderMeaning, columns: readonly TableColumn[]): TableColumn[] {
  return columns
    .filter((column) => column.means(meaning))
    .sort((a, b) => rankAs(meaning, a.words) - rankAs(meaning, b.words));
}

export function headersOf(columns: readonly TableColumn[]): string[] {
  return columns.map(({ header }) => header);
}

/** For each row, its cells in these columns, joined with a space. */
export function joinedCells([first, ...rest]: readonly TableColumn[]): string[] {
  if (!first || rest.length === 0) return first?.cells ?? [];
  return first.cells.map((cell, row) => [cell, ...rest.map(({ cells }) => cells[row])].join(" ").trim());
}

export class ExportTable {
  readonly file: string;
  readonly sheet: string | null;
  /** The place of its sheet in the workbook, from 0, and how many sheets there are. */
  readonly position: { at: number; of: number };
  /** The text above the header. */
  readonly title: string;
  readonly header: Row;
  readonly rowCount: number;

  constructor(
    origin: Pick<ExportTable, "file" | "sheet" | "position" | "title" | "header">,
    readonly columns: TableColumn[],
  ) {
    this.file = origin.file;
    this.sheet = origin.sheet;
    this.position = origin.position;
    this.title = origin.title;
    this.header = origin.header;
    this.rowCount = columns[0]?.cells.length ?? 0;
  }

  /** The number of each row, from 0. */
  get rows(): number[] {
    return Array.from({ length: this.rowCount }, (_, row) => row);
  }

  /** The words that say what it is about: the names of its file and sheet, and its title. */
  get label(): string {
    return wordsOf(`${baseName(this.file)} ${this.sheet ?? ""} ${this.title}`);
  }

  column(header: string): TableColumn | undefined {
    return this.columns.find((each) => cellKey(each.header) === cellKey(header));
  }

  /** The columns that a source means by one header or several. */
  named(headers: string | readonly string[] = []): TableColumn[] {
    return [headers].flat().flatMap((header) => this.column(header) ?? []);
  }

  /** Whether a column with any of these meanings may hold dates. */
  hasDates(...meanings: HeaderMeaning[]): boolean {
    return this.columns.some((column) => mayHoldDates(column) && meanings.some((each) => column.means(each)));
  }

  /** The table with other headers at some places. */
  headed(headers: ReadonlyMap<number, string>): ExportTable {
    const columns = this.columns.map((column) => {
      const { at, cells, hasSerials } = column;
      const header = headers.get(at) ?? column.header;
      return cellKey(header) === cellKey(column.header)
        ? column
        : new TableColumn(at, header, cells, hasSerials);
    });
    return columns.every((column, at) => column === this.columns[at]) ? this : new ExportTable(this, columns);
  }

  /** The table with the rows of others that have the same headers. */
  above(others: readonly ExportTable[]): ExportTable {
    const columns = this.columns.map(({ at, header, cells, hasSerials }) => {
      const more = others.flatMap((table) => table.column(header)?.cells ?? table.rows.map(() => ""));
      return new TableColumn(at, header, cells.concat(more), hasSerials);
    });
    return new ExportTable(this, columns);
  }
}

export function tableOf(
  { above, header, rows }: FoundTable,
  where: Pick<ExportTable, "file" | "sheet" | "position">,
): ExportTable {
  const gather = (name: string) => ({ name, cells: rows.map(() => ""), hasSerials: false });
  const gathered = new Map(header.cells.map(({ column, text }) => [column, gather(text)]));
  for (const [index, { cells }] of rows.entries()) {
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
  const title = above.flatMap(({ cells }) => cells.map(({ text }) => text)).join(" ");
  const columns = [...gathered].map(
    ([at, each]) => new TableColumn(at, each.name, each.cells, each.hasSerials),
  );
  return new ExportTable({ ...where, title, header }, columns);
}

function spellingsIn(columns: readonly TableColumn[]) {
  return columns
    .flatMap(({ shape, texts }) => (shape === "dates" ? texts.slice(0, SAMPLED_DATES) : []))
    .map((text) => spelledDate(text))
    .filter((spelled) => spelled !== null && typeof spelled !== "string");
}

/** The one order of day and month that some of a table's dates can only have. */
export function dateOrderOf({ columns }: Pick<ExportTable, "columns">): DateOrder | undefined {
  const shown = spellingsIn(columns).flatMap(({ dmy, mdy }) => (!dmy === !mdy ? [] : dmy ? "dmy" : "mdy"));
  return new Set(shown).size === 1 ? shown[0] : undefined;
}

export function needsDateOrder(columns: readonly TableColumn[]): boolean {
  return spellingsIn(columns).some(
    ({ dmy, mdy, hasShortYear }) => hasShortYear || (dmy && mdy && dmy !== mdy),
  );
}
