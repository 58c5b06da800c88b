import type { Decision, Status } from "./decision.js";

/**
 * Whether somebody with this status needs chasing: true for `missing`, `stale` and `contradicted`.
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
 *
 * @public
 */
export function isOnWorklist(status: Status): boolean {
  return status === "missing" || status === "stale" || status === "contradicted";
}

/**
 * Whether a register's owner must look at it, because it holds something that no reminder resolves: somebody
 * who is `contradicted` or `not_determinable`, or who has a finding marked for `review`.
 *
 * @remarks
 * This sees only decisions. If the facts came from the register parser, use its `assess` instead, which also
 * counts the lines that could not be read.
 *
 * @example
 * ```ts
 * const unknownRole = { ref: "P-1", role: null, cycleOpenedOn: null, returns: [], holdings: [], rosterEvents: [] };
 * needsOwnerReview([decide(unknownRole, { asAt: "2026-06-30" })]); // => true
 * ```
 *
 * @public
 */
export function needsOwnerReview(decisions: readonly Pick<Decision, "status" | "findings">[]): boolean {
  return decisions.some(
    ({ status, findings }) =>
      status === "contradicted" || status === "not_determinable" || findings.some(({ review }) => review),
  );
}
