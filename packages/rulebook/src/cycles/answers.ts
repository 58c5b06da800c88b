// Which returns answer which cycles under `recurring`.
import type { Day } from "../dates/day.js";
import { type Period, plus } from "../dates/due.js";
import type { Filing } from "../facts/entries.js";
import type { Person } from "../facts/person.js";
import { periodEndAfter, termsOn } from "../terms.js";
import { groupBy, lastShortOf } from "../values.js";
import type { Cycle } from "./cycle.js";

function lookBackOf({ kind, endsOn }: Cycle, person: Person): Period | undefined {
  return kind === "joining" ? termsOn(endsOn, person).edition.joiners?.lookBack : undefined;
}

/** How far a return reaches. For a joining with no `lookBack`, being filed on a day counts as covering to it. */
function reachOf({ filedOn, coversTo }: Filing, cycle: Cycle, person: Person): Day {
  const lookBack = lookBackOf(cycle, person);
  if (lookBack) return coversTo === null ? 0 : plus(coversTo, lookBack);
  return Math.max(coversTo ?? 0, cycle.kind === "joining" ? filedOn : 0);
}

/** A return answers a cycle if it reaches the cycle's end and, for a period, not the next period's end. */
export function isAnswer(filing: Filing, cycle: Cycle, person: Person): boolean {
  const reach = reachOf(filing, cycle, person);
  if (reach <= cycle.endsOn) return reach === cycle.endsOn;
  return cycle.kind !== "period" || reach < periodEndAfter(cycle.endsOn, person);
}

function earlier(a: Day | null, b: Day | null): Day | null {
  return a === null || (b !== null && b < a) ? b : a;
}

/**
 * Times each cycle by its earliest answer, and gives the returns that answer any.
 * Trying every return against every cycle would say the same, in quadratic time.
 */
export function matchAnswers(cycles: readonly Cycle[], person: Person): Filing[] {
  const answers = new Set<Filing>();
  // A return reaches equally far for all the cycles of one kind, or of one `lookBack`.
  for (const alike of groupBy(cycles, (cycle) => lookBackOf(cycle, person) ?? cycle.kind).values()) {
    for (const filing of person.returns) {
      const reach = reachOf(filing, alike[0], person);
      const lastReached = lastShortOf(alike, ({ endsOn }) => endsOn > reach);
      if (!lastReached || !isAnswer(filing, lastReached, person)) continue;
      lastReached.timedOn = earlier(lastReached.timedOn, filing.filedOn);
      answers.add(filing);
    }
    if (alike[0].kind === "period") continue;
    // What answers a joining or a leaving answers each earlier one too.
    alike.reduceRight((next, cycle) => {
      cycle.timedOn = earlier(cycle.timedOn, next.timedOn);
      return cycle;
    });
  }
  return [...answers];
}
