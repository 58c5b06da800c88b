// The cycles that count from something that happened: an event, or the last return.
import { type Day, inOrder } from "../dates/day.js";
import { type Due, dueFrom, type Period, plus } from "../dates/due.js";
import { coveredSpans, isCovered } from "../facts/covered.js";
import type { Person } from "../facts/person.js";
import { waivedUntil } from "../facts/roster.js";
import { termsOn } from "../facts/terms.js";
import { compareText, firstIndex, lastShortOf } from "../values.js";
import type { Counting } from "./counting.js";
import { type Cycle, hasReturn, type Obligation, openCycle } from "./cycle.js";

/** The days of each event that needs no fact of its own, by its name. */
const DERIVED_EVENTS: Record<string, (person: Person) => Day[]> = {
  "role changed": ({ terms }) =>
    terms.filter(({ role }, index) => role?.name !== terms[index - 1]?.role?.name).map(({ from }) => from),
  "back from leave": ({ roster }) => {
    const undatedUntil = roster.waivers.find(({ on }) => on === null)?.until ?? 0;
    return roster.waivers
      .map(({ until }) => until + 1)
      .filter((day) => day > Math.max(undatedUntil, waivedUntil(day, roster)));
  },
  "holding acquired": ({ facts }) => facts.holdings.flatMap(({ acquiredOn }) => acquiredOn ?? []),
};

/**
 * Opens a cycle on a covered day. A deadline that falls in a dated waiver is counted again, from the day after it.
 *
 * @param rule - The rule that it is counted again by. By default it is the role's, as is the obligation's own.
 */
function openOutsideWaivers(
  obligation: Omit<Obligation, "due"> & { due?: Due | undefined },
  rule: Due | undefined,
  person: Person,
): Cycle {
  const { role, edition } = termsOn(obligation.countsFrom, person);
  const again = rule ?? (role?.due as Due);
  let { due = again, resumedOn } = obligation;
  for (;;) {
    const day = dueFrom(resumedOn ?? obligation.countsFrom, due);
    const until = waivedUntil(day, person.roster);
    if (until < day) return openCycle({ ...obligation, due, resumedOn }, edition.grace, person.policy);
    resumedOn = until + 1;
    due = again;
  }
}

/** Counts a return that is still good on a day, for a period after its filing. */
function goodFor(lookBack: Period, needs: Day, { policy }: Person): Counting {
  return {
    reach: ({ filedOn }) => plus(filedOn, lookBack),
    needs,
    lookBack,
    maxAge: policy.recurring?.maxAge,
  };
}

function filedAndCoveringTo(needs: Day, { policy }: Person): Counting {
  const maxAge = policy.recurring?.maxAge;
  return { reach: ({ filedOn, coversTo }) => Math.min(filedOn, coversTo ?? 0), needs, maxAge };
}

/** Each day on which an event happens to somebody, whether or not it calls for a return. */
function happenings(person: Person): { key: string; on: Day }[] {
  const { facts, policy } = person;
  const named = (key: string, days: readonly Day[]) => days.map((on) => ({ key, on }));
  const toEverybody = policy.editions.flatMap((edition) =>
    [...edition.events].flatMap(([key, { on }]) =>
      named(key, on).filter((each) => termsOn(each.on, person).edition === edition),
    ),
  );
  const derived = Object.entries(DERIVED_EVENTS).flatMap(([key, daysOf]) => named(key, daysOf(person)));
  return [...facts.events, ...toEverybody, ...derived];
}

export function eventCycles(person: Person): Cycle[] {
  if (person.terms.every(({ edition }) => edition.events.size === 0)) return [];
  const covered = coveredSpans(person);
  return happenings(person)
    .sort((a, b) => a.on - b.on || compareText(a.key, b.key))
    .flatMap(({ key, on }, index, all) => {
      const rule = termsOn(on, person).edition.events.get(key);
      const isRepeat = key === all[index - 1]?.key && on === all[index - 1]?.on;
      if (!rule || isRepeat || !isCovered(on, covered)) return [];
      const counting = rule.lookBack ? goodFor(rule.lookBack, on, person) : filedAndCoveringTo(on, person);
      return openOutsideWaivers(
        { kind: "event", event: rule.name, countsFrom: on, counting },
        rule.due,
        person,
      );
    });
}

/** Whenever somebody comes to be covered, they need a return that is still good. A joining cycle asks for its own. */
export function firstRenewals(joinings: readonly Cycle[], person: Person): Cycle[] {
  const renewal = person.policy.recurring?.renewal;
  if (!renewal) return [];
  const joinedOn = new Set(joinings.map(({ endsOn }) => endsOn));
  return coveredSpans(person)
    .filter(({ from }) => from <= person.asAt && !joinedOn.has(from))
    .map(({ from }) =>
      openOutsideWaivers(
        { kind: "renewal", countsFrom: from, counting: goodFor(renewal, from, person) },
        undefined,
        person,
      ),
    );
}

/**
 * A renewal falls due a while after each clock day: a filing day, or the end of a cycle that was missed.
 *
 * @param starts - The joining cycles and first renewals, with their returns.
 */
export function nextRenewals(starts: Cycle[], person: Person): Cycle[] {
  const { asAt, returns, policy } = person;
  const { renewal, maxAge } = policy.recurring ?? {};
  if (!renewal) return [];
  const covered = coveredSpans(person);
  const filingDays = inOrder(returns.map(({ filedOn }) => filedOn));
  const missed = starts.filter((cycle) => !hasReturn(cycle) && cycle.endsOn < asAt);
  const clockDays = inOrder([...filingDays, ...missed.map(({ endsOn }) => endsOn)]);

  starts.sort((a, b) => a.endsOn - b.endsOn);
  const startAfter = (day: Day) => firstIndex(starts, ({ endsOn }) => endsOn > day);
  const startsAfresh = (clockDay: Day, end: Day) =>
    starts
      .slice(startAfter(clockDay), startAfter(end))
      .some(({ first }) => !first || first.filedOn > clockDay);

  const cycles: Cycle[] = [];
  // The list grows while it is walked, since each renewal that was missed starts the clock again.
  for (const [index, clockDay] of clockDays.entries()) {
    const end = plus(clockDay, renewal);
    const next = clockDays[index + 1];
    if (next && plus(next, renewal) === end) continue;
    if (!isCovered(end, covered) || startsAfresh(clockDay, end)) continue;
    const counting: Counting = { reach: ({ filedOn }) => filedOn, needs: clockDay + 1, maxAge };
    const renews = {
      from: clockDay,
      after: renewal,
      missed: lastShortOf(filingDays, (day) => day > clockDay) !== clockDay,
    };
    cycles.push(
      openOutsideWaivers({ kind: "renewal", countsFrom: end, due: {}, renews, counting }, undefined, person),
    );
    if (end < asAt && clockDay >= (filingDays.at(-1) ?? 0))
      clockDays.splice(
        firstIndex(clockDays, (day) => day > end),
        0,
        end,
      );
  }
  return cycles;
}
