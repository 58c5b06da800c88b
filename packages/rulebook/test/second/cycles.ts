// docs/rules.md, "Cycles".
import {
  addDays,
  addPeriod,
  ascending,
  dayOfWeek,
  daysFrom,
  earliest,
  firstYearlyAfter,
  isYearlyDay,
  lastYearlyBefore,
  latest,
} from "./days.ts";
import { isJoining, isVacancy, onLatestDay } from "./facts.ts";
import { isRoleUnknown, ownTerms, roleNamed, rulebookOn, termsOn } from "./terms.ts";

export const WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];

/** Step 1 of the due date. */
export const countFrom = (day, due) => (due.on ? firstYearlyAfter(day, due.on) : addPeriod(day, due));

/** Step 2 of the due date. */
export function rollForward(from, calendar) {
  if (!calendar?.rollForward) return from;
  const { weekend = ["saturday", "sunday"], holidays = [] } = calendar;
  let day = from;
  while (weekend.includes(WEEKDAYS[dayOfWeek(day) - 1]) || holidays.includes(day)) day = addDays(day, 1);
  return day;
}

/** Steps 3 and 4 of the due date. */
function withDueDates(cycle, extensions, grace) {
  const dueOn = latest([cycle.unextended, ...extensions.map((extension) => extension.until)]);
  return { ...cycle, dueOn, graceEndsOn: addPeriod(dueOn, grace) };
}

function recordedCycles(facts) {
  const { role, grace } = ownTerms(facts);
  if (facts.openedOn === null || role.exempt) return [];
  const endsOn = countFrom(facts.openedOn, role.due);
  const unextended = rollForward(endsOn, facts.rulebook.calendar);
  return [
    withDueDates({ kind: "recorded", endsOn, unextended, answers: facts.returns }, facts.extensions, grace),
  ];
}

const isPeriodEnd = (day, facts) =>
  isYearlyDay(day, termsOn(day, facts).role.periodsEnd ?? facts.rulebook.recurring.periodsEnd);

/** Steps through every yearly day that the rulebook mentions, until one is a period end by its own terms. */
function seekPeriodEnd(step, from, facts) {
  const { recurring, roles, amendments = [] } = facts.rulebook;
  const everyRole = [roles, ...amendments.map((one) => one.roles ?? {})].flatMap(Object.values);
  const yearlyDays = [...new Set([recurring, ...everyRole].flatMap((one) => one.periodsEnd ?? []))];
  let day = step(from, yearlyDays);
  while (!isPeriodEnd(day, facts)) day = step(day, yearlyDays);
  return day;
}

const nextPeriodEnd = (day, facts) => seekPeriodEnd(firstYearlyAfter, day, facts);
export const firstDayOf = (cycle, facts) => addDays(seekPeriodEnd(lastYearlyBefore, cycle.endsOn, facts), 1);

const daysOf = (events) => [...new Set(events.map((event) => event.on))];
const covers = (one, day) => one.coversTo !== null && one.coversTo >= day;

function isInPost(day, { movements }) {
  const last = onLatestDay(movements.filter((movement) => movement.on <= day));
  if (last.length > 0) return last.some(isJoining);
  if (movements.length === 0) return true;
  const firstDay = earliest(daysOf(movements));
  return movements.some((movement) => movement.on === firstDay && isVacancy(movement));
}

export const promotionsOf = (facts) =>
  facts.earlierRoles.flatMap(({ role, until }) => {
    const day = addDays(until, 1);
    const movesIn = roleNamed(role, rulebookOn(day, facts), facts).exempt && !termsOn(day, facts).role.exempt;
    return movesIn && day <= facts.asAt && isInPost(day, facts) ? [day] : [];
  });

const joiningDays = (facts) => [
  ...new Set([...daysOf(facts.movements.filter(isJoining)), ...promotionsOf(facts)]),
];

function isSkipped(end, facts) {
  const day = latest(joiningDays(facts).filter((one) => one <= end));
  const skipWithin = day === null ? undefined : termsOn(day, facts).joiners?.skipWithin;
  return skipWithin !== undefined && end <= addPeriod(day, skipWithin);
}

function joiningCycles(facts) {
  return joiningDays(facts).flatMap((day) => {
    const { due, lookBack } = termsOn(day, facts).joiners ?? {};
    if (day < facts.trackedFrom || due === undefined) return [];
    const answers = facts.returns.filter((one) =>
      lookBack
        ? one.coversTo !== null && addPeriod(one.coversTo, lookBack) >= day
        : one.filedOn >= day || covers(one, day),
    );
    return [{ kind: "joining", endsOn: day, due, answers }];
  });
}

function periodCycles(facts) {
  const cycles = [];
  let end = nextPeriodEnd(addDays(facts.trackedFrom, -1), facts);
  for (;;) {
    const next = nextPeriodEnd(end, facts);
    const inPost = isInPost(end, facts);
    const owed = inPost && !isSkipped(end, facts);
    if (owed) {
      const answers = facts.returns.filter((one) => covers(one, end) && !covers(one, next));
      cycles.push({ kind: "period", endsOn: end, due: termsOn(end, facts).role.due, answers });
    }
    // No movement is after the as-at date, so somebody who is out of post by then is never in post again.
    if (end >= facts.asAt && (owed || !inPost)) return cycles;
    end = next;
  }
}

export function owesLeavingReturn(day, facts) {
  if (!facts.rulebook.recurring) return false;
  const { leavers, role } = termsOn(day, facts);
  return leavers !== undefined && !role.exempt && day >= facts.rulebook.recurring.trackedFrom;
}

const leavingCycles = (facts) =>
  daysOf(facts.movements.filter(isVacancy))
    .filter((day) => owesLeavingReturn(day, facts))
    .map((day) => ({
      kind: "leaving",
      endsOn: day,
      due: termsOn(day, facts).leavers.due,
      answers: facts.returns.filter((one) => covers(one, day)),
    }));

function nearestCycle(extension, cycles) {
  const distances = cycles.map((cycle) =>
    Math.abs(daysFrom(cycle.unextended, extension.on ?? extension.until)),
  );
  return cycles[distances.indexOf(Math.min(...distances))];
}

const isWaived = (cycle, waivers) =>
  cycle.kind === "period" &&
  waivers.some((waiver) => waiver.on !== null && waiver.on <= cycle.endsOn && waiver.until >= cycle.dueOn);

function recurringCycles(facts) {
  // The sort is stable, so cycles that end on one day keep the order of the page's table.
  const cycles = [...joiningCycles(facts), ...periodCycles(facts), ...leavingCycles(facts)]
    .filter((cycle) => !termsOn(cycle.endsOn, facts).role.exempt)
    .sort((a, b) => ascending(a.endsOn, b.endsOn))
    .map((cycle) => ({
      ...cycle,
      unextended: rollForward(countFrom(cycle.endsOn, cycle.due), facts.rulebook.calendar),
    }));
  const owners = facts.extensions.map((extension) => nearestCycle(extension, cycles));
  const extensionsOf = (cycle) => facts.extensions.filter((_, index) => owners[index] === cycle);
  return cycles
    .map((cycle) => withDueDates(cycle, extensionsOf(cycle), termsOn(cycle.endsOn, facts).grace))
    .map((cycle) => ({ ...cycle, waived: isWaived(cycle, facts.waivers) }))
    .filter((cycle) => !cycle.waived || cycle.answers.length > 0);
}

/** Adds the filing day that a cycle is timed by, which is null if it has no answer, and what follows from it. */
function withTiming(cycle, { recurring }) {
  const timedOn = (recurring ? earliest : latest)(cycle.answers.map((one) => one.filedOn));
  const isAfter = (day) => timedOn !== null && !cycle.waived && timedOn > day;
  const late = isAfter(cycle.graceEndsOn);
  return { ...cycle, timedOn, late, inGrace: isAfter(cycle.dueOn) && !late };
}

export function cyclesOf(facts) {
  const { rulebook } = facts;
  if (isRoleUnknown(facts) || (rulebook.recurring && facts.unclear)) return [];
  const cycles = rulebook.recurring ? recurringCycles(facts) : recordedCycles(facts);
  return cycles.map((cycle) => withTiming(cycle, rulebook));
}

/** The current cycle and what governs it, or undefined if no cycle has an answer. */
export function governingOf(facts, cycles) {
  const cycle = cycles.findLast((one) => one.answers.length > 0);
  if (cycle === undefined) return undefined;
  const filedOn = latest(cycle.answers.map((one) => one.filedOn));
  const filedLast = cycle.answers.filter((one) => one.filedOn === filedOn);
  const coversTo = latest(filedLast.map((one) => one.coversTo));
  const items = filedLast.filter((one) => one.coversTo === coversTo).flatMap((one) => one.items);
  const governing = { cycle, filedOn, coversTo, items };
  if (!facts.rulebook.recurring) {
    return { ...governing, group: facts.returns, speaksOf: filedOn, goneBefore: filedOn };
  }
  return {
    ...governing,
    group: facts.returns.filter((one) => one.coversTo === coversTo),
    speaksOf: coversTo ?? filedOn,
    goneBefore: firstDayOf(cycle, facts),
  };
}
