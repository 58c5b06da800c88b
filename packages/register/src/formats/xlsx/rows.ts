import { visible } from "../../model/characters.js";
import { type Cell, type Row, unguarded } from "../../model/sheet.js";
import { type Archive, oversized } from "./archive.js";
import { cellOf, type Lookups, type StoredCell } from "./cells.js";
import { RichText, textPieces, unescaped, walkXml } from "./xml.js";

const MAX_MERGED_COPIES = 10_000_000;
const MERGE = /<(?:\w+:)?mergeCell\s[^<>]*?ref\s*=\s*["']\$?([A-Z]{1,3})\$?(\d+):\$?[A-Z]{1,3}\$?(\d+)["']/gi;
/** Longer than any such tag. */
const OVERLAP = 256;

/** The column of an address such as `AB12`, or 0 if it has none. */
function columnOf(address = ""): number {
  let column = 0;
  for (let at = address[0] === "$" ? 1 : 0; at < 4 && address.charCodeAt(at) >= 65; at++) {
    column = column * 26 + (address.charCodeAt(at) & 31);
  }
  return column;
}

/** A merged cell is stored once, and speaks for each row that it covers. */
class MergedCells {
  /** For the address `line:column` of each cell that is merged downwards, the last row that it covers. */
  private readonly lastLines = new Map<string, number>();
  private open: { cell: Cell; lastLine: number }[] = [];
  private copies = 0;

  /** A sheet lists its merges after its rows. Looking for them first lets the rows go by without being held. */
  constructor(archive: Archive, path: string) {
    let text = "";
    for (const piece of textPieces(archive, path)) {
      text = text.slice(-OVERLAP) + piece;
      if (!text.includes("mergeCell")) continue;
      for (const [, letters, first, last] of text.matchAll(MERGE)) {
        if (Number(last) > Number(first))
          this.lastLines.set(`${Number(first)}:${columnOf(letters)}`, Number(last));
      }
    }
  }

  fill(row: Row): Row {
    if (this.lastLines.size === 0) return row;
    const own = row.cells;
    const taken = new Set(own.map(({ column }) => column));
    this.open = this.open.filter(({ cell, lastLine }) => lastLine >= row.line && !taken.has(cell.column));
    this.copies += this.open.length;
    if (this.copies > MAX_MERGED_COPIES)
      throw oversized("has merged cells that cover over ten million others");
    row.cells = [...own, ...this.open.map(({ cell }) => cell)].sort((a, b) => a.column - b.column);
    for (const cell of own) {
      const lastLine = this.lastLines.get(`${row.line}:${cell.column}`);
      if (!lastLine) continue;
      cell.merge = {};
      this.open.push({ cell: { ...cell, isMerged: true }, lastLine });
    }
    return row;
  }
}

/** A worksheet's part, and whether its tab is hidden. */
export interface SheetPart {
  path: string;
  isHidden: boolean;
}

/** Visits the rows that hold anything, hidden or not. The dimensions that a sheet declares are not consulted. */
export function forEachRow(
  archive: Archive,
  { path, isHidden }: SheetPart,
  lookups: Lookups,
  visit: (row: Row) => void,
): void {
  const merged = new MergedCells(archive, path);
  const inline = new RichText();
  let row: Row = { line: 0, cells: [] };
  let stored: StoredCell = {
    column: 0,
    type: "n",
    style: 0,
    value: "",
    awaitsResult: false,
    isStruck: false,
  };

  walkXml(archive, path, {
    open(name, attributes) {
      if (name === "c") {
        const { r, t = "n", s = "0" } = attributes();
        const column = columnOf(r) || stored.column + 1;
        stored = { column, type: t, style: Number(s), value: "", awaitsResult: false, isStruck: false };
      } else if (name === "row") {
        const line = Number(attributes().r);
        row = { line: Number.isSafeInteger(line) && line > 0 ? line : row.line + 1, cells: [] };
        stored.column = 0;
      } else inline.open(name, attributes);
    },
    close(name, text) {
      if (name === "v") {
        stored.value = visible(unescaped(text)).trim();
        if (stored.type === "str") stored.awaitsResult = false;
      } else if (name === "f") stored.awaitsResult = true;
      else if (name === "is") {
        const { text: value, isStruck } = inline.take();
        stored = { ...stored, type: "str", value, awaitsResult: false, isStruck };
      } else if (name === "c") {
        const cell = cellOf(stored, lookups);
        if (cell) cell.text = unguarded(cell.text);
        if (cell) row.cells.push(isHidden ? { ...cell, isHidden } : cell);
      } else if (name === "row") {
        if (row.cells.length > 0) visit(merged.fill(row));
      } else inline.close(name, text);
    },
  });
}
