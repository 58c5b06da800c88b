import type { ProfileScore } from "./scorecard.js";

type Figure = { [K in keyof ProfileScore]-?: ProfileScore[K] extends number ? K : never }[keyof ProfileScore];

/** A figure by which profiles are compared. */
export interface Column {
  key: Figure;
  heading: string;
  /** The figure that it is a part of. */
  outOf?: Figure;
  better: "higher" | "lower";
}

export const COLUMNS: readonly Column[] = [
  { key: "statusCorrect", heading: "Status", outOf: "people", better: "higher" },
  { key: "falseAlarms", heading: "False alarms", outOf: "flagged", better: "lower" },
  { key: "misrouted", heading: "Misrouted", outOf: "flagged", better: "lower" },
  { key: "missedBreaches", heading: "Missed breaches", outOf: "breaches", better: "lower" },
  { key: "unknownsPassed", heading: "Unknowns passed", outOf: "unknowns", better: "lower" },
  { key: "unanswered", heading: "Unanswered", outOf: "people", better: "lower" },
  { key: "dueDateCorrect", heading: "Due date", outOf: "people", better: "higher" },
  { key: "ownerReviewCorrect", heading: "Owner review", outOf: "registers", better: "higher" },
  { key: "missedReviews", heading: "Missed reviews", better: "lower" },
  { key: "fieldsCorrect", heading: "Fields", outOf: "fields", better: "higher" },
  { key: "asAtCorrect", heading: "As-at date", outOf: "registersRead", better: "higher" },
  { key: "dropped", heading: "Dropped", better: "lower" },
  { key: "invented", heading: "Invented", better: "lower" },
];

/**
 * How well a profile did in a column, so that more is better; `null` where there was nothing to measure.
 * Mistakes are compared by number, since flagging more people would improve the rate of false alarms.
 */
export function merit(score: ProfileScore, { key, outOf, better }: Column): number | null {
  if (better === "lower" || !outOf) return -score[key];
  return score[outOf] === 0 ? null : score[key] / score[outOf];
}

/** A figure with its denominator: `7/8`. */
export function fraction(score: ProfileScore, { key, outOf }: Column): string {
  return outOf ? `${score[key]}/${score[outOf]}` : String(score[key]);
}
