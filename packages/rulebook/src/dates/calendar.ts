import type { Day } from "./day.js";

/**
 * A day of the week, in lower case.
 *
 * @public
 */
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
