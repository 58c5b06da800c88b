// The rows of a download, and how a few of them are kept when the rest is let go.
import type { Field, IsoDate } from "@attest/rulebook";
import { groupBy } from "@attest/rulebook/internal";
import { firstPlace, type Origin, type Place } from "../model/place.js";
import { referenceKey } from "../model/references.js";
import { emptyTable, type RowStatement, type StatedTable } from "../model/stated-sources.js";
import type { Fault } from "../model/statement.js";

/** A file of a download, as one source read it. */
interface DownloadedFile {
  day: IsoDate;
  /** Its table, with none of its rows. */
  table: StatedTable;
}

export interface Row {
  file: DownloadedFile;
  /** Whose it is, as it is written, or `""` if it does not say. */
  ref: string;
  engagement: string | null;
  /** Equal for the rows of one person on one engagement. */
  key: string;
  /** The `person` cell, if `values` translate it. */
  written: string | undefined;
  statements: [RowStatement, ...RowStatement[]];
}

/** What is taken from earlier downloads, by the row that it is cited to. */
export class Remembered {
  private readonly rows = new Map<Row, Set<RowStatement>>();

  hasWhole(row: Row): boolean {
    return row.statements.every((each) => this.rows.get(row)?.has(each));
  }

  add(row: Row, ...statements: RowStatement[]): void {
    this.rows.set(row, new Set([...(this.rows.get(row) ?? []), ...statements]));
  }

  move(row: Row, kind: "joined" | "role_vacated", on: IsoDate): void {
    this.add(row, { ...aboutRow(row), type: "change", kind, on });
  }

  /** Makes a field of the row's person unreadable. Rows that share a fault are one error. */
  hold(row: Row, field: Field, fault: Fault, detail: string): void {
    const { origin } = row.statements[0];
    this.add(row, { type: "unread", origin, fault, refs: [row.ref], fields: [field], detail });
  }

  /** A table for each file that any of it is cited to, the latest first. The file's other rows count as dropped. */
  tables(): StatedTable[] {
    const byFile = [...groupBy([...this.rows], ([row]) => row.file)];
    return byFile
      .sort(([a], [b]) => b.day.localeCompare(a.day))
      .map(([file, rows]) => {
        const table = withNoRows(file.table);
        table.summary.dropped = table.summary.rows - rows.length;
        for (const [row, statements] of rows) {
          const { engagement, written } = row;
          const { origin } = aboutRow(row);
          table.statements.push(...statements);
          if (engagement !== null) table.engagements.set(firstPlace(origin).line, engagement);
          if (written !== undefined) table.translated.set(origin, written);
        }
        return table;
      });
  }
}

function withNoRows({ source, header, summary, dates }: StatedTable): StatedTable {
  return emptyTable({ source, ...structuredClone({ header, summary, dates }) });
}

export function keyOf(ref: string, engagement: string | null | undefined): string {
  return engagement ? `${referenceKey(ref)}\n${referenceKey(engagement)}` : referenceKey(ref);
}

export function rowsOf(table: StatedTable, day: IsoDate): Row[] {
  const file = { day, table: withNoRows(table) };
  const rows: Row[] = [];
  for (const statement of table.statements) {
    const { origin } = statement;
    const last = rows.at(-1);
    if (last?.statements[0].origin === origin) last.statements.push(statement);
    else {
      const ref = statement.type === "unread" ? (statement.refs.at(-1) ?? "") : statement.ref;
      const engagement = table.engagements.get(firstPlace(origin).line) ?? null;
      const written = table.translated.get(origin);
      const key = keyOf(ref, engagement);
      rows.push({ file, ref, engagement, key, written, statements: [statement] });
    }
  }
  return rows;
}

/**
 * A cell is a slice of its file's text, and would keep all of that in memory. A copy of it does not. The rows are
 * copied together, so that a fault which they share is still one error.
 */
export function detach(rows: readonly Row[]): void {
  const copies = structuredClone(rows.map(({ file: _, ...own }) => own));
  for (const [at, row] of rows.entries()) Object.assign(row, copies[at]);
}

/** A return, or what was not understood and may be one. */
export function isAboutReturns(statement: RowStatement): boolean {
  if (statement.type !== "unread") return statement.type === "return";
  return statement.refs.length === 0 || statement.fields.includes("returns");
}

export function statementsOf(rows: readonly Row[]): RowStatement[] {
  return rows.flatMap(({ statements }) => statements);
}

/** What a statement needs in order to be cited to a row. */
export function aboutRow({ ref, statements: [{ origin }] }: Row): { ref: string; origin: Origin } {
  return { ref, origin };
}

export function placeOf({ statements: [{ origin }] }: Row): Place {
  return firstPlace(origin);
}
