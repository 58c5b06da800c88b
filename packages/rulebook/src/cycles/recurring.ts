import type { Due } from "../dates/due.js";
import { lastBefore } from "../dates/yearly.js";
import type { Person } from "../facts/person.js";
import type { Recurring } from "../rulebook/policy.js";
import { isAnswer, matchAnswers } from "./answers.js";
import { applyExtensions, isWaivedPeriod } from "./concessions.js";
import { isAnswered } from "./cycle.js";
import { governingItems, governingReturn } from "./governing.js";
import { type Owed, unanswered } from "./owed.js";
import { periodsEndOf, scheduleCycles } from "./schedule.js";

/** With `recurring`, a cycle is owed for each period, and perhaps for joining and for leaving. */
export function recurringCycles(person: Person, due: Due, recurring: Recurring): Owed {
  const { returns, roster } = person;
  if (roster.unclear) return unanswered([]);

  const periodsEnd = periodsEndOf(person, recurring);
  const scheduled = scheduleCycles(person, due, recurring);
  const answers = matchAnswers(scheduled, returns, periodsEnd);
  applyExtensions(scheduled, person);
  const cycles = scheduled.filter((cycle) => !isWaivedPeriod(cycle, person));

  const current = cycles.findLast(isAnswered);
  if (!current) return unanswered(cycles);

  const currentAnswers = answers.filter((answer) => isAnswer(answer, current, periodsEnd));
  const filing = governingReturn(currentAnswers);
  const governing = {
    filing,
    items: governingItems(filing, currentAnswers),
    comparedWith: returns.filter(({ coversTo }) => coversTo === filing.coversTo),
    speaksOf: filing.coversTo ?? filing.filedOn,
    goneBefore: lastBefore(periodsEnd, current.endsOn) + 1,
  };
  return { cycles, answers, current, governing };
}
