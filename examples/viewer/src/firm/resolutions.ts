// The file in which the page records closings and concerns. A check reads it through a source of the layout.
import { fitsSource, SOURCE_FIELDS, type Source, type SourceField } from "@attest/register";
import { resolutionsCsv } from "@attest/register/report";
import { isIsoDate, type RulebookData } from "@attest/rulebook";
import { comparableRole, sortedJson } from "@attest/rulebook/internal";
import { baseName, type Firm, type Held, inUse, leaveOut, sourcesOf, withFile, withLayout } from "./firm.js";

/** A row's cells, by their headers. A firm may have added columns of its own. */
export type Row = Record<string, string>;

const CLOSING_FIELDS: readonly SourceField[] = ["person", "closes", "closed on", "closed by"];
/** Every file that the page writes has these, and the rest once a row needs them. */
const USUAL_FIELDS: readonly SourceField[] = [...CLOSING_FIELDS, "period", "about", "note", "kind"];
const FIELDS: readonly SourceField[] = [...USUAL_FIELDS, "until", "concern", "concern date"];

/** The second is for a firm that already has another file under the first. */
const NAMES = ["resolutions.csv", "closed-matters.csv"];

/** Whether the page can add to a table. A register may have the same headers, and has other facts too. */
export function areResolutions(headers: readonly string[], rows: readonly Row[]): boolean {
  const isRight = (field: SourceField) =>
    headers.includes(field) ? FIELDS.includes(field) : !CLOSING_FIELDS.includes(field);
  return SOURCE_FIELDS.every(isRight) && rows.every(({ closes, concern }) => closes || concern);
}

function readsResolutions({ columns }: Source): boolean {
  return CLOSING_FIELDS.every((field) => columns[field] === field);
}

/** As a row is written, so that one is known again in a copy of the file, or once the worker has read it. */
function keyOf(row: Row): string {
  return resolutionsCsv([{ cells: Object.fromEntries(FIELDS.map((field) => [field, row[field]])) }]);
}

export function isSameRow(a: Row, b: Row | undefined): boolean {
  return b !== undefined && keyOf(a) === keyOf(b);
}

function rowsIn(file: Held | undefined): Row[] {
  return (file?.data as Row[] | undefined) ?? [];
}

function fileOf(path: string, rows: readonly Row[]): Held {
  const blob = new Blob([resolutionsCsv(rows.map((cells) => ({ cells })))]);
  return { path, kind: "resolutions", blob, data: rows };
}

/** A path that the layout reads, or can be made to read, as resolutions and as nothing else. */
export function resolutionsPath(firm: Firm): string | undefined {
  const sources = sourcesOf(firm);
  const isFree = (file: string) =>
    !inUse(firm, "records").some(({ path }) => fitsSource(path, { file })) &&
    sources.filter((source) => fitsSource(file, source)).every(readsResolutions);
  return sources.length > 0 ? (inUse(firm, "resolutions")[0]?.path ?? NAMES.find(isFree)) : undefined;
}

/** Changes the rows, and has the layout read each field that they then have. */
export function withRows(firm: Firm, change: (rows: Row[]) => Row[]): Firm {
  const path = resolutionsPath(firm);
  if (!path) return firm;
  const rows = change(rowsIn(inUse(firm, "resolutions")[0]));
  const sources = sourcesOf(firm);
  const old = sources.find((source) => fitsSource(path, source) && readsResolutions(source));
  const headers: string[] = [...USUAL_FIELDS, ...rows.flatMap(Object.keys)];
  const named = [...FIELDS.map((field) => [field, field]), ...Object.entries(old?.columns ?? {})];
  const columns = Object.fromEntries(named.filter(([, header]) => headers.includes(String(header))));
  // Once its last row is gone the file is a header alone, which only an optional source takes.
  const source: Source = { file: baseName(path), ...old, optional: true, columns };
  const written = withFile(firm, fileOf(path, rows));
  if (sortedJson(source) === sortedJson(old ?? {})) return written;
  const all = old ? sources.with(sources.indexOf(old), source) : [...sources, source];
  return withLayout(written, (layout) => ({ ...layout, sources: all }));
}

/** A firm has one such file. A second copy adds the rows that the first lacks, and is then left out. */
export function withResolutionsFrom(firm: Firm, file: Held): Firm {
  const [first] = inUse(firm, "resolutions").sort((a, b) => a.path.length - b.path.length);
  if (first === file) return firm;
  const isRead = sourcesOf(firm).some((source) => fitsSource(file.path, source));
  if (!first) return isRead ? withFile(firm, file) : withRows(withFile(firm, file), (rows) => rows);
  const known = new Set(rowsIn(first).map(keyOf));
  const more = rowsIn(file).filter((row) => !known.has(keyOf(row)));
  const rest = leaveOut(firm, file);
  if (more.length === 0) return rest;
  const rows = [...rowsIn(first), ...more];
  return withRows(withFile(rest, fileOf(first.path, rows)), () => rows);
}

/** Whether a row is a closing that is not for another rulebook's kind of return. */
export function isClosingUnder({ kinds }: RulebookData, { closes, kind }: Row): boolean {
  return Boolean(closes) && (!kind || (kinds?.map(comparableRole).includes(comparableRole(kind)) ?? true));
}

/** How many closings name a period that ends on or after a day. A change of period ends would detach them. */
export function closingsOfPeriods(firm: Firm, rulebook: RulebookData, from: string): number {
  const rows = rowsIn(inUse(firm, "resolutions")[0]).filter((row) => isClosingUnder(rulebook, row));
  return rows.filter(({ period }) => period && (!isIsoDate(period) || period >= from)).length;
}
