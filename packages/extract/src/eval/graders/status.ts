import { STATUSES } from "@attest/register/report";
import { isOnWorklist, type Status } from "@attest/rulebook";
import type { Aligned } from "../align.js";
import { type ConfusionMatrix, confusionMatrix } from "./matrix.js";

/**
 * How right the statuses are, and what the wrong ones would cost.
 *
 * @public
 */
export interface StatusGrade {
  /** The people who are labelled. */
  people: number;
  /** Those who were given the labelled status. */
  statusCorrect: number;
  /** Those who were put on the worklist. */
  flagged: number;
  /** On the worklist, though labelled `satisfied`, `not_required` or `not_yet_due`. */
  falseAlarms: number;
  /** On the worklist, though labelled `not_determinable`: a reminder cannot help them. */
  misrouted: number;
  /** Those who are labelled for the worklist. */
  breaches: number;
  /** Labelled for the worklist, and told that nothing is needed. */
  missedBreaches: number;
  /** Those who are labelled `not_determinable`. */
  unknowns: number;
  /** Labelled `not_determinable`, and told that nothing is needed. */
  unknownsPassed: number;
  /** Those who were given no status. They are never correct. */
  unanswered: number;
  /** Each labelled status against each answer. */
  statusMatrix: ConfusionMatrix;
}

function needsNothing(status: Status | null): boolean {
  return status === "satisfied" || status === "not_required" || status === "not_yet_due";
}

export function gradeStatus(registers: readonly Aligned[]): StatusGrade {
  const people = registers
    .flatMap(({ pairs }) => pairs)
    .map(({ label, answer }) => ({ labelled: label.status, answered: answer?.status ?? null }));
  const flagged = people.filter(({ answered }) => answered && isOnWorklist(answered));
  const breaches = people.filter(({ labelled }) => isOnWorklist(labelled));
  const unknowns = people.filter(({ labelled }) => labelled === "not_determinable");
  return {
    people: people.length,
    statusCorrect: people.filter(({ labelled, answered }) => labelled === answered).length,
    flagged: flagged.length,
    falseAlarms: flagged.filter(({ labelled }) => needsNothing(labelled)).length,
    misrouted: flagged.filter(({ labelled }) => labelled === "not_determinable").length,
    breaches: breaches.length,
    missedBreaches: breaches.filter(({ answered }) => needsNothing(answered)).length,
    unknowns: unknowns.length,
    unknownsPassed: unknowns.filter(({ answered }) => needsNothing(answered)).length,
    unanswered: people.filter(({ answered }) => answered === null).length,
    statusMatrix: confusionMatrix(STATUSES, people),
  };
}
