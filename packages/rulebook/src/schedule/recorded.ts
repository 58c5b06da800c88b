// Without `recurring` there is one cycle, the one that the register records, and every return counts for it.
import type { Filing } from "../facts/entries.js";
import type { Person } from "../facts/person.js";
import { type Cycle, extend, openCycle } from "./cycle.js";
import {
  highest,
  itemsOfAll,
  NO_TESTS,
  NOTHING_OWED,
  type Owed,
  rank,
  type Schedule,
  statedWith,
  type Tests,
} from "./schedule.js";

function covers({ filedOn, coversTo }: Filing, { endsOn, obligation }: Cycle): boolean {
  return coversTo === null ? filedOn >= obligation.countsFrom : coversTo >= endsOn;
}

function owedBy({ facts: { cycleOpenedOn }, role, edition, returns, roster, policy }: Person): Owed {
  if (!role?.due || cycleOpenedOn === null) return NOTHING_OWED;
  const cycle = openCycle(
    { kind: "recorded", countsFrom: cycleOpenedOn, beganOn: cycleOpenedOn, due: role.due },
    edition.grace,
    policy,
  );
  for (const { until } of roster.extensions) extend(cycle, until);

  const governing = returns.length > 0 ? highest(returns) : null;
  cycle.first = governing;
  cycle.firstFit = governing && covers(governing, cycle) ? governing : null;
  const cycles = [cycle];
  return { cycles, scheduled: cycles, counted: returns, current: governing && cycle, governing };
}

/** Only the governing return is tested, on its filing day, and all the returns are one group. */
function testsOf({ returns }: Person, { governing }: Owed): Tests {
  const tied = governing ? statedWith(governing, returns) : [];
  const [filing] = tied;
  if (!filing) return NO_TESTS;
  const { filedOn } = filing;
  return {
    tested: [{ filing, items: itemsOfAll(tied), isGoverning: true, speaksOf: filedOn, goneBefore: filedOn }],
    groups: returns.length > 1 ? [{ endsOn: null, returns: returns.toSorted(rank), isGoverning: true }] : [],
  };
}

export const RECORDED: Schedule = {
  isRecorded: true,
  reviewsLapses: false,
  trackedFrom: () => 0,
  // The cycle keeps the rulebook under which it opened.
  rulebookDay: (cycleOpenedOn, asAt) => Math.min(cycleOpenedOn ?? asAt, asAt),
  owedBy,
  owesOnLeaving: () => false,
  needingPeriod: (_, { governing }) => (governing ? [governing] : []),
  hasPast: (_, { cycles }) => cycles.length > 0,
  testsOf,
  extensionTarget:
    ({ scheduled }) =>
    () =>
      scheduled[0],
};
