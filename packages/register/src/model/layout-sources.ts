// What the keys of a source mean together: which files it fits, which fields it gives, and what cannot be meant.
import type { Problem } from "@attest/rulebook";
import { plain } from "./characters.js";
import type { Source, SourceField } from "./layout.js";

/**
 * The form in which a source compares headers and cells: without regard to case and white space.
 *
 * @example
 * ```ts
 * cellKey(" Work  Email"); // => "workemail"
 * ```
 *
 * @public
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
 *
 * @public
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

/** Each field that says nothing without others. Left alone, it would be an error on every row. */
const NEEDS: readonly [SourceField, ...SourceField[]][] = [
  ["covers to", "filed"],
  ["declared", "filed"],
  ["acquired", "holding"],
  ["change date", "roster change"],
  ["until", "roster change"],
  ["role until", "role"],
  ["role from", "role"],
  ["closes", "closed on", "closed by"],
  ["period", "closes"],
  ["about", "closes"],
  ["closed on", "closes"],
  ["closed by", "closes"],
];

function* fieldProblems(source: Source): Iterable<Problem> {
  const { columns, fixed = {}, values = {}, answers = {}, periods } = source;
  if (!gives(source, "person")) {
    yield { path: "columns.person", message: "is absent: write the header that says whose each row is" };
  } else if (Object.values(columns).every((headers) => headers === undefined)) {
    yield { path: "columns", message: "names no header: write at least one" };
  }
  for (const [field, ...needed] of NEEDS) {
    for (const lacking of columns[field] ? needed.filter((other) => !gives(source, other)) : []) {
      yield {
        path: `columns.${field}`,
        message: `says nothing without "${lacking}": add it, or remove this`,
      };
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
    (isEachSound[at] ? [...fieldProblems(source), ...cellProblems(source)] : []).map(({ path, message }) => ({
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
