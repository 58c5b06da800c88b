// The names under which sources find their files, which next week's downloads must fit too.
import { groupBy } from "@attest/rulebook/internal";
import { baseName, cellKey, fitsSource } from "../model/layout-sources.js";
import { referencesIn } from "./people.js";
import { filingColumns } from "./returns.js";
import { type ExportTable, joinedCells, stacked } from "./tables.js";

/** The tables that one source will read. */
export interface Series {
  pattern: string;
  /** What the source is drafted from. */
  table: ExportTable;
  /** The files are parts of one whole, such as one for each quarter. */
  isSeveral: boolean;
  /** The names of the files, where they are downloads of the same rows, of which only one may stay. */
  rivals: string[];
}

const MONTH =
  "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?";
const PART = String.raw`(?:(?<![a-z])(?:${MONTH}|q|wk|week|v|t|z|am|pm|at)(?![a-z])|\d+)`;
/** A date, a time or a copy's number, with the marks round it. */
const CHANGING = new RegExp(`[-_ ,(]*${PART}(?:[-_ .,:+]*${PART})*[-_ )]*`, "gi");

/** `Staff 2026-02-16 (1).csv` is `Staff*.csv`. */
function patternOf(file: string): string {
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
export function seriesOf(tables: readonly ExportTable[], names: readonly string[]): Series[] {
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
    const isOwn = names.every((name) => fitsSource(name, { file: pattern }) === files.includes(name));
    if (!isOwn || !/\p{L}{2}.*\./u.test(pattern)) {
      return group.map((table) => ({ pattern: baseName(table.file), table, isSeveral: false, rivals: [] }));
    }
    if (group.length === 1) return [{ pattern, table: group[0], isSeveral: false, rivals: [] }];
    return overlap(group)
      ? [{ pattern, table: group.at(-1) as ExportTable, isSeveral: false, rivals: files }]
      : [{ pattern, table: stacked(group), isSeveral: true, rivals: [] }];
  });
}
