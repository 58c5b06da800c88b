// Under `recurring`, joinings, periods, leavings, events and renewals each owe cycles. This puts them together.
import type { Day } from "../dates/day.js";
import { coveredSpans } from "../facts/covered.js";
import type { Change, Filing } from "../facts/entries.js";
import type { Person } from "../facts/person.js";
import { waivedUntil } from "../facts/roster.js";
import { firstIndex, groupBy } from "../values.js";
import { countReturns, countsFor } from "./counting.js";
import { type Cycle, extend, hasReturn } from "./cycle.js";
import { eventCycles, firstRenewals, nextRenewals } from "./events.js";
import { joiningCycles, joiningDays, leavingCycles, leavingDue } from "./movements.js";
import { periodCycles, periodStart } from "./periods.js";
import { highest, itemsOfAll, NOTHING_OWED, type Owed, rank, type Schedule, type Tests } from "./schedule.js";

/** An extension passes over a cycle that fell due more than this many days before it. */
const EXTENSION_REACH = 90;

/** Finds an extension's cycle: the one whose unextended due date is nearest. On a tie it is the first of them. */
function extensionTarget({ scheduled }: Pick<Owed, "scheduled">): (extension: Change) => Cycle | undefined {
  const byDue = scheduled
    .filter(({ kind, first, dueUnextended }) => kind !== "renewal" || !first || first.filedOn > dueUnextended)
    .map((cycle, order) => ({ cycle, order, due: cycle.dueUnextended }))
    .sort((a, b) => a.due - b.due);
  const firstDueFrom = (day: Day) => firstIndex(byDue, ({ due }) => due >= day);
  return ({ on, until }) => {
    const day = on ?? until;
    const next = firstDueFrom(day);
    const last = byDue[next - 1];
    const before = last && day - last.due <= EXTENSION_REACH && byDue[firstDueFrom(last.due)];
    return [before, byDue[next]]
      .filter((candidate) => !!candidate)
      .sort((a, b) => Math.abs(a.due - day) - Math.abs(b.due - day) || a.order - b.order)[0]?.cycle;
  };
}

/** The cycles in order of their ends and, on one day, in the order of this list. */
function scheduledFor(person: Person, counted: Set<Filing>): Cycle[] {
  const withReturns = (cycles: Cycle[]) => {
    countReturns(cycles, person.returns, counted);
    return cycles;
  };
  const joinedOn = joiningDays(person);
  const joinings = withReturns(joiningCycles(joinedOn, person));
  const renewals = withReturns(firstRenewals(joinings, person));
  return [
    ...joinings,
    ...withReturns(periodCycles(joinedOn, person)),
    ...withReturns(leavingCycles(person)),
    ...withReturns(eventCycles(person)),
    ...renewals,
    ...withReturns(nextRenewals([...joinings, ...renewals], person)),
  ].sort((a, b) => a.endsOn - b.endsOn);
}

function owedBy(person: Person): Owed {
  const { roster, returns } = person;
  if (roster.unclear) return NOTHING_OWED;
  const counted = new Set<Filing>();
  const scheduled = scheduledFor(person, counted);

  if (roster.extensions.length > 0) {
    const targetOf = extensionTarget({ scheduled });
    for (const extension of roster.extensions) {
      const cycle = targetOf(extension);
      if (cycle) extend(cycle, extension.until);
    }
  }
  for (const cycle of scheduled)
    cycle.waived = cycle.kind === "period" && waivedUntil(cycle.endsOn, roster) >= cycle.dueOn;

  const cycles = scheduled.filter((cycle) => hasReturn(cycle) || !cycle.waived);
  const current = cycles.findLast(hasReturn) ?? null;
  const governing = current && highest(returns.filter((filing) => countsFor(current, filing)));
  return { cycles, scheduled, counted: returns.filter((filing) => counted.has(filing)), current, governing };
}

/** The end of the last joining, period or leaving that each return counts for. */
function lastEnds({ cycles }: Owed): Map<Filing, Day> {
  const ends = new Map<Filing, Day>();
  for (const { kind, endsOn, returns } of cycles)
    if (kind !== "event" && kind !== "renewal") for (const filing of returns) ends.set(filing, endsOn);
  return ends;
}

/** Every return is tested that counts for a cycle or was filed while tracked, and a group has one `coversTo`. */
function testsOf(person: Person, owed: Owed): Tests {
  const { governing } = owed;
  const counted = new Set(owed.counted);
  const returns = person.returns
    .filter((filing) => filing.stated && (filing.filedOn >= person.trackedFrom || counted.has(filing)))
    .sort(rank);
  const ties = [...groupBy(returns, ({ filedOn, coversTo }) => `${filedOn} ${coversTo}`).values()];

  const ends = lastEnds(owed);
  const tested = ties.map((tied) => {
    const [filing] = tied;
    const speaksOf = filing.coversTo ?? filing.filedOn;
    return {
      filing,
      items: itemsOfAll(tied),
      isGoverning: !!governing && rank(filing, governing) === 0,
      speaksOf,
      goneBefore: periodStart(ends.get(filing) ?? speaksOf, person) ?? speaksOf,
    };
  });
  const groups = [...groupBy(returns, ({ coversTo }) => coversTo)].map(([endsOn, group]) => ({
    endsOn,
    returns: group,
    isGoverning: endsOn === governing?.coversTo,
  }));
  return { tested, groups };
}

export function recurringFrom(trackedFrom: Day): Schedule {
  return {
    isRecorded: false,
    reviewsLapses: true,
    trackedFrom: (cycleOpenedOn) => Math.max(trackedFrom, cycleOpenedOn),
    rulebookDay: (_, asAt) => asAt,
    owedBy,
    owesOnLeaving: (day, person) => !!leavingDue(day, person),
    needingPeriod: (person) => person.returns.filter(({ filedOn }) => filedOn >= person.trackedFrom),
    hasPast: (person) => coveredSpans(person).some(({ from }) => from <= person.asAt),
    testsOf,
    extensionTarget,
  };
}
