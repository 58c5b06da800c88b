import { toDay } from "../dates/day.js";
import { describeValue } from "../values.js";

export function passInstead(wanted: string, value: unknown): string {
  return value === undefined ? `is absent: pass ${wanted}` : `pass ${wanted}, not ${describeValue(value)}`;
}

export function dateFix(value: unknown, orNull = ""): string {
  const day = typeof value === "string" && /^(.{10})[T ]\d/.exec(value)?.[1];
  if (toDay(day)) return `pass "${day}", not a timestamp`;
  return passInstead(`a real day from 1900 to 2999 as "yyyy-mm-dd"${orNull}`, value);
}
