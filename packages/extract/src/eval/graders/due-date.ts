import type { Aligned, Pair } from "../align.js";

/**
 * How right the due dates are.
 *
 * @public
 */
export interface DueDateGrade {
  /** The people who were given the labelled due date, to the day, or rightly given none. */
  dueDateCorrect: number;
}

/** Saying nothing of somebody is not the same as saying that they have no due date. */
function isRight({ label, answer }: Pair): boolean {
  return answer !== undefined && answer.status !== null && answer.due_on === label.due_on;
}

export function gradeDueDate(registers: readonly Aligned[]): DueDateGrade {
  return { dueDateCorrect: registers.flatMap(({ pairs }) => pairs).filter(isRight).length };
}
