import type { Day } from "../dates/day.js";
import type { Reason } from "../decision.js";
import type { Person } from "../facts/person.js";

/** Where leavers owe a last return, a vacancy excuses only somebody who left before tracking began. */
function hasVacated({ roster: { latestMovement }, policy: { recurring } }: Person): boolean {
  if (latestMovement?.kind !== "role_vacated") return false;
  return !recurring?.leavers || (latestMovement.on as Day) < recurring.trackedFrom;
}

/** Gate 1. Is a return required of this person at all? */
export function whyNotRequired(person: Person): Reason | null {
  const { asAt, facts, role, roster, policy } = person;
  if (role?.due === null) return "role_exempt";
  if (!facts.rosterIsReadable) return null;
  if (hasVacated(person)) return "role_vacated";
  if (!policy.recurring && roster.latestMovement?.kind === "joined_mid_cycle") return "new_joiner";
  if (roster.joiningAhead) return "not_yet_joined";
  if (roster.waivers.some(({ until }) => until >= asAt)) return "waived";
  return null;
}
