// What a source makes of a table: which columns it names, which rows it keeps, and what its cells stand for.

import type { Source, SourceField } from "../model/layout.js";
import { cellKey, fitsSource, gives, headersNamedBy } from "../model/layout-sources.js";
import { countValues } from "../table/cell-kinds.js";
import { saysNothing } from "../table/entry.js";
import { columnFinder } from "../table/header.js";
import { meaningsLike, periodEndsLike } from "../table/named-periods.js";
import { columnsNamed, type ExportTable, joinedCells, type TableColumn } from "./tables.js";
import type { ColumnUse } from "./types.js";

/** A table, and the source that reads it. */
export interface SourcedTable {
  table: ExportTable;
  source: Source;
  /** Any other sources that read the table. */
  others?: readonly Source[];
}

/** The same, with the place of the source in the layout. */
export type Read = SourcedTable & { index: number };

export function givesAny(source: Source, ...fields: SourceField[]): boolean {
  return fields.some((field) => gives(source, field));
}

export function reads(source: Source, { file, sheet, position }: ExportTable): boolean {
  if (!fitsSource(file, source)) return false;
  return source.sheet === undefined || sheet === null
    ? position.at === 0
    : cellKey(source.sheet) === cellKey(sheet);
}

/** A table with each column under the header that a source knows it by. */
export function sourced({ table, source, others }: SourcedTable): SourcedTable {
  const find = columnFinder(table.header, source);
  const known = new Map(
    headersNamedBy(source).flatMap((header) => find(header).map((at) => [at, header] as const)),
  );
  const columns = table.columns.map((column) => {
    const header = known.get(column.at) ?? column.header;
    return cellKey(header) === cellKey(column.header) ? column : { ...column, header };
  });
  const isAsItWas = columns.every((column, at) => column === table.columns[at]);
  return { table: isAsItWas ? table : { ...table, columns }, source, others };
}

/** The tables that say who is on the roster. Job history and staffing do only if nothing else does. */
export function rostersIn<Each extends SourcedTable>(read: readonly Each[]): Each[] {
  const withRoles = read.filter(({ source }) => gives(source, "role"));
  const lists = withRoles.filter(({ source }) => !givesAny(source, "role until", "role from", "engagement"));
  return lists.length > 0 ? lists : withRoles;
}

/** Every header that a source names, but for those that it ignores. */
export function headersNamed(source: Source): string[] {
  return headersNamedBy({ ...source, ignore: [] });
}

export function lostHeaders({ table, source }: SourcedTable): string[] {
  return headersNamed(source).filter(
    (header) => columnsNamed(table, header).length === 0 && !source.periods?.[header],
  );
}

/** The columns of a table that none of its sources reads, or ignores by name. */
export function spareColumns({ table, source, others = [] }: SourcedTable): TableColumn[] {
  const sources = [source, ...others];
  const named = new Set(
    sources.flatMap((source) => headersNamedBy(source).flatMap(columnFinder(table.header, source))),
  );
  const laterPeriods = sources.map(({ periods = {} }) => periodEndsLike(periods));
  return table.columns.filter(
    ({ at, header }) => !named.has(at) && !laterPeriods.some((endOf) => endOf(header)),
  );
}

/** Those of them that are not ignored with the rest. */
export function unnamedColumns(read: SourcedTable): TableColumn[] {
  return read.source.ignore === "rest" ? [] : spareColumns(read);
}

export function usesOf(header: string, source: Source): ColumnUse[] {
  const { columns, rows = {}, periods = {}, answers = {}, carry = [], ignore = [] } = source;
  const named: [string, string | string[]][] = [
    ...Object.entries(columns),
    ["rows", Object.keys(rows)],
    ["periods", periodEndsLike(periods)(header) ? header : Object.keys(periods)],
    ["answers", Object.values(answers)],
    ["carry", carry],
  ];
  const isIn = (headers: string | string[]) =>
    [headers].flat().some((each) => cellKey(each ?? "") === cellKey(header));
  const uses = named.filter(([, headers]) => isIn(headers)).map(([use]) => use as ColumnUse);
  return uses.length === 0 && (ignore === "rest" || isIn(ignore)) ? ["ignore"] : uses;
}

/** The columns that hold a source's filing dates. */
export function filingsOf({ table, source }: SourcedTable): TableColumn[] {
  const endOf = periodEndsLike(source.periods ?? {});
  const named = columnsNamed(table, [source.columns.filed ?? [], Object.keys(source.periods ?? {})].flat());
  return table.columns.filter((column) => named.includes(column) || endOf(column.header));
}

/** For each row, whether the source's `rows` drop it. */
export function droppedRows({ table, source }: SourcedTable): boolean[] {
  const dropped = Array.from({ length: table.rowCount }, () => false);
  for (const [header, { keep, drop }] of Object.entries(source.rows ?? {})) {
    const listed = new Set((drop === "rest" ? [keep].flat() : drop).map(cellKey));
    for (const [row, cell] of (columnsNamed(table, header)[0]?.cells ?? []).entries())
      dropped[row] ||= listed.has(cellKey(cell)) !== (drop === "rest");
  }
  return dropped;
}

/** The rows that give a return, counted from 0. */
export function returnRows(read: SourcedTable): number[] {
  const [dropped, filings] = [droppedRows(read), filingsOf(read)];
  const blanks = new Set(read.source.blank?.map(cellKey));
  const isFiling = (cell = "") => !saysNothing(cell) && !(blanks.size > 0 && blanks.has(cellKey(cell)));
  return [...dropped.keys()].filter(
    (row) => !dropped[row] && filings.some(({ cells }) => isFiling(cells[row])),
  );
}

/** Each row's cell for a field, after the source's `values` and `fixed`. */
export function cellsFor({ table, source }: SourcedTable, field: SourceField): string[] {
  const meanings = new Map(
    Object.entries(source.values?.[field] ?? {}).map(([cell, meaning]) => [cellKey(cell), meaning ?? ""]),
  );
  const cells = joinedCells(columnsNamed(table, source.columns[field]));
  if (cells.length === 0) return Array.from({ length: table.rowCount }, () => source.fixed?.[field] ?? "");
  return meanings.size === 0 ? cells : cells.map((cell) => meanings.get(cellKey(cell)) ?? cell);
}

/** The different cells of a column, in the rows that count. In a table of returns, those are its returns. */
export function keptCells(
  read: SourcedTable,
  header: string,
  ofReturns = gives(read.source, "filed"),
): string[] {
  const rows = ofReturns
    ? returnRows(read)
    : droppedRows(read).flatMap((isDropped, row) => (isDropped ? [] : row));
  const [column] = columnsNamed(read.table, header);
  return countValues(rows.flatMap((row) => column?.cells[row] ?? [])).map(({ value }) => value);
}

/** For each header under `rows`, the cells that are neither kept nor dropped. */
export function unsortedCells(read: SourcedTable): [header: string, cells: string[]][] {
  return Object.entries(read.source.rows ?? {}).flatMap(([header, { keep, drop }]) => {
    if (keep === "rest" || drop === "rest") return [];
    const listed = header === read.source.columns["covers to"] ? [...keep, ...drop] : [];
    const isLikeListed = meaningsLike(Object.fromEntries(listed.map((cell) => [cell, true])));
    const sorted = new Set(keep.map(cellKey));
    const cells = keptCells(read, header).filter((cell) => !sorted.has(cellKey(cell)) && !isLikeListed(cell));
    return cells.length > 0 ? [[header, cells]] : [];
  });
}
