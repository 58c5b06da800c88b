import { COLUMNS, fraction, merit } from "./columns.js";
import type { ProfileScore, Regression, Scorecard } from "./scorecard.js";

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

/**
 * What got worse between two runs, or why they cannot be compared.
 *
 * @public
 */
export type Comparison = { ok: true; regressions: Regression[] } | { ok: false; reasons: string[] };

/** It needs no score of the new run, so it can be asked before anything is spent. */
export function whyNotComparable(
  old: Scorecard,
  hashes: Scorecard["sha256"],
  profiles: readonly string[],
): string[] {
  const changed = (["corpus", "labels", "rulebook"] as const).filter(
    (name) => old.sha256[name] !== hashes[name],
  );
  const reasons = changed.map(
    (name) => `It was made with ${name === "labels" ? "other" : "another"} ${name}.`,
  );
  if (old.profiles.some(({ name }) => profiles.includes(name))) return reasons;
  return [
    ...reasons,
    `It has none of these profiles, only ${old.profiles.map(({ name }) => name).join(", ")}.`,
  ];
}

/**
 * Compares each profile with itself in an earlier run. The prompt and the model may differ: that is what there
 * is to compare. The corpus, the labels and the rulebook may not.
 *
 * @example
 * ```ts
 * const { generateCorpus } = await import("@attest/register/testing");
 * const files = generateCorpus({ seed: 1, count: 4 });
 * const scorecard = await evaluate({ files, labels: files.map(({ label }) => label) });
 * compareScorecards(scorecard, scorecard); // => { ok: true, regressions: [] }
 * ```
 *
 * @public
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
