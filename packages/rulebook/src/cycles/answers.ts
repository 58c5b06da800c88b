// Which returns answer which cycles under `recurring`.
import type { Day } from "../dates/day.js";
import { firstAfter, type YearlyDay } from "../dates/yearly.js";
import type { Filing } from "../facts/entries.js";
import { firstIndex } from "../sorted.js";
import type { Cycle } from "./cycle.js";

/** How far a return reaches. For a joining, being filed on a day counts as much as covering to it. */
function reachOf({ filedOn, coversTo }: Filing, kind: Cycle["kind"]): Day {
  return Math.max(coversTo ?? 0, kind === "joining" ? filedOn : 0);
}

/** A return answers a cycle if it reaches the cycle's end and, for a period, not the next period's end. */
export function isAnswer(filing: Filing, { kind, endsOn }: Cycle, periodsEnd: readonly YearlyDay[]): boolean {
  const reach = reachOf(filing, kind);
  return reach >= endsOn && (kind !== "period" || reach < firstAfter(periodsEnd, endsOn));
}

function earlier(a: Day | null, b: Day | null): Day | null {
  return a === null || (b !== null && b < a) ? b : a;
}

/**
 * Times each cycle by its earliest answer, and gives the returns that answer any.
 * Trying every return against every cycle would say the same, in quadratic time.
 */
export function matchAnswers(
  cycles: readonly Cycle[],
  returns: readonly Filing[],
  periodsEnd: readonly YearlyDay[],
): Filing[] {
  const answers = new Set<Filing>();
  for (const kind of new Set(cycles.map((cycle) => cycle.kind))) {
    const ofKind = cycles.filter((cycle) => cycle.kind === kind);
    for (const filing of returns) {
      const lastReached = ofKind[firstIndex(ofKind, ({ endsOn }) => endsOn > reachOf(filing, kind)) - 1];
      if (!lastReached || !isAnswer(filing, lastReached, periodsEnd)) continue;
      lastReached.timedOn = earlier(lastReached.timedOn, filing.filedOn);
      answers.add(filing);
    }
    if (kind === "period") continue;
    // What answers a joining or a leaving answers each earlier one too.
    ofKind.reduceRight((next, cycle) => {
      cycle.timedOn = earlier(cycle.timedOn, next.timedOn);
      return cycle;
    });
  }
  return [...answers];
}
