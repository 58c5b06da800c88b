// What a plain sheet states. CSV and workbooks differ only in how they come by their sheets.
import { shortened } from "../../model/characters.js";
import type { Diagnostic } from "../../model/diagnostics.js";
import type { Column } from "../../model/layout.js";
import { isLongerThan, MOST_FILE_BYTES, tooLarge } from "../../model/limits.js";
import { nameKey } from "../../model/name-key.js";
import type { ReadOptions } from "../../model/options.js";
import { located, placeName } from "../../model/place.js";
import { refusal } from "../../model/results.js";
import type { StatedFile, Statement } from "../../model/statement.js";
import { FileDates } from "../dates.js";
import { type ColumnNames, columnNames, type Header } from "./columns.js";
import { delimitedSheet, openingScore } from "./delimited.js";
import { type Engagement, groupByEngagement, notesIn, ONCE, onlyValue, statedOnce } from "./engagements.js";
import { type RowRules, rowStatements } from "./row-statements.js";
import { scanSheet, scoreAsHeader, type Table } from "./scan.js";
import { Refusal, refused, type Sheet } from "./sheet.js";
import { type FileNotice, Groupings, unusedColumns } from "./unread-columns.js";
import { checkOutside, checkOwnerless, checkRosterlessRows, Rosters } from "./unread-rows.js";
import { workbookSheets } from "./xlsx/workbook.js";

/** Each register repeats what concerns the whole file, so a file of many registers shares out this number. */
const MAX_REPEATED = 100_000;
const REQUIRED: readonly Column[] = ["person", "role", "filed"];
/** How three names start, in both the CSV and the XLSX report. */
const REPORT_COLUMNS = ["status", "graceends", "nextstep"];

function isReport({ row }: Header): boolean {
  const keys = row.cells.map(({ text }) => nameKey(text));
  return REPORT_COLUMNS.every((start) => keys.some((key) => key.startsWith(start)));
}

/** Throws a `Refusal` unless the file, taken as a whole, has the columns that make a register. */
function checkIsRegister(tables: readonly Table[]): void {
  const headers = tables.flatMap((table) => table.headers);
  if (headers.some(isReport)) {
    throw refused(
      "not_a_register",
      "This seems to be a report that attest wrote, not a register. Keep reports out of the folder that is checked.",
    );
  }
  const missing = REQUIRED.filter((column) => !headers.some(({ positions }) => positions.has(column)));
  if (missing.length === 0) return;

  const first = headers[0] ?? tables.find(({ above }) => above.length > 0)?.above[0];
  if (!first)
    throw refused("cannot_read", "The file has no cell with anything in it. Check that it was saved.");
  const wanted = missing.map((column) => `"${column}"`).join(" or ");
  const found = shortened(first.row.cells.map(({ text }) => text).join(", "), 200);
  const message = `No column is named ${wanted}; the names found are: ${found}. Rename or add the column, give its name in a layout, or start from a template.`;
  const diagnostic: Diagnostic = { code: "missing_column", severity: "error", message };
  throw new Refusal(located(diagnostic, first.place));
}

function readEngagement(engagement: Engagement, rules: RowRules): void {
  const { ref, entries, statements } = engagement;
  if (ref !== null) statements.push({ type: "engagement", text: ref });
  for (const each of [
    ...ONCE.flatMap((column) => statedOnce(entries, column, rules.dates)),
    ...notesIn(entries),
  ])
    statements.push(each);
  for (const entry of entries) rowStatements(entry, rules, statements);
  checkOwnerless(engagement);
}

/** What each of so many registers is told about the whole file. */
function toldToAll(found: readonly FileNotice[], registers: number): Statement[] {
  const isError = ({ diagnostic }: FileNotice) => diagnostic.severity === "error";
  const errorsFirst = [...found.filter(isError), ...found.filter((each) => !isError(each))];
  const shown = errorsFirst.slice(0, Math.max(20, MAX_REPEATED / registers));
  const gaps = new Map(found.flatMap(({ fields = [], place }) => fields.map((field) => [field, place])));
  return [
    ...shown.map(({ diagnostic, place }): Statement => ({ type: "notice", diagnostic, place })),
    ...[...gaps].map(
      ([field, place]): Statement => ({
        type: "gap",
        field,
        detail: `a column's name on ${placeName(place)} seems to be misspelt`,
      }),
    ),
  ];
}

function readTables(sheets: readonly Sheet[], names: ColumnNames, options: ReadOptions): StatedFile {
  const { rulebook } = options;
  const groupings = new Groupings();
  const tables = sheets.map((sheet) => scanSheet(sheet, names, groupings));
  checkIsRegister(tables);
  const engagements = groupByEngagement(tables);
  const headers = tables.flatMap((table) => table.headers);

  const dates = new FileDates(options);
  const inFile = ONCE.map((column) => ({
    column,
    stated: tables.flatMap(({ entries }) => statedOnce(entries, column, dates)),
  }));
  for (const engagement of engagements)
    readEngagement(engagement, { dates, rulebooks: options.rulebooks ?? (rulebook && [rulebook]) });
  // The file's only as-at date, or its only rulebook, serves for an engagement that gives none.
  for (const { column, stated } of inFile) {
    const only = onlyValue(stated);
    for (const { entries, statements } of engagements) {
      if (only && entries.every(({ values }) => !values[column])) statements.push(only);
    }
  }

  const rosters = new Rosters(engagements);
  checkRosterlessRows(rosters);
  const notices = [
    ...unusedColumns(headers, engagements, names, groupings, rulebook),
    ...tables.flatMap((table) => checkOutside(table, rosters, rulebook)),
  ];
  const told = toldToAll(notices, engagements.length);
  return {
    registers: engagements.map(({ entries, statements }) => ({
      ok: true,
      statements: statements.concat(told),
      headers: [...new Set(entries.map(({ header }) => header.place))],
    })),
    dates: [dates.evidence],
  };
}

function readPlainSheets(sheetsOf: (names: ColumnNames) => Sheet[], options: ReadOptions): StatedFile {
  const names = columnNames(options.layout);
  try {
    return readTables(sheetsOf(names), names, options);
  } catch (error) {
    if (error instanceof Refusal) return refusal(options, error.diagnostic);
    throw error;
  }
}

export function readCsv(text: string, options: ReadOptions): StatedFile {
  if (isLongerThan(text, MOST_FILE_BYTES)) return refusal(options, tooLarge("file"));
  return readPlainSheets((names) => [delimitedSheet(text, (row) => scoreAsHeader(row, names))], options);
}

export function readWorkbook(bytes: Uint8Array, options: ReadOptions): StatedFile {
  if (bytes.length > MOST_FILE_BYTES) return refusal(options, tooLarge("file"));
  return readPlainSheets(() => workbookSheets(bytes), options);
}

/** Whether a row near the top of the text names some of a register's columns. */
export function hasHeader(text: string, { layout }: ReadOptions): boolean {
  const names = columnNames(layout);
  return openingScore(text, (row) => scoreAsHeader(row, names)) > 0;
}
