import { isIsoDate } from "../../dates/day.js";
import type { Problem } from "../../decision.js";
import { comparableRole } from "../../facts/text.js";
import { parseRestricted } from "../../restricted/parse.js";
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

type CaseFields = Record<string, unknown>;

/** The objects in what should be a list, each with its path. Anything else is the schema's to report. */
function* recordsIn(list: unknown, path: string): Generator<[string, CaseFields]> {
  if (!Array.isArray(list)) return;
  for (const [index, entry] of list.entries()) if (isRecord(entry)) yield [`${path}[${index}]`, entry];
}

function* clashingRoles(path: string, earlierRoles: unknown): Generator<Problem> {
  const roleUntil = new Map<unknown, unknown>();
  for (const [at, { role, until }] of recordsIn(earlierRoles, `${path}.earlierRoles`)) {
    const name = typeof role === "string" ? comparableRole(role) : role;
    if (isIsoDate(until) && roleUntil.has(until) && roleUntil.get(until) !== name) {
      yield {
        path: `${at}.until`,
        message: "is also the last day of another role: correct one of them",
        code: "conflict",
      };
    }
    roleUntil.set(until, name);
  }
}

/** What `parseRestricted` finds in a list, leaving out the places that have a problem already. */
function restrictedProblems(path: string, holder: unknown, known: readonly Problem[]): Problem[] {
  if (!isRecord(holder) || holder.restricted === undefined) return [];
  const result = parseRestricted(holder.restricted);
  return (result.ok ? [] : result.problems)
    .map((problem) => ({ ...problem, path: `${path}.restricted${problem.path}` }))
    .filter((problem) => !known.some((other) => other.path === problem.path));
}

/** What a schema cannot say. A slip in the facts must never reach `decide` and pass for an unreadable fact. */
function* gapsIn(path: string, row: CaseFields, defaults: unknown): Generator<Problem> {
  for (const key of ["asAt", "role"]) {
    if (row[key] === undefined && (defaults as CaseFields | null)?.[key] === undefined) {
      yield {
        path: `${path}.${key}`,
        message: 'is absent: write it here, or once under "defaults"',
        code: "absent",
      };
    }
  }
  for (const [at, { kind, until }] of recordsIn(row.rosterEvents, `${path}.rosterEvents`)) {
    if ((kind === "extended" || kind === "waived") && until === undefined) {
      yield {
        path: `${at}.until`,
        message: 'is absent: write the day that it runs until, as "yyyy-mm-dd"',
        code: "absent",
      };
    }
  }
  yield* clashingRoles(path, row.earlierRoles);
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
    return { ok: false, problems: [{ path: "formatVersion", message, code: "newer_format" }] };
  }
  problems.push(...restrictedProblems("defaults", value.defaults, problems));
  for (const [path, row] of recordsIn(value.cases, "cases")) {
    problems.push(...gapsIn(path, row, value.defaults), ...restrictedProblems(path, row, problems));
  }
  return problems.length > 0 ? { ok: false, problems } : { ok: true, cases: value as unknown as CasesData };
}
