import { isOnWorklist } from "@attest/rulebook";
import { referenceKey } from "../../model/references.js";
import { needsDecision } from "../exceptions.js";
import type { Report } from "../report.js";
import type { ComparedMatter, ComparedPerson, ComparedRegister, ComparedReport } from "../report.schema.js";
import { cautionsOf } from "./cautions.js";
import { mayHaveFailed, pairRegisters } from "./pair-registers.js";
import type { ClosedMatter, PersonChange, ReportDiff, Standing } from "./types.js";

function standingOf(person: ComparedPerson): Standing {
  const { status, reason, dueOn, graceEndsOn, cycles, findings, matters, explanation } = person;
  const known = status === "not_determinable" ? undefined : matters;
  return {
    status,
    reason,
    dueOn,
    graceEndsOn,
    returnsMissing: cycles.filter((cycle) => cycle.status === "missing").length,
    reviewFindings: findings.filter(({ review }) => review).map(({ code }) => code),
    ...(known && { openMatters: known.filter(({ closedBy }) => closedBy === null).length }),
    explanation,
  };
}

/** The wording may differ between releases, and so may whether matters are listed. Neither is a change. */
function isSame(before: Standing, after: Standing): boolean {
  const listsMatters = before.openMatters !== undefined && after.openMatters !== undefined;
  const compared = ({ explanation: _, openMatters, ...rest }: Standing) =>
    JSON.stringify([rest, listsMatters && openMatters]);
  return compared(before) === compared(after);
}

function closedSince(before: ComparedPerson, after: ComparedPerson): ClosedMatter[] {
  const keyOf = ({ code, endsOn, closedBy, about }: ComparedMatter) =>
    [code, endsOn, closedBy?.on, referenceKey(about ?? "")].join();
  const known = new Set(before.matters?.map(keyOf));
  return (after.matters ?? []).flatMap((matter) => {
    const { code, endsOn, about, closedBy } = matter;
    if (closedBy === null || known.has(keyOf(matter))) return [];
    return { code, endsOn, about, on: closedBy.on, by: closedBy.by, note: closedBy.note ?? null };
  });
}

/** @param people - One person in each report that has them, the later first. */
function openIn(...people: [ComparedPerson, ...ComparedPerson[]]): Pick<PersonChange, "open"> {
  const open = (people[0].matters ?? [])
    .filter(({ code, closedBy }) => closedBy === null && people.some((person) => needsDecision(code, person)))
    .map(({ code, endsOn, about }) => ({ code, endsOn, about }));
  return open.length > 0 ? { open } : {};
}

const EXCUSES = new Map<string, NonNullable<PersonChange["excusedBecause"]>>([
  ["role_vacated", "left"],
  ["role_exempt", "changed_role"],
  ["waived", "waived"],
  ["new_joiner", "joiner"],
  ["not_yet_joined", "joiner"],
]);

/** Why somebody came off the worklist, if it was not by filing, by a correction or by a resolution. */
function excuseOf(before: ComparedPerson, after: ComparedPerson, closed: readonly ClosedMatter[]) {
  if (!isOnWorklist(before.status) || isOnWorklist(after.status) || after.status === "not_determinable")
    return;
  const isStillOwed = after.matters?.some(({ code, closedBy }) => code === "no_return" && closedBy === null);
  if (!isStillOwed && closed.some(({ code }) => code === before.reason)) return;
  const hasFiled = before.status === "missing" && after.status === "satisfied";
  return EXCUSES.get(after.reason) ?? (before.role !== after.role && !hasFiled ? "changed_role" : undefined);
}

function kindOfChange({ before, after, closed, open, excusedBecause }: PersonChange & { after: Standing }) {
  const wasListed = before !== null && isOnWorklist(before.status);
  const isListed = isOnWorklist(after.status);
  const needsOwner = after.status === "not_determinable" || after.reviewFindings.length > 0;
  if (isListed && !wasListed) return "new";
  if (before === null) return needsOwner ? "changed" : "added";
  const isClear = !isListed && !needsOwner && !open && !excusedBecause;
  if (isClear && (wasListed || closed)) return "resolved";
  return isSame(before, after) && !closed ? "unchanged" : "changed";
}

function whoOf({ ref, name = null }: ComparedPerson, { engagementRef, rulebook, source }: ComparedRegister) {
  return { ref, name, engagementRef, rulebookId: rulebook.id, source };
}

function addGone(
  diff: ReportDiff,
  register: ComparedRegister,
  people: Iterable<ComparedPerson>,
  goneBecause: NonNullable<PersonChange["goneBecause"]>,
): void {
  for (const person of people) {
    diff.gone.push({
      ...whoOf(person, register),
      before: standingOf(person),
      after: null,
      goneBecause,
      ...openIn(person),
    });
  }
}

function comparePeople(diff: ReportDiff, older: ComparedRegister | undefined, newer: ComparedRegister): void {
  const unmatched = new Map(older?.people.map((person) => [referenceKey(person.ref), person]));
  for (const person of newer.people) {
    const key = referenceKey(person.ref);
    const earlier = unmatched.get(key);
    unmatched.delete(key);
    // Somebody who is not decided has no matters listed, so none of theirs is known to be closed or to have gone.
    const closed = earlier && earlier.status !== "not_determinable" ? closedSince(earlier, person) : [];
    const excusedBecause = earlier && excuseOf(earlier, person, closed);
    const change = {
      ...whoOf(person, newer),
      before: earlier ? standingOf(earlier) : null,
      after: standingOf(person),
      ...(excusedBecause && { excusedBecause }),
      ...(closed.length > 0 && { closed }),
      ...openIn(person.status === "not_determinable" ? (earlier ?? person) : person, earlier ?? person),
    };
    const kind = kindOfChange(change);
    if (kind === "added" || kind === "unchanged") diff[kind] += 1;
    else diff[kind].push(change);
  }
  if (older) addGone(diff, older, unmatched.values(), "off_roster");
}

/**
 * Says who is new on the worklist, changed, resolved or gone between two reports.
 *
 * @remarks
 * Registers are matched by engagement and rulebook, and people by reference. Somebody who needs the owner's
 * review, has a matter that needs a decision, or whose register failed or is absent, is never resolved. Nor is
 * somebody who comes off the worklist by leaving, changing role or going on leave, until their matter is closed.
 *
 * @example
 * ```ts
 * const sheet = new TextEncoder().encode("person,role,cycle opened,filed\nP-1,engagement_lead,2025-11-03,");
 * const may = buildReport(await checkFile(sheet, { name: "a.csv", asAt: "2026-05-01" }));
 * const june = buildReport(await checkFile(sheet, { name: "a.csv", asAt: "2026-06-01" }));
 * diffReports(may, june).new[0]?.ref; // => "P-1"
 * ```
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
