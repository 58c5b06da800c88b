import type { Owed } from "../cycles/owed.js";
import { trackedFrom } from "../cycles/schedule.js";
import type { Reason } from "../decision.js";
import type { Filing } from "../facts/entries.js";
import type { Person } from "../facts/person.js";

/** A return that had to say what period it covers, and does not. */
export function returnWithNoPeriod(person: Person, { governing }: Owed): Filing | undefined {
  const { periodFromFilingDay, recurring } = person.policy;
  if (periodFromFilingDay) return undefined;
  if (!recurring) return governing?.filing.coversTo === null ? governing.filing : undefined;
  const from = trackedFrom(person, recurring);
  return person.returns.find(({ filedOn, coversTo }) => coversTo === null && filedOn >= from);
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
  if (returnWithNoPeriod(person, owed)) return "period_not_stated";
  if (answerWithNoDeclaration(owed)) return "declaration_not_stated";
  return null;
}
