import type { IsoDate } from "@attest/rulebook";

/** A place in the list of days. Labels count along that list, so that they owe nothing to `decide()`. */
export type Day = number;

const YEARS = [2022, 2023, 2024, 2025, 2026, 2027, 2028];

function daysOf(year: number): IsoDate[] {
  const lengths = [31, year % 4 === 0 ? 29 : 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
  const padded = (index: number) => String(index + 1).padStart(2, "0");
  return lengths.flatMap((length, month) =>
    Array.from({ length }, (_, day) => `${year}-${padded(month)}-${padded(day)}`),
  );
}

const DAYS = YEARS.flatMap(daysOf);

/** The days that a register may speak of. Some of their cycles cross 29 February 2024. */
export const AS_AT_DAYS = [DAYS.indexOf("2024-03-01"), DAYS.indexOf("2026-12-31")] as const;

export function dateOf(day: Day): IsoDate {
  return DAYS[day] as IsoDate;
}
