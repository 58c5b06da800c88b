import type { Problem } from "../../decision.js";
import type { Attester } from "../../facts/attester.js";
import { parseAttester } from "../../facts/parse.js";
import { parseRestricted } from "../../restricted/parse.js";
import { shapeProblems } from "../../shape.js";
import { isRecord } from "../../values.js";
import type { CaseDefaults, CasesData, RulebookCase } from "./cases.js";
import { casesSchema } from "./cases.schema.js";

/** A table of cases that is ready to run, or everything that is wrong with it. */
export type CasesResult = { ok: true; cases: CasesData } | { ok: false; problems: Problem[] };

export function attesterOf(row: RulebookCase, defaults: CaseDefaults): Attester {
  const { role = defaults.role, cycleOpenedOn = defaults.cycleOpenedOn ?? null } = row;
  return {
    ...row,
    ref: row.name,
    role,
    cycleOpenedOn,
    returns: (row.returns ?? []).map(({ coversTo = null, declared = [], ...rest }) => ({
      ...rest,
      coversTo,
      declared,
    })),
    holdings: (row.holdings ?? []).map(({ disposedOn = null, ...rest }) => ({ ...rest, disposedOn })),
    rosterEvents: (row.rosterEvents ?? []).map(({ on = null, ...rest }) => ({ ...rest, on })),
  } as Attester;
}

/** What a schema cannot say. A slip in the facts must never reach `decide` and pass for an unreadable fact. */
function gapsIn(row: RulebookCase, defaults: CaseDefaults): Problem[] {
  const absent = (["asAt", "role"] as const).filter(
    (key) => row[key] === undefined && defaults[key] === undefined,
  );
  const message = 'is absent: write it here, or once under "defaults"';
  if (absent.length > 0) return absent.map((path) => ({ path, message, code: "absent" }));
  // A holding whose dates are the wrong way round is a case that the rules answer.
  const parsed = parseAttester({ ...attesterOf(row, defaults), holdings: [] });
  return parsed.ok ? [] : parsed.problems;
}

function restrictedProblems({ restricted = [] }: CaseDefaults): Problem[] {
  const parsed = parseRestricted(restricted);
  return parsed.ok ? [] : under("restricted", parsed.problems);
}

function under(parent: string, problems: readonly Problem[]): Problem[] {
  return problems.map((problem) => ({ ...problem, path: `${parent}.${problem.path}`.replace(".[", "[") }));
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
 */
export function parseCases(value: unknown): CasesResult {
  const formatVersion = isRecord(value) && value.formatVersion;
  if (typeof formatVersion === "number" && formatVersion > 1) {
    const message = `${formatVersion} is newer than this version of attest reads: upgrade attest`;
    return { ok: false, problems: [{ path: "formatVersion", message, code: "newer_format" }] };
  }
  const problems = shapeProblems(casesSchema(), value);
  const misshapen = new Set(problems.map(({ path }) => path.split(".")[0]));
  if (["", "cases", "defaults"].some((part) => misshapen.has(part))) return { ok: false, problems };

  const table = value as CasesData;
  const { defaults = {}, cases } = table;
  problems.push(...under("defaults", restrictedProblems(defaults)));
  for (const [index, row] of cases.entries()) {
    const path = `cases[${index}]`;
    if (!misshapen.has(path))
      problems.push(...under(path, [...gapsIn(row, defaults), ...restrictedProblems(row)]));
  }
  return problems.length > 0 ? { ok: false, problems } : { ok: true, cases: table };
}
