// Which returns count for which cycles under `recurring`, and which of those fit.
import type { Day } from "../dates/day.js";
import { type Period, plus } from "../dates/due.js";
import type { Filing } from "../facts/entries.js";
import { groupBy, lastShortOf } from "../values.js";
import type { Cycle } from "./cycle.js";
import { rank } from "./schedule.js";

/** A return counts for a cycle if it reaches the day that the cycle needs, and stops short of any limit. */
export interface Counting {
  reach(filing: Filing): Day;
  needs: Day;
  /** For a period, the next period's end. */
  limit?: Day;
  /** The period that `reach` adds, if it adds one. */
  lookBack?: Period | undefined;
  /** How long before the day that is needed a return may be filed, and still fit. By default, however long. */
  signEarly?: Period;
  /** How long after the day that it covers to a return may be filed, and still fit. By default, however long. */
  maxAge?: Period | undefined;
}

function countingOf({ obligation }: Cycle): Counting {
  return obligation.counting as Counting;
}

export function countsFor(cycle: Cycle, filing: Filing): boolean {
  const { reach, needs, limit = Infinity } = countingOf(cycle);
  const reached = reach(filing);
  return needs <= reached && reached < limit;
}

export function isTooEarly({ filedOn }: Filing, { endsOn, obligation }: Cycle): boolean {
  const signEarly = obligation.counting?.signEarly;
  return !!signEarly && plus(filedOn, signEarly) < endsOn;
}

/** The first day on which a return for a period may be filed. */
export function signingOpensOn({ endsOn, obligation }: Cycle): Day {
  const signEarly = obligation.counting?.signEarly ?? {};
  let day = endsOn;
  while (plus(day - 1, signEarly) >= endsOn) day--;
  return day;
}

function isTooOld({ filedOn, coversTo }: Filing, cycle: Cycle): boolean {
  const { maxAge } = countingOf(cycle);
  return !!maxAge && coversTo !== null && filedOn > plus(coversTo, maxAge);
}

function earlier(a: Filing | null, b: Filing | null): Filing | null {
  return a === null || (b !== null && rank(b, a) < 0) ? b : a;
}

/**
 * Gives each cycle its returns. The cycles are of one kind and in order, so that a return reaches equally far for all
 * that have one `lookBack`. Trying every return against every cycle would say the same, in quadratic time.
 */
export function countReturns(
  cycles: readonly Cycle[],
  returns: readonly Filing[],
  counted: Set<Filing>,
): void {
  for (const series of groupBy(cycles, (cycle) => countingOf(cycle).lookBack).values()) {
    const { reach, limit } = countingOf(series[0]);
    for (const filing of returns) {
      const reached = reach(filing);
      const cycle = lastShortOf(series, (each) => countingOf(each).needs > reached);
      if (!cycle || !countsFor(cycle, filing)) continue;
      counted.add(filing);
      cycle.returns.push(filing);
      cycle.first = earlier(cycle.first, filing);
      if (!isTooEarly(filing, cycle) && !isTooOld(filing, cycle))
        cycle.firstFit = earlier(cycle.firstFit, filing);
    }
    if (limit) continue;
    // With no limit, what counts for a cycle counts for each earlier one too.
    series.reduceRight((next, cycle) => {
      cycle.first = earlier(cycle.first, next.first);
      cycle.firstFit = earlier(cycle.firstFit, next.firstFit);
      return cycle;
    });
  }
}
