import type { Aligned } from "../align.js";
import { type ConfusionMatrix, confusionMatrix } from "./matrix.js";

/**
 * How right the flag is that sends a register to its owner.
 *
 * @public
 */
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
