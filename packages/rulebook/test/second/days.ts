// A day is its yyyy-mm-dd text, which sorts as days do. Temporal does all the arithmetic.
import { Temporal } from "temporal-polyfill";

const date = (day) => Temporal.PlainDate.from(day);

export function isDay(value) {
  if (typeof value !== "string" || !/^\d{4}-\d{2}-\d{2}$/.test(value)) return false;
  try {
    const { year } = date(value);
    return year >= 1900 && year <= 2999;
  } catch {
    return false;
  }
}

export const yearOf = (day) => day.slice(0, 4);
export const dayOfWeek = (day) => date(day).dayOfWeek;
export const daysFrom = (from, to) => date(from).until(date(to)).days;
export const addDays = (day, days) => date(day).add({ days }).toString();
export const earliest = (days) => days.toSorted().at(0);
export const latest = (days) => days.toSorted().at(-1);

export function addPeriod(day, { months = 0, days = 0 }) {
  return date(day).add({ months }, { overflow: "constrain" }).add({ days }).toString();
}

function yearlyDaysAround(day, yearlyDays) {
  const year = Number(yearOf(day));
  return [year - 1, year, year + 1].flatMap((y) => yearlyDays.map((monthDay) => `${y}-${monthDay}`));
}

export const firstYearlyAfter = (day, yearlyDays) =>
  earliest(yearlyDaysAround(day, yearlyDays).filter((other) => other > day));

export const lastYearlyBefore = (day, yearlyDays) =>
  latest(yearlyDaysAround(day, yearlyDays).filter((other) => other < day));
