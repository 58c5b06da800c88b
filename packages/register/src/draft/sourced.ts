// What a source makes of a table: which columns it names, which rows it keeps, and what its cells stand for.

import type { Source, SourceField } from "../model/layout.js";
import { cellKey, fitsSource, gives, headersNamedBy } from "../model/layout-sources.js";
import { countValues } from "../table/cell-kinds.js";
import { saysNothing } from "../table/entry.js";
import { columnFinder } from "../table/header.js";
import { meaningsLike, periodEndsLike } from "../table/named-periods.js";
import { type ExportTable, joinedCells, type TableColumn } from "./tables.js";
import type { ColumnUse } from "./types.js";

export class SourcedTable {
  /** It has each column under the header that the source knows it by. */
  readonly table: ExportTable;

  /** `others` are any other sources that read the table. */
  constructor(
    table: ExportTable,
    public source: Source,
    public others: readonly Source[] = [],
  ) {
    const find = columnFinder(table.header, source);
    this.table = table.headed(
      new Map(headersNamedBy(source).flatMap((header) => find(header).map((at) => [at, header]))),
    );
  }

  /** Whether the source gives any of these fields. */
  gives(...fields: SourceField[]): boolean {
    return fields.some((field) => gives(this.source, field));
  }

  lostHeaders(): string[] {
    const { table, source } = this;
    return headersNamed(source).filter((header) => !table.column(header) && !source.periods?.[header]);
  }

  /** The columns that none of the table's sources reads, or ignores by name. */
  spareColumns(): TableColumn[] {
    const { header, columns } = this.table;
    const sources = [this.source, ...this.others];
    const named = new Set(
      sources.flatMap((each) => headersNamedBy(each).flatMap(columnFinder(header, each))),
    );
    const laterPeriods = sources.map(({ periods = {} }) => periodEndsLike(periods));
    return columns.filter(({ at, header }) => !named.has(at) && !laterPeriods.some((endOf) => endOf(header)));
  }

  /** Those of them that are not ignored with the rest. */
  unnamedColumns(): TableColumn[] {
    return this.source.ignore === "rest" ? [] : this.spareColumns();
  }

  /** The columns that hold filing dates. */
  filings(): TableColumn[] {
    const { columns, periods = {} } = this.source;
    const endOf = periodEndsLike(periods);
    const named = this.table.named([columns.filed ?? [], Object.keys(periods)].flat());
    return this.table.columns.filter((column) => named.includes(column) || endOf(column.header));
  }

  /** The rows that the source's `rows` do not drop, counted from 0. */
  keptRows(): number[] {
    let kept = this.table.rows;
    for (const [header, { keep, drop }] of Object.entries(this.source.rows ?? {})) {
      const listed = new Set((drop === "rest" ? [keep].flat() : drop).map(cellKey));
      const cells = this.table.column(header)?.cells;
      if (cells) kept = kept.filter((row) => listed.has(cellKey(cells[row] ?? "")) === (drop === "rest"));
    }
    return kept;
  }

  /** The rows whose people count. In a source that gives both roles and returns, `rows` drops only the return. */
  peopleRows(): number[] {
    return this.gives("role") && this.gives("filed") ? this.table.rows : this.keptRows();
  }

  returnRows(): number[] {
    const filings = this.filings();
    const blanks = new Set(this.source.blank?.map(cellKey));
    const isFiling = (cell = "") => !saysNothing(cell) && !(blanks.size > 0 && blanks.has(cellKey(cell)));
    return this.keptRows().filter((row) => filings.some(({ cells }) => isFiling(cells[row])));
  }

  /** Each row's cell for a field, after the source's `values` and `fixed`. */
  cellsFor(field: SourceField): string[] {
    const { columns, fixed, values } = this.source;
    const listed = Object.entries(values?.[field] ?? {});
    const meanings = new Map(listed.map(([cell, meaning]) => [cellKey(cell), meaning ?? ""]));
    const cells = joinedCells(this.table.named(columns[field]));
    if (cells.length === 0) return this.table.rows.map(() => fixed?.[field] ?? "");
    return meanings.size === 0 ? cells : cells.map((cell) => meanings.get(cellKey(cell)) ?? cell);
  }

  /** The different cells of a column, in the rows that count. In a table of returns, those are its returns. */
  keptCells(header: string, ofReturns = this.gives("filed")): string[] {
    const cells = this.table.column(header)?.cells ?? [];
    const rows = ofReturns ? this.returnRows() : this.keptRows();
    return countValues(rows.flatMap((row) => cells[row] ?? [])).map(({ value }) => value);
  }

  /** For each header under `rows`, the cells that are neither kept nor dropped. */
  unsortedCells(): [header: string, cells: string[]][] {
    return Object.entries(this.source.rows ?? {}).flatMap(([header, { keep, drop }]) => {
      if (keep === "rest" || drop === "rest") return [];
      const listed = header === this.source.columns["covers to"] ? [...keep, ...drop] : [];
      const isLikeListed = meaningsLike(Object.fromEntries(listed.map((cell) => [cell, true])));
      const sorted = new Set(keep.map(cellKey));
      const cells = this.keptCells(header).filter(
        (cell) => !sorted.has(cellKey(cell)) && !isLikeListed(cell),
      );
      return cells.length > 0 ? [[header, cells]] : [];
    });
  }
}

/** The same, with the place of the source in the layout. */
export type Read = SourcedTable & { index: number };

export function reads(source: Source, { file, sheet, position }: ExportTable): boolean {
  const isFirstMeant = source.sheet === undefined || sheet === null;
  const isOnSheet = isFirstMeant ? position.at === 0 : cellKey(source.sheet ?? "") === cellKey(sheet);
  return isOnSheet && fitsSource(file, source);
}

/** The tables that say who is on the roster. Job history and staffing do only if nothing else does. */
export function rostersIn<Each extends SourcedTable>(read: readonly Each[]): Each[] {
  const withRoles = read.filter((each) => each.gives("role"));
  const lists = withRoles.filter((each) => !each.gives("role until", "role from", "engagement"));
  return lists.length > 0 ? lists : withRoles;
}

/** Every header that a source names, but for those that it ignores. */
export function headersNamed(source: Source): string[] {
  return headersNamedBy({ ...source, ignore: [] });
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
