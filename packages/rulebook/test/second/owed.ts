// docs/rules.md, "With `recurring`": the cycles of each kind, with the returns that count for each.
import {
  addDays,
  addPeriod,
  ascending,
  distinct,
  earliest,
  firstYearlyAfter,
  isYearlyDay,
  lastYearlyBefore,
  latest,
} from "./days.ts";
import { isJoining, isVacancy } from "./facts.ts";
import { isCovered, isInPost, roleNamed, roleOn, rulebookOn, termsOn, turningDays } from "./terms.ts";
import { comparableName, listedName } from "./text.ts";

const isPeriodEnd = (day, facts) =>
  isYearlyDay(day, termsOn(day, facts).role.periodsEnd ?? facts.rulebook.recurring.periodsEnd);

/** Steps through every yearly day that the rulebook mentions, until one is a period end by its own terms. */
function seekPeriodEnd(step, from, facts) {
  const { recurring, roles, amendments = [] } = facts.rulebook;
  const everyRole = [roles, ...amendments.map((one) => one.roles ?? {})].flatMap(Object.values);
  const yearlyDays = distinct([recurring, ...everyRole].flatMap((one) => one.periodsEnd ?? []));
  let day = step(from, yearlyDays);
  while (!isPeriodEnd(day, facts)) day = step(day, yearlyDays);
  return day;
}

const nextPeriodEnd = (day, facts) => seekPeriodEnd(firstYearlyAfter, day, facts);
/** The first day of the period that holds a day. */
export const firstDayOf = (day, facts) => addDays(seekPeriodEnd(lastYearlyBefore, day, facts), 1);

const daysOf = (events) => distinct(events.map((event) => event.on));
const covers = (one, day) => one.coversTo !== null && one.coversTo >= day;

export const promotionsOf = (facts) =>
  facts.earlierRoles.flatMap(({ role, until }) => {
    const day = addDays(until, 1);
    const movesIn = roleNamed(role, rulebookOn(day, facts), facts).exempt && !termsOn(day, facts).role.exempt;
    return movesIn && day <= facts.asAt && isInPost(day, facts) ? [day] : [];
  });

const joiningDays = (facts) =>
  distinct([...daysOf(facts.movements.filter(isJoining)), ...promotionsOf(facts)]);

function isSkipped(end, facts) {
  const day = latest(joiningDays(facts).filter((one) => one <= end));
  const skipWithin = day === null ? undefined : termsOn(day, facts).joiners?.skipWithin;
  return skipWithin !== undefined && end <= addPeriod(day, skipWithin);
}

function joiningCycles(facts) {
  return joiningDays(facts).flatMap((day) => {
    const { joiners: { due, lookBack } = {}, role } = termsOn(day, facts);
    if (day < facts.trackedFrom || due === undefined || role.exempt) return [];
    const returns = facts.returns.filter((one) =>
      lookBack
        ? one.coversTo !== null && addPeriod(one.coversTo, lookBack) >= day
        : one.filedOn >= day || covers(one, day),
    );
    return [{ kind: "joining", endsOn: day, due, returns }];
  });
}

function periodCycles(facts) {
  if (facts.rulebook.recurring.periodsEnd === undefined) return [];
  const cycles = [];
  let end = nextPeriodEnd(addDays(facts.trackedFrom, -1), facts);
  for (;;) {
    const next = nextPeriodEnd(end, facts);
    const inPost = isInPost(end, facts);
    const owed = inPost && !isSkipped(end, facts);
    const { role } = termsOn(end, facts);
    if (owed && !role.exempt) {
      const returns = facts.returns.filter((one) => covers(one, end) && !covers(one, next));
      cycles.push({ kind: "period", endsOn: end, due: role.due, returns });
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
      returns: facts.returns.filter((one) => covers(one, day)),
    }));

export const includes = (waiver, day) => (waiver.on === null || waiver.on <= day) && day <= waiver.until;

/** Everything that happens to the person, as `{ name, on }`, but for the days that the rulebook lists. */
function happenings(facts) {
  const roleOf = (day) => listedName(roleOn(day, facts), facts.rulebook);
  const each = (name, days) => days.map((on) => ({ name, on }));
  const roleEnds = facts.earlierRoles.map(({ until }) => until);
  const afterWaivers = facts.waivers.map(({ until }) => addDays(until, 1));
  const isOnLeave = (day) => facts.waivers.some((waiver) => includes(waiver, day));
  const changes = roleEnds.filter((day) => roleOf(day) !== roleOf(addDays(day, 1)));
  return [
    ...facts.events,
    ...each(
      "role changed",
      changes.map((day) => addDays(day, 1)),
    ),
    ...each(
      "back from leave",
      afterWaivers.filter((day) => !isOnLeave(day)),
    ),
    ...each("holding acquired", facts.acquisitions),
  ];
}

function eventCycles(facts) {
  const { recurring, amendments = [] } = facts.rulebook;
  const happened = happenings(facts);
  const listed = [recurring, ...amendments].flatMap((one) => Object.values(one.events ?? {}));
  const days = distinct([...daysOf(happened), ...listed.flatMap(({ on = [] }) => on)]);
  return days
    .filter((day) => isCovered(day, facts))
    .flatMap((day) => {
      const { events = {}, role } = termsOn(day, facts);
      const names = happened.filter(({ on }) => on === day).map(({ name }) => comparableName(name));
      return Object.keys(events)
        .filter((event) => names.includes(comparableName(event)) || events[event].on?.includes(day))
        .sort((a, b) => ascending(comparableName(a), comparableName(b)))
        .map((event) => {
          const { due = role.due, lookBack } = events[event];
          const returns = facts.returns.filter((one) =>
            lookBack ? addPeriod(one.filedOn, lookBack) >= day : one.filedOn >= day && covers(one, day),
          );
          return { kind: "event", event, endsOn: day, due, returns };
        });
    });
}

const firstRenewals = (facts, joinings) =>
  turningDays(facts)
    .filter((day) => day <= facts.asAt && isCovered(day, facts) && !isCovered(addDays(day, -1), facts))
    .filter((day) => !joinings.some(({ endsOn }) => endsOn === day))
    .map((day) => ({
      kind: "renewal",
      endsOn: day,
      due: termsOn(day, facts).role.due,
      returns: facts.returns.filter((one) => addPeriod(one.filedOn, facts.rulebook.recurring.renewal) >= day),
    }));

/** `starts` are the joinings and the first renewals. A missed renewal sets the clock too, so these are found in order. */
function nextRenewals(facts, starts) {
  const expiry = (day) => addPeriod(day, facts.rulebook.recurring.renewal);
  const cycles = [];
  for (let last = ""; ; ) {
    const missed = [...starts, ...cycles].filter(
      (one) => one.returns.length === 0 && one.endsOn < facts.asAt,
    );
    const clockDays = [...facts.returns.map((one) => one.filedOn), ...missed.map((one) => one.endsOn)];
    const endsOn = earliest(clockDays.map(expiry).filter((day) => day > last));
    if (endsOn === null) return cycles;
    const clockDay = latest(clockDays.filter((day) => expiry(day) === endsOn));
    const startsAfresh = starts.some(
      (start) =>
        clockDay < start.endsOn &&
        start.endsOn <= endsOn &&
        !start.returns.some((one) => one.filedOn <= clockDay),
    );
    if (isCovered(endsOn, facts) && !startsAfresh) {
      const returns = facts.returns.filter((one) => one.filedOn > clockDay);
      cycles.push({ kind: "renewal", endsOn, due: { days: 0 }, returns });
    }
    last = endsOn;
  }
}

function renewalCycles(facts, joinings) {
  if (facts.rulebook.recurring.renewal === undefined) return [];
  const first = firstRenewals(facts, joinings);
  return [...first, ...nextRenewals(facts, [...joinings, ...first])];
}

export function owedCycles(facts) {
  const joinings = joiningCycles(facts);
  // The sort is stable, so cycles that end on one day keep the order of the page's table.
  return [
    ...joinings,
    ...periodCycles(facts),
    ...leavingCycles(facts),
    ...eventCycles(facts),
    ...renewalCycles(facts, joinings),
  ].sort((a, b) => ascending(a.endsOn, b.endsOn));
}
