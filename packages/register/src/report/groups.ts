import { type Decision, needsOwnerReview } from "@attest/rulebook";
import type { CheckedRegister } from "../check/outcome.js";
import { isError } from "../model/diagnostics.js";
import { STATUSES } from "./statuses.js";

/**
 * The order of a worklist, for `sort`: by status as {@link STATUSES} lists them, then the longest overdue first.
 * Ties stay in the order of the registers and their rosters.
 *
 * @example
 * ```ts
 * byUrgency({ status: "missing", dueOn: "2026-05-02" }, { status: "stale", dueOn: "2026-01-31" }) < 0; // => true
 * ```
 *
 * @public
 */
export function byUrgency(
  a: Pick<Decision, "status" | "dueOn">,
  b: Pick<Decision, "status" | "dueOn">,
): number {
  if (a.status !== b.status) return STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status);
  if (a.dueOn === b.dueOn) return 0;
  return b.dueOn === null || (a.dueOn !== null && a.dueOn < b.dueOn) ? -1 : 1;
}

/** Whether this person alone would send their register to its owner. They may be on the worklist too. */
export function needsReview(person: Pick<Decision, "status" | "findings">): boolean {
  return needsOwnerReview([person]);
}

/** Whether part of the register could not be read. No report may then call it clean. */
export function hasErrors({ diagnostics }: Pick<CheckedRegister, "diagnostics">): boolean {
  return diagnostics.some(isError);
}
