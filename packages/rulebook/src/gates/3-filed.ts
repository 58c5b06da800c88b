import { type Cycle, isAnswered } from "../cycles/cycle.js";
import type { Reason } from "../decision.js";

/** Gate 3. Has a return been filed for the cycle? */
export function whyMissing(cycle: Cycle): Reason | null {
  return isAnswered(cycle) ? null : "no_return";
}
