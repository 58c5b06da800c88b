// The periods of the calendar, and the cycle that each one owes.
import type { Day } from "../dates/day.js";
import { firstAfter, lastBefore, plus, type YearlyDay } from "../dates/due.js";
import type { Filing } from "../facts/entries.js";
import type { Person } from "../facts/person.js";
import { isInPost } from "../facts/roster.js";
import { indexOfTerms, type Terms, termsOn } from "../facts/terms.js";
import { lastShortOf } from "../values.js";
import { type Cycle, openCycle } from "./cycle.js";

function periodsEndUnder({ role }: Terms, { policy }: Person): readonly YearlyDay[] | undefined {
  return role?.periodsEnd ?? policy.recurring?.periodsEnd;
}

/** The first day after this one that is a period end under its own terms. Without periods, that is never. */
export function periodEndAfter(day: Day, person: Person): Day {
  const { terms } = person;
  for (let index = indexOfTerms(day, terms); ; index++) {
    const these = terms[index] as Terms;
    const periodsEnd = periodsEndUnder(these, person);
    if (!periodsEnd) return Infinity;
    const end = firstAfter(periodsEnd, Math.max(day, these.from - 1));
    if (end < (terms[index + 1]?.from ?? Infinity)) return end;
  }
}

/** The first day of the period that this day is in, or `null` if the rulebook has no periods. */
export function periodStart(day: Day, person: Person): Day | null {
  const { terms } = person;
  for (let index = indexOfTerms(day, terms); ; index--) {
    const these = terms[index] as Terms;
    const periodsEnd = periodsEndUnder(these, person);
    if (!periodsEnd) return null;
    const end = lastBefore(periodsEnd, Math.min(day, terms[index + 1]?.from ?? day));
    if (end >= these.from) return end + 1;
  }
}

/** Whether a period ends too soon after the latest joining to be owed. */
function isSkipped(end: Day, joinings: readonly Day[], person: Person): boolean {
  const joinedOn = lastShortOf(joinings, (day) => day > end);
  if (joinedOn === undefined) return false;
  const skipWithin = termsOn(joinedOn, person).edition.joiners?.skipWithin;
  return skipWithin !== undefined && end <= plus(joinedOn, skipWithin);
}

export function coveredTo({ coversTo }: Filing): Day {
  return coversTo ?? 0;
}

/** One for each period end while tracked and in post, up to the first of these that is on or after `asAt`. */
export function periodCycles(joinings: readonly Day[], person: Person): Cycle[] {
  const { start, asAt, roster, policy } = person;
  const { signEarly = {}, maxAge } = policy.recurring ?? {};
  const cycles: Cycle[] = [];
  let beganOn = periodStart(start, person);
  for (let end = periodEndAfter(start - 1, person); beganOn !== null; ) {
    const limit = periodEndAfter(end, person);
    const inPost = isInPost(end, roster);
    const skipped = inPost && isSkipped(end, joinings, person);
    const { role, edition } = termsOn(end, person);
    if (inPost && !skipped && role?.due) {
      const counting = { reach: coveredTo, needs: end, limit, signEarly, maxAge };
      cycles.push(
        openCycle(
          { kind: "period", countsFrom: end, beganOn, due: role.due, counting },
          edition.grace,
          policy,
        ),
      );
    }
    if (end >= asAt && !skipped) break;
    beganOn = end + 1;
    end = limit;
  }
  return cycles;
}
