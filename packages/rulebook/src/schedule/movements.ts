// The cycles that joining and leaving owe.
import { type Day, inOrder } from "../dates/day.js";
import { type Due, plus } from "../dates/due.js";
import type { Person } from "../facts/person.js";
import { isInPost } from "../facts/roster.js";
import { isExempt, promotionsOf, termsOn } from "../facts/terms.js";
import type { Counting } from "./counting.js";
import { type Cycle, openCycle } from "./cycle.js";
import { coveredTo } from "./periods.js";

/** The day of each joining, and of each promotion while in post, in order. */
export function joiningDays(person: Person): Day[] {
  const { roster } = person;
  return inOrder([...roster.joinings, ...promotionsOf(person).filter((day) => isInPost(day, roster))]);
}

export function joiningCycles(days: readonly Day[], person: Person): Cycle[] {
  const { start, policy } = person;
  return days.flatMap((day) => {
    const terms = termsOn(day, person);
    const { due, lookBack } = terms.edition.joiners ?? {};
    if (!due || day < start || isExempt(terms)) return [];
    // With no `lookBack`, being filed on a day counts as covering to it.
    const counting: Counting = lookBack
      ? { reach: ({ coversTo }) => (coversTo === null ? 0 : plus(coversTo, lookBack)), needs: day, lookBack }
      : {
          reach: ({ filedOn, coversTo }) => Math.max(filedOn, coversTo ?? 0),
          needs: day,
          maxAge: policy.recurring?.maxAge,
        };
    return openCycle({ kind: "joining", countsFrom: day, due, counting }, terms.edition.grace, policy);
  });
}

/** The rule for the return that a vacancy on this day owes, if it owes one. A person's own start does not forgive it. */
export function leavingDue(day: Day, person: Person): Due | undefined {
  const terms = termsOn(day, person);
  const isTracked = day >= person.policy.schedule.trackedFrom(0);
  return isTracked && !isExempt(terms) ? terms.edition.leavers?.due : undefined;
}

export function leavingCycles(person: Person): Cycle[] {
  return person.roster.vacancies.flatMap((day) => {
    const due = leavingDue(day, person);
    if (!due) return [];
    const counting = { reach: coveredTo, needs: day };
    const { grace } = termsOn(day, person).edition;
    return openCycle({ kind: "leaving", countsFrom: day, due, counting }, grace, person.policy);
  });
}
