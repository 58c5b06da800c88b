import { printable, STATUSES } from "@attest/register/report";
import { isOnWorklist } from "@attest/rulebook";
import { COLUMNS, fraction } from "./compare.js";
import type { ConfusionMatrix } from "./graders.js";
import { FIELDS } from "./labels.js";
import type { Mistake, ProfileScore, Regression, Scorecard } from "./scorecard.js";

/** A count as a percentage, rounded down so that only all of them is 100%, and 94.99% is not 95%. */
export function percent(part: number, whole: number): string {
  return `${Math.floor((part * 1000) / whole) / 10}%`;
}

/** Lines of cells in columns: the first to the left and, unless told otherwise, the rest to the right. */
export function grid(rows: readonly (readonly string[])[], align: "left" | "right" = "right"): string[] {
  const widths = (rows[0] ?? []).map((_, at) => Math.max(...rows.map((row) => row[at]?.length ?? 0)));
  const padded = (cell: string, at: number) =>
    at === 0 || align === "left" ? cell.padEnd(widths[at] ?? 0) : cell.padStart(widths[at] ?? 0);
  return rows.map((row) => row.map(padded).join("  ").trimEnd());
}

/** Cuts a table that is too wide into parts that fit, one under another, each with the first column again. */
function foldedGrid(rows: readonly (readonly string[])[], width: number): string[] {
  const upTo = (end: number) => grid(rows.map((row) => row.slice(0, end)));
  let end = rows[0]?.length ?? 0;
  while (end > 2 && upTo(end).some((line) => line.length > width)) end -= 1;
  if (end === rows[0]?.length) return upTo(end);
  return [
    ...upTo(end),
    "",
    ...foldedGrid(
      rows.map((row) => row.toSpliced(1, end - 1)),
      width,
    ),
  ];
}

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

function matrixLines(matrix: ConfusionMatrix): string[] {
  const rows = Object.entries(matrix);
  return grid([
    ["labelled \\ answered", ...Object.keys(rows[0]?.[1] ?? {})],
    ...rows.map(([labelled, answers]) => [labelled, ...Object.values(answers).map(String)]),
  ]);
}

function mistakeLine({ register, person, field, labelled, answered }: Mistake): string {
  const place = person === null ? register : `${register}, ${person}`;
  if (field === "person_ref") return `${place}: ${answered === null ? "dropped" : "invented"}`;
  return `${place}: ${field} is labelled ${JSON.stringify(labelled)}, and was given as ${JSON.stringify(answered)}`;
}

/** What lies behind a row of the table. */
export function formatDetails(score: ProfileScore): string {
  const compared = score.fields / FIELDS.length;
  const sections = {
    status: matrixLines(score.statusMatrix),
    "owner review": matrixLines(score.ownerReviewMatrix),
    fields: grid(
      Object.entries(score.correctByField).map(([field, right]) => [field, `${right}/${compared}`]),
    ),
    "first mistakes": score.mistakes.length > 0 ? score.mistakes.map(mistakeLine) : ["none"],
  };
  const lines = Object.entries(sections).flatMap(([title, body]) => [
    "",
    `${score.name}: ${title}`,
    ...body.map((line) => `  ${printable(line)}`),
  ]);
  return `${lines.join("\n")}\n`;
}
