import type { Cycle } from "../cycles/cycle.js";
import type { Owed } from "../cycles/owed.js";
import type { Reason } from "../decision.js";
import type { Policy } from "../rulebook/policy.js";

/** The last day of grace is in time. */
export function isFiledLate({ timedOn, graceEndsOn }: Cycle): boolean {
  return timedOn !== null && timedOn > graceEndsOn;
}

/** Under `recurring` a return for another period answers another cycle, so only a recorded one can fail. */
export function coversWrongPeriod({ current, governing }: Owed): boolean {
  if (current?.kind !== "recorded" || !governing) return false;
  const { coversTo, filedOn } = governing.filing;
  return coversTo === null ? filedOn < current.countsFrom : coversTo < current.endsOn;
}

/** Gate 5. Was it filed in time, and for the right period? */
export function whyStale(cycle: Cycle, owed: Owed, { treat }: Policy): Reason | null {
  if (isFiledLate(cycle) && treat.filed_late === "status") return "filed_late";
  if (coversWrongPeriod(owed) && treat.wrong_period === "status") return "wrong_period";
  return null;
}
