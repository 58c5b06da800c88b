// A day is its yyyy-mm-dd text, which sorts as days do. Temporal does all the arithmetic.
import { Temporal } from "temporal-polyfill";

const date = remembered((day) => Temporal.PlainDate.from(day));

/** The same few days and texts are worked on again and again, and Temporal and Unicode are slow. */
export function remembered(work) {
  const byFirst = new Map();
  return (first, second) => {
    if (!byFirst.has(first)) byFirst.set(first, new Map());
    const results = byFirst.get(first);
    if (!results.has(second)) results.set(second, work(first, second));
    return results.get(second);
  };
}

export const isDay = (value) =>
  typeof value === "string" && /^(19|2\d)\d\d-\d\d-\d\d$/.test(value) && isRealDay(value);

const isRealDay = remembered((text) => {
  try {
    return date(text).toString() === text;
  } catch {
    return false;
  }
});

export const yearOf = (day) => day.slice(0, 4);
export const dayOfWeek = remembered((day) => date(day).dayOfWeek);
export const daysFrom = remembered((from, to) => date(from).until(date(to)).days);
const inDays = remembered((days) => Temporal.Duration.from({ days }));
export const addDays = remembered((day, days) => date(day).add(inDays(days)).toString());
const addMonths = remembered((day, months) =>
  date(day).add({ months }, { overflow: "constrain" }).toString(),
);
export const addPeriod = (day, { months = 0, days = 0 }) =>
  addDays(months === 0 ? day : addMonths(day, months), days);

/** These two pass over days that are not given, and give null if none is. */
export const earliest = (days) => days.filter(Boolean).sort().at(0) ?? null;
export const latest = (days) => days.filter(Boolean).sort().at(-1) ?? null;
export const distinct = (values) => [...new Set(values)];
export const ascending = (a, b) => Number(a > b) - Number(a < b);

const inYear = (year, yearlyDay) =>
  yearlyDay === "02-29" ? addDays(`${year}-03-01`, -1) : `${year}-${yearlyDay}`;

export const isYearlyDay = (day, yearlyDays) => yearlyDays.some((one) => inYear(yearOf(day), one) === day);

function yearlyDaysAround(day, yearlyDays) {
  const year = Number(yearOf(day));
  return [year - 1, year, year + 1].flatMap((y) => yearlyDays.map((one) => inYear(y, one)));
}

export const firstYearlyAfter = (day, yearlyDays) =>
  earliest(yearlyDaysAround(day, yearlyDays).filter((other) => other > day));

export const lastYearlyBefore = (day, yearlyDays) =>
  latest(yearlyDaysAround(day, yearlyDays).filter((other) => other < day));
