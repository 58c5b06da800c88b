import { isOnWorklist } from "@attest/rulebook";
import { referenceKey } from "../../model/references.js";
import type { Report } from "../report.js";
import { cautionsOf } from "./cautions.js";
import type { ComparedPerson, ComparedRegister, ComparedReport } from "./compared.js";
import { mayHaveFailed } from "./failures.js";
import { pairRegisters } from "./pair-registers.js";
import type { PersonChange, ReportDiff, Standing } from "./types.js";

function standingOf(person: ComparedPerson): Standing {
  const { status, reason, dueOn, graceEndsOn, cycles, findings, explanation } = person;
  const returnsMissing = cycles.filter((cycle) => cycle.status === "missing").length;
  const reviewFindings = findings.filter(({ review }) => review).map(({ code }) => code);
  return { status, reason, dueOn, graceEndsOn, returnsMissing, reviewFindings, explanation };
}

/** The wording may differ between releases, and is no change. */
function isSame(before: Standing, after: Standing): boolean {
  return JSON.stringify({ ...before, explanation: "" }) === JSON.stringify({ ...after, explanation: "" });
}

function kindOfChange(before: Standing | null, after: Standing) {
  const wasListed = before !== null && isOnWorklist(before.status);
  const isListed = isOnWorklist(after.status);
  const isInDoubt = after.status === "not_determinable" || after.reviewFindings.length > 0;
  if (isListed && !wasListed) return "new";
  if (wasListed && !isListed && !isInDoubt) return "resolved";
  if (before === null) return isInDoubt ? "changed" : "added";
  return isSame(before, after) ? "unchanged" : "changed";
}

function addGone(
  diff: ReportDiff,
  register: ComparedRegister,
  people: Iterable<ComparedPerson>,
  goneBecause: NonNullable<PersonChange["goneBecause"]>,
): void {
  const { engagementRef, source } = register;
  for (const person of people) {
    diff.gone.push({
      ref: person.ref,
      engagementRef,
      source,
      before: standingOf(person),
      after: null,
      goneBecause,
    });
  }
}

function comparePeople(diff: ReportDiff, older: ComparedRegister | undefined, newer: ComparedRegister): void {
  const { engagementRef, source } = newer;
  const unmatched = new Map(older?.people.map((person) => [referenceKey(person.ref), person]));
  for (const person of newer.people) {
    const key = referenceKey(person.ref);
    const earlier = unmatched.get(key);
    unmatched.delete(key);
    const before = earlier ? standingOf(earlier) : null;
    const after = standingOf(person);
    const kind = kindOfChange(before, after);
    if (kind === "added" || kind === "unchanged") diff[kind] += 1;
    else diff[kind].push({ ref: person.ref, engagementRef, source, before, after });
  }
  if (older) addGone(diff, older, unmatched.values(), "off_roster");
}

/**
 * Says who is new on the worklist, changed, resolved or gone between two reports.
 *
 * @remarks
 * Registers are matched by engagement, and people by reference. Somebody who needs the owner's review, left
 * the roster, or whose register failed or is absent, is never resolved.
 *
 * @example
 * ```ts
 * const sheet = new TextEncoder().encode("person,role,cycle opened,filed\nP-1,engagement_lead,2025-11-03,");
 * const may = buildReport(await checkFile(sheet, { name: "a.csv", asAt: "2026-05-01" }));
 * const june = buildReport(await checkFile(sheet, { name: "a.csv", asAt: "2026-06-01" }));
 * diffReports(may, june).new[0]?.ref; // => "P-1"
 * ```
 *
 * @public
 */
export function diffReports(older: Report, newer: Report): ReportDiff {
  return compareReports(older, newer);
}

/** For the command, which checks only as much of a file as is compared. */
export function compareReports(older: ComparedReport, newer: ComparedReport): ReportDiff {
  const hasFailed = mayHaveFailed(newer.failures);
  const pairs = pairRegisters(older, newer);
  const diff: ReportDiff = {
    formatVersion: 1,
    new: [],
    changed: [],
    resolved: [],
    gone: [],
    added: 0,
    unchanged: 0,
    ...cautionsOf(older, newer, pairs),
  };
  for (const register of newer.registers) comparePeople(diff, pairs.get(register), register);
  const paired = new Set(pairs.values());
  for (const register of older.registers.filter((register) => !paired.has(register))) {
    addGone(diff, register, register.people, hasFailed(register) ? "register_failed" : "register_absent");
  }
  return diff;
}
