// What a plain sheet states. CSV and workbooks differ only in how they come by their sheets.
import { groupBy } from "@attest/rulebook/internal";
import { delimitedSheet, openingScore } from "../formats/csv.js";
import { workbookSheets } from "../formats/xlsx/workbook.js";
import { nameKey, shortened } from "../model/characters.js";
import type { Diagnostic } from "../model/diagnostics.js";
import type { Column } from "../model/layout.js";
import { isLongerThan, MAX_FILE_BYTES, tooLarge } from "../model/limits.js";
import type { ReadOptions } from "../model/options.js";
import { located } from "../model/place.js";
import { referenceKey } from "../model/references.js";
import type { ResolutionSheet } from "../model/register.js";
import { refusal, sourceOf } from "../model/results.js";
import { Refusal, refused, type Sheet } from "../model/sheet.js";
import { dayStated, type StatedFile, type Statement } from "../model/statement.js";
import { FileDates } from "../read/dates.js";
import { ColumnNames, type Header } from "./columns.js";
import { type Engagement, groupByEngagement, notesIn, ONCE, onlyValue, statedOnce } from "./engagements.js";
import { isOutOfLine } from "./row.js";
import { type RowRules, rowStatements } from "./row-statements.js";
import { SamePerson } from "./same-person.js";
import { CUT_SHORT, type Entry, type PlacedRow, scanSheet, scoreAsHeader, type Table } from "./scan.js";
import { settleColumns } from "./settle-columns.js";
import { type FileNotice, UnreadColumns } from "./unread-columns.js";
import { checkOutside, checkOwnerless, checkRosterlessRows, Rosters, UnreadListings } from "./unread-rows.js";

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
function checkIsRegister(tables: readonly Table[], names: ColumnNames): void {
  const headers = tables.flatMap((table) => table.headers);
  if (headers.some(isReport)) {
    throw refused(
      "not_a_register",
      "This seems to be a report that attest wrote, not a register. Keep reports out of the folder that is checked.",
    );
  }
  const lacking = REQUIRED.filter((column) => !headers.some(({ positions }) => positions.has(column)));
  if (lacking.length === 0) return;

  // With no header, the row that comes nearest is the first that has a column of people.
  const above = tables.flatMap((table) => table.above);
  const has = ({ row }: PlacedRow, column: Column) =>
    row.cells.some(({ text }) => names.meaningOf(text)?.column === column);
  const first =
    headers[0] ?? above.find((each) => each.row.cells.length > 1 && has(each, "person")) ?? above[0];
  if (!first)
    throw refused("cannot_read", "The file has no cell with anything in it. Check that it was saved.");
  const missing = lacking.filter((column) => headers.length > 0 || !has(first, column));
  const wanted = missing.map((column) => `"${column}"`).join(" or ");
  const found = shortened(first.row.cells.map(({ text }) => text).join(", "), 200);
  const unfit = headers.flatMap(({ tentativeAt, unreadAt }) =>
    [...tentativeAt].flatMap(([at, column]) => (missing.includes(column) && unreadAt.get(at)) || []),
  );
  const note = unfit.length > 0 ? `, and "${unfit[0]}" holds no dates` : "";
  const message = `No column is named ${wanted}${note}; the names found are: ${found}. Rename or add the column, give its name in a layout, or start from a template.`;
  const diagnostic: Diagnostic = { code: "missing_column", severity: "error", message };
  throw new Refusal(located(diagnostic, first.place));
}

/** The rows of each person, by their reference. */
function byPerson(entries: readonly Entry[]): Entry[][] {
  const named = entries.filter((entry) => entry.values.person && !isOutOfLine(entry));
  return [...groupBy(named, ({ values }) => referenceKey(values.person as string)).values()];
}

/** A date of joining or leaving that is copied down somebody's rows is one fact. */
function withoutRepeats(statements: Statement[], entries: readonly Entry[]): Statement[] {
  if (!entries.some(({ values }) => values.joined || values.left)) return statements;
  const seen = new Set<string>();
  return statements.filter((each) => {
    if (each.type !== "change" || each.until || !each.on) return true;
    const key = `${each.kind} ${dayStated(each.on)} ${referenceKey(each.ref)}`;
    return !seen.has(key) && seen.add(key);
  });
}

function readRows(engagement: Engagement, rules: RowRules): void {
  const { ref, entries, out } = engagement;
  if (ref !== null) out.push({ type: "engagement", text: ref });
  for (const column of ONCE) for (const each of statedOnce(entries, column, rules.dates)) out.push(each);
  for (const each of notesIn(entries)) out.push(each);
  for (const entry of entries) for (const each of rowStatements(entry, rules)) out.push(each);
}

/** Reads every row. The file's only as-at date, or its only rulebook, serves for an engagement that gives none. */
function readEngagements(
  engagements: readonly Engagement[],
  tables: readonly Table[],
  rules: RowRules,
): void {
  const inFile = ONCE.map((column) =>
    tables.flatMap(({ entries }) => statedOnce(entries, column, rules.dates)),
  );
  for (const engagement of engagements) readRows(engagement, rules);
  for (const [at, column] of ONCE.entries()) {
    const only = onlyValue(inFile[at] ?? []);
    for (const { entries, out } of engagements) {
      if (only && entries.every(({ values }) => !values[column])) out.push(only);
    }
  }
}

/** The rows that a file has lost could be anybody's, in any of its registers. */
function markCutShort(last: Entry, { entries, out }: Engagement): void {
  if (entries.at(-1) !== last || last.flaws[0]?.message !== CUT_SHORT) {
    const diagnostic: Diagnostic = { code: "unreadable_line", severity: "error", message: CUT_SHORT };
    out.push({ type: "notice", diagnostic, place: last.place });
  }
  out.push({ type: "gap", field: "returns", detail: "the file seems to be cut short" });
}

/** What each of so many registers is told about the whole file. */
function toldToAll(found: readonly FileNotice[], registers: number): Statement[] {
  const isError = ({ diagnostic }: FileNotice) => diagnostic.severity === "error";
  const errorsFirst = [...found.filter(isError), ...found.filter((each) => !isError(each))];
  const shown = errorsFirst.slice(0, Math.max(20, MAX_REPEATED / registers));
  const gaps = new Map(found.flatMap(({ gap }) => gap?.fields.map((field) => [field, gap.detail]) ?? []));
  return [
    ...shown.map(({ diagnostic, place }): Statement => ({ type: "notice", diagnostic, place })),
    ...[...gaps].map(([field, detail]): Statement => ({ type: "gap", field, detail })),
  ];
}

/** The table that a resolution would be added to: the one that has them, or else the first that has people. */
function resolutionSheetOf(headers: readonly Header[], options: ReadOptions): ResolutionSheet {
  const having = (column: Column) =>
    headers.find(({ positions }) => positions.has("person") && positions.has(column));
  const { row, place, positions } = (having("closes") ?? having("person")) as Header;
  const header: string[] = [];
  for (const { column, text } of row.cells) header[column - 1] = text;
  return {
    file: sourceOf(options),
    sheet: place.sheet ?? null,
    header: Array.from(header, (text) => text ?? ""),
    columns: Object.fromEntries([...positions].map(([column, position]) => [column, position - 1])),
  };
}

function readTables(sheets: readonly Sheet[], names: ColumnNames, options: ReadOptions): StatedFile {
  const { rulebook, rulebooks = rulebook && [rulebook] } = options;
  const tables = sheets.map((sheet) => scanSheet(sheet, names));
  const rows = settleColumns(tables, names);
  checkIsRegister(tables, names);
  const engagements = groupByEngagement(tables);
  const dates = new FileDates(options);
  readEngagements(engagements, tables, { dates, rulebooks });

  // What follows looks at all that was not read, for anything that may change an answer.
  const columns = new UnreadColumns(rows, engagements, names, rulebooks);
  const columnNotices = columns.notices();
  const samePerson = new SamePerson(rows, names, dates);
  const cutShort = tables[0]?.cutShort;
  for (const engagement of engagements) {
    checkOwnerless(engagement, names);
    for (const own of byPerson(engagement.entries)) {
      samePerson.check(own, engagement.out);
      columns.checkRows(own, engagement.out);
    }
    if (cutShort) markCutShort(cutShort, engagement);
  }
  const rosters = new Rosters(engagements);
  const listings = new UnreadListings(rosters, names, rulebooks);
  checkRosterlessRows(rosters);
  const rowNotices = tables.flatMap((table) => [
    ...checkOutside(table, rosters, rulebook),
    ...listings.in(table),
  ]);

  const told = toldToAll([...columnNotices, ...rowNotices], engagements.length);
  const resolutionSheet = resolutionSheetOf([...rows.keys()], options);
  return {
    registers: engagements.map(({ entries, out }) => ({
      ok: true,
      statements: withoutRepeats(out.statements, entries).concat(told),
      omitted: out.omitted,
      headers: [...new Set(entries.map(({ header }) => header.place))],
      resolutionSheet,
    })),
    dates: [dates.evidence],
  };
}

function readPlainSheets(sheetsOf: (names: ColumnNames) => Sheet[], options: ReadOptions): StatedFile {
  const names = new ColumnNames(options);
  try {
    return readTables(sheetsOf(names), names, options);
  } catch (error) {
    if (error instanceof Refusal) return refusal(options, error.diagnostic);
    throw error;
  }
}

export function readCsv(text: string, options: ReadOptions): StatedFile {
  if (isLongerThan(text, MAX_FILE_BYTES)) return refusal(options, tooLarge("file"));
  return readPlainSheets((names) => [delimitedSheet(text, (row) => scoreAsHeader(row, names))], options);
}

export function readWorkbook(bytes: Uint8Array, options: ReadOptions): StatedFile {
  if (bytes.length > MAX_FILE_BYTES) return refusal(options, tooLarge("file"));
  return readPlainSheets(() => workbookSheets(bytes), options);
}

/** Whether a row near the top of the text names some of a register's columns. */
export function hasHeader(text: string, options: ReadOptions): boolean {
  const names = new ColumnNames(options);
  return openingScore(text, (row) => scoreAsHeader(row, names)) > 0;
}
