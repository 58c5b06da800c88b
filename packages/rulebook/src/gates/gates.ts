// The five gates. Each gives the first of its rows that holds, or `null` to let the person through.
import { type Cycle, isAnswered, isFiledLate } from "../cycles/cycle.js";
import type { Governing, Owed } from "../cycles/owed.js";
import { leavingDue } from "../cycles/schedule.js";
import type { Day } from "../dates/day.js";
import type { FindingCode, MatterCode, Reason } from "../decision.js";
import type { Change, Filing } from "../facts/entries.js";
import type { Person } from "../facts/person.js";
import { isOpen, type Matters } from "../matters/matters.js";
import { isExempt } from "../terms.js";

/** A vacancy excuses somebody unless it owes a leaving return. */
function hasVacated(person: Person): boolean {
  const { latestMovement } = person.roster;
  return latestMovement?.kind === "role_vacated" && !leavingDue(latestMovement.on as Day, person);
}

export function waiversInForce({ roster, asAt }: Person): Change[] {
  return roster.waivers.filter(({ until }) => until >= asAt);
}

/** Gate 1. Is a return required of this person at all? */
export function whyNotRequired(person: Person): Reason | null {
  const { facts, roster, policy } = person;
  if (isExempt(person)) return "role_exempt";
  if (!facts.rosterIsReadable) return null;
  if (hasVacated(person)) return "role_vacated";
  if (!policy.recurring && roster.latestMovement?.kind === "joined_mid_cycle") return "new_joiner";
  if (roster.joiningAhead) return "not_yet_joined";
  if (waiversInForce(person).length > 0) return "waived";
  return null;
}

export function returnWithNoKind({ policy, returns }: Person): Filing | undefined {
  return policy.kinds ? returns.find(({ kind }) => kind === null) : undefined;
}

/** A return that had to say what period it covers, and does not. */
export function returnWithNoPeriod(
  { policy, returns, start }: Person,
  { governing }: Owed,
): Filing | undefined {
  if (policy.periodFromFilingDay) return undefined;
  if (!policy.recurring) return governing?.filing.coversTo === null ? governing.filing : undefined;
  return returns.find(({ filedOn, coversTo }) => coversTo === null && filedOn >= start);
}

export function answerWithNoDeclaration({ answers }: Owed): Filing | undefined {
  return answers.find(({ stated }) => !stated);
}

/** Gate 2. Does the register say enough to decide? An unknown stops here, and so is never a pass. */
export function whyNotDeterminable(person: Person, owed: Owed): Reason | null {
  const { facts, role, roster, policy } = person;
  if (facts.problems.length > 0) return "unreadable_fact";
  if (roster.unclear) return "roster_events_unclear";
  if (role === null) return "role_unknown";
  if (!policy.recurring && facts.cycleOpenedOn === null) return "cycle_not_recorded";
  if (returnWithNoKind(person)) return "kind_not_stated";
  if (returnWithNoPeriod(person, owed)) return "period_not_stated";
  if (answerWithNoDeclaration(owed)) return "declaration_not_stated";
  return null;
}

/** Gate 3. Has a return been filed for the cycle? One that is not due yet cannot have been closed. */
export function whyUnfiled(cycle: Cycle, { asAt }: Person, matters: Matters): Reason | null {
  if (isAnswered(cycle)) return null;
  return asAt > cycle.dueOn && !isOpen(matters, "no_return", cycle.endsOn) ? "closed" : "no_return";
}

/** A row of gate 4 or 5 holds while it is treated as a status, and one of its matters is open. */
function holds(
  code: MatterCode & FindingCode,
  { policy }: Person,
  matters: Matters,
  endsOn: Day | null = null,
): boolean {
  return isOpen(matters, code, endsOn) && policy.treat[code] === "status";
}

/** Gate 4. Does the return agree with the rest of the register? Only the current cycle takes this gate. */
export function whyContradicted({ filing }: Governing, person: Person, matters: Matters): Reason | null {
  const group = person.policy.recurring ? filing.coversTo : null;
  if (holds("returns_disagree", person, matters, group)) return "returns_disagree";
  if (holds("declared_after_disposal", person, matters)) return "declared_after_disposal";
  if (holds("undeclared_holding", person, matters)) return "undeclared_holding";
  return null;
}

/** Gate 5. Was it filed in time, and for the right period? */
export function whyStale(cycle: Cycle, person: Person, matters: Matters): Reason | null {
  if (isFiledLate(cycle) && holds("filed_late", person, matters, cycle.endsOn)) return "filed_late";
  if (holds("wrong_period", person, matters)) return "wrong_period";
  return null;
}
