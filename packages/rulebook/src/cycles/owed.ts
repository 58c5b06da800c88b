// The returns that somebody owes, what they have filed against them, and which return governs.
import type { Day } from "../dates/day.js";
import type { Due } from "../dates/due.js";
import type { Filing } from "../facts/entries.js";
import { asSet, type Item } from "../facts/items.js";
import type { Person } from "../facts/person.js";
import { periodStart, termsOn } from "../terms.js";
import { isAnswer, matchAnswers } from "./answers.js";
import { type Cycle, isAnswered, openCycle } from "./cycle.js";
import { applyExtensions, applyWaivers, scheduleCycles } from "./schedule.js";

export interface Owed {
  /** In order of their ends. Empty if the facts do not say enough to work them out. */
  cycles: readonly Cycle[];
  /** The returns that answer any cycle. */
  answers: readonly Filing[];
  /** `null` if no cycle is answered. */
  governing: Governing | null;
}

/** The return that speaks for the current cycle, and how it is tested against the rest of the register. */
export interface Governing {
  /** The current cycle, which is the last that is answered. */
  cycle: Cycle;
  /** All the answers to that cycle. */
  answers: readonly Filing[];
  filing: Filing;
  /** Its items, with those of any return that is tied with it. */
  items: readonly Item[];
  /** The returns that must have the same items as it has, itself among them. */
  comparedWith: readonly Filing[];
  /** The day on which holdings are tested. */
  speaksOf: Day;
  /** A holding is gone if it was disposed of before this day. */
  goneBefore: Day;
}

/** Above zero if `a` outranks `b`: filed later or, on one day, covering further. Not stated ranks lowest. */
export function rank(a: Filing, b: Filing): number {
  return a.filedOn - b.filedOn || (a.coversTo ?? 0) - (b.coversTo ?? 0);
}

function higher(a: Filing, b: Filing): Filing {
  return rank(b, a) > 0 ? b : a;
}

/** Returns that are still tied govern together, with all their items. */
function governingItems(governing: Filing, answers: readonly Filing[]): readonly Item[] {
  const tied = answers.length === 1 ? answers : answers.filter((answer) => rank(answer, governing) === 0);
  return tied.length === 1 ? governing.items : asSet(tied.flatMap(({ items }) => items));
}

function unanswered(cycles: readonly Cycle[]): Owed {
  return { cycles, answers: [], governing: null };
}

/** Without `recurring` there is one cycle, the one that the register records, and every return answers it. */
function recordedCycle(person: Person, due: Due | null): Owed {
  const { facts, returns: answers, policy } = person;
  if (due === null || facts.cycleOpenedOn === null) return unanswered([]);

  const cycle = openCycle(
    "recorded",
    facts.cycleOpenedOn,
    due,
    termsOn(person.asAt, person).edition.grace,
    policy,
  );
  const cycles = [cycle];
  applyExtensions(cycles, person);
  if (answers.length === 0) return unanswered(cycles);

  const filing = answers.reduce(higher);
  cycle.timedOn = filing.filedOn;
  const governing = {
    cycle,
    answers,
    filing,
    items: governingItems(filing, answers),
    comparedWith: answers,
    speaksOf: filing.filedOn,
    goneBefore: filing.filedOn,
  };
  return { cycles, answers, governing };
}

/** With `recurring`, a cycle is owed for each period, and perhaps for joining and for leaving. */
function recurringCycles(person: Person): Owed {
  if (person.roster.unclear) return unanswered([]);

  const scheduled = scheduleCycles(person);
  const answers = matchAnswers(scheduled, person);
  applyExtensions(scheduled, person);
  applyWaivers(scheduled, person);
  const cycles = scheduled.filter((each) => isAnswered(each) || !each.waived);

  const cycle = cycles.findLast(isAnswered);
  if (!cycle) return unanswered(cycles);

  const currentAnswers = answers.filter((answer) => isAnswer(answer, cycle, person));
  const filing = currentAnswers.reduce(higher);
  const governing = {
    cycle,
    answers: currentAnswers,
    filing,
    items: governingItems(filing, currentAnswers),
    comparedWith: person.returns.filter(({ coversTo }) => coversTo === filing.coversTo),
    speaksOf: filing.coversTo ?? filing.filedOn,
    goneBefore: periodStart(cycle.endsOn, person),
  };
  return { cycles, answers, governing };
}

export function cyclesOwed(person: Person): Owed {
  if (person.role === null) return unanswered([]);
  return person.policy.recurring ? recurringCycles(person) : recordedCycle(person, person.role.due);
}

/** Under `recurring` a return for another period answers another cycle, so only a recorded one can fail. */
export function coversWrongPeriod({ governing }: Owed): boolean {
  if (governing?.cycle.kind !== "recorded") return false;
  const { filing, cycle } = governing;
  return filing.coversTo === null ? filing.filedOn < cycle.countsFrom : filing.coversTo < cycle.endsOn;
}
