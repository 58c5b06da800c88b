// Finds the row of a sheet that names a source's columns, and where each of them stands.
import type { IsoDate } from "@attest/rulebook";
import { nearestWord } from "@attest/rulebook/internal";
import { shortened } from "../../model/characters.js";
import type { Diagnostic } from "../../model/diagnostics.js";
import type { Source, SourceField } from "../../model/layout.js";
import { cellKey } from "../../model/layout-sources.js";
import type { Place } from "../../model/place.js";
import type { ResolutionSheet } from "../../model/register.js";
import type { Cell, Row } from "../../model/sheet.js";

export interface SourceHeader {
  row: Row;
  place: Place;
  /** The columns that have each name, by its key. Forms often ask one question twice. */
  columns: Map<string, number[]>;
  /** The first column of each field, and the field of each such column. */
  positions: Map<SourceField, number>;
  columnAt: Map<number, SourceField>;
}

export function fieldHeaders({ columns }: Source): [SourceField, string[]][] {
  const given = Object.entries(columns).filter(([, headers]) => headers !== undefined);
  return given.map(([field, headers]) => [field as SourceField, [headers].flat()]);
}

/** The headers that a source cannot do without. A period's may be absent while its day is still to come. */
export function neededHeaders(source: Source, asAt: IsoDate | undefined): string[] {
  const { rows = {}, answers = {}, periods = {}, carry = [] } = source;
  const ended = Object.entries(periods).filter(([, day]) => asAt !== undefined && day <= asAt);
  const headers = [
    ...fieldHeaders(source).flatMap(([, names]) => names),
    ...Object.keys(rows),
    ...Object.values(answers),
    ...ended.map(([header]) => header),
    ...carry,
  ];
  return [...new Map(headers.map((header) => [cellKey(header), header])).values()];
}

/** The keys of all the headers that a source says anything about. */
function knownHeaders(source: Source): string[] {
  const { periods = {}, ignore = [] } = source;
  const ignored = ignore === "rest" ? [] : ignore;
  return [...neededHeaders(source, undefined), ...Object.keys(periods), ...ignored].map(cellKey);
}

/** The cells of a header that none of these sources says anything about. */
export function unusedIn({ cells }: Row, sources: readonly Source[]): Cell[] {
  const known = new Set(sources.flatMap(knownHeaders));
  return cells.filter(({ text }) => !known.has(cellKey(text)));
}

export function lackedBy({ cells }: Row, headers: readonly string[]): string[] {
  const keys = new Set(cells.map(({ text }) => cellKey(text)));
  return headers.filter((header) => !keys.has(cellKey(header)));
}

export function readHeader(row: Row, place: Place, source: Source): SourceHeader {
  const columns = new Map<string, number[]>();
  for (const { text, column } of row.cells) {
    const key = cellKey(text);
    if (!columns.get(key)?.push(column)) columns.set(key, [column]);
  }
  const firsts = fieldHeaders(source).map(
    ([field, [name = ""]]) => [field, columns.get(cellKey(name))?.[0] ?? 1] as const,
  );
  const columnAt = new Map(firsts.map(([field, column]) => [column, field]));
  return { row, place, columns, positions: new Map(firsts), columnAt };
}

export function quoted(names: readonly string[], most = 20): string {
  const shown = names.slice(0, most).map((name) => `"${shortened(name)}"`);
  return shown.join(", ") + (names.length > most ? ` and ${names.length - most} more` : "");
}

/** Says what the row that is most like the source's header lacks, and which of its names is nearest to each. */
export function missingColumn(
  file: string,
  row: Row,
  lacking: readonly string[],
  source: Source,
): Diagnostic {
  const names = row.cells.map(({ text }) => shortened(text, 200));
  const spare = unusedIn(row, [source]).map(({ text }) => shortened(text, 200));
  const wanted = lacking.map((header) => {
    const key = cellKey(header);
    const nearest =
      nearestWord(header, spare) ??
      spare.find((name) => cellKey(name).includes(key) || key.includes(cellKey(name)));
    return `"${header}"${nearest ? ` (the nearest is "${nearest}")` : ""}`;
  });
  const message = `${file} has no column named ${wanted.join(" or ")}. The row that is most like its header has ${quoted(names)}. Correct the source in the layout, or export the file with that column.`;
  return { code: "missing_column", severity: "error", message };
}

/** Where a row that closes a matter would be added, in a source that has `closes`. */
export function resolutionSheet(
  { row, place, columns, positions }: SourceHeader,
  source: Source,
): ResolutionSheet {
  const header: string[] = [];
  for (const { column, text } of row.cells) header[column - 1] = text;
  const kept = Object.entries(source.rows ?? {}).flatMap(([name, { keep }]) => {
    const [column = 1] = columns.get(cellKey(name)) ?? [];
    return keep === "rest" || keep[0] === undefined ? [] : [[column - 1, keep[0]] as const];
  });
  return {
    file: place.file ?? "",
    sheet: place.sheet ?? null,
    header: Array.from(header, (text) => text ?? ""),
    columns: Object.fromEntries([...positions].map(([field, column]) => [field, column - 1])),
    fixed: Object.keys(source.fixed ?? {}) as SourceField[],
    cells: Object.fromEntries(kept),
  };
}
