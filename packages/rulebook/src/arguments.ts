import { type Day, toDay } from "./dates/day.js";
import { dateFix } from "./facts/fixes.js";

/** A bad date in an argument is the caller's bug, unlike a bad date in the facts. */
export function dayArgument(name: string, value: unknown): Day {
  const day = toDay(value);
  if (day === null) throw new TypeError(`${name}: ${dateFix(value)}`);
  return day;
}
