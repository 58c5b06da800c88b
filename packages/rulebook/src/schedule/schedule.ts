// A schedule says which returns somebody owes. There are two: the one cycle that a register records, and the
// cycles of a `recurring` rulebook. A policy has one of them, and every rule that differs between them asks it.
import type { Day } from "../dates/day.js";
import type { Change, Filing } from "../facts/entries.js";
import { asSet, type Item } from "../facts/items.js";
import type { Person } from "../facts/person.js";
import type { Cycle } from "./cycle.js";

export interface Schedule {
  /**
   * Whether the register records the cycle. It must then say when that opened, and may say that a joiner is too new
   * for it. It need not date a movement, since there is no history to work out.
   */
  isRecorded: boolean;
  /** Whether a return that was late or missed goes to the owner when nothing else has the person on a list. */
  reviewsLapses: boolean;
  /** The day before which a return is of no interest, unless it counts for a cycle. */
  trackedFrom(cycleOpenedOn: Day): Day;
  /** The day whose rulebook says what somebody's role owes now. */
  rulebookDay(cycleOpenedOn: Day | null, asAt: Day): Day;
  /** It is asked only about somebody whose role is known. */
  owedBy(person: Person): Owed;
  /** Whether a vacancy on this day owes a last return. */
  owesOnLeaving(day: Day, person: Person): boolean;
  /** The returns that must say what period they cover. */
  needingPeriod(person: Person, owed: Owed): readonly Filing[];
  /** Whether there has been a time in which somebody who is now excused had to answer for what they held. */
  hasPast(person: Person, owed: Owed): boolean;
  testsOf(person: Person, owed: Owed): Tests;
  /** Finds the cycle that an extension goes to. */
  extensionTarget(owed: Owed): (extension: Change) => Cycle | undefined;
}

/** The returns that somebody owes, and what they have filed against them. */
export interface Owed {
  /** In order of their ends. Empty if the facts do not say enough to work them out. */
  cycles: readonly Cycle[];
  /** The same, with each waived period that has no return. */
  scheduled: readonly Cycle[];
  /** The returns that count for any cycle. */
  counted: readonly Filing[];
  /** The last cycle that has a return. */
  current: Cycle | null;
  /** Of the returns that count for the current cycle, the one that ranks highest. */
  governing: Filing | null;
}

export const NOTHING_OWED: Owed = {
  cycles: [],
  scheduled: [],
  counted: [],
  current: null,
  governing: null,
};

/** A return that is tested against the holdings, together with any that are tied with it. */
export interface Tested {
  filing: Filing;
  items: readonly Item[];
  isGoverning: boolean;
  /** The day on which holdings are tested. */
  speaksOf: Day;
  /** A holding is gone if it was disposed of before this day. */
  goneBefore: Day;
}

/** Returns that should have the same items, in order of rank. */
export interface Group {
  endsOn: Day | null;
  returns: readonly Filing[];
  isGoverning: boolean;
}

export interface Tests {
  /** In order of rank. */
  tested: readonly Tested[];
  groups: readonly Group[];
}

export const NO_TESTS: Tests = { tested: [], groups: [] };

/** Above zero if `a` outranks `b`: filed later or, on one day, covering further. Not stated ranks lowest. */
export function rank(a: Filing, b: Filing): number {
  return a.filedOn - b.filedOn || (a.coversTo ?? 0) - (b.coversTo ?? 0);
}

export function highest(returns: readonly Filing[]): Filing {
  return returns.reduce((a, b) => (rank(b, a) > 0 ? b : a));
}

export function itemsOfAll(returns: readonly Filing[]): readonly Item[] {
  return returns.length === 1 ? (returns[0] as Filing).items : asSet(returns.flatMap(({ items }) => items));
}

/** Those of the returns that are tied with one of them, and whose declaration is stated. */
export function statedWith(filing: Filing, returns: readonly Filing[]): Filing[] {
  return returns.filter((each) => each.stated && rank(each, filing) === 0);
}
