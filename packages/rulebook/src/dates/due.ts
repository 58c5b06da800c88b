import type { Day } from "./day.js";
import { type Period, plus } from "./period.js";
import { firstAfter, type YearlyDay } from "./yearly.js";

/**
 * When a return falls due, counted from some day: either a period after that day, or the first of the
 * yearly days in `on` that is after it.
 *
 * @public
 */
export interface Due extends Period {
  /** Yearly deadlines, such as `["04-01"]`. A rule with `on` has no months or days. */
  readonly on?: readonly YearlyDay[];
}

export function dueFrom(day: Day, due: Due): Day {
  return due.on ? firstAfter(due.on, day) : plus(day, due);
}
