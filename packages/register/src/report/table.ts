// A report's table is one list of columns. It is rendered as CSV here, and in `html/table.ts` and `xlsx/table.ts`.
import type { PersonDetails } from "../model/register.js";
import { csvCell, csvHeader } from "./safe-text.js";

/** A code for programs, which also chooses a colour, with its words for people. */
export interface Tag {
  code: string;
  label: string;
}

/** A list is a line for each string. */
export type Cell = string | readonly string[] | number | Tag | null | undefined;

export interface Column<Item> {
  /** Its header in a CSV file. Without one, it is in none. */
  key?: string;
  /** Its header on the page and in the workbook. Without one, it is in neither. */
  title?: string;
  /** What it holds, unless that is words. A `share` is from 0 to 1, and a `quote` is a line as it was written. */
  type?: "date" | "figure" | "share" | "quote";
  only?: "page" | "sheet";
  /** A page is narrow, so there it may stand under the cell before it: by itself, or after its title. */
  under?: "bare" | "titled";
  /** The `id` of the part of the page that the cell leads to. */
  link?(item: Item): string;
  cell(item: Item): Cell;
}

/** A row that is about no item, as its cells by the titles of their columns. */
export type Remark = Record<string, Cell>;

export interface Table<Item = unknown> {
  /** The name of its sheet. */
  name: string;
  /** Its heading on the page, if that is not its name. */
  title?: string;
  columns: readonly Column<Item>[];
  /** They are made as they are written, and can be gone through only once. */
  rows: Iterable<Item>;
  /** They stand above the rows. */
  remarks?: readonly Remark[];
  /** What the page says above it, and what a reader must know before they trust it. */
  intro?: string;
  cautions?: readonly string[];
  /** What the page says if it has no rows. */
  ifEmpty?: string;
}

export function isTag(cell: Cell): cell is Tag {
  return typeof cell === "object" && cell !== null && "code" in cell;
}

/** Columns that a table has only if something is true. */
export function onlyIf<Item>(holds: boolean, ...columns: Column<Item>[]): Column<Item>[] {
  return holds ? columns : [];
}

/** The same columns, for items that each hold one of theirs. */
export function columnsOf<Item, Part>(
  columns: readonly Column<Part>[],
  partOf: (item: Item) => Part,
): Column<Item>[] {
  return columns.map(({ cell, link, ...rest }) => ({
    ...rest,
    cell: (item) => cell(partOf(item)),
    link: link && ((item) => link(partOf(item))),
  }));
}

/** The columns that people see in one medium, and the cells of each row, with its item unless it is a remark. */
export function shownOn<Item>(medium: "page" | "sheet", table: Table<Item>) {
  const columns = table.columns.filter(({ title, only = medium }) => title !== undefined && only === medium);
  function* rows(): Generator<{ cells: Cell[]; item?: Item }> {
    for (const remark of table.remarks ?? []) yield { cells: columns.map(({ title = "" }) => remark[title]) };
    for (const item of table.rows) yield { cells: columns.map((column) => column.cell(item)), item };
  }
  return { columns, rows: rows() };
}

/** A mail merge takes two headers for one if they differ only in case, or in a space for an underscore. */
const fieldName = (header: string) => header.toLowerCase().replace(/[\s_]+/g, " ");

/** The columns that a layout carries. A header that could be taken for another of the table's is marked. */
export function carriedColumns<Item>(
  headers: readonly string[],
  own: readonly Column<Item>[],
  personOf: (item: Item) => Pick<PersonDetails, "details"> | undefined,
): Column<Item>[] {
  const taken = new Set(own.map(({ key, title }) => fieldName(key ?? title ?? "")));
  return headers.map((header) => {
    let name = header;
    while (taken.has(fieldName(name))) name += " (carried)";
    taken.add(fieldName(name));
    const cell = (item: Item) => {
      const details = personOf(item)?.details;
      // A header such as `constructor` must not find what every object has.
      return details && Object.hasOwn(details, header) ? details[header] : null;
    };
    return { key: name, title: name, only: "sheet", cell };
  });
}

/** The header of a CSV file, and the function that writes each of its lines. */
export function csvOf<Item>(all: readonly Column<Item>[]): { header: string; line(item: Item): string } {
  const columns = all.filter(({ key }) => key !== undefined);
  // Most of a line repeats the line before, so a cell is quoted only when it changes.
  const cells: Cell[] = [];
  const quoted = columns.map(() => "");
  return {
    header: csvHeader(columns.map(({ key = "" }) => key)),
    line(item) {
      columns.forEach((column, at) => {
        const cell = column.cell(item);
        if (cell === cells[at]) return;
        cells[at] = cell;
        quoted[at] = csvCell(isTag(cell) ? cell.code : typeof cell === "object" ? cell?.join(" ") : cell);
      });
      return `${quoted.join(",")}\r\n`;
    },
  };
}

/** As `Iterator.prototype.flatMap`, which Node 20 lacks. */
export function* flatMapped<Item, Result>(
  items: Iterable<Item>,
  expand: (item: Item) => Iterable<Result>,
): Iterable<Result> {
  for (const item of items) yield* expand(item);
}

/** As `Iterator.prototype.map`. */
export function* mapped<Item, Result>(
  items: Iterable<Item>,
  change: (item: Item) => Result,
): Iterable<Result> {
  for (const item of items) yield change(item);
}
