import { type Day, dayFromParts, partsOf } from "./day.js";

/**
 * A length of time. The months are added first, then the days.
 *
 * @public
 */
export interface Period {
  /** Whole months. Where the month reached is too short, its last day is taken. */
  readonly months?: number;
  /** Whole calendar days. */
  readonly days?: number;
}

function addMonths(day: Day, months: number): Day {
  const { year, month, dayOfMonth } = partsOf(day);
  const lastOfThatMonth = dayFromParts(year, month + months + 1, 0);
  return Math.min(dayFromParts(year, month + months, dayOfMonth), lastOfThatMonth);
}

export function plus(day: Day, { months, days = 0 }: Period): Day {
  return (months ? addMonths(day, months) : day) + days;
}
