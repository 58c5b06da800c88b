import { type IsoDate, isIsoDate } from "@attest/rulebook";
import { plain } from "../model/characters.js";
import type { DateOrder } from "../model/options.js";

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
const CLOCK = String.raw`\d\d?(?::\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[ap]\.?m)?|(?:\.\d\d)? ?[ap]\.?m)`;
const ZONE = String.raw`(?: ?(?:z|utc|gmt|[a-z]{1,3}[sde]t))?(?: ?[+-]\d\d?(?::?\d\d)?)?`;
const TIME = new RegExp(`(?:t|,? (?:at )?)${CLOCK}${ZONE}$`);

const DAY = String.raw`(?<day>\d\d?)(?:st|nd|rd|th)?`;
const MONTH = "(?<month>[a-z]{3,9})";
const YEAR = String.raw`(?<year>\d{4}|\d\d)`;
const BETWEEN = "(?:[-/. ]|[.,] )";

const ONE_ORDER = [
  /^(?<year>\d{4})(?<mark>[-/.])(?<month>\d\d?|[a-z]{3,9})\k<mark>(?<day>\d\d?)$/,
  /^(?<year>\d{4})(?<month>\d\d)(?<day>\d\d)$/,
  new RegExp(`^${DAY}(?: of)?${BETWEEN}?${MONTH}${BETWEEN}?${YEAR}$`),
  new RegExp(`^${MONTH}${BETWEEN}${DAY}(?:${BETWEEN}|,)${YEAR}$`),
];
const YEAR_LAST = /^(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)$/;

function monthNumber(month: string): string {
  const index = MONTHS.findIndex((name) => name.startsWith(month));
  return index < 0 ? month : String(index + 1);
}

function realDay(year = "", month = "", day = ""): IsoDate | null {
  const date = `${year.padStart(4, "20")}-${monthNumber(month).padStart(2, "0")}-${day.padStart(2, "0")}`;
  return isIsoDate(date) ? date : null;
}

/** The day that text spells, or `null`. A time after it is dropped, with no shift of zone. */
export function spelledDate(text: string): IsoDate | EitherOrder | null {
  if (text.length > LONGEST_DATE) return null;
  const written = plain(text);
  if (!DAY_AND_YEAR.test(written)) return null;
  const date = written
    .toLowerCase()
    .replace(/[.,;]$/, "")
    .replace(WEEKDAY, "")
    .replace(TIME, "");

  const figures = YEAR_LAST.exec(date);
  if (figures) {
    const [, first, , second, year = ""] = figures;
    const hasShortYear = year.length === 2;
    return { dmy: realDay(year, second, first), mdy: realDay(year, first, second), hasShortYear };
  }
  for (const spelling of ONE_ORDER) {
    const parts = spelling.exec(date)?.groups;
    if (parts) return realDay(parts.year, parts.month, parts.day);
  }
  return null;
}
