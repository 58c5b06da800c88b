import type { IsoDate } from "@attest/rulebook";

const MONTHS = "January February March April May June July August September October November December".split(
  " ",
);

/** The pieces from which a date is spelt. */
export interface DateParts {
  yyyy: string;
  yy: string;
  mm: string;
  dd: string;
  m: number;
  d: number;
  /** `1st`, `22nd`. */
  nth: string;
  month: string;
  mon: string;
}

export function partsOf(date: IsoDate): DateParts {
  const [yyyy, mm, dd] = date.split("-") as [string, string, string];
  const [m, d] = [Number(mm), Number(dd)];
  const month = MONTHS[m - 1] as string;
  const suffix = d >= 11 && d <= 13 ? "th" : (["th", "st", "nd", "rd"][d % 10] ?? "th");
  return { yyyy, yy: yyyy.slice(2), mm, dd, m, d, nth: `${d}${suffix}`, month, mon: month.slice(0, 3) };
}

export function inWords(role: string): string {
  return role.replaceAll("_", " ");
}

export function titleCase(text: string): string {
  return text.replace(/\b[a-z]/g, (letter) => letter.toUpperCase());
}
