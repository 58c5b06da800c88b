import type { Outcome } from "../check/outcome.js";
import { noticesOf } from "./notices.js";
import type { Counts } from "./report.js";
import { countStatuses, noCounts } from "./statuses.js";

/**
 * What a whole check came to.
 *
 * @public
 */
export interface Totals {
  /** The registers that were checked. */
  registers: number;
  /** Those of them that need their owner's review. */
  registersToReview: number;
  /** The files and registers that were not checked. */
  failures: number;
  /** The people on the rosters. Somebody on two rosters counts twice. */
  people: number;
  /** Those of them who are on the worklist. */
  worklist: number;
  /** How many of `people` have each status. */
  counts: Counts;
  /** What a reader must be told, each once: illustrative rulebooks, and what a model read. */
  notices: Set<string>;
}

export function addToTotals(totals: Totals, outcome: Outcome): void {
  if (!outcome.ok) {
    totals.failures += 1;
    return;
  }
  totals.registers += 1;
  if (outcome.needsOwnerReview) totals.registersToReview += 1;
  totals.people += outcome.register.attesters.length;
  totals.worklist += outcome.worklist.length;
  countStatuses(outcome.decisions, totals.counts);
  for (const notice of noticesOf(outcome)) totals.notices.add(notice);
}

/**
 * Adds up a check.
 *
 * @example
 * ```ts
 * const outcomes = await checkFile(new TextEncoder().encode("Dear all,"), { name: "mail.txt" });
 * totalsOf(outcomes).failures; // => 1
 * ```
 *
 * @public
 */
export function totalsOf(outcomes: readonly Outcome[]): Totals {
  const totals: Totals = {
    registers: 0,
    registersToReview: 0,
    failures: 0,
    people: 0,
    worklist: 0,
    counts: noCounts(),
    notices: new Set(),
  };
  for (const outcome of outcomes) addToTotals(totals, outcome);
  return totals;
}
