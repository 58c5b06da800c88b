// docs/rules.md, "Cycles".
import {
  addDays,
  addPeriod,
  dayOfWeek,
  daysFrom,
  earliest,
  firstYearlyAfter,
  lastYearlyBefore,
  latest,
} from "./days.ts";
import { isJoining, isVacancy, onLatestDay } from "./facts.ts";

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
function withDueDates(cycle, extensions, rulebook) {
  const dueOn = latest([cycle.unextended, ...extensions.map((extension) => extension.until)]);
  return { ...cycle, dueOn, graceEndsOn: addPeriod(dueOn, rulebook.grace) };
}

function recordedCycle({ rulebook, role, openedOn, returns, extensions }) {
  const endsOn = countFrom(openedOn, role.due);
  const unextended = rollForward(endsOn, rulebook.calendar);
  return withDueDates({ kind: "recorded", endsOn, unextended, answers: returns }, extensions, rulebook);
}

export function trackedFrom({ rulebook, openedOn }) {
  const from = rulebook.recurring.trackedFrom;
  return openedOn === null ? from : latest([from, openedOn]);
}

const periodEndsOf = ({ rulebook, role }) => role.periodsEnd ?? rulebook.recurring.periodsEnd;
const daysOf = (events) => [...new Set(events.map((event) => event.on))];
const covers = (one, day) => one.coversTo !== null && one.coversTo >= day;

function isInPost(day, { rulebook, movements }) {
  const last = onLatestDay(movements.filter((movement) => movement.on <= day));
  if (last.length > 0) {
    if (!last.some(isJoining)) return false;
    const skipWithin = rulebook.recurring.joiners?.skipWithin;
    return skipWithin === undefined || day > addPeriod(last[0].on, skipWithin);
  }
  if (movements.length === 0) return true;
  const firstDay = earliest(daysOf(movements));
  return movements.some((movement) => movement.on === firstDay && isVacancy(movement));
}

function joiningCycles(facts) {
  const due = facts.rulebook.recurring.joiners?.due;
  if (due === undefined) return [];
  return daysOf(facts.movements.filter(isJoining))
    .filter((day) => day >= trackedFrom(facts))
    .map((day) => ({
      kind: "joining",
      endsOn: day,
      due,
      answers: facts.returns.filter((one) => one.filedOn >= day || covers(one, day)),
    }));
}

function periodCycles(facts) {
  const ends = periodEndsOf(facts);
  const hasLeft = facts.latestMovement !== undefined && isVacancy(facts.latestMovement);
  const cycles = [];
  let end = firstYearlyAfter(addDays(trackedFrom(facts), -1), ends);
  for (;;) {
    const next = firstYearlyAfter(end, ends);
    const inPost = isInPost(end, facts);
    if (inPost) {
      const answers = facts.returns.filter((one) => covers(one, end) && !covers(one, next));
      cycles.push({ kind: "period", endsOn: end, due: facts.role.due, answers });
    }
    // No movement is after the as-at date, so somebody who has left is never in post again.
    if (end >= facts.asAt && (inPost || hasLeft)) return cycles;
    end = next;
  }
}

function leavingCycles({ rulebook, movements, returns }) {
  if (rulebook.recurring.leavers === undefined) return [];
  return daysOf(movements.filter(isVacancy))
    .filter((day) => day >= rulebook.recurring.trackedFrom)
    .map((day) => ({
      kind: "leaving",
      endsOn: day,
      due: rulebook.recurring.leavers.due,
      answers: returns.filter((one) => covers(one, day)),
    }));
}

function nearestCycle(extension, cycles) {
  const distances = cycles.map((cycle) =>
    Math.abs(daysFrom(cycle.unextended, extension.on ?? extension.until)),
  );
  return cycles[distances.indexOf(Math.min(...distances))];
}

const isDropped = (cycle, waivers) =>
  cycle.kind === "period" &&
  cycle.answers.length === 0 &&
  waivers.some((waiver) => waiver.on !== null && waiver.on <= cycle.endsOn && waiver.until >= cycle.dueOn);

function recurringCycles(facts) {
  const { rulebook } = facts;
  // The sort is stable, so cycles that end on one day keep the order of the page's table.
  const cycles = [...joiningCycles(facts), ...periodCycles(facts), ...leavingCycles(facts)]
    .sort((a, b) => Number(a.endsOn > b.endsOn) - Number(a.endsOn < b.endsOn))
    .map((cycle) => ({
      ...cycle,
      unextended: rollForward(countFrom(cycle.endsOn, cycle.due), rulebook.calendar),
    }));
  const owners = facts.extensions.map((extension) => nearestCycle(extension, cycles));
  const extensionsOf = (cycle) => facts.extensions.filter((_, index) => owners[index] === cycle);
  return cycles
    .map((cycle) => withDueDates(cycle, extensionsOf(cycle), rulebook))
    .filter((cycle) => !isDropped(cycle, facts.waivers));
}

export function cyclesOf(facts) {
  if (facts.role === undefined || facts.role.exempt) return [];
  if (facts.rulebook.recurring) return facts.unclear ? [] : recurringCycles(facts);
  return facts.openedOn === null ? [] : [recordedCycle(facts)];
}

/** The current cycle and what governs it, or undefined if no cycle has an answer. */
export function governingOf(facts, cycles) {
  const cycle = cycles.findLast((one) => one.answers.length > 0);
  if (cycle === undefined) return undefined;
  const filedOn = latest(cycle.answers.map((one) => one.filedOn));
  const filedLast = cycle.answers.filter((one) => one.filedOn === filedOn);
  const coversTo = latest(filedLast.map((one) => one.coversTo).filter((day) => day !== null)) ?? null;
  const items = filedLast.filter((one) => one.coversTo === coversTo).flatMap((one) => one.items);
  const governing = { cycle, filedOn, coversTo, items };
  if (!facts.rulebook.recurring) {
    return { ...governing, withCompared: facts.returns, speaksOf: filedOn, goneBefore: filedOn };
  }
  return {
    ...governing,
    withCompared: facts.returns.filter((one) => one.coversTo === coversTo),
    speaksOf: coversTo,
    goneBefore: addDays(lastYearlyBefore(cycle.endsOn, periodEndsOf(facts)), 1),
  };
}

/** The filing day that a cycle is timed by, or undefined if it has no answer. */
export function timedOn(cycle, rulebook) {
  const days = cycle.answers.map((one) => one.filedOn);
  return rulebook.recurring ? earliest(days) : latest(days);
}
