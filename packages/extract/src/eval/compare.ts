import type { ProfileScore, Regression, Scorecard } from "./scorecard.js";

type Figure = { [K in keyof ProfileScore]-?: ProfileScore[K] extends number ? K : never }[keyof ProfileScore];

/** A figure by which profiles are compared. */
interface ScoreColumn {
  key: Figure;
  heading: string;
  /** The figure that it is a part of. */
  outOf?: Figure;
  better: "higher" | "lower";
}

export const COLUMNS: readonly ScoreColumn[] = [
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
function merit(score: ProfileScore, { key, outOf, better }: ScoreColumn): number | null {
  if (better === "lower" || !outOf) return -score[key];
  return score[outOf] === 0 ? null : score[key] / score[outOf];
}

/** A figure with its denominator: `7/8`. */
export function fraction(score: ProfileScore, { key, outOf }: ScoreColumn): string {
  return outOf ? `${score[key]}/${score[outOf]}` : String(score[key]);
}

function regressions(before: ProfileScore, after: ProfileScore): Regression[] {
  return COLUMNS.filter((column) => {
    const [was, is] = [merit(before, column), merit(after, column)];
    return was !== null && is !== null && is < was;
  }).map((column) => ({
    column: column.key,
    from: before.name,
    to: after.name,
    before: fraction(before, column),
    after: fraction(after, column),
  }));
}

/** A column in which every profile does the same says nothing of which is better. */
export function flatColumns(scores: readonly ProfileScore[]): string[] {
  if (scores.length < 2) return [];
  const flat = COLUMNS.filter((column) => new Set(scores.map((score) => merit(score, column))).size === 1);
  return flat.map(({ key }) => key);
}

export function regressionsDownTheRows(scores: readonly ProfileScore[]): Regression[] {
  return scores.slice(1).flatMap((score, index) => regressions(scores[index] as ProfileScore, score));
}

export function regressionsSince(old: Scorecard, current: Scorecard): Regression[] {
  return current.profiles.flatMap((score) =>
    old.profiles.filter(({ name }) => name === score.name).flatMap((before) => regressions(before, score)),
  );
}

/** What got worse between two runs, or why they cannot be compared. */
export type Comparison = { ok: true; regressions: Regression[] } | { ok: false; reasons: string[] };

const OTHER = {
  corpus: "another corpus",
  labels: "other labels",
  rulebook: "another rulebook",
  restricted: "other restricted entities",
};

/** It needs no score of the new run, so it can be asked before anything is spent. */
export function whyNotComparable(
  old: Scorecard,
  hashes: Scorecard["sha256"],
  profiles: readonly string[],
): string[] {
  const reasons = (["corpus", "labels", "rulebook", "restricted"] as const)
    .filter((name) => old.sha256[name] !== hashes[name])
    .map((name) => `It was made with ${OTHER[name]}.`);
  if (old.profiles.some(({ name }) => profiles.includes(name))) return reasons;
  return [
    ...reasons,
    `It has none of these profiles, only ${old.profiles.map(({ name }) => name).join(", ")}.`,
  ];
}

/**
 * Compares each profile with itself in an earlier run. The prompt and the model may differ: that is what there
 * is to compare. The corpus, the labels, the rulebook and the restricted entities may not.
 *
 * @example
 * ```ts
 * const { generateCorpus } = await import("@attest/register/testing");
 * const files = generateCorpus({ seed: 1, count: 4 });
 * const scorecard = await evaluate({ files, labels: files.map(({ label }) => label) });
 * compareScorecards(scorecard, scorecard); // => { ok: true, regressions: [] }
 * ```
 */
export function compareScorecards(old: Scorecard, current: Scorecard): Comparison {
  const reasons = whyNotComparable(
    old,
    current.sha256,
    current.profiles.map(({ name }) => name),
  );
  return reasons.length > 0
    ? { ok: false, reasons }
    : { ok: true, regressions: regressionsSince(old, current) };
}
