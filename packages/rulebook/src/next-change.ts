import { dayArgument } from "./arguments.js";
import { type IsoDate, toIso } from "./dates/day.js";
import { type DecideOptions, decide } from "./decide.js";
import type { FullDecision } from "./decision.js";
import type { Attester } from "./facts/attester.js";
import { needsOwnerReview } from "./routing.js";

/**
 * The next day on which somebody's answer changes, if nothing more is recorded.
 *
 * @public
 */
export interface NextChange {
  /** The day. */
  on: IsoDate;
  /** The decision as at that day. */
  decision: FullDecision;
}

function answerOf(decision: FullDecision): string {
  return [decision.status, decision.reason, decision.dueOn, needsOwnerReview([decision])].join();
}

/**
 * The first day after `asAt`, within 731 days, on which the same facts give another status, reason, `dueOn`
 * or need of owner review.
 *
 * @public
 */
export function nextChange(attester: Attester, options: DecideOptions): NextChange | null {
  const today = answerOf(decide(attester, options));
  const asAt = dayArgument("asAt", options.asAt);
  for (let day = asAt + 1; day <= asAt + 731; day++) {
    const decision = decide(attester, { ...options, asAt: toIso(day) });
    if (answerOf(decision) !== today) return { on: decision.asAt, decision };
  }
  return null;
}
