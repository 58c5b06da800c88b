import type { Problem } from "../../decision.js";
import { hasLetterOrDigit } from "../../facts/text.js";
import { shapeProblems } from "../../shape.js";
import { isRecord } from "../../values.js";
import type { CasesData } from "./cases.js";
import { casesSchema } from "./cases.schema.js";

/**
 * A table of cases that is ready to run, or everything that is wrong with it.
 *
 * @public
 */
export type CasesResult = { ok: true; cases: CasesData } | { ok: false; problems: Problem[] };

type Fields = Record<string, unknown>;

/** The objects in what should be a list, each with its path. Anything else is the schema's to report. */
function* recordsIn(list: unknown, path: string): Generator<[string, Fields]> {
  if (!Array.isArray(list)) return;
  for (const [index, entry] of list.entries()) if (isRecord(entry)) yield [`${path}[${index}]`, entry];
}

/** What a schema cannot say. A slip in the facts must never reach `decide` and pass for an unreadable fact. */
function* gapsIn(path: string, row: Fields, defaults: unknown): Generator<Problem> {
  for (const key of ["asAt", "role"]) {
    if (row[key] === undefined && (defaults as Fields | null)?.[key] === undefined) {
      yield { path: `${path}.${key}`, message: 'is absent: write it here, or once under "defaults"' };
    }
  }
  for (const [at, { relationship }] of recordsIn(row.holdings, `${path}.holdings`)) {
    if (typeof relationship === "string" && !hasLetterOrDigit(relationship)) {
      yield { path: `${at}.relationship`, message: "has no letter or digit: write what is held" };
    }
  }
  for (const [at, { kind, until }] of recordsIn(row.rosterEvents, `${path}.rosterEvents`)) {
    if ((kind === "extended" || kind === "waived") && until === undefined) {
      yield { path: `${at}.until`, message: 'is absent: write the day that it runs until, as "yyyy-mm-dd"' };
    }
  }
}

/**
 * Checks a table of cases, so that {@link testRulebook} can run it. It never throws on a bad table.
 *
 * @param value - The contents of a cases file, after `JSON.parse`: see {@link CasesData}.
 * @returns The table, or every problem with its path and its fix. A table with no cases is a problem.
 *
 * @example
 * ```ts
 * const exempt = { name: "Exempt", role: "clerk", asAt: "2026-06-30", expect: { status: "not_required" } };
 * parseCases({ formatVersion: 1, cases: [exempt] }).ok; // => true
 * parseCases({ formatVersion: 1, cases: [] }).ok; // => false
 * ```
 *
 * @public
 */
export function parseCases(value: unknown): CasesResult {
  const problems = shapeProblems(casesSchema(), value);
  if (!isRecord(value)) return { ok: false, problems };

  const { formatVersion } = value;
  if (typeof formatVersion === "number" && formatVersion > 1) {
    const message = `${formatVersion} is newer than this version of attest reads: upgrade attest`;
    return { ok: false, problems: [{ path: "formatVersion", message }] };
  }
  for (const [path, row] of recordsIn(value.cases, "cases"))
    problems.push(...gapsIn(path, row, value.defaults));
  return problems.length > 0 ? { ok: false, problems } : { ok: true, cases: value as unknown as CasesData };
}
