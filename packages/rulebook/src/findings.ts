// What else is worth knowing about somebody. A finding changes no status: it shows what the first gate hid.
import { type Cycle, isFiledInGrace } from "./cycles/cycle.js";
import { type Day, yearOf } from "./dates/day.js";
import { dueFrom } from "./dates/due.js";
import type { Examination } from "./decide.js";
import type { Finding, FindingCode } from "./decision.js";
import { hasFactsSetAside, type Person } from "./facts/person.js";
import { compareText, sorted } from "./values.js";

export const PLAUSIBLE_DAYS_AHEAD = 731;

export function hasImplausibleDate(person: Person): boolean {
  return person.latestDate > person.asAt + PLAUSIBLE_DAYS_AHEAD;
}

function isExtended({ dueOn, dueUnextended }: Cycle): boolean {
  return dueOn > dueUnextended;
}

function lacksHolidays({ policy: { calendar } }: Person, { dueOn }: Cycle): boolean {
  return calendar.rollForward && calendar.holidays.size > 0 && !calendar.holidayYears.has(yearOf(dueOn));
}

/** The day on which a whole further `due` of the role has run since a day; day 0 if that cannot be worked out. */
export function dueAgainOn({ role }: Person, since: Day | null | undefined): Day {
  return role?.due && since ? dueFrom(since, role.due) : 0;
}

function findPastGate2(found: FindingCode[], { person, owed, verdict }: Examination): void {
  const { asAt } = person;
  const { status, reason } = verdict;
  const cycle = verdict.cycle as Cycle;
  if (owed.cycles.some(isFiledInGrace)) found.push("filed_in_grace");
  if (owed.cycles.some(isExtended)) found.push("extended");
  if (lacksHolidays(person, cycle)) found.push("holidays_not_listed");
  if ((status === "missing" || status === "stale") && asAt <= cycle.graceEndsOn) found.push("still_in_grace");
  const isSettled = reason === "in_order" || reason === "closed";
  if (isSettled && cycle.kind === "recorded" && asAt > dueAgainOn(person, cycle.dueOn))
    found.push("cycle_old");
}

function findAtGate1(found: FindingCode[], { person, matters, verdict: { reason } }: Examination): void {
  if (matters.some(({ code, closedBy }) => code === "no_return" && closedBy === null)) {
    found.push(reason === "waived" ? "overdue_before_waiver" : "left_while_overdue");
  }
  if (reason === "new_joiner" && person.asAt > dueAgainOn(person, person.roster.latestMovement?.on)) {
    found.push("joiner_exemption_old");
  }
}

/** No reminder resolves a contradiction, so one that another row hid still goes to the owner, as gate 5's do not. */
function needsReview(code: FindingCode, { policy: { treat } }: Person): boolean {
  const treatment = treat[code];
  return (
    treatment === "review" || (treatment === "status" && code !== "filed_late" && code !== "wrong_period")
  );
}

export function findingsOf(examination: Examination): Finding[] {
  const { person, matters, verdict, verdicts } = examination;
  const found: FindingCode[] = [];
  if (verdict.gate === 1) findAtGate1(found, examination);
  if (verdicts.length > 0) findPastGate2(found, examination);
  if (hasImplausibleDate(person)) found.push("implausible_date");
  if (hasFactsSetAside(person)) found.push("later_facts_set_aside");
  const findings = found.map((code) => ({ code, review: needsReview(code, person) }));

  // A matter is also the finding of its code. That stays when all its matters are closed, but needs no review.
  for (const { code, closedBy } of matters) {
    if (code === "no_return" || code === verdict.reason) continue;
    const review = closedBy === null && needsReview(code, person);
    const last = findings.at(-1);
    if (last?.code === code) last.review ||= review;
    else findings.push({ code, review });
  }
  return sorted(findings, (a, b) => compareText(a.code, b.code));
}
