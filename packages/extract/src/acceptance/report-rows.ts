import type { ReadOptions } from "@attest/register";
import { assemble, dayStated, FileDates } from "@attest/register/stages";
import { readSheets, type TextRow } from "@attest/register/table";
import type { IsoDate } from "@attest/rulebook";
import type { LineProblem } from "../eval/labels.js";

/** A row of a CSV report, with its cells by the names of their columns. */
export interface ReportRow {
  line: number;
  cells: Record<string, string | undefined>;
}

type ReportRows = { ok: true; rows: ReportRow[] } | { ok: false; message: string };

/** Without these, it could not be told what a row is, what it is of, or that a model read it. */
const NEEDED = ["kind", "engagement_ref", "source_sha256", "model"];

/** What a reviewer adds to the report. Two columns of one of these names are never told apart by a guess. */
const ADDED = ["review", "critical"];

/** `Critical?` is `critical`, and `Return filed on` is `return_filed_on`. */
function columnName(heading: string): string {
  return (
    heading
      .normalize("NFKC")
      .toLowerCase()
      .match(/[\p{L}\d]+/gu) ?? []
  ).join("_");
}

function isHeader({ cells }: TextRow): boolean {
  return ["person_ref", "rulebook_sha256"].every((name) => cells.some((cell) => columnName(cell) === name));
}

/** The report puts an apostrophe before what a spreadsheet would run as a formula. Some keep it when they save. */
function asWritten(cell = ""): string {
  return cell.replace(/^'(?=\s*[=+\-@＝＋－＠])/, "");
}

/**
 * A layout may carry a firm's own "Status" or "Name" into the report, after its own columns. Where the name is
 * taken by one of those, the column is left without one.
 */
function columnsOf({ cells }: TextRow): string[] {
  const mayCarry = cells.includes("layout_sha256");
  return cells.map((heading) => {
    const name = columnName(heading);
    const isCarried = mayCarry && heading !== name && cells.includes(name) && !ADDED.includes(name);
    return isCarried ? "" : name;
  });
}

function tableIn(rows: readonly TextRow[]): { columns: string[]; body: TextRow[] } | [] {
  const top = rows.findIndex(isHeader);
  const header = rows[top];
  return header
    ? { columns: columnsOf(header), body: rows.slice(top + 1).filter((row) => !isHeader(row)) }
    : [];
}

/** Reads a report that a reviewer has marked, however their spreadsheet saved it. */
export function readReportRows(bytes: Uint8Array): ReportRows {
  const refuse = (message: string): ReportRows => ({ ok: false, message });
  const read = readSheets(bytes);
  if (!read.ok)
    return refuse(
      `${read.diagnostic.line ? `line ${read.diagnostic.line}: ` : ""}${read.diagnostic.message}`,
    );

  const tables = read.sheets.flatMap(({ rows }) => tableIn(rows));
  const [table, another] = tables.filter(({ columns }) => columns.includes("review"));
  if (tables.length === 0)
    return refuse(
      "This is not a report of attest check --format csv. Keep its header, with person_ref and rulebook_sha256.",
    );
  if (!table)
    return refuse('No row is marked. Add a column "review", and write approve, modify or skip on each row.');
  if (another) return refuse("More than one sheet is marked. Save each period by itself.");
  const { columns, body } = table;
  const lost = NEEDED.find((name) => !columns.includes(name));
  if (lost)
    return refuse(
      `The column ${lost} is gone. Keep the report's own columns: hide those that you do not need.`,
    );
  const repeated = columns.find((name, at) => name && columns.indexOf(name) < at);
  if (repeated) return refuse(`Two columns are called ${repeated}. Rename or remove one.`);

  // A `kind` that was retyped as "Person" must not drop its row from the count.
  const cellOf = (name: string, cell = "") => (name === "kind" ? columnName(cell) : asWritten(cell));
  const rows = body.map(({ line, cells }) => ({
    line,
    cells: Object.fromEntries(columns.map((name, at) => [name, cellOf(name, cells[at])])),
  }));
  return { ok: true, rows };
}

/** What was made of some rows, or what is wrong on one of them. */
export type RowResult<T> = { ok: true; value: T } | { ok: false; problem: LineProblem };

/** Reads the date in a cell of a row: `null` if it is not one. */
export type CellDates = (text: string, row: ReportRow) => IsoDate | null;

/** Not any column that sounds like a date: one that a layout carries may write its dates in another order. */
export function holdsDates(column: string): boolean {
  return /^(?:as_at|due_on|grace_ends_on|cycle_opened_on|return_filed_on|return_covers_to|relationship_disposed_on)$/.test(
    column,
  );
}

function unreadable(line: number, message: string): RowResult<never> {
  return { ok: false, problem: { line, path: "", message: message.replace(/\.$/, "") } };
}

/** A spreadsheet saves dates in its user's own order. Gives a reader for that order, or says why there is none. */
export function datesOf(rows: readonly ReportRow[], options: ReadOptions): RowResult<CellDates> {
  const dates = new FileDates(options);
  const stated = (text: string, { line }: ReportRow) => dates.read(text, { line, text });
  for (const row of rows) {
    for (const [column, text] of Object.entries(row.cells)) if (text && holdsDates(column)) stated(text, row);
  }
  const [ambiguity] =
    assemble({ registers: [], dates: [dates.evidence] }, options).failures[0]?.diagnostics ?? [];
  if (ambiguity) return unreadable(ambiguity.line ?? 1, ambiguity.message);
  const read: CellDates = (text, row) => dayStated(stated(text, row));
  // No reviewer types in this column, so if it cannot be read, the spreadsheet has saved every date that way.
  const misdated = rows.find((row) => row.cells.as_at && !read(row.cells.as_at, row));
  return misdated
    ? unreadable(misdated.line, dates.whyInvalid(misdated.cells.as_at ?? ""))
    : { ok: true, value: read };
}
