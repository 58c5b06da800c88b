// The tables in a file, and the names under which sources find it, which next week's downloads must fit too.

import { groupBy } from "@attest/rulebook/internal";
import { sharedStart } from "../model/characters.js";
import type { Source } from "../model/layout.js";
import { baseName, cellKey, fitsSource } from "../model/layout-sources.js";
import { unlessRefused } from "../model/sheet.js";
import { MONTH } from "../table/named-periods.js";
import { sheetsOf } from "../table/read-sheets.js";
import { isRestrictedHeader } from "../table/restricted.js";
import { bestTableOn, headerScorer } from "../table/scan.js";
import { referencesIn } from "./people.js";
import { filingColumns } from "./returns.js";
import { headersNamed } from "./sourced.js";
import { dateOrderOf, type ExportTable, headersOf, joinedCells, tableOf } from "./tables.js";

/** The tables that one source will read. */
export interface Series {
  /** What the source is drafted from. */
  table: ExportTable;
  /** The keys by which it finds and reads its files. They are `several` if they are parts of one whole. */
  keys: Pick<Source, "file" | "several" | "dateOrder" | "encoding">;
  /** The names of the files, where they are downloads of the same rows, of which only one may stay. */
  rivals: string[];
}

const PART = String.raw`(?:(?<![a-z])(?:${MONTH}|q|wk|week|v|t|z|am|pm|at)(?![a-z])|\d+)`;
/** A date, a time or a copy's number, with the marks round it. */
const CHANGING = new RegExp(`[-_ ,(]*${PART}(?:[-_ .,:+]*${PART})*[-_ )]*`, "gi");

/** A file's tables, or why it has none. */
export function tablesIn(
  file: string,
  bytes: Uint8Array,
  sources: readonly Source[],
  usualEncoding?: string,
): ExportTable[] | string {
  if (sources.length === 0 && /\.(?:json|md)$/i.test(file)) return "It is not a table.";
  const named = sources.flatMap((source) => [
    ...headersNamed(source),
    ...Object.values(source.alsoHeaded ?? {}).flat(),
  ]);
  const keys = new Set(named.map(cellKey));
  const isNamed = (text: string) => keys.size > 0 && keys.has(cellKey(text));
  const score = headerScorer(isNamed);
  const read = (): ExportTable[] | string => {
    const sheets = sheetsOf(bytes, { encoding: sources[0]?.encoding ?? usualEncoding }, score);
    const tables = sheets.flatMap((sheet, at) => {
      const found = bestTableOn(sheet, score);
      return found
        ? tableOf(found, { file, sheet: sheet.name ?? null, position: { at, of: sheets.length } })
        : [];
    });
    if (sources.length > 0 && tables.length > 0) return tables;
    if (tables.some(({ columns }) => isRestrictedHeader(headersOf(columns))))
      return "It is a list of restricted entities, which is given beside the layout.";
    const isTabular = ({ columns }: ExportTable) =>
      !/\.txt$/i.test(file) || columns.filter(({ header }) => header.length < 40).length > 2;
    return tables.some(isTabular) ? tables : "It has no row of headers.";
  };
  return unlessRefused(read, ({ message }) => message);
}

/** `Staff 2026-02-16 (1).csv` is `Staff*.csv`. */
export function patternOf(file: string): string {
  const [, stem = "", extension = ""] = /^(.*?)(\.[a-z]+)?$/is.exec(baseName(file)) ?? [];
  return stem.replace(CHANGING, (part) => (/\d/.test(part) ? "*" : part)).replace(/\*+/g, "*") + extension;
}

/** Whether any two tables have a row for the same person, and for the same filing if they list returns. */
function overlap(tables: readonly ExportTable[]): boolean {
  const seen = new Set<string>();
  return tables.some((table) => {
    const person = referencesIn(table)[0]?.columns ?? table.columns;
    const rows = new Set(joinedCells([...person, ...filingColumns(table).slice(0, 1)]));
    const before = seen.size;
    for (const row of rows) seen.add(row);
    return seen.size < before + rows.size;
  });
}

/** Groups the tables that are one export. A pattern that would catch any other of `names` is not used. */
export function seriesOf(
  tables: readonly ExportTable[],
  names: readonly string[],
  encoding?: string,
): Series[] {
  const series = (file: string, table: ExportTable, rivals: string[] = [], several = false): Series => {
    const keys = { several, dateOrder: dateOrderOf(table), encoding: table.sheet === null && encoding };
    const given = Object.entries(keys).filter(([, value]) => value);
    return { table, rivals, keys: { file, ...Object.fromEntries(given) } };
  };
  const groups = groupBy(tables, ({ file, sheet, position, columns }) =>
    JSON.stringify([
      patternOf(file).toLowerCase().replace("*", ""),
      position.of > 1 && sheet,
      columns.map(({ header }) => cellKey(header)),
    ]),
  );
  return [...groups.values()].flatMap((group): Series[] => {
    const files = group.map(({ file }) => file);
    const pattern = files.map(patternOf).find((each) => each.includes("*")) ?? baseName(group[0].file);
    if (!fitsOnly(pattern, files, names)) return group.map((table) => series(baseName(table.file), table));
    if (group.length === 1) return [series(pattern, group[0])];
    if (overlap(group)) return [series(pattern, group.at(-1) as ExportTable, files)];
    return [series(pattern, group[0].above(group.slice(1)), [], true)];
  });
}

/** A pattern that fits a file, and all that another pattern does: `responses*.csv` for `responses (new).csv`. */
export function widened(pattern: string, file: string): string {
  const [a, b] = [pattern.toLowerCase(), baseName(file).toLowerCase()];
  const start = sharedStart(a, b);
  const backwards = (name: string) => name.slice(start).split("").reverse().join("");
  const end = pattern.length - sharedStart(backwards(a), backwards(b));
  return `${pattern.slice(0, start)}*${pattern.slice(end)}`.replace(/\*+/g, "*");
}

/** Whether a pattern has a word in it, and fits just these of some files. */
export function fitsOnly(pattern: string, files: readonly string[], names: readonly string[]): boolean {
  return (
    /\p{L}{2}.*\./u.test(pattern) &&
    names.every((name) => fitsSource(name, { file: pattern }) === files.includes(name))
  );
}
