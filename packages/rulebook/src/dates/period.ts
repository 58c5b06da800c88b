import { type Day, dayOf, daysInMonth, partsOf } from "./day.js";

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
  const from = partsOf(day);
  const monthsSinceYearZero = from.year * 12 + from.month - 1 + months;
  const year = Math.floor(monthsSinceYearZero / 12);
  const month = (monthsSinceYearZero % 12) + 1;
  return dayOf(year, month, Math.min(from.dayOfMonth, daysInMonth(year, month)));
}

export function plus(day: Day, { months, days = 0 }: Period): Day {
  return (months ? addMonths(day, months) : day) + days;
}
