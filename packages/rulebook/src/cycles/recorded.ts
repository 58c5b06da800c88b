import type { Due } from "../dates/due.js";
import type { Person } from "../facts/person.js";
import { applyExtensions } from "./concessions.js";
import { openCycle } from "./cycle.js";
import { governingItems, governingReturn } from "./governing.js";
import { type Owed, unanswered } from "./owed.js";

/** Without `recurring` there is one cycle, the one that the register records, and every return answers it. */
export function recordedCycle(person: Person, due: Due): Owed {
  const { facts, returns, policy } = person;
  if (facts.cycleOpenedOn === null) return unanswered([]);

  const current = openCycle("recorded", facts.cycleOpenedOn, due, policy);
  const cycles = [current];
  applyExtensions(cycles, person);
  if (returns.length === 0) return unanswered(cycles);

  const filing = governingReturn(returns);
  current.timedOn = filing.filedOn;
  const governing = {
    filing,
    items: governingItems(filing, returns),
    comparedWith: returns,
    speaksOf: filing.filedOn,
    goneBefore: filing.filedOn,
  };
  return { cycles, answers: returns, current, governing };
}
