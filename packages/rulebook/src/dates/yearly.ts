import { type Day, dayFromParts, twoDigits, yearOf } from "./day.js";

/**
 * A day that comes round every year, written `mm-dd`, such as `"04-01"` for 1 April. `"02-29"` is the last
 * day of February.
 *
 * @public
 */
export type YearlyDay = string;

function inYear(yearly: YearlyDay, year: number): Day {
  if (yearly === "02-29") return dayFromParts(year, 3, 0);
  return dayFromParts(year, twoDigits(yearly, 0), twoDigits(yearly, 3));
}

/** The first of the yearly days that is after `day`, and never `day` itself. */
export function firstAfter(days: readonly YearlyDay[], day: Day): Day {
  const year = yearOf(day);
  return days.reduce((first, yearly) => {
    const thisYear = inYear(yearly, year);
    return Math.min(first, thisYear > day ? thisYear : inYear(yearly, year + 1));
  }, day + 366);
}

/** The last of the yearly days that is before `day`, and never `day` itself. */
export function lastBefore(days: readonly YearlyDay[], day: Day): Day {
  const year = yearOf(day);
  return days.reduce((last, yearly) => {
    const thisYear = inYear(yearly, year);
    return Math.max(last, thisYear < day ? thisYear : inYear(yearly, year - 1));
  }, 0);
}
