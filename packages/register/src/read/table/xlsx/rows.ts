import { visible } from "../../../model/characters.js";
import type { Cell, Row } from "../sheet.js";
import { type Archive, oversized } from "./archive.js";
import { cellOf, type Lookups, type StoredCell } from "./cells.js";
import { RichText, unescaped, walkXml } from "./xml.js";

const MOST_MERGED_COPIES = 10_000_000;

/** For the address `line:column` of each cell that is merged downwards, the last row that it covers. */
type Merges = Map<string, number>;

function addressOf(reference = ""): { column: number; line: number } | undefined {
  const [, letters, digits] = /^\$?([A-Z]{1,3})\$?(\d+)$/i.exec(reference) ?? [];
  if (!letters) return undefined;
  let column = 0;
  for (let at = 0; at < letters.length; at++) column = column * 26 + (letters.charCodeAt(at) & 31);
  return { column, line: Number(digits) };
}

function noteMerge(range: string | undefined, merges: Merges): void {
  const [first, last] = (range ?? "").split(":").map((corner) => addressOf(corner));
  if (first && last && last.line > first.line) merges.set(`${first.line}:${first.column}`, last.line);
}

/** A merged cell is stored once, and speaks for each row that it covers. */
function fillMerges(rows: readonly Row[], merges: Merges): void {
  let open: { cell: Cell; lastLine: number }[] = [];
  let copies = 0;
  for (const row of rows) {
    const own = row.cells;
    const taken = new Set(own.map(({ column }) => column));
    open = open.filter(({ cell, lastLine }) => lastLine >= row.line && !taken.has(cell.column));
    copies += open.length;
    if (copies > MOST_MERGED_COPIES) throw oversized("has merged cells that cover over ten million others");
    row.cells = [...own, ...open.map(({ cell }) => cell)].sort((a, b) => a.column - b.column);
    for (const cell of own) {
      const lastLine = merges.get(`${row.line}:${cell.column}`);
      if (lastLine) open.push({ cell: { ...cell, isMerged: true }, lastLine });
    }
  }
}

/** The rows that hold anything, hidden or not. The dimensions that a sheet declares are not consulted. */
export function readRows(archive: Archive, path: string, lookups: Lookups): Row[] {
  const rows: Row[] = [];
  const merges: Merges = new Map();
  const inline = new RichText();
  let row: Row = { line: 0, cells: [] };
  let stored: StoredCell = { column: 0, type: "n", style: 0, value: "", awaitsResult: false };

  walkXml(archive, path, {
    open(name, attributes) {
      if (name === "c") {
        const { r, t = "n", s = "0" } = attributes();
        const column = addressOf(r)?.column ?? stored.column + 1;
        stored = { column, type: t, style: Number(s), value: "", awaitsResult: false };
      } else if (name === "row") {
        const line = Number(attributes().r);
        row = { line: Number.isSafeInteger(line) && line > 0 ? line : row.line + 1, cells: [] };
        stored.column = 0;
      } else if (name === "mergeCell") noteMerge(attributes().ref, merges);
      else inline.open(name);
    },
    close(name, text) {
      if (name === "v") {
        stored.value = visible(unescaped(text)).trim();
        if (stored.type === "str") stored.awaitsResult = false;
      } else if (name === "f") stored.awaitsResult = true;
      else if (name === "is") stored = { ...stored, type: "str", value: inline.take(), awaitsResult: false };
      else if (name === "c") {
        const cell = cellOf(stored, lookups);
        if (cell && row.cells.push(cell) === 1) rows.push(row);
      } else inline.close(name, text);
    },
  });
  if (merges.size > 0) fillMerges(rows, merges);
  return rows;
}
