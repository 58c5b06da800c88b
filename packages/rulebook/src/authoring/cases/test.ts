import { decide } from "../../decide.js";
import type { Decision, Reason } from "../../decision.js";
import type { Attester } from "../../facts/attester.js";
import { needsOwnerReview } from "../../routing.js";
import { policyOf } from "../../rulebook/policy.js";
import type { Rulebook } from "../../rulebook/rulebook.js";
import { allReasons, canDecide } from "../reachable.js";
import type { CaseDefaults, CaseExpectation, CasesData, RulebookCase } from "./cases.js";
import { parseCases } from "./parse.js";

/**
 * One way in which a decision is not what its case expects.
 *
 * @public
 */
export interface CaseDifference {
  /** Which key of the case's `expect`. */
  key: keyof CaseExpectation;
  /** What the case says. */
  expected: string | boolean | null;
  /** What the rulebook gave. */
  got: string | boolean | null;
}

/**
 * What a rulebook made of one case.
 *
 * @public
 */
export interface CaseResult {
  /** The case's name. */
  name: string;
  /** Whether the decision is all that the case expects. */
  passed: boolean;
  /** Where it is not. */
  differences: CaseDifference[];
  /** The whole decision. `explain` says why it is so. */
  decision: Decision;
}

/**
 * What a rulebook made of a table of cases, and what the table leaves untested.
 *
 * @public
 */
export interface RulebookTestResult {
  /** Whether every case passed. What is unreached does not count against it. */
  passed: boolean;
  /** A result for each case, in the table's order. */
  results: CaseResult[];
  /** The roles whose own rule no case used. A case that stops at gate 1 or 2 uses only an exemption. */
  unreachedRoles: string[];
  /** The gate rows, and `in_order`, that this rulebook can give and that no case was decided by. */
  unreachedReasons: Reason[];
}

function attesterOf(row: RulebookCase, defaults: CaseDefaults): Attester {
  const { role = defaults.role, cycleOpenedOn = defaults.cycleOpenedOn ?? null } = row;
  const { returns = [], holdings = [], rosterEvents = [], unreadable } = row;
  return {
    ref: row.name,
    role,
    cycleOpenedOn,
    returns: returns.map(({ filedOn, coversTo = null, declared = [] }) => ({ filedOn, coversTo, declared })),
    holdings: holdings.map((holding) => ({ ...holding, disposedOn: holding.disposedOn ?? null })),
    rosterEvents: rosterEvents.map((event) => ({ ...event, on: event.on ?? null })),
    unreadable,
  } as Attester;
}

function runCase(row: RulebookCase, defaults: CaseDefaults, rulebook: Rulebook): CaseResult {
  const asAt = (row.asAt ?? defaults.asAt) as string;
  const decision = decide(attesterOf(row, defaults), { asAt, rulebook });
  const got = { ...decision, needsOwnerReview: needsOwnerReview([decision]) };
  const differences = (["status", "reason", "dueOn", "needsOwnerReview"] as const).flatMap((key) => {
    const expected = row.expect[key];
    return expected === undefined || expected === got[key] ? [] : [{ key, expected, got: got[key] }];
  });
  return { name: row.name, passed: differences.length === 0, differences, decision };
}

function usesRoleRule({ reason, cycles }: Decision): boolean {
  return reason === "role_exempt" || cycles.length > 0;
}

/**
 * Runs a firm's own cases against its rulebook, and names the roles and gate rows that no case reached.
 *
 * @param rulebook - A rulebook from `parseRulebook`.
 * @param cases - The table. If it comes from a file, check it with {@link parseCases} first.
 * @throws TypeError if the rulebook was not parsed, or the table has a problem. So an empty table never passes.
 *
 * @example
 * ```ts
 * const lead = { name: "Nothing filed", role: "engagement_lead", cycleOpenedOn: "2025-11-03", asAt: "2026-06-30" };
 * const result = testRulebook(IAR1, { formatVersion: 1, cases: [{ ...lead, expect: { status: "missing" } }] });
 * result.passed; // => true
 * result.unreachedRoles.length; // => 4
 * ```
 *
 * @public
 */
export function testRulebook(rulebook: Rulebook, cases: CasesData): RulebookTestResult {
  const policy = policyOf(rulebook);
  const parsed = parseCases(cases);
  if (!parsed.ok) {
    throw new TypeError(
      `cases has problems, which parseCases() lists: ${JSON.stringify(parsed.problems[0])}`,
    );
  }
  const results = cases.cases.map((row) => runCase(row, cases.defaults ?? {}, rulebook));
  const decisions = results.map(({ decision }) => decision);
  const roles = new Set(decisions.filter(usesRoleRule).map(({ role }) => role));
  const reasons = new Set(decisions.map(({ reason }) => reason));
  return {
    passed: results.every(({ passed }) => passed),
    results,
    unreachedRoles: Object.keys(rulebook.roles).filter((role) => !roles.has(role)),
    unreachedReasons: allReasons().filter((reason) => canDecide(reason, policy) && !reasons.has(reason)),
  };
}
