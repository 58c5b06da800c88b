// From a day to a due date: periods, yearly days and working days.
import { type Day, dayFromParts, partsOf, twoDigits, yearOf } from "./day.js";

/** A length of time. The months are added first, then the days. */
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

/**
 * A day that comes round every year, written `mm-dd`, such as `"04-01"` for 1 April. `"02-29"` is the last
 * day of February.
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

/**
 * When a return falls due, counted from some day: either a period after that day, or the first of the
 * yearly days in `on` that is after it.
 */
export interface Due extends Period {
  /** Yearly deadlines, such as `["04-01"]`. A rule with `on` has no months or days. */
  readonly on?: readonly YearlyDay[];
}

export function dueFrom(day: Day, due: Due): Day {
  return due.on ? firstAfter(due.on, day) : plus(day, due);
}

/** A day of the week, in lower case. */
export type Weekday = "monday" | "tuesday" | "wednesday" | "thursday" | "friday" | "saturday" | "sunday";

export const WEEKDAYS: readonly Weekday[] = [
  "monday",
  "tuesday",
  "wednesday",
  "thursday",
  "friday",
  "saturday",
  "sunday",
];

export interface Calendar {
  rollForward: boolean;
  weekend: readonly Weekday[];
  holidays: ReadonlySet<Day>;
  holidayYears: ReadonlySet<number>;
}

function isWorkingDay(day: Day, { weekend, holidays }: Calendar): boolean {
  return !weekend.includes(WEEKDAYS[day % 7] as Weekday) && !holidays.has(day);
}

/** Where a due date lands: on the next working day, if the calendar says so. */
export function rolled(day: Day, calendar: Calendar): Day {
  let landsOn = day;
  while (calendar.rollForward && !isWorkingDay(landsOn, calendar)) landsOn += 1;
  return landsOn;
}
