import { type Day, dayFromParts, yearOf } from "./day.js";

/**
 * A day that comes round every year, written `mm-dd`, such as `"04-01"` for 1 April. `"02-29"` is the last
 * day of February.
 *
 * @public
 */
export type YearlyDay = string;

function inYear(yearly: YearlyDay, year: number): Day {
  if (yearly === "02-29") return dayFromParts(year, 3, 0);
  return dayFromParts(year, Number(yearly.slice(0, 2)), Number(yearly.slice(3)));
}

/** The first of the yearly days that is after `day`, and never `day` itself. */
export function firstAfter(days: readonly YearlyDay[], day: Day): Day {
  const year = yearOf(day);
  const next = days.map((yearly) => inYear(yearly, inYear(yearly, year) > day ? year : year + 1));
  return Math.min(...next);
}

/** The last of the yearly days that is before `day`, and never `day` itself. */
export function lastBefore(days: readonly YearlyDay[], day: Day): Day {
  const year = yearOf(day);
  const last = days.map((yearly) => inYear(yearly, inYear(yearly, year) < day ? year : year - 1));
  return Math.max(...last);
}
