import { printable, STATUSES } from "@attest/register/report";
import { isOnWorklist } from "@attest/rulebook";
import { foldedGrid } from "../grid.js";
import { COLUMNS, fraction } from "./columns.js";
import type { ProfileScore, Regression, Scorecard } from "./scorecard.js";

const NOT_MEASURED = "-";
const SPENDING = ["Calls", "Tokens in", "Tokens out", "Latency", "Cost"];

function headingOf(key: string): string {
  return COLUMNS.find((column) => column.key === key)?.heading ?? key;
}

function spending({ usage, cost }: ProfileScore): string[] {
  const latency = usage && `${(usage.latencyMs / 1000).toFixed(1)} s`;
  const cells = [usage?.calls, usage?.inputTokens, usage?.outputTokens, latency, cost?.toPrecision(3)];
  return cells.map((cell) => String(cell ?? NOT_MEASURED));
}

/** A heading of two words takes two lines, to keep the table narrow. */
function table(scores: readonly ProfileScore[], width: number): string[] {
  const headings = ["Profile", ...COLUMNS.map(({ heading }) => heading), ...SPENDING].map((it) =>
    it.split(" "),
  );
  return foldedGrid(
    [
      headings.map((words) => words.slice(0, -1).join(" ")),
      headings.map((words) => words.at(-1) as string),
      ...scores.map((score) => [
        score.name,
        ...COLUMNS.map((column) => fraction(score, column)),
        ...spending(score),
      ]),
    ],
    width,
  );
}

export function regressionLines(title: string, regressions: readonly Regression[]): string[] {
  if (regressions.length === 0) return [`${title}: none.`];
  const line = ({ column, from, to, before, after }: Regression) =>
    `  ${from === to ? to : `${from} to ${to}`}: ${headingOf(column)}, from ${before} to ${after}`;
  return [`${title}:`, ...regressions.map(line)];
}

/** A reader that answers for nobody misses no breach, so that column alone would flatter it. */
function unchasedBreaches({ name, breaches, statusMatrix }: ProfileScore): string[] {
  const given = (answer: string) =>
    STATUSES.filter(isOnWorklist).reduce((sum, status) => sum + (statusMatrix[status]?.[answer] ?? 0), 0);
  const [unanswered, undetermined] = [given("unanswered"), given("not_determinable")];
  if (unanswered + undetermined === 0) return [];
  return [
    `${name} left ${unanswered + undetermined}/${breaches} breaches off the worklist besides those it missed: ${unanswered} unanswered, ${undetermined} not_determinable.`,
  ];
}

function remarks(score: ProfileScore): string[] {
  const { name, failures, registers, disagreements } = score;
  return [
    ...failures.map(
      (failure) =>
        `${name} failed on ${failure.registers}/${registers} registers (${failure.code}): ${failure.message}`,
    ),
    ...unchasedBreaches(score),
    ...(disagreements === null
      ? []
      : [`${name}: answers that disagree with decide() on the model's own facts: ${disagreements}.`]),
  ];
}

/**
 * A scorecard as text: one table with a row for each profile, and under it the flat columns and the
 * regressions, even when there are none. What was not measured is a dash.
 *
 * @param scorecard - What {@link evaluate} gave.
 * @param width - The width of the screen. A table that is wider is continued below.
 *
 * @example
 * ```ts
 * const { generateCorpus } = await import("@attest/register/testing");
 * const files = generateCorpus({ seed: 1, count: 4 });
 * const scorecard = await evaluate({ files, labels: files.map(({ label }) => label) });
 * formatScorecard(scorecard).includes("28/28"); // => true
 * ```
 *
 * @public
 */
export function formatScorecard(scorecard: Scorecard, width = Number.POSITIVE_INFINITY): string {
  const { profiles, flat, regressions, model, notices } = scorecard;
  const lines = [
    ...table(profiles, width),
    "",
    `Flat across all profiles: ${flat.map(headingOf).join(", ") || "none"}.`,
    ...regressionLines("Regressions between neighbouring rows", regressions),
    ...profiles.flatMap(remarks),
    ...(model === null ? [] : [`Model: ${model}`]),
    ...notices,
  ];
  return `${lines.map(printable).join("\n")}\n`;
}
