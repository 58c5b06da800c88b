import { type IsoDate, isIsoDate } from "@attest/rulebook";
import { plain, shortened } from "../model/characters.js";
import type { DateOrder } from "../model/options.js";
import { dayInZone, type Stamp, splitStamp, stampIn, timeInUtc } from "./date-stamps.js";

/** A date in figures with its year last, and the day that it is in each order, if it is one. */
export interface EitherOrder extends Record<DateOrder, IsoDate | null> {
  hasShortYear: boolean;
}

const LONGEST_DATE = 80;
const MONTHS = "january february march april may june july august september october november december".split(
  " ",
);

/** Every spelling has two numbers, or one of eight figures. This spares other text the rest. */
const DAY_AND_YEAR = /\d\D+\d|\d{8}/;
const WEEKDAY = /^(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\.?,? /;

const DAY = String.raw`(?<day>\d\d?)(?:st|nd|rd|th)?`;
const MONTH = "(?<month>[a-z]{3,9})";
const YEAR = String.raw`(?<year>\d{4}|\d\d)`;
const BETWEEN = "(?:[-/. ]|[.,] )";

const ONE_ORDER = [
  /^(?<year>\d{4})(?<mark>[-/.])(?<month>\d\d?|[a-z]{3,9})\k<mark>(?<day>\d\d?)$/,
  /^(?<year>\d{4})(?<month>\d\d)(?<day>\d\d)$/,
  /^(?<year>\d{4})年(?<month>\d\d?)月(?<day>\d\d?)日$/,
  new RegExp(`^${DAY}(?: of)?${BETWEEN}?${MONTH}${BETWEEN}?${YEAR}$`),
  new RegExp(`^${MONTH}${BETWEEN}${DAY}(?:${BETWEEN}|,)${YEAR}$`),
];
const YEAR_LAST = /^(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)$/;

/** A spelling that is known, before anybody asks whether there is such a day. */
type Spelling = { stamp: Stamp; year: string } & (
  | { order: "known"; month: string; day: string }
  | { order: "open"; first: string; second: string }
);

/** The number of a month that is given by its name or its number, or `undefined` for any other word. */
function monthNumber(month: string): string | undefined {
  if (/^\d/.test(month)) return month;
  const index = MONTHS.findIndex((name) => name.startsWith(month));
  return index < 0 ? undefined : String(index + 1);
}

function spellingOf(text: string): Spelling | null {
  if (text.length > LONGEST_DATE) return null;
  const written = plain(text);
  if (!DAY_AND_YEAR.test(written)) return null;
  const stamp = splitStamp(
    written
      .toLowerCase()
      .replace(/[.,;]$/, "")
      .replace(WEEKDAY, ""),
  );

  const figures = YEAR_LAST.exec(stamp.date);
  if (figures) {
    const [, first = "", , second = "", year = ""] = figures;
    return { stamp, order: "open", year, first, second };
  }
  for (const spelling of ONE_ORDER) {
    const { year = "", month: name = "", day = "" } = spelling.exec(stamp.date)?.groups ?? {};
    const month = name && monthNumber(name);
    if (month) return { stamp, order: "known", year, month, day };
  }
  return null;
}

/**
 * The day that text spells, or `null`. With `timeZone`, a stamp that says where its time was taken falls on its
 * day in that zone, and `stampedIn` says it for one that does not. Any other time is dropped.
 */
export function spelledDate(
  text: string,
  timeZone?: string,
  stampedIn?: string,
): IsoDate | EitherOrder | null {
  const spelling = spellingOf(text);
  if (!spelling) return null;
  const { year } = spelling;
  const stamp = stampIn(spelling.stamp, stampedIn);
  const realDay = (month: string, day: string) => {
    const date = `${year.padStart(4, "20")}-${month.padStart(2, "0")}-${day.padStart(2, "0")}`;
    if (!isIsoDate(date)) return null;
    return timeZone === undefined ? date : dayInZone(date, stamp, timeZone);
  };
  if (spelling.order === "known") return realDay(spelling.month, spelling.day);
  const { first, second } = spelling;
  return { dmy: realDay(second, first), mdy: realDay(first, second), hasShortYear: year.length === 2 };
}

/** The time of day that text spells, as `hh:mm`, if it is in UTC. */
export function spelledUtcTime(text: string, stampedIn?: string): string | undefined {
  const stamp = spellingOf(text)?.stamp;
  return stamp && timeInUtc(stampIn(stamp, stampedIn));
}

/** The cause and the fix, for text that {@link spelledDate} makes no day of in either order. */
export function whyNotADate(text: string): string {
  const quoted = `"${shortened(text)}"`;
  if (!spellingOf(text))
    return `${quoted} is not written in a way that is read as a date. Write it as yyyy-mm-dd.`;
  const asWritten = spelledDate(text);
  const isRealDay = typeof asWritten === "string" || Boolean(asWritten?.dmy ?? asWritten?.mdy);
  return isRealDay
    ? `${quoted} has a time or a time zone that does not exist. Correct it, or write the date as yyyy-mm-dd.`
    : `${quoted} is not a real day from 1900 to 2999. Write the date as yyyy-mm-dd.`;
}
