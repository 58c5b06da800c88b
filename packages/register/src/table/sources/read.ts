// Finds each source's files, sheet and header, and has its rows read. Half of the facts must never give an
// answer, so a source that cannot be read fails them all.
import type { IsoDate } from "@attest/rulebook";
import type { Diagnostic, DiagnosticCode } from "../../model/diagnostics.js";
import type { Source } from "../../model/layout.js";
import { cellKey, fitsSource, gives } from "../../model/layout-sources.js";
import { located } from "../../model/place.js";
import { failed } from "../../model/results.js";
import { columnLetters, Refusal, type Row, refused, type Sheet } from "../../model/sheet.js";
import type { SourceFile, StatedSources, StatedTable } from "../../model/stated-sources.js";
import { dayStated, type NoticeStatement } from "../../model/statement.js";
import { spelledDate } from "../../read/date-spellings.js";
import { isZip } from "../../read/signatures.js";
import { DATE_COLUMNS } from "../columns.js";
import { sheetsOf } from "../read-sheets.js";
import { type PlacedRow, placed } from "../scan.js";
import {
  lackedBy,
  missingColumn,
  neededHeaders,
  quoted,
  readHeader,
  resolutionSheet,
  type SourceHeader,
  unusedIn,
} from "./header.js";
import { type SourceOptions, TableReader } from "./table.js";

type OpenedFile = Extract<SourceFile, { ok: true }>;

/** A sheet that a source has read. */
interface SheetRead {
  file: OpenedFile;
  header: SourceHeader;
  reader: TableReader;
}

/** A header may stand under a title and some remarks, but not further down than this. */
const MAX_ROWS_ABOVE = 1000;

function error(code: DiagnosticCode, message: string): Diagnostic {
  return { code, severity: "error", message };
}

/** Runs a step, and keeps the refusal that stops it, under the name of its file. */
function attempt<Result>(file: string, errors: Diagnostic[], step: () => Result): Result | undefined {
  try {
    return step();
  } catch (thrown) {
    if (!(thrown instanceof Refusal)) throw thrown;
    const { diagnostic } = thrown;
    const message = diagnostic.message.includes(file) ? diagnostic.message : `${file}: ${diagnostic.message}`;
    if (errors.every((each) => each.message !== message)) errors.push({ ...diagnostic, message, file });
    return undefined;
  }
}

function filesOf(source: Source, files: readonly SourceFile[], errors: Diagnostic[]): SourceFile[] {
  const fitting = files.filter(({ name }) => fitsSource(name, source));
  let found: Diagnostic | undefined;
  if (fitting.length === 0 && !source.optional) {
    const message = `No file fits the source "${source.file}". Add that export, or correct the source's "file" in the layout. If it may be absent, give it "optional": true.`;
    found = error("missing_source", message);
  } else if (fitting.length > 1 && !source.several) {
    const names = fitting.map(({ name }) => name).join(", ");
    const message = `${fitting.length} files fit the source "${source.file}": ${names}. Remove all but the latest. If they all count, give the source "several": true.`;
    found = error("ambiguous_source", message);
  }
  if (found && errors.every(({ message }) => message !== found.message)) errors.push(found);
  return found ? [] : fitting;
}

function sheetOf(
  file: OpenedFile,
  source: Source,
  needed: readonly string[],
  options: SourceOptions,
): Sheet | undefined {
  const sheets = sheetsOf(file.bytes, options, (row) => needed.length - lackedBy(row, needed).length);
  const wanted = source.sheet && cellKey(source.sheet);
  const exact = sheets.find(({ name }) => name === source.sheet);
  const sheet = wanted ? (exact ?? sheets.find(({ name = "" }) => cellKey(name) === wanted)) : sheets[0];
  if (sheet || source.optional) return sheet;
  const names = sheets.flatMap(({ name }) => name ?? []);
  const has = names.length > 0 ? `Its sheets are ${quoted(names)}.` : "It is no workbook with sheets.";
  const which = wanted ? `sheet "${source.sheet}"` : "sheet";
  throw refused(
    "missing_source",
    `${file.name} has no ${which}. ${has} Correct the source's "sheet" in the layout.`,
  );
}

/** Dates that fit only the other order, with none that fit only the given one, show that it is the wrong one. */
function checkDateOrder(
  { file, header, reader }: SheetRead,
  sheet: Sheet,
  { dateOrder }: SourceOptions,
): void {
  const { source, statements } = reader.table;
  if (!dateOrder || !statements.some((each) => each.type === "unread" && each.fault?.code === "invalid_date"))
    return;
  const columns = new Set([
    ...[...header.positions].flatMap(([field, column]) => (DATE_COLUMNS.has(field) ? column : [])),
    ...Object.keys(source.periods ?? {}).flatMap((name) => header.columns.get(cellKey(name)) ?? []),
  ]);
  const other = dateOrder === "dmy" ? "mdy" : "dmy";
  const against: Diagnostic[] = [];
  let isBorneOut = false;
  sheet.rows.forEach((row) => {
    for (const { column, text } of row.cells) {
      const date = columns.has(column) && spelledDate(text);
      if (!date || typeof date === "string") continue;
      isBorneOut ||= date[dateOrder] !== null && date[other] === null;
      if (date[dateOrder] !== null || date[other] === null || against.length > 1) continue;
      const message = `The dates of ${file.name} are not in the order ${dateOrder}: "${text}" and others can only be ${other}. Give its source "dateOrder": "${other}".`;
      against.push(
        located(error("invalid_date", message), { ...placed(row, sheet.name, file.name), column }),
      );
    }
  });
  if (against[0] && against.length > 1 && !isBorneOut) throw new Refusal(against[0]);
}

function readSheet(file: OpenedFile, source: Source, given: SourceOptions): SheetRead | undefined {
  const { dateOrder = given.dateOrder, encoding = given.encoding } = source;
  const options = { ...given, dateOrder, encoding };
  const needed = neededHeaders(source, options.asAt);
  const sheet = sheetOf(file, source, needed, options);
  if (!sheet) return undefined;

  const above: PlacedRow[] = [];
  let read: SheetRead | undefined;
  sheet.rows.forEach((row) => {
    const place = placed(row, sheet.name, file.name);
    if (read) read.reader.add(row, place);
    else if (above.length === MAX_ROWS_ABOVE) return;
    else if (lackedBy(row, needed).length > 0) above.push({ row, place });
    else {
      const header = readHeader(row, place, source);
      const summary = { file: file.name, sheet: sheet.name ?? null, sha256: file.sha256 };
      read = { file, header, reader: new TableReader(source, header, summary, options) };
      for (const each of above) read.reader.addAbove(each);
    }
  });

  const what = sheet.name === undefined ? file.name : `Sheet "${sheet.name}" of ${file.name}`;
  if (!read) {
    const lacks = ({ row }: PlacedRow) => lackedBy(row, needed);
    const [nearest] = above.sort((a, b) => lacks(a).length - lacks(b).length);
    if (!nearest) throw refused("cannot_read", `${what} is empty. Download it again.`);
    throw new Refusal(located(missingColumn(what, nearest.row, lacks(nearest), source), nearest.place));
  }
  if (read.reader.table.summary.rows === 0 && !source.optional) {
    const message = `${what} is empty but for its header. Download it again. If it may have no rows, give its source "optional": true.`;
    throw refused("missing_source", message);
  }
  checkDateOrder(read, sheet, options);
  return read;
}

/** Where the sources give the day of the check themselves, it is known only now which periods have ended. */
function checkEndedPeriods(sheets: readonly SheetRead[], errors: Diagnostic[]): void {
  const stated = sheets.flatMap(({ reader }) => reader.table.aboutRegister);
  const days: IsoDate[] = stated.flatMap((each) => (each.type === "asAt" ? dayStated(each.day) : []));
  const asAt = days.sort().at(-1);
  for (const { file, header, reader } of sheets) {
    const { source } = reader.table;
    const lacking = lackedBy(header.row, neededHeaders(source, asAt));
    if (lacking.length > 0)
      errors.push(located(missingColumn(file.name, header.row, lacking, source), header.place));
  }
}

/** One warning for each source, about the columns that neither it nor another source of its sheet names. */
function unusedColumns(sheets: readonly SheetRead[]): NoticeStatement[] {
  const warned = new Set<Source>();
  return sheets.flatMap(({ file, header: { row, place }, reader: { table, unnamed } }) => {
    if (table.source.ignore === "rest" || warned.has(table.source)) return [];
    const sharing = sheets.filter((each) => each.file === file && each.header.place.sheet === place.sheet);
    const unused = unusedIn(
      row,
      sharing.map(({ reader }) => reader.table.source),
    );
    const nameless = [...unnamed]
      .slice(0, 5)
      .map((column) => `column ${columnLetters(column)}, which has no name`);
    const names = [...(unused.length > 0 ? [quoted(unused.map(({ text }) => text))] : []), ...nameless];
    if (names.length === 0) return [];
    warned.add(table.source);
    const message = `The source "${table.source.file}" does not read ${names.join(", or ")}. Put each under "columns", "carry" or "ignore", or give it "ignore": "rest".`;
    const diagnostic: Diagnostic = { code: "unused_column", severity: "warning", message };
    return { type: "notice", diagnostic, place: { ...place, column: unused[0]?.column ?? [...unnamed][0] } };
  });
}

/** The sheets of a workbook that no source reads. One that has people on it may hold facts that are lost. */
function unusedSheets(
  file: OpenedFile,
  read: readonly SheetRead[],
  sources: readonly Source[],
): NoticeStatement[] {
  const people = sources
    .map(({ columns }) => [columns.person ?? []].flat())
    .filter(({ length }) => length > 0);
  const isRead = ({ name }: Sheet) =>
    read.some((each) => each.file === file && each.header.place.sheet === name);
  const sheets = isZip(file.bytes) ? sheetsOf(file.bytes, {}) : [];
  return sheets.flatMap((sheet) => {
    if (isRead(sheet)) return [];
    const top: Row[] = [];
    sheet.rows.forEach((row) => {
      if (top.length < MAX_ROWS_ABOVE) top.push(row);
    });
    const header = top.find((row) => people.some((names) => lackedBy(row, names).length === 0));
    const first = header ?? top[0];
    if (!first) return [];
    const cause = `No source reads sheet "${sheet.name}" of ${file.name}`;
    const fix = "Add a source for it, or remove the sheet.";
    const diagnostic: Diagnostic = header
      ? error("unused_sheet", `${cause}, which has a column of people. ${fix}`)
      : {
          code: "unused_sheet",
          severity: "warning",
          message: `${cause}. If it holds facts, add a source for it.`,
        };
    return { type: "notice", diagnostic, place: placed(first, sheet.name, file.name) };
  });
}

/** What a layout's sources state, from the files that fit any of them. */
export function readSources(
  sources: readonly Source[],
  files: readonly SourceFile[],
  options: SourceOptions,
): StatedSources {
  const errors: Diagnostic[] = [];
  const sheets = sources.flatMap((source) =>
    filesOf(source, files, errors).flatMap((file) => {
      const read = attempt(file.name, errors, () => {
        if (!file.ok) throw new Refusal(file.failure.diagnostics[0] as Diagnostic);
        return readSheet(file, source, options);
      });
      return read ?? [];
    }),
  );
  if (options.asAt === undefined) checkEndedPeriods(sheets, errors);
  const notices = (errors.length > 0 ? [] : files).flatMap(
    (file) => (file.ok && attempt(file.name, errors, () => unusedSheets(file, sheets, sources))) || [],
  );
  if (errors.length > 0) return failed(options, ...errors);
  const tables: StatedTable[] = sheets.map(({ reader }) => reader.table);
  const closing = sheets.find(({ reader }) => gives(reader.table.source, "closes"));
  return {
    ok: true,
    tables,
    notices: [...unusedColumns(sheets), ...notices],
    resolutionSheet: closing && resolutionSheet(closing.header, closing.reader.table.source),
  };
}
