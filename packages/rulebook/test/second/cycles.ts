// docs/rules.md, "Cycles": when each is due, and how it was met.
import { addDays, addPeriod, dayOfWeek, daysFrom, earliest, firstYearlyAfter, latest } from "./days.ts";
import { includes, owedCycles } from "./owed.ts";
import { isRoleUnknown, ownTerms, termsOn } from "./terms.ts";

export const WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];

/** Step 1 of the due date. */
export const countFrom = (day, due) => (due.on ? firstYearlyAfter(day, due.on) : addPeriod(day, due));

/** Step 1 under `recurring`, where leave puts off an event or a renewal. */
function countAroundLeave({ kind, endsOn, due }, facts) {
  let day = countFrom(endsOn, due);
  if (kind !== "event" && kind !== "renewal") return day;
  const dueAgain = kind === "event" ? due : termsOn(endsOn, facts).role.due;
  for (;;) {
    const during = facts.waivers.filter((waiver) => waiver.on !== null && includes(waiver, day));
    if (during.length === 0) return day;
    day = countFrom(addDays(latest(during.map(({ until }) => until)), 1), dueAgain);
  }
}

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

/** The returns that have one filing day and `coversTo`, as one return with all of their items. */
export function together(returns, { filedOn, coversTo }) {
  const tied = returns.filter((one) => one.filedOn === filedOn && one.coversTo === coversTo);
  return { filedOn, coversTo, items: tied.flatMap((one) => one.items) };
}

export function governingOf({ returns }) {
  if (returns.length === 0) return undefined;
  const filedOn = latest(returns.map((one) => one.filedOn));
  const coversTo = latest(returns.filter((one) => one.filedOn === filedOn).map((one) => one.coversTo));
  return together(returns, { filedOn, coversTo });
}

export const currentCycle = (cycles) => cycles.findLast((cycle) => cycle.returns.length > 0);

function recordedCycles(facts) {
  const { openedOn, returns, extensions } = facts;
  const { role, grace } = ownTerms(facts);
  if (openedOn === null || role.exempt) return [];
  const endsOn = countFrom(openedOn, role.due);
  const unextended = rollForward(endsOn, facts.rulebook.calendar);
  const { filedOn: timedOn = null, coversTo } = governingOf({ returns }) ?? {};
  const wrongPeriod = timedOn !== null && (coversTo === null ? timedOn < openedOn : coversTo < endsOn);
  return [
    withDueDates({ kind: "recorded", endsOn, unextended, returns, timedOn, wrongPeriod }, extensions, grace),
  ];
}

function extendedCycle(extension, cycles) {
  const day = extension.on ?? extension.until;
  const isLongPast = ({ unextended }) => daysFrom(unextended, day) > 90;
  const isRenewed = ({ kind, returns, unextended }) =>
    kind === "renewal" && returns.some((one) => one.filedOn <= unextended);
  const candidates = cycles.filter((cycle) => !isLongPast(cycle) && !isRenewed(cycle));
  const distances = candidates.map((cycle) => Math.abs(daysFrom(cycle.unextended, day)));
  return candidates[distances.indexOf(Math.min(...distances))];
}

const isWaived = (cycle, waivers) =>
  cycle.kind === "period" &&
  waivers.some((waiver) => waiver.on !== null && waiver.on <= cycle.endsOn && waiver.until >= cycle.dueOn);

function fits({ filedOn, coversTo }, { kind, endsOn }, facts) {
  const { signEarly = {}, maxAge } = facts.rulebook.recurring;
  const isEarly = kind === "period" && addPeriod(filedOn, signEarly) < endsOn;
  const mayBeOld = kind === "leaving" || (kind === "joining" && termsOn(endsOn, facts).joiners.lookBack);
  const isOld = maxAge !== undefined && coversTo !== null && filedOn > addPeriod(coversTo, maxAge);
  return !isEarly && (mayBeOld || !isOld);
}

function recurringCycles(facts) {
  const cycles = owedCycles(facts).map((cycle) => ({
    ...cycle,
    unextended: rollForward(countAroundLeave(cycle, facts), facts.rulebook.calendar),
  }));
  const owners = facts.extensions.map((extension) => extendedCycle(extension, cycles));
  const extensionsOf = (cycle) => facts.extensions.filter((_, index) => owners[index] === cycle);
  return cycles
    .map((cycle) => withDueDates(cycle, extensionsOf(cycle), termsOn(cycle.endsOn, facts).grace))
    .map((cycle) => {
      const waived = isWaived(cycle, facts.waivers);
      const fitting = cycle.returns.filter((one) => fits(one, cycle, facts));
      const timedOn = earliest((fitting.length > 0 ? fitting : cycle.returns).map((one) => one.filedOn));
      return { ...cycle, waived, timedOn, wrongPeriod: timedOn !== null && fitting.length === 0 && !waived };
    });
}

function withLateness(cycle) {
  const isAfter = (day) => cycle.timedOn !== null && !cycle.waived && cycle.timedOn > day;
  const late = isAfter(cycle.graceEndsOn);
  return { ...cycle, late, inGrace: isAfter(cycle.dueOn) && !late };
}

/** With the dropped periods, which only the history lists. `timedOn` is null where a cycle has no return. */
export function everyCycleOf(facts) {
  const { rulebook } = facts;
  if (isRoleUnknown(facts) || (rulebook.recurring && facts.unclear)) return [];
  return (rulebook.recurring ? recurringCycles(facts) : recordedCycles(facts)).map(withLateness);
}

export const isDropped = (cycle) => cycle.waived && cycle.returns.length === 0;
