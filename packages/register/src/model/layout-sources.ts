// What the keys of a source mean together: which files it fits, which fields it gives, and what cannot be meant.
import type { Problem } from "@attest/rulebook";
import { plain } from "./characters.js";
import { lackingFor, SOURCE_FIELDS, type SourceField } from "./fields.js";
import type { Source } from "./layout.js";

/**
 * The form in which a source compares headers and cells: without regard to case and white space.
 *
 * @example
 * ```ts
 * cellKey(" Work  Email"); // => "workemail"
 * ```
 */
export function cellKey(text: string): string {
  return plain(text).toLowerCase().replace(/\s/g, "");
}

export function baseName(name: string): string {
  return name.slice(Math.max(name.lastIndexOf("/"), name.lastIndexOf("\\")) + 1);
}

/**
 * Whether a file is one that a source reads.
 *
 * @param name - The file's name, with or without its folder.
 * @param source - A source of a layout.
 *
 * @example
 * ```ts
 * fitsSource("exports/Employees (2).CSV", { file: "employees*.csv" }); // => true
 * ```
 */
export function fitsSource(name: string, source: Pick<Source, "file">): boolean {
  // macOS keeps accents apart from their letters in the names of files.
  const folded = (text: string) => text.normalize("NFC").toLowerCase();
  const base = folded(baseName(name));
  const [first = "", ...parts] = folded(source.file).split("*");
  const last = parts.pop();
  if (last === undefined) return base === first;
  let end = first.length;
  for (const part of parts) {
    const at = base.indexOf(part, end);
    if (at < 0) return false;
    end = at + part.length;
  }
  return base.startsWith(first) && base.slice(end).endsWith(last);
}

/** Whether a source gives a field: from a column, as a fixed value, or by the periods of a grid. */
export function gives({ columns, fixed, periods = {} }: Source, field: SourceField): boolean {
  const isGrid = field === "filed" && Object.keys(periods).length > 0;
  return isGrid || columns[field] !== undefined || fixed?.[field] !== undefined;
}

/** The headers that a source says anything about, each under its first wording. */
export function headersNamedBy({
  columns,
  rows = {},
  answers = {},
  periods = {},
  carry = [],
  ignore = [],
}: Source): string[] {
  const ignored = ignore === "rest" ? [] : ignore;
  const read = Object.values(columns).flatMap((headers) => headers ?? []);
  return [
    ...read,
    ...Object.keys(rows),
    ...Object.values(answers),
    ...Object.keys(periods),
    ...carry,
    ...ignored,
  ];
}

function* fieldProblems(source: Source): Iterable<Problem> {
  const { columns, fixed = {}, values = {}, answers = {}, periods } = source;
  if (!gives(source, "person")) {
    yield { path: "columns.person", message: "is absent: write the header that says whose each row is" };
  } else if (Object.values(columns).every((headers) => headers === undefined)) {
    yield { path: "columns", message: "names no header: write at least one" };
  }
  // Left alone, a field that lacks another would be an error on every row.
  for (const field of SOURCE_FIELDS.filter((each) => columns[each])) {
    for (const alternatives of lackingFor(field, (other) => gives(source, other))) {
      const message = `says nothing without "${alternatives.join('" or "')}": add it, or remove this`;
      yield { path: `columns.${field}`, message };
    }
  }
  if (Object.keys(answers).length > 0 && !gives(source, "filed")) {
    yield { path: "answers", message: 'says nothing without "filed": add it, or remove this' };
  }
  for (const field of Object.keys(fixed) as SourceField[]) {
    if (columns[field]) yield { path: `fixed.${field}`, message: 'is in "columns" too: keep one of them' };
  }
  for (const field of Object.keys(values) as SourceField[]) {
    if (gives(source, field)) continue;
    yield { path: `values.${field}`, message: `is not a field of this source: add it to "columns"` };
  }
  if (periods && gives(source, "covers to") && !columns.filed) {
    yield { path: "periods", message: 'says what each return covers to: remove the field "covers to"' };
  }
}

function* wordingProblems(source: Source): Iterable<Problem> {
  const named = new Set(headersNamedBy(source).map(cellKey));
  const taken = new Set(named);
  for (const [header, wordings] of Object.entries(source.alsoHeaded ?? {})) {
    const path = `alsoHeaded.${header}`;
    if (!named.has(cellKey(header)))
      yield { path, message: "is no header that this source names: correct it" };
    for (const wording of wordings.filter((each) => cellKey(each) !== cellKey(header))) {
      if (taken.has(cellKey(wording)))
        yield { path, message: `"${wording}" has a meaning already: keep one` };
      taken.add(cellKey(wording));
    }
  }
}

function* cellProblems({ rows = {}, values = {} }: Source): Iterable<Problem> {
  for (const [header, { keep, drop }] of Object.entries(rows)) {
    const path = `rows.${header}`;
    if (keep === "rest" && drop === "rest")
      yield { path, message: 'has "rest" twice: list the cells of one' };
    if (keep === "rest" || drop === "rest") continue;
    const dropped = new Set(drop.map(cellKey));
    for (const cell of keep.filter((each) => dropped.has(cellKey(each)))) {
      yield { path, message: `"${cell}" is both kept and dropped: remove it from one list` };
    }
  }
  for (const [field, meanings = {}] of Object.entries(values)) {
    const seen = new Map<string, string | null>();
    for (const [cell, meaning] of Object.entries(meanings)) {
      if (seen.has(cellKey(cell)) && seen.get(cellKey(cell)) !== meaning) {
        const message = "is listed twice, since case and spaces make no difference: give it one meaning";
        yield { path: `values.${field}.${cell}`, message };
      }
      seen.set(cellKey(cell), meaning);
    }
  }
}

/** What cannot be meant in those sources that have the right shape. */
export function sourceProblems(sources: readonly Source[], isSound: (path: string) => boolean): Problem[] {
  const isEachSound = sources.map((_, at) => isSound(`sources[${at}]`));
  const problems = sources.flatMap((source, at) =>
    (isEachSound[at]
      ? [...fieldProblems(source), ...wordingProblems(source), ...cellProblems(source)]
      : []
    ).map(({ path, message }) => ({
      path: `sources[${at}].${path}`,
      message,
    })),
  );
  if (sources.length === 0 || isEachSound.includes(false)) return problems;
  if (sources.some((source) => gives(source, "role"))) return problems;
  const message =
    'has no source with "role", so nobody is on the roster: add it to the one that lists people';
  return [...problems, { path: "sources", message }];
}
