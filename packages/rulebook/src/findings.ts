// What else is worth knowing about somebody. A finding changes no status: it shows what the first gate hid.
import { type Cycle, isAnswered } from "./cycles/cycle.js";
import type { Owed } from "./cycles/owed.js";
import { type Day, yearOf } from "./dates/day.js";
import { dueFrom } from "./dates/due.js";
import type { Finding, FindingCode } from "./decision.js";
import type { Filing } from "./facts/entries.js";
import { sameItems } from "./facts/items.js";
import type { Person } from "./facts/person.js";
import { CONTRADICTIONS } from "./gates/4-consistent.js";
import { coversWrongPeriod, isFiledLate } from "./gates/5-timely.js";
import type { Verdict, Walk } from "./gates/walk.js";

const PLAUSIBLE_DAYS_AHEAD = 731;

/** Two answers that cover to the same day, and differ in their items. */
export function disagreeingAnswers({ answers }: Owed): [Filing, Filing] | undefined {
  if (answers.length < 2) return undefined;
  const firstCovering = new Map<Day | null, Filing>();
  for (const answer of answers) {
    const first = firstCovering.get(answer.coversTo);
    if (!first) firstCovering.set(answer.coversTo, answer);
    else if (!sameItems(first.items, answer.items)) return [first, answer];
  }
  return undefined;
}

export function hasImplausibleDate({ facts, asAt }: Person): boolean {
  return facts.latestDate > asAt + PLAUSIBLE_DAYS_AHEAD;
}

function isFiledInGrace(cycle: Cycle): boolean {
  return cycle.timedOn !== null && cycle.timedOn > cycle.dueOn && !isFiledLate(cycle);
}

function isExtended({ dueOn, dueUnextended }: Cycle): boolean {
  return dueOn > dueUnextended;
}

function lacksHolidays({ policy: { calendar } }: Person, { dueOn }: Cycle): boolean {
  return calendar.rollForward && calendar.holidays.size > 0 && !calendar.holidayYears.has(yearOf(dueOn));
}

/** Whether a whole further `due` of the role has run since a day, or that cannot be worked out. */
function isDueAgain({ asAt, role }: Person, since: Day | null | undefined): boolean {
  return !role?.due || typeof since !== "number" || asAt > dueFrom(since, role.due);
}

function leftWhileOverdue({ facts, roster }: Person, { cycles }: Owed): boolean {
  const leftOn = roster.latestMovement?.on ?? 0;
  return facts.problems.length === 0 && cycles.some((cycle) => !isAnswered(cycle) && cycle.dueOn < leftOn);
}

function findPastGate2(found: FindingCode[], person: Person, owed: Owed, { verdict, conflicts }: Walk): void {
  const { status } = verdict;
  const cycle = verdict.cycle as Cycle;
  if (conflicts) {
    if (conflicts.disagreement || disagreeingAnswers(owed)) found.push("returns_disagree");
    if (conflicts.declaredAfterDisposal) found.push("declared_after_disposal");
    if (conflicts.undeclaredHolding) found.push("undeclared_holding");
    if (conflicts.unmatchedItem && conflicts.unmatchedDisposal) found.push("unmatched_disposal");
  }
  if (owed.governing?.items.length) found.push("declares_interest");
  if (owed.cycles.some(isFiledLate)) found.push("filed_late");
  if (coversWrongPeriod(owed)) found.push("wrong_period");
  if (owed.cycles.some(isFiledInGrace)) found.push("filed_in_grace");
  if (owed.cycles.some(isExtended)) found.push("extended");
  if (lacksHolidays(person, cycle)) found.push("holidays_not_listed");
  if ((status === "missing" || status === "stale") && person.asAt <= cycle.graceEndsOn)
    found.push("still_in_grace");
  if (status === "satisfied" && cycle.kind === "recorded" && isDueAgain(person, cycle.dueOn))
    found.push("cycle_old");
}

function findAtAnyGate(found: FindingCode[], person: Person, owed: Owed, { reason }: Verdict): void {
  const { facts, returns, roster } = person;
  if (reason === "role_vacated" && leftWhileOverdue(person, owed)) found.push("left_while_overdue");
  if (reason === "new_joiner" && isDueAgain(person, roster.latestMovement?.on))
    found.push("joiner_exemption_old");
  if (hasImplausibleDate(person)) found.push("implausible_date");
  if (roster.setAside || returns.length < facts.returns.length) found.push("later_facts_set_aside");
}

/** No reminder resolves a contradiction, so one that another row hid still goes to the owner. */
function needsReview(code: FindingCode, { policy: { treat } }: Person): boolean {
  const treatment = treat[code];
  return treatment === "review" || (treatment === "status" && CONTRADICTIONS.includes(code));
}

export function findingsOf(person: Person, owed: Owed, walk: Walk): Finding[] {
  const found: FindingCode[] = [];
  if (walk.verdicts.length > 0) findPastGate2(found, person, owed, walk);
  findAtAnyGate(found, person, owed, walk.verdict);
  const findings: Finding[] = [];
  for (const code of found.length < 2 ? found : found.sort()) {
    if (code !== walk.verdict.reason) findings.push({ code, review: needsReview(code, person) });
  }
  return findings;
}
