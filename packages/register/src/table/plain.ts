// Reads a file that no layout describes: each of its tables by the source that is inferred for it.
import { delimitedSheet, openingScore } from "../formats/csv.js";
import { workbookSheets } from "../formats/xlsx/workbook.js";
import { nameKey, shortened } from "../model/characters.js";
import type { Diagnostic } from "../model/diagnostics.js";
import type { Column } from "../model/fields.js";
import type { Source } from "../model/layout.js";
import { baseName } from "../model/layout-sources.js";
import { isLongerThan, MAX_FILE_BYTES, tooLarge } from "../model/limits.js";
import type { ReadOptions } from "../model/options.js";
import { located } from "../model/place.js";
import { sourceOf } from "../model/results.js";
import { Refusal, type Row, refused, type Sheet } from "../model/sheet.js";
import type { GapStatement, NoticeStatement } from "../model/statement.js";
import { FileDates } from "../read/dates.js";
import { type Engagement, placeOnEngagements, splitByEngagement } from "./engagements.js";
import { guard } from "./guards/guard.js";
import { ColumnNames, inferSources, Survey, slipErrors } from "./infer.js";
import { TableReader } from "./reader.js";
import { type PlacedRow, type ScannedSheet, scanSheet } from "./scan.js";
import { SourceColumns } from "./source-columns.js";

const REQUIRED: readonly Column[] = ["person", "role", "filed"];
/** How three names start, in both the CSV and the XLSX report. */
const REPORT_COLUMNS = ["status", "graceends", "nextstep"];

function isReport({ header }: Survey): boolean {
  const keys = header.row.cells.map(({ text }) => nameKey(text));
  return REPORT_COLUMNS.every((start) => keys.some((key) => key.startsWith(start)));
}

/** Throws a `Refusal` unless the file, taken as a whole, has the columns that make a register. */
function checkIsRegister(sheets: readonly ScannedSheet<Survey>[], names: ColumnNames): void {
  const surveys = sheets.flatMap(({ tables }) => tables);
  if (surveys.some(isReport)) {
    throw refused(
      "not_a_register",
      "This seems to be a report that attest wrote, not a register. Keep reports out of the folder that is checked.",
    );
  }
  const lacking = REQUIRED.filter((column) => !surveys.some((survey) => survey.chosen().has(column)));
  if (lacking.length === 0) return;

  // With no header, the row that comes nearest is the first that has a column of people.
  const above = sheets.flatMap((sheet) => sheet.above);
  const has = ({ row }: PlacedRow, column: Column) =>
    row.cells.some((cell) => names.meaningOf(cell)?.column === column);
  const first =
    surveys[0]?.header ?? above.find((each) => each.row.cells.length > 1 && has(each, "person")) ?? above[0];
  if (!first)
    throw refused("cannot_read", "The file has no cell with anything in it. Check that it was saved.");
  const missing = lacking.filter((column) => surveys.length > 0 || !has(first, column));
  const wanted = missing.map((column) => `"${column}"`).join(" or ");
  const found = shortened(first.row.cells.map(({ text }) => text).join(", "), 200);
  const unfit = surveys
    .flatMap(({ candidates }) => candidates)
    .find(({ column }) => missing.includes(column));
  const note = unfit ? `, and "${unfit.cell.text}" holds no dates` : "";
  const message = `No column is named ${wanted}${note}; the names found are: ${found}. Rename or add the column, or start from a template. In the layout: give its name under "columns".`;
  throw new Refusal(located({ code: "missing_column", severity: "error", message }, first.place));
}

function surveySheet(sheet: Sheet, names: ColumnNames): ScannedSheet<Survey> {
  const open = (header: PlacedRow) => new Survey(header, names);
  const found = scanSheet(sheet, {
    isHeader: (row, current) => names.isHeader(row, current?.personColumn),
    open,
  });
  if (found.tables.length > 0) return found;
  return scanSheet(sheet, { isHeader: (row, current) => !current && names.isHeaderWithoutPeople(row), open });
}

/** The tables of each sheet, and the source that is inferred for each of them. */
export function inferred(sheets: readonly Sheet[], options: ReadOptions) {
  const names = new ColumnNames(options);
  const surveyed = sheets.map((sheet) => surveySheet(sheet, names));
  checkIsRegister(surveyed, names);
  const surveys = surveyed.flatMap(({ tables }) => tables);
  const sources = inferSources(surveys, baseName(sourceOf(options)), options);
  return { surveyed, sources: new Map(surveys.map((survey, at) => [survey, sources[at] as Source])) };
}

/** The rows that a file has lost could be anybody's, in any of its registers. */
function cutShortErrors(readers: readonly TableReader[]): (NoticeStatement | GapStatement)[] {
  const place = readers.at(-1)?.cutShort;
  if (!place) return [];
  const message =
    "The file stops in the middle of this line, so it seems to be cut short. Fetch the whole file, or complete the line.";
  const diagnostic: Diagnostic = { code: "unreadable_line", severity: "error", message };
  return [
    { type: "notice", diagnostic, place },
    { type: "gap", field: "returns", detail: "the file seems to be cut short" },
  ];
}

/** What each register of a plain file states. It throws a `Refusal` if the file cannot be read. */
export function readPlain(sheets: readonly Sheet[], options: ReadOptions): Engagement[] {
  const { surveyed, sources } = inferred(sheets, options);
  const dates = new FileDates(options);
  const read = surveyed.map(({ tables, ...scanned }, at): ScannedSheet<TableReader> => {
    if (tables.length === 0) return { ...scanned, tables: [] };
    const surveyAt = new Map(tables.map((survey) => [survey.header.row.line, survey]));
    const open = (header: PlacedRow) => {
      const survey = surveyAt.get(header.row.line) as Survey;
      const source = sources.get(survey) as Source;
      const columns = new SourceColumns(source, header, options);
      const misspelt = survey.slips.map(({ cell }) => cell.text);
      return new TableReader(columns, { dates, reasons: survey.reasons(source), misspelt }, options);
    };
    return scanSheet(sheets[at] as Sheet, { isHeader: ({ line }: Row) => surveyAt.has(line), open });
  });
  const readers = read.flatMap(({ tables }) => tables);
  const engagementCells = surveyed.map(({ tables }) =>
    tables.reduce((sum, each) => sum + each.engagementCells, 0),
  );
  const names = placeOnEngagements(read, engagementCells);
  const surveys = [...sources.keys()];
  const notices = [...slipErrors(surveys, options), ...guard(read, options), ...cutShortErrors(readers)];

  // A resolution would be added to the table that has them, or else to the first that has people.
  const having = (field: Column) =>
    readers.find(({ columns: { positions } }) => positions.has("person") && positions.has(field));
  const resolutionSheet = (having("closes") ?? having("person"))?.columns.resolutionSheet(sourceOf(options));
  return splitByEngagement(readers, names, { notices, resolutionSheet });
}

export function csvSheets(text: string, options: ReadOptions): Sheet[] {
  if (isLongerThan(text, MAX_FILE_BYTES)) throw new Refusal(tooLarge("file"));
  const names = new ColumnNames(options);
  return [delimitedSheet(text, (row) => names.score(row))];
}

export function xlsxSheets(bytes: Uint8Array): Sheet[] {
  if (bytes.length > MAX_FILE_BYTES) throw new Refusal(tooLarge("file"));
  return workbookSheets(bytes);
}

/** Whether a row near the top of the text names some of a register's columns. */
export function hasHeader(text: string, options: ReadOptions): boolean {
  const names = new ColumnNames(options);
  return openingScore(text, (row) => names.score(row)) > 0;
}
