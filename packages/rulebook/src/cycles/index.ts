import type { Person } from "../facts/person.js";
import { type Owed, unanswered } from "./owed.js";
import { recordedCycle } from "./recorded.js";
import { recurringCycles } from "./recurring.js";

export function cyclesOwed(person: Person): Owed {
  const due = person.role?.due;
  if (!due) return unanswered([]);
  const { recurring } = person.policy;
  return recurring ? recurringCycles(person, due, recurring) : recordedCycle(person, due);
}
