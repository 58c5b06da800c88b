import { readSheets, type TextRow } from "@attest/register/table";

/** A row of a CSV report, with its cells by the names of their columns. */
export interface ReportRow {
  line: number;
  cells: Record<string, string | undefined>;
}

export type ReportRows = { ok: true; rows: ReportRow[] } | { ok: false; message: string };

/** Without these, it could not be told what a row is, what it is of, or that a model read it. */
const NEEDED = ["kind", "engagement_ref", "source_sha256", "model"];

/** `Critical?` is `critical`, and `Return filed on` is `return_filed_on`. */
function columnName(heading: string): string {
  return (heading.toLowerCase().match(/[\p{L}\d]+/gu) ?? []).join("_");
}

function isHeader({ cells }: TextRow): boolean {
  return ["person_ref", "rulebook_sha256"].every((name) => cells.some((cell) => columnName(cell) === name));
}

/** The report puts an apostrophe before what a spreadsheet would run as a formula. Some keep it when they save. */
function asWritten(cell = ""): string {
  return cell.replace(/^'(?=\s*[=+\-@＝＋－＠])/, "");
}

function tableIn(rows: readonly TextRow[]): { columns: string[]; body: TextRow[] } | [] {
  const top = rows.findIndex(isHeader);
  const header = rows[top];
  return header
    ? { columns: header.cells.map(columnName), body: rows.slice(top + 1).filter((row) => !isHeader(row)) }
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

  const rows = body.map(({ line, cells }) => ({
    line,
    cells: Object.fromEntries(columns.map((name, at) => [name, asWritten(cells[at])])),
  }));
  return { ok: true, rows };
}
