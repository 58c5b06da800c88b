import { isIsoDate } from "../dates/day.js";
import { describeValue } from "../values.js";

export function passInstead(wanted: string, value: unknown): string {
  return value === undefined ? `is absent: pass ${wanted}` : `pass ${wanted}, not ${describeValue(value)}`;
}

export function dateFix(value: unknown, orNull = ""): string {
  if (typeof value === "string") {
    const day = value.slice(0, 10);
    if (isIsoDate(day) && /^[T ]\d/.test(value.slice(10))) return `pass "${day}", not a timestamp`;
    if (/^\d{4}-\d\d-\d\d$/.test(value)) return passInstead("a real day in the years 1900 to 2999", value);
  }
  return passInstead(`a date as "yyyy-mm-dd"${orNull}`, value);
}
