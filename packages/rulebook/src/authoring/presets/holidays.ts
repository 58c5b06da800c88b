import type { IsoDate } from "../../dates/day.js";

function datesOf(daysByYear: Record<number, string>): IsoDate[] {
  return Object.entries(daysByYear).flatMap(([year, days]) => days.split(" ").map((day) => `${year}-${day}`));
}

/** The yearly federal holidays of the United States, on the weekdays on which they are observed. */
export function federalHolidays(): IsoDate[] {
  return datesOf({
    2025: "01-01 01-20 02-17 05-26 06-19 07-04 09-01 10-13 11-11 11-27 12-25",
    2026: "01-01 01-19 02-16 05-25 06-19 07-03 09-07 10-12 11-11 11-26 12-25",
    2027: "01-01 01-18 02-15 05-31 06-18 07-05 09-06 10-11 11-11 11-25 12-24 12-31",
  });
}

/** The days on which California's state offices close. One that falls on a Sunday is kept on the Monday. */
export function californiaHolidays(): IsoDate[] {
  return datesOf({
    2025: "01-01 01-20 02-17 03-31 05-26 07-04 09-01 11-11 11-27 11-28 12-25",
    2026: "01-01 01-19 02-16 03-31 05-25 07-04 09-07 11-11 11-26 11-27 12-25",
    2027: "01-01 01-18 02-15 03-31 05-31 07-05 09-06 11-11 11-25 11-26 12-25",
  });
}
