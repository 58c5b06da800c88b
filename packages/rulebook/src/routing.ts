import type { Decision, Status } from "./decision.js";
import type { ExplainableDecision } from "./explain/explain.js";

/** `Array.isArray` alone does not narrow a list that is read-only. */
const isList: (value: unknown) => value is readonly unknown[] = Array.isArray;

/**
 * Whether somebody needs chasing, given their decision or its status. It is true for `missing`, `stale` and `contradicted`.
 *
 * @remarks
 * False does not mean that all is well. Nobody can be chased over `not_determinable`, but their file must be
 * opened: see {@link needsOwnerReview}.
 *
 * @example
 * ```ts
 * isOnWorklist("missing"); // => true
 * isOnWorklist("not_yet_due"); // => false
 * ```
 */
export function isOnWorklist(decision: Status | Pick<Decision, "status">): boolean {
  const status = typeof decision === "object" ? decision?.status : decision;
  return status === "missing" || status === "stale" || status === "contradicted";
}

/**
 * Whether the owner must look at one decision, or at a register's list of them, because of something that no
 * reminder resolves: somebody is `contradicted` or `not_determinable`, or has a finding marked for `review`.
 *
 * @remarks
 * This sees only decisions. If the facts came from the register parser, use its `assess` instead, which also
 * counts the lines that could not be read.
 *
 * @example
 * ```ts
 * const unknownRole = { ref: "P-1", role: null, cycleOpenedOn: null, returns: [], holdings: [], rosterEvents: [] };
 * needsOwnerReview(decide(unknownRole, { asAt: "2026-06-30" })); // => true
 * ```
 */
export function needsOwnerReview(
  decisions:
    | Pick<ExplainableDecision, "status" | "findings">
    | readonly Pick<ExplainableDecision, "status" | "findings">[],
): boolean {
  if (isList(decisions)) return decisions.some(needsOwnerReview);
  const { status, findings } = decisions;
  return status === "contradicted" || status === "not_determinable" || findings.some(({ review }) => review);
}
