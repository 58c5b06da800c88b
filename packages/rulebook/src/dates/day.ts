/**
 * A calendar day written `yyyy-mm-dd`, such as `"2026-01-05"`. It has no time and no time zone.
 * As a fact it must be a real day in the years 1900 to 2999.
 */
export type IsoDate = string;

/** A day as a number, so that "later" is `>` and "the next day" is `+ 1`. Day 0 is Monday 0001-01-01. */
export type Day = number;

const FIRST_YEAR = 1900;
const LAST_YEAR = 2999;
const HYPHEN = 45;
const ZERO = 48;

/**
 * The day with these parts. A part may run over: month 13 is the next January, and day 0 is the last of the
 * month before.
 */
export function dayFromParts(year: number, month: number, dayOfMonth: number): Day {
  // Count from 1 March of year 0, which is day -306, so that a leap day is the last of its year.
  const months = year * 12 + month - 3;
  const years = (months / 12) | 0;
  const leapDays = ((years / 4) | 0) - ((years / 100) | 0) + ((years / 400) | 0);
  // From March, months have 31, 30, 31, 30 and 31 days, and then the same again: 153 days in every five.
  const daysSinceMarch = (((months % 12) * 153 + 2) / 5) | 0;
  return years * 365 + leapDays + daysSinceMarch + dayOfMonth - 307;
}

/** The last day that a fact or an as-at date can name. */
export const LAST_DAY = /* @__PURE__ */ dayFromParts(LAST_YEAR, 12, 31);

export function partsOf(day: Day): { year: number; month: number; dayOfMonth: number } {
  // The mean length of a month gives the whole months since day 0, or one more.
  let months = ((day + 5) / 30.436875) | 0;
  if (day < dayFromParts(1, months + 1, 1)) months -= 1;
  return {
    year: ((months / 12) | 0) + 1,
    month: (months % 12) + 1,
    dayOfMonth: day - dayFromParts(1, months + 1, 0),
  };
}

/** The days in order, with none twice. */
export function inOrder(days: Day[]): Day[] {
  return days.length < 2 ? days : [...new Set(days)].sort((a, b) => a - b);
}

export function yearOf(day: Day): number {
  return partsOf(day).year;
}

/** The number that two digits spell, or a negative one, however it is scaled, if either is no digit. */
export function twoDigits(text: string, at: number): number {
  const tens = text.charCodeAt(at) - ZERO;
  const units = text.charCodeAt(at + 1) - ZERO;
  return tens >= 0 && tens <= 9 && units >= 0 && units <= 9 ? tens * 10 + units : -10_000;
}

/** The day that a value names, or `null` if it is not an {@link IsoDate}. */
export function toDay(value: unknown): Day | null {
  if (typeof value !== "string" || value.length !== 10) return null;
  if (value.charCodeAt(4) !== HYPHEN || value.charCodeAt(7) !== HYPHEN) return null;
  const year = twoDigits(value, 0) * 100 + twoDigits(value, 2);
  const month = twoDigits(value, 5);
  const dayOfMonth = twoDigits(value, 8);
  if (year < FIRST_YEAR || year > LAST_YEAR || month < 1 || month > 12 || dayOfMonth < 1) return null;
  const day = dayFromParts(year, month, dayOfMonth);
  return dayOfMonth > 28 && day >= dayFromParts(year, month + 1, 1) ? null : day;
}

/** A register's dates fall on few days. Sharing one string for each keeps its decisions small. */
const isoDates = /* @__PURE__ */ new Map<Day, IsoDate>();

export function toIso(day: Day): IsoDate {
  let iso = isoDates.get(day);
  if (!iso) {
    const { year, month, dayOfMonth } = partsOf(day);
    iso = [year, month, dayOfMonth].map((part) => `${part}`.padStart(2, "0")).join("-");
    isoDates.set(day, iso);
  }
  return iso;
}

export function toIsoOrNull(day: Day | null | undefined): IsoDate | null {
  return day ? toIso(day) : null;
}

/**
 * Whether a value is a date that the rules accept: `yyyy-mm-dd`, and a real day in the years 1900 to 2999.
 *
 * @example
 * ```ts
 * isIsoDate("2024-02-29"); // => true
 * isIsoDate("2025-02-29"); // => false
 * ```
 */
export function isIsoDate(value: unknown): boolean {
  return toDay(value) !== null;
}
