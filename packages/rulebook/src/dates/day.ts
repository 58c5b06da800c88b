/**
 * A calendar day written `yyyy-mm-dd`, such as `"2026-01-05"`. It has no time and no time zone.
 * As a fact it must be a real day in the years 1900 to 2999.
 *
 * @public
 */
export type IsoDate = string;

/** A day as a number, so that "later" is `>` and "the next day" is `+ 1`. Day 0 is Monday 0001-01-01. */
export type Day = number;

const FIRST_YEAR = 1900;
const LAST_YEAR = 2999;
const DAYS_BEFORE_MONTH = [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365];
const HYPHEN = 45;
const ZERO = 48;

function isLeapYear(year: number): boolean {
  return year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
}

function newYearsDay(year: number): Day {
  const past = year - 1;
  return past * 365 + ((past / 4) | 0) - ((past / 100) | 0) + ((past / 400) | 0);
}

function daysBeforeMonth(year: number, month: number): number {
  return (DAYS_BEFORE_MONTH[month - 1] as number) + (month > 2 && isLeapYear(year) ? 1 : 0);
}

export function daysInMonth(year: number, month: number): number {
  return daysBeforeMonth(year, month + 1) - daysBeforeMonth(year, month);
}

export function dayOf(year: number, month: number, dayOfMonth: number): Day {
  return newYearsDay(year) + daysBeforeMonth(year, month) + dayOfMonth - 1;
}

export function yearOf(day: Day): number {
  // The mean length of a year gives the right year, or the one before it.
  const estimate = ((day / 365.2425) | 0) + 1;
  return day < newYearsDay(estimate + 1) ? estimate : estimate + 1;
}

export function partsOf(day: Day): { year: number; month: number; dayOfMonth: number } {
  const year = yearOf(day);
  const daysPast = day - newYearsDay(year);
  // No month is longer than 31 days, so this is the right month, or the one before it.
  const estimate = ((daysPast / 31) | 0) + 1;
  const month = daysPast < daysBeforeMonth(year, estimate + 1) ? estimate : estimate + 1;
  return { year, month, dayOfMonth: daysPast - daysBeforeMonth(year, month) + 1 };
}

/** The number that two digits spell, or a negative one, however it is scaled, if either is no digit. */
function twoDigits(text: string, at: number): number {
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
  if (year < FIRST_YEAR || year > LAST_YEAR || month < 1 || month > 12) return null;
  if (dayOfMonth < 1 || dayOfMonth > daysInMonth(year, month)) return null;
  return dayOf(year, month, dayOfMonth);
}

function lastDigit(number: number): number {
  return ZERO + ((number | 0) % 10);
}

export function toIso(day: Day): IsoDate {
  const { year, month, dayOfMonth } = partsOf(day);
  // biome-ignore format: a line for each part of the date
  return String.fromCharCode(
    lastDigit(year / 1000), lastDigit(year / 100), lastDigit(year / 10), lastDigit(year), HYPHEN,
    lastDigit(month / 10), lastDigit(month), HYPHEN,
    lastDigit(dayOfMonth / 10), lastDigit(dayOfMonth),
  );
}

/**
 * Whether a value is a date that the rules accept: `yyyy-mm-dd`, and a real day in the years 1900 to 2999.
 *
 * @example
 * ```ts
 * isIsoDate("2024-02-29"); // => true
 * isIsoDate("2025-02-29"); // => false
 * ```
 *
 * @public
 */
export function isIsoDate(value: unknown): boolean {
  return toDay(value) !== null;
}
