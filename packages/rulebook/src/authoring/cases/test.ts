import type { IsoDate } from "../../dates/day.js";
import { decide } from "../../decide.js";
import { type Decision, type FullDecision, type Matter, REASONS, type Reason } from "../../decision.js";
import { comparable } from "../../facts/text.js";
import { parseRestricted } from "../../restricted/parse.js";
import type { Restricted } from "../../restricted/restricted.js";
import { needsOwnerReview } from "../../routing.js";
import { parseRulebook } from "../../rulebook/parse.js";
import { policyOf } from "../../rulebook/policy.js";
import type { Rulebook } from "../../rulebook/rulebook.js";
import { canDecide } from "../reachable.js";
import type { CaseDefaults, CaseExpectation, CasesData, ExpectedMatter, RulebookCase } from "./cases.js";
import { attesterOf, parseCases } from "./parse.js";

/** One way in which a decision is not what its case expects. */
export interface CaseDifference {
  /** Which key of the case's `expect`. */
  key: keyof CaseExpectation;
  /** What the case says. A list is given as text, such as `extended, filed_late` or `none`. */
  expected: string | boolean | null;
  /** What the rulebook gave. */
  got: string | boolean | null;
}

/** What a rulebook made of one case. */
export interface CaseResult {
  /** The case's name. */
  name: string;
  /** Whether the decision is all that the case expects. */
  passed: boolean;
  /** Each way in which the decision differs from what the case expects. */
  differences: CaseDifference[];
  /** The whole decision. `explain` says why it is so. */
  decision: Decision;
}

/** What a rulebook made of a table of cases, and what the table leaves untested. */
export interface RulebookTestResult {
  /** Whether every case passed. What is unreached does not count against it. */
  passed: boolean;
  /** A result for each case, in the table's order. */
  results: CaseResult[];
  /** The roles whose own rule no case used. A case that stops at gate 1 or 2 uses only an exemption. */
  unreachedRoles: string[];
  /** The gate rows, and `in_order`, that this rulebook can give and that no case was decided by. Any closed cycle reaches `closed`. */
  unreachedReasons: Reason[];
  /** The first day of each amendment that changes no case's decision. It is absent if the rulebook has no amendments. */
  unreachedAmendments?: IsoDate[];
  /** The events that called for a return in no case. It is absent if the rulebook has no events. */
  unreachedEvents?: string[];
}

function decideCase(row: RulebookCase, defaults: CaseDefaults, rulebook: Rulebook): FullDecision {
  const { asAt = defaults.asAt as IsoDate, restricted: entities = defaults.restricted ?? [] } = row;
  const { restricted } = parseRestricted(entities) as { restricted: Restricted };
  return decide(attesterOf(row, defaults), { asAt, rulebook, restricted });
}

function listInWords(words: readonly string[]): string {
  return [...words].sort().join(", ") || "none";
}

function matterInWords({ code, endsOn, about }: Matter | ExpectedMatter): string {
  return `${code}${endsOn ? ` ending ${endsOn}` : ""}${about ? ` about "${about}"` : ""}`;
}

function fits({ code, endsOn, about }: ExpectedMatter, matter: Matter): boolean {
  const isAbout =
    about === undefined || (matter.about !== null && comparable(about) === comparable(matter.about));
  return code === matter.code && (endsOn === undefined || endsOn === matter.endsOn) && isAbout;
}

/** Whether each expected matter has an open one of its own, with none left over. The more exact choose first. */
function areTheOpenMatters(expected: readonly ExpectedMatter[], open: readonly Matter[]): boolean {
  const left = new Set(open);
  const exactFirst = [...expected].sort((a, b) => Object.keys(b).length - Object.keys(a).length);
  return (
    exactFirst.every((each) => [...left].some((matter) => fits(each, matter) && left.delete(matter))) &&
    left.size === 0
  );
}

function differencesOf(
  { findings, openMatters, ...expect }: CaseExpectation,
  decision: FullDecision,
): CaseDifference[] {
  const expected = { ...expect, findings: findings && listInWords(findings) };
  const got = {
    ...decision,
    needsOwnerReview: needsOwnerReview([decision]),
    findings: listInWords(decision.findings.map(({ code }) => code)),
  };
  const differences = (["status", "reason", "dueOn", "needsOwnerReview", "findings"] as const).flatMap(
    (key): CaseDifference[] => {
      const value = expected[key];
      return value === undefined || value === got[key] ? [] : [{ key, expected: value, got: got[key] }];
    },
  );
  const open = decision.matters.filter(({ closedBy }) => !closedBy);
  if (openMatters && !areTheOpenMatters(openMatters, open)) {
    differences.push({
      key: "openMatters",
      expected: listInWords(openMatters.map(matterInWords)),
      got: listInWords(open.map(matterInWords)),
    });
  }
  return differences;
}

function unreachedAmendments(rulebook: Rulebook, { cases, defaults = {} }: CasesData): IsoDate[] {
  const { amendments = [] } = rulebook;
  const decisionsUnder = (edition: Rulebook) =>
    JSON.stringify(cases.map((row) => decideCase(row, defaults, edition)));
  const asAmended = decisionsUnder(rulebook);
  const unreached = amendments.filter((amendment) => {
    const others = parseRulebook({
      ...rulebook,
      amendments: amendments.filter((other) => other !== amendment),
    });
    return others.ok && decisionsUnder(others.rulebook) === asAmended;
  });
  return unreached.map(({ from }) => from).sort();
}

function usesRoleRule({ reason, cycles }: Decision): boolean {
  return reason === "role_exempt" || cycles.length > 0;
}

/**
 * Runs a firm's own cases against its rulebook, and names the roles, gate rows, amendments and events that no case reached.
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
 */
export function testRulebook(rulebook: Rulebook, cases: CasesData): RulebookTestResult {
  const parsed = parseCases(cases);
  if (!parsed.ok) {
    throw new TypeError(
      `cases has problems, which parseCases() lists: ${JSON.stringify(parsed.problems[0])}`,
    );
  }
  const results = cases.cases.map((row) => {
    const decision = decideCase(row, cases.defaults ?? {}, rulebook);
    const differences = differencesOf(row.expect, decision);
    return { name: row.name, passed: differences.length === 0, differences, decision };
  });
  const decisions = results.map(({ decision }) => decision);
  const roles = new Set(decisions.filter(usesRoleRule).map(({ role }) => role));
  const events = new Set(
    policyOf(rulebook).editions.flatMap(({ events }) => [...events.values()].map(({ name }) => name)),
  );
  const called = new Set(decisions.flatMap(({ cycles }) => cycles.map(({ event }) => event)));
  const reasons = new Set(decisions.map(({ reason }) => reason));
  // Under `recurring` a closed cycle seldom decides, because a later one is still running.
  if (decisions.some(({ cycles }) => cycles.some(({ reason }) => reason === "closed"))) reasons.add("closed");
  return {
    passed: results.every(({ passed }) => passed),
    results,
    unreachedRoles: Object.keys(rulebook.roles).filter((role) => !roles.has(role)),
    unreachedReasons: REASONS.filter((reason) => canDecide(reason, rulebook) && !reasons.has(reason)),
    ...(rulebook.amendments?.length ? { unreachedAmendments: unreachedAmendments(rulebook, cases) } : {}),
    ...(events.size > 0 && { unreachedEvents: [...events].filter((name) => !called.has(name)) }),
  };
}
