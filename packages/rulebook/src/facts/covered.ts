// The days on which somebody is covered: they have started, are in post or leave that day, and are not exempt.
import { type Day, inOrder } from "../dates/day.js";
import { firstIndex } from "../values.js";
import type { Person } from "./person.js";
import { isInPost } from "./roster.js";
import { isExempt, termsOn } from "./terms.js";

/** A run of days, with both ends included. One with no beginning is from day 0, and one with no end until infinity. */
export interface Span {
  from: Day;
  until: Day;
}

/** Each unbroken run of covered days, in order. */
export function coveredSpans(person: Person): Span[] {
  const { start, terms, roster } = person;
  const { joinings, vacancies } = roster;
  const leftOn = new Set(vacancies);
  const changes = [start, ...terms.map(({ from }) => from), ...joinings, ...vacancies];
  const spans: Span[] = [];
  for (const day of inOrder([...changes, ...vacancies.map((each) => each + 1)])) {
    const isIn =
      day >= start && (isInPost(day, roster) || leftOn.has(day)) && !isExempt(termsOn(day, person));
    const last = spans.at(-1);
    if (last?.until !== Infinity) {
      if (isIn) spans.push({ from: day, until: Infinity });
    } else if (!isIn) last.until = day - 1;
  }
  return spans;
}

/** The first covered day that is on or after this one. It is infinity if there is none. */
export function firstCoveredFrom(day: Day, spans: readonly Span[]): Day {
  return Math.max(day, spans[firstIndex(spans, ({ until }) => until >= day)]?.from ?? Infinity);
}

export function isCovered(day: Day, spans: readonly Span[]): boolean {
  return firstCoveredFrom(day, spans) === day;
}
