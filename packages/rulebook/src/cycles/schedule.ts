// Which cycles exist under `recurring`.
import type { Day } from "../dates/day.js";
import type { Due } from "../dates/due.js";
import { plus } from "../dates/period.js";
import { firstAfter, type YearlyDay } from "../dates/yearly.js";
import type { Change } from "../facts/entries.js";
import { isJoining, isVacancy, openingJoining } from "../facts/movement.js";
import type { Person } from "../facts/person.js";
import type { Recurring } from "../rulebook/policy.js";
import { firstIndex } from "../sorted.js";
import { type Cycle, openCycle } from "./cycle.js";

/** The first day on which somebody is tracked. */
export function trackedFrom({ facts }: Person, recurring: Recurring): Day {
  return Math.max(recurring.trackedFrom, facts.cycleOpenedOn ?? 0);
}

export function periodsEndOf({ role }: Person, recurring: Recurring): readonly YearlyDay[] {
  return role?.periodsEnd ?? recurring.periodsEnd;
}

/** The days that have one of the movements, in order. */
function daysOf(movements: readonly Change[]): Day[] {
  return [...new Set(movements.map(({ on }) => on as Day))].sort((a, b) => a - b);
}

function inPostTest(movements: readonly Change[], { joiners }: Recurring): (day: Day) => boolean {
  const skipWithin = joiners?.skipWithin;
  const movementDays = daysOf(movements);
  const joiningDays = new Set(daysOf(movements.filter(isJoining)));
  const inPostAtFirst = openingJoining(movements) === null;
  return (day) => {
    const movedOn = movementDays[firstIndex(movementDays, (movementDay) => movementDay > day) - 1];
    if (movedOn === undefined) return inPostAtFirst;
    return joiningDays.has(movedOn) && (!skipWithin || day > plus(movedOn, skipWithin));
  };
}

/** Each period end while tracked and in post, up to the first of these that is on or after `asAt`. */
function periodEnds(person: Person, recurring: Recurring): Day[] {
  const { asAt, roster } = person;
  const periodsEnd = periodsEndOf(person, recurring);
  const isInPost = inPostTest(roster.movements, recurring);
  const hasLeft = roster.latestMovement !== null && isVacancy(roster.latestMovement);

  const ends: Day[] = [];
  let end = trackedFrom(person, recurring) - 1;
  for (;;) {
    end = firstAfter(periodsEnd, end);
    const inPost = isInPost(end);
    if (inPost) ends.push(end);
    if (end >= asAt && (inPost || hasLeft)) return ends;
  }
}

/** The cycles in order of their ends; on one day a joining, then a period, then a leaving. */
export function scheduleCycles(person: Person, due: Due, recurring: Recurring): Cycle[] {
  const { roster, policy } = person;
  const open = (kind: Cycle["kind"], days: Day[], rule?: Due) =>
    rule ? days.map((day) => openCycle(kind, day, rule, policy)) : [];

  const joinings = daysOf(roster.movements.filter(isJoining));
  const vacancies = daysOf(roster.movements.filter(isVacancy));
  const whileTracked = (day: Day) => day >= trackedFrom(person, recurring);
  const sinceTrackingBegan = (day: Day) => day >= recurring.trackedFrom;
  return [
    ...open("joining", joinings.filter(whileTracked), recurring.joiners?.due),
    ...open("period", periodEnds(person, recurring), due),
    ...open("leaving", vacancies.filter(sinceTrackingBegan), recurring.leavers?.due),
  ].sort((a, b) => a.endsOn - b.endsOn);
}
