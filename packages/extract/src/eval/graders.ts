import { STATUSES } from "@attest/register/report";
import { findRole, isOnWorklist, type Rulebook, type Status } from "@attest/rulebook";
import type { Aligned, Pair } from "./align.js";
import { FIELDS, type FlatValues } from "./labels.js";

/** How many cases had each label (the outer key) and each answer (the inner key, or `unanswered`). */
export type ConfusionMatrix = Record<string, Record<string, number>>;

function confusionMatrix<Value extends string>(
  values: readonly Value[],
  cases: readonly { labelled: Value; answered: Value | null }[],
): ConfusionMatrix {
  const rowOf = (value: Value) => {
    const answers = cases.filter(({ labelled }) => labelled === value).map(({ answered }) => answered);
    const cellOf = (answer: Value | null) => [
      answer ?? "unanswered",
      answers.filter((it) => it === answer).length,
    ];
    return [value, Object.fromEntries([...values, null].map(cellOf))];
  };
  return Object.fromEntries(values.map(rowOf));
}

/** How right the statuses are, and what the wrong ones would cost. */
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

/** How right the due dates are. */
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

/** How right the flag is that sends a register to its owner. */
export interface OwnerReviewGrade {
  /** The registers that are labelled. */
  registers: number;
  /** Those that were given the labelled flag. One that was not read is never correct. */
  ownerReviewCorrect: number;
  /** Those that needed their owner, and were not sent. */
  missedReviews: number;
  /** Each labelled flag against each answer: `review` or `no_review`. */
  ownerReviewMatrix: ConfusionMatrix;
}

const flag = (needsReview: boolean) => (needsReview ? "review" : "no_review");

export function gradeOwnerReview(registers: readonly Aligned[]): OwnerReviewGrade {
  const flags = registers.map(({ label, answer }) => ({
    labelled: flag(label.needs_owner_review),
    answered: answer ? flag(answer.needsOwnerReview) : null,
  }));
  return {
    registers: flags.length,
    ownerReviewCorrect: flags.filter(({ labelled, answered }) => labelled === answered).length,
    missedReviews: flags.filter(({ labelled, answered }) => labelled === "review" && answered === "no_review")
      .length,
    ownerReviewMatrix: confusionMatrix(["review", "no_review"], flags),
  };
}

type FlatField = (typeof FIELDS)[number];

/**
 * How well the facts were read. A person's reference is not graded, because it is what matches an answer to its
 * label.
 */
export interface FieldsGrade {
  /** The registers that gave an answer at all. */
  registersRead: number;
  /** Of those, the ones whose own date was read as the label has it. */
  asAtCorrect: number;
  /** The cells compared: eight for each person who is in both the label and the answer. */
  fields: number;
  /** The cells that match. */
  fieldsCorrect: number;
  /** The cells that match, by the name of the field. */
  correctByField: Record<string, number>;
  /** People on a register that was read, who are not in its answer. */
  dropped: number;
  /** People in an answer who are not on its register. */
  invented: number;
}

/** Only how the text was saved is set aside: Unicode forms and runs of white space. A role may be an alias. */
function cell(values: FlatValues, field: FlatField, rulebook: Rulebook): string | null {
  const value = values[field];
  if (value === null) return null;
  return (
    (field === "role" && findRole(value, rulebook)?.name) ||
    value.normalize("NFKC").replace(/\s+/g, " ").trim()
  );
}

export function wrongFields({ label, answer }: Pair, rulebook: Rulebook): FlatField[] {
  return FIELDS.filter((field) => answer && cell(label, field, rulebook) !== cell(answer, field, rulebook));
}

export function gradeFields(registers: readonly Aligned[], rulebook: Rulebook): FieldsGrade {
  const read = registers.filter(({ answer }) => answer);
  const pairs = read.flatMap((register) => register.pairs);
  const found = pairs.filter(({ answer }) => answer).length;
  const wrong = pairs.flatMap((pair) => wrongFields(pair, rulebook));
  return {
    registersRead: read.length,
    asAtCorrect: read.filter(({ label, answer }) => answer?.asAt === label.as_at_date).length,
    fields: found * FIELDS.length,
    fieldsCorrect: found * FIELDS.length - wrong.length,
    correctByField: Object.fromEntries(
      FIELDS.map((field) => [field, found - wrong.filter((name) => name === field).length]),
    ),
    dropped: pairs.length - found,
    invented: read.flatMap((register) => register.invented).length,
  };
}
