// The five gates. Each gives the first of its rows that holds, or `null` to let the person through.
import type { Day } from "../dates/day.js";
import type { Reason } from "../decision.js";
import type { Change, Filing } from "../facts/entries.js";
import type { Person } from "../facts/person.js";
import { isExempt } from "../facts/terms.js";
import { isOpen, type Matters, matterOf, type Raised } from "../findings/matters.js";
import { type Cycle, hasReturn, isFiledLate, isWrongPeriod, wrongPeriodEnd } from "../schedule/cycle.js";
import type { Owed } from "../schedule/schedule.js";

/** A vacancy excuses somebody unless it owes a leaving return. */
function hasVacated(person: Person): boolean {
  const { latestMovement } = person.roster;
  return (
    latestMovement?.kind === "role_vacated" &&
    !person.policy.schedule.owesOnLeaving(latestMovement.on as Day, person)
  );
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
  if (policy.schedule.isRecorded && roster.latestMovement?.kind === "joined_mid_cycle") return "new_joiner";
  if (roster.joiningAhead) return "not_yet_joined";
  if (waiversInForce(person).length > 0) return "waived";
  return null;
}

export function returnWithNoKind({ policy, returns }: Person): Filing | undefined {
  return policy.kinds ? returns.find(({ kind }) => kind === null) : undefined;
}

/** A return that had to say what period it covers, and does not. */
export function returnWithNoPeriod(person: Person, owed: Owed): Filing | undefined {
  const { periodFromFilingDay, schedule } = person.policy;
  if (periodFromFilingDay) return undefined;
  return schedule.needingPeriod(person, owed).find(({ coversTo }) => coversTo === null);
}

export function returnWithNoDeclaration({ counted }: Owed): Filing | undefined {
  return counted.find(({ stated }) => !stated);
}

/** Gate 2. Does the register say enough to decide? An unknown stops here, and so is never a pass. */
export function whyNotDeterminable(person: Person, owed: Owed): Reason | null {
  const { facts, role, roster, policy } = person;
  if (facts.problems.length > 0) return "unreadable_fact";
  if (roster.unclear) return "roster_events_unclear";
  if (role === null) return "role_unknown";
  if (policy.schedule.isRecorded && facts.cycleOpenedOn === null) return "cycle_not_recorded";
  if (returnWithNoKind(person)) return "kind_not_stated";
  if (returnWithNoPeriod(person, owed)) return "period_not_stated";
  if (returnWithNoDeclaration(owed)) return "declaration_not_stated";
  return null;
}

/** Gate 3. Has a return been filed for the cycle? One that is not due yet cannot have been closed. */
export function whyUnfiled(cycle: Cycle, { asAt }: Person, matters: Matters): Reason | null {
  if (hasReturn(cycle)) return null;
  return asAt > cycle.dueOn && matterOf(matters, "no_return", cycle.endsOn)?.closedBy
    ? "closed"
    : "no_return";
}

/** A row of gate 4 or 5 holds while its matter is open, and is treated as a status. */
function holds(matter: Raised | undefined): boolean {
  return matter?.treatment === "status" && isOpen(matter);
}

/** Gate 4. Does the governing return agree with the rest of the register? Only the current cycle takes this gate. */
export function whyContradicted(matters: Matters): Reason | null {
  const raises = (code: Reason) =>
    matters.some((each) => each.code === code && each.isGoverning && holds(each));
  if (raises("returns_disagree")) return "returns_disagree";
  if (raises("declared_after_disposal")) return "declared_after_disposal";
  if (raises("undeclared_holding")) return "undeclared_holding";
  return null;
}

/** Gate 5. Was it filed in time, and for the right period? */
export function whyStale(cycle: Cycle, matters: Matters): Reason | null {
  if (isFiledLate(cycle) && holds(matterOf(matters, "filed_late", cycle.endsOn))) return "filed_late";
  if (isWrongPeriod(cycle) && holds(matterOf(matters, "wrong_period", wrongPeriodEnd(cycle))))
    return "wrong_period";
  return null;
}
