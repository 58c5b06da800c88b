import type { CellObject } from "write-excel-file/universal";
import { heading, heightFor } from "./cells.js";
import type { Sheet } from "./workbook.js";

export interface Column<Item> {
  title: string;
  /** In characters. Longer text wraps. */
  width: number;
  cell: (item: Item) => CellObject;
}

/** Excel's rows, less the header. */
const MOST_ITEMS = 1_048_575;

/** A row is as tall as its tallest cell. */
function fitted(cell: CellObject, width: number): CellObject {
  return typeof cell.value === "string" ? { ...cell, height: heightFor(cell.value, width) } : cell;
}

/** A header and a row for each item. What one sheet cannot hold goes on in `name 2`, `name 3` and so on. */
export function list<Item>(name: string, columns: readonly Column<Item>[], items: readonly Item[]): Sheet[] {
  return Array.from({ length: Math.max(1, Math.ceil(items.length / MOST_ITEMS)) }, (_, part) => ({
    name: part === 0 ? name : `${name} ${part + 1}`,
    isList: true,
    widths: columns.map(({ width }) => width),
    rows: [
      columns.map(({ title }) => heading(title)),
      ...items
        .slice(part * MOST_ITEMS, (part + 1) * MOST_ITEMS)
        .map((item) => columns.map(({ cell, width }) => fitted(cell(item), width))),
    ],
  }));
}

/** A width that shows all of some short texts, such as names, with room for bold type and a filter's button. */
export function widthFor(texts: readonly (string | null)[]): number {
  return Math.min(
    40,
    texts.reduce((widest, text) => Math.max(widest, (text?.length ?? 0) + 4), 16),
  );
}
