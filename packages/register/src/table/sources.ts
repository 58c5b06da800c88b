// Finds the files, sheet and header of each of a layout's sources, and has its rows read. Half of the facts must
// never give an answer, so a source that cannot be read fails them all.
import type { IsoDate } from "@attest/rulebook";
import { nearestWord } from "@attest/rulebook/internal";
import { shortened } from "../model/characters.js";
import { type Diagnostic, error } from "../model/diagnostics.js";
import { isDateField } from "../model/fields.js";
import type { Source } from "../model/layout.js";
import { cellKey, fitsSource, gives, headersNamedBy } from "../model/layout-sources.js";
import { located } from "../model/place.js";
import { failed } from "../model/results.js";
import { Refusal, type Row, refused, type Sheet, unlessRefused } from "../model/sheet.js";
import type { SourceFile, StatedSources } from "../model/stated-sources.js";
import { dayStated } from "../model/statement.js";
import { spelledDate } from "../read/date-spellings.js";
import { FileDates } from "../read/dates.js";
import { adviceOnEncoding } from "../read/decode.js";
import { isZip } from "../read/signatures.js";
import { guard } from "./guards/guard.js";
import { lackedBy, neededHeaders, quoted } from "./header.js";
import { sheetsOf } from "./read-sheets.js";
import { type SourceOptions, TableReader } from "./reader.js";
import { type PlacedRow, placed, type ScannedSheet, scanSheet } from "./scan.js";
import { SourceColumns } from "./source-columns.js";

type OpenedFile = Extract<SourceFile, { ok: true }>;
type SheetRead = ScannedSheet<TableReader>;

/** Runs a step, and keeps the refusal that stops it, under the name of its file. */
function attempt(file: string, errors: Diagnostic[], step: () => SheetRead[]): SheetRead[] {
  return unlessRefused(step, (diagnostic) => {
    const message = diagnostic.message.includes(file) ? diagnostic.message : `${file}: ${diagnostic.message}`;
    if (errors.every((each) => each.message !== message)) errors.push({ ...diagnostic, message, file });
    return [];
  });
}

function filesOf(source: Source, files: readonly SourceFile[], errors: Diagnostic[]): SourceFile[] {
  const fitting = files.filter(({ name }) => fitsSource(name, source));
  let found: Diagnostic | undefined;
  if (fitting.length === 0 && !source.optional) {
    const message = `No file fits the source "${source.file}". Add that export. In the layout: correct the source's "file" or, if it may be absent, give it "optional": true.`;
    found = error("missing_source", message);
  } else if (fitting.length > 1 && !source.several) {
    const names = fitting.map(({ name }) => name).join(", ");
    const message = `${fitting.length} files fit the source "${source.file}": ${names}. Keep each day's downloads in a subfolder that is named by its day, such as 2026-02-16. In the layout: if they all count, give the source "several": true.`;
    found = error("ambiguous_source", message);
  }
  if (found && errors.every(({ message }) => message !== found.message)) errors.push(found);
  return found ? [] : fitting;
}

/** An earlier download needs only the headers that say whose each row is, and what. */
function headersNeeded(source: Source, { asAt, downloadedOn, isEarlier }: SourceOptions): string[] {
  if (!isEarlier) return neededHeaders(source, [asAt, downloadedOn].filter(Boolean).sort()[0]);
  const { person, role, filed, engagement } = source.columns;
  return [person, role, filed, engagement].flatMap((headers) => headers ?? []);
}

function sheetOf(file: OpenedFile, source: Source, options: SourceOptions): Sheet | undefined {
  const named = headersNamedBy({ ...source, ignore: [] });
  const sheets = sheetsOf(file.bytes, options, (row) => named.length - lackedBy(row, named, source).length);
  const wanted = source.sheet && cellKey(source.sheet);
  const exact = sheets.find(({ name }) => name === source.sheet);
  const sheet = wanted ? (exact ?? sheets.find(({ name = "" }) => cellKey(name) === wanted)) : sheets[0];
  if (sheet || source.optional || options.isEarlier) return sheet;
  const names = sheets.flatMap(({ name }) => name ?? []);
  const has = names.length > 0 ? `Its sheets are ${quoted(names, 20)}.` : "It is no workbook with sheets.";
  const which = wanted ? `sheet "${source.sheet}"` : "sheet";
  const message = `${file.name} has no ${which}. ${has} In the layout: correct the source's "sheet".`;
  throw refused("missing_source", message);
}

/** Says what the row that is most like the source's header lacks, and which of its names is nearest to each. */
function missingColumn(
  file: string,
  { row, place }: PlacedRow,
  lacking: readonly string[],
  source: Source,
): Diagnostic {
  const names = row.cells.map(({ text }) => shortened(text, 200));
  const known = new Set(headersNamedBy(source).map(cellKey));
  const spare = names.filter((name) => !known.has(cellKey(name)));
  const wanted = lacking.map((header) => {
    const key = cellKey(header);
    const nearest =
      nearestWord(header, spare) ??
      spare.find((name) => cellKey(name).includes(key) || key.includes(cellKey(name)));
    return `"${header}"${nearest ? ` (the nearest is "${nearest}")` : ""}`;
  });
  const message = `${file} has no column named ${wanted.join(" or ")}. The row that is most like its header has ${quoted(names, 20)}. Export the file with that column, or say what it is now called.${adviceOnEncoding(names.join())} In the layout: give a header's other wording under the source's "alsoHeaded".`;
  return located(error("missing_column", message), place);
}

/** Dates that fit only the other order, with none that fit only the given one, show that it is the wrong one. */
function checkDateOrder({ table, columns }: TableReader, sheet: Sheet, { dateOrder }: SourceOptions): void {
  const hasBadDates = table.statements.some(
    (each) => each.type === "unread" && each.fault?.code === "invalid_date",
  );
  if (!dateOrder || !hasBadDates) return;
  const dated = [...columns.positions].flatMap(([field, column]) => (isDateField(field) ? column : []));
  const ofDates = new Set([...dated, ...columns.periodColumns]);
  const { file } = table.summary;
  const other = dateOrder === "dmy" ? "mdy" : "dmy";
  const against: Diagnostic[] = [];
  let isBorneOut = false;
  sheet.rows.forEach((row) => {
    for (const { column, text } of row.cells) {
      const date = ofDates.has(column) && spelledDate(text);
      if (!date || typeof date === "string") continue;
      isBorneOut ||= date[dateOrder] !== null && date[other] === null;
      if (date[dateOrder] !== null || date[other] === null || against.length > 1) continue;
      const message = `The dates of ${file} are not in the order ${dateOrder}: "${text}" and others can only be ${other}. Change the order of its dates. In the layout: give its source "dateOrder": "${other}".`;
      against.push(located(error("invalid_date", message), { ...placed(row, sheet.name, file), column }));
    }
  });
  if (against[0] && against.length > 1 && !isBorneOut) throw new Refusal(against[0]);
}

function readSheet(
  file: OpenedFile,
  source: Source,
  sources: readonly Source[],
  given: SourceOptions,
): SheetRead[] {
  const { dateOrder = given.dateOrder ?? given.layout?.dateOrder, encoding = given.encoding } = source;
  const options = { ...given, dateOrder, encoding };
  const sheet = sheetOf(file, source, options);
  if (!sheet) return [];

  const needed = headersNeeded(source, options);
  const lacks = (row: Row) => lackedBy(row, needed, source);
  const others = sources.filter(
    (each) => each !== source && each.sheet === source.sheet && fitsSource(file.name, each),
  );
  const origin = { file: { file: file.name, sha256: file.sha256 }, dates: new FileDates(options) };
  // Below a header, only a row that starts with one of its names is worth the whole test.
  const isHeader = (row: Row, current?: TableReader) =>
    (!current || current.header.row.cells.some(({ text }) => text === row.cells[0]?.text)) &&
    lacks(row).length === 0;
  const open = (header: PlacedRow) =>
    new TableReader(new SourceColumns(source, header, options, others), origin, options);
  const read = scanSheet(sheet, { isHeader, open }, file.name);

  const what = sheet.name === undefined ? file.name : `Sheet "${sheet.name}" of ${file.name}`;
  if (read.tables.length === 0) {
    const nearest = read.above.slice(0, 1000).sort((a, b) => lacks(a.row).length - lacks(b.row).length)[0];
    if (!nearest) throw refused("cannot_read", `${what} is empty. Download it again.`);
    throw new Refusal(missingColumn(what, nearest, lacks(nearest.row), source));
  }
  if (read.tables.every(({ table }) => table.summary.rows === 0) && !source.optional && !options.isEarlier) {
    const message = `${what} is empty but for its header. Download it again. In the layout: if it may have no rows, give its source "optional": true.`;
    throw refused("missing_source", message);
  }
  for (const reader of read.tables) {
    const message = `${file.name} stops in the middle of its last line, so it seems to be cut short. Download it again, or complete the line.`;
    if (reader.cutShort) throw refused("cannot_read", message, reader.cutShort);
    checkDateOrder(reader, sheet, options);
  }
  return [read];
}

/** The sheets of a workbook that no source reads. They have no tables, so all their rows are outside one. */
function unreadSheets(file: SourceFile, readers: readonly TableReader[]): SheetRead[] {
  if (!file.ok || !isZip(file.bytes)) return [];
  const read = readers.flatMap(({ header: { place } }) => (place.file === file.name ? place.sheet : []));
  const finder = { isHeader: () => false, open: () => readers[0] as TableReader };
  return sheetsOf(file.bytes, {})
    .filter(({ name }) => !read.includes(name))
    .map((sheet) => scanSheet(sheet, finder, file.name));
}

/** Where the sources give the day of the check themselves, it is known only now which periods have ended. */
function endedPeriodsLacking(readers: readonly TableReader[], options: SourceOptions): Diagnostic[] {
  const stated = readers.flatMap(({ table }) => table.aboutRegister);
  const days: IsoDate[] = stated.flatMap((each) => (each.type === "asAt" ? dayStated(each.day) : []));
  const asAt = days.sort().at(-1);
  return readers.flatMap(({ header, table: { source, summary } }) => {
    const lacking = lackedBy(header.row, headersNeeded(source, { ...options, asAt }), source);
    return lacking.length > 0 ? missingColumn(summary.file, header, lacking, source) : [];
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
    filesOf(source, files, errors).flatMap((file) =>
      attempt(file.name, errors, () => {
        if (!file.ok) throw new Refusal(file.failure.diagnostics[0] as Diagnostic);
        return readSheet(file, source, sources, options);
      }),
    ),
  );
  const readers = sheets.flatMap(({ tables }) => tables);
  const unread = (errors.length > 0 ? [] : files).flatMap((file) =>
    attempt(file.name, errors, () => unreadSheets(file, readers)),
  );
  if (errors.length > 0) return failed(options, ...errors);

  const notices = guard([...sheets, ...unread], options);
  const tables = readers.map((reader) => reader.finish());
  if (options.asAt === undefined) errors.push(...endedPeriodsLacking(readers, options));
  if (errors.length > 0) return failed(options, ...errors);
  const closing = readers.find(({ table }) => gives(table.source, "closes"));
  const resolutionSheet = closing?.columns.resolutionSheet(closing.table.summary.file);
  return { ok: true, tables, notices, resolutionSheet };
}
