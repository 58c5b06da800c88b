// Small pieces of wording that several sentences share.
import type { Due, Period, YearlyDay } from "../dates/due.js";
import { counted } from "../values.js";

const MONTHS = "January February March April May June July August September October November December";
const ITEMS_QUOTED = 5;

export function quoted(text: string | null): string {
  return `"${text}"`;
}

/** `a`, `a and b`, `a, b and c`. */
export function listed(words: readonly string[], conjunction = "and"): string {
  if (words.length < 2) return words.join();
  return `${words.slice(0, -1).join(", ")} ${conjunction} ${words.at(-1)}`;
}

export function periodInWords({ months = 0, days = 0 }: Period): string {
  if (months === 0) return counted(days, "day");
  return days === 0 ? counted(months, "month") : `${counted(months, "month")} and ${counted(days, "day")}`;
}

export function yearlyDayInWords(day: YearlyDay): string {
  if (day === "02-29") return "end of February";
  return `${Number(day.slice(3))} ${MONTHS.split(" ")[Number(day.slice(0, 2)) - 1]}`;
}

/** Reads before the day that is counted from: `30 days after`, `the first 1 April after`. */
export function dueInWords(due: Due): string {
  return `${due.on ? `the first ${listed(due.on.map(yearlyDayInWords), "or")}` : periodInWords(due)} after`;
}

export function itemsInWords(items: readonly (string | null)[]): string {
  if (items.length === 0) return "nothing";
  const first = items.slice(0, ITEMS_QUOTED).map(quoted);
  return listed(items.length > ITEMS_QUOTED ? [...first, `${items.length - ITEMS_QUOTED} more`] : first);
}
