// Reads a file that no layout describes: each of its tables by the source that is inferred for it.
import { delimitedSheet, openingScore } from "../formats/csv.js";
import { workbookSheets } from "../formats/xlsx/workbook.js";
import { nameKey, shortened } from "../model/characters.js";
import type { Column } from "../model/fields.js";
import type { Source } from "../model/layout.js";
import { isLongerThan, MAX_FILE_BYTES, tooLarge } from "../model/limits.js";
import type { ReadOptions } from "../model/options.js";
import type { Place } from "../model/place.js";
import { sourceOf } from "../model/results.js";
import { Refusal, type Row, refused, type Sheet } from "../model/sheet.js";
import type { GapStatement, NoticeStatement } from "../model/statement.js";
import { FileDates } from "../read/dates.js";
import { type Engagement, placeOnEngagements, splitByEngagement } from "./engagements.js";
import { notice } from "./entry.js";
import { guard } from "./guards/guard.js";
import { ColumnNames, inferSources, Survey, slipErrors } from "./infer.js";
import { TableReader } from "./reader.js";
import { type PlacedRow, type ScannedSheet, scanSheet, type Table } from "./scan.js";
import { SourceColumns } from "./source-columns.js";

const REQUIRED: readonly Column[] = ["person", "role", "filed"];
/** How three names start, in both the CSV and the XLSX report. */
const REPORT_COLUMNS = ["status", "graceends", "nextstep"];

function isReport({ header }: Survey): boolean {
  const keys = header.row.cells.map(({ text }) => nameKey(text));
  return REPORT_COLUMNS.every((start) => keys.some((key) => key.startsWith(start)));
}

/** Throws a `Refusal` unless the file, taken as a whole, has the columns that make a register. */
function checkIsRegister(sheets: readonly ScannedSheet<PlainTable>[], names: ColumnNames): void {
  const surveys = sheets.flatMap(({ tables }) => tables.map(({ survey }) => survey));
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
  throw refused("missing_column", message, first.place);
}

/** A table that is read by a source, while its rows are looked over for whether that source is the right one. */
class PlainTable implements Table {
  readonly fieldAt: Table["fieldAt"];
  private opened: TableReader | undefined;

  constructor(
    readonly header: PlacedRow,
    readonly survey: Survey,
    private readonly open: () => TableReader,
  ) {
    this.fieldAt = survey.fieldAt;
  }

  get reader(): TableReader {
    this.opened ??= this.open();
    return this.opened;
  }

  add(row: Row, place: Place, below: Row | undefined, block: number | undefined): void {
    this.reader.add(row, place, below, block);
    this.survey.add(row);
  }
}

const keyOf = ({ place }: PlacedRow) => `${place.line} ${place.sheet}`;

/** Reads each table by the source that is known for it, or else by the one that its header alone suggests. */
function scanTables(
  sheets: readonly Sheet[],
  known: ReadonlyMap<string, Source>,
  options: ReadOptions,
): ScannedSheet<PlainTable>[] {
  const names = new ColumnNames(options);
  const dates = new FileDates(options);
  const open = (header: PlacedRow) => {
    const survey = new Survey(header, names);
    return new PlainTable(header, survey, () => {
      const source = known.get(keyOf(header)) ?? (inferSources([survey], options)[0] as Source);
      const misspelt = survey.slips.map(({ cell }) => cell.text);
      const origin = { dates, reasons: survey.reasons(source), misspelt };
      return new TableReader(new SourceColumns(source, header, options), origin, options);
    });
  };
  const isHeader = (row: Row, current?: PlainTable) => names.isHeader(row, current?.survey.personColumn);
  const isOnlyHeader = (row: Row, current?: PlainTable) => !current && names.isHeaderWithoutPeople(row);
  const scanned = sheets.map((sheet) => {
    const found = scanSheet(sheet, { isHeader, open });
    return found.tables.length > 0 ? found : scanSheet(sheet, { isHeader: isOnlyHeader, open });
  });
  checkIsRegister(scanned, names);
  return scanned;
}

/** Most headers say all that there is to know. A file whose cells show otherwise is read a second time. */
function readTables(sheets: readonly Sheet[], options: ReadOptions): ScannedSheet<PlainTable>[] {
  const scanned = scanTables(sheets, new Map(), options);
  const tables = scanned.flatMap((sheet) => sheet.tables);
  const surveys = tables.map(({ survey }) => survey);
  const sources = inferSources(surveys, options);
  if (tables.every(({ reader }, at) => JSON.stringify(reader.table.source) === JSON.stringify(sources[at])))
    return scanned;
  const known = new Map(tables.splice(0).map(({ header }, at) => [keyOf(header), sources[at] as Source]));
  scanned.length = 0;
  return scanTables(sheets, known, options);
}

/** The rows that a file has lost could be anybody's, in any of its registers. */
function cutShortErrors(readers: readonly TableReader[]): (NoticeStatement | GapStatement)[] {
  const place = readers.at(-1)?.cutShort;
  if (!place) return [];
  const message =
    "The file stops in the middle of this line, so it seems to be cut short. Fetch the whole file, or complete the line.";
  return [
    notice("error", "unreadable_line", message, place),
    { type: "gap", field: "returns", detail: "the file seems to be cut short" },
  ];
}

/** What each register of a plain file states. It throws a `Refusal` if the file cannot be read. */
export function readPlain(sheets: readonly Sheet[], options: ReadOptions): Engagement[] {
  const scanned = readTables(sheets, options);
  const read = scanned.map((sheet) => ({ ...sheet, tables: sheet.tables.map(({ reader }) => reader) }));
  const readers = read.flatMap(({ tables }) => tables);
  const surveys = scanned.flatMap(({ tables }) => tables.map(({ survey }) => survey));
  const engagementCells = scanned.map(({ tables }) =>
    tables.reduce((sum, { survey }) => sum + survey.engagementCells, 0),
  );
  const names = placeOnEngagements(read, engagementCells);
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
