import { existsSync, statSync } from "node:fs";
import type { AssessOptions, ReadOptions } from "@attest/register";
import { checkFiles, firmFolder, type NamedFile, type Outcome } from "@attest/register/files";
import {
  CommandError,
  type Input,
  type Io,
  loadOptions,
  type RegisterFlags,
  readInput,
  readJsonFile,
  withFlag,
  writeOutput,
} from "@attest/register/internal";
import { IAR1 } from "@attest/rulebook";
import { readShape } from "@attest/rulebook/internal";
import type { Label, LineProblem } from "../eval/labels.js";
import type { Scorecard } from "../eval/scorecard.js";
import { scorecardSchema } from "../eval/scorecard.schema.js";

const MAX_LISTED = 20;

/** The flags that say how registers are read and checked, as `attest check` has them. */
export interface AdapterReadingFlags extends Omit<RegisterFlags, "rulebook" | "rulebooks"> {
  rulebook?: string[];
  under?: string;
}

/** A firm's folder among the inputs gives whatever the flags do not. */
export function loadReadOptions(
  { rulebook: rulebooks, ...flags }: AdapterReadingFlags,
  inputs: readonly Input[] = [],
): Promise<ReadOptions & AssessOptions> {
  return loadOptions({ ...flags, rulebooks }, firmFolder(inputs.map(({ name }) => name)));
}

/**
 * Labels and ledgers are of one rulebook, which is `rulebook` here. The others still bear on the reading, since a
 * return of a kind that none of them knows is an error.
 */
export async function loadCheckOptions(
  flags: AdapterReadingFlags,
  inputs: readonly Input[],
): Promise<ReadOptions & AssessOptions> {
  const options = await loadReadOptions(flags, inputs);
  if (flags.under === undefined && !options.rulebooks) return options;
  const given = options.rulebooks ?? [options.rulebook ?? IAR1];
  const rulebook = given.find(({ id }) => id === flags.under);
  if (rulebook) return options.rulebooks ? { ...options, rulebook } : options;
  throw new CommandError(
    `Name the rulebook that counts here with --under: ${given.map(({ id }) => id).join(" or ")}.`,
  );
}

export function refusal(message: string, details: readonly string[]): CommandError {
  const more = details.length > MAX_LISTED ? [`and ${details.length - MAX_LISTED} more`] : [];
  return new CommandError(message, [...details.slice(0, MAX_LISTED), ...more]);
}

export function lineRefusal(message: string, problems: readonly LineProblem[]): CommandError {
  const sentence = ({ line, path, message }: LineProblem) => `line ${line}: ${`${path} ${message}`.trim()}.`;
  return refusal(message, problems.toSorted((a, b) => a.line - b.line).map(sentence));
}

export async function readBytes(source: string | Input, io: Io): Promise<Uint8Array> {
  const input = typeof source === "string" ? { path: source, name: source } : source;
  const result = await readInput(input, io);
  if (result.ok) return result.bytes;
  throw new CommandError(`${input.name}: ${result.failure.diagnostics[0]?.message}`);
}

/** What `attest check` makes of these files, under the one rulebook that counts. */
export async function checkInputs(
  inputs: readonly Input[],
  options: ReadOptions & AssessOptions,
  io: Io,
): Promise<Outcome[]> {
  const files: NamedFile[] = [];
  const unread: Outcome[] = [];
  for (const input of inputs) {
    const read = await readInput(input, io);
    if (read.ok) files.push({ name: input.name, bytes: read.bytes });
    else unread.push({ ...read.failure, ok: false, sha256: null });
  }
  const outcomes = [...(await checkFiles(files, options)), ...unread];
  const counts = (outcome: Outcome) =>
    !options.rulebooks || !outcome.ok || outcome.rulebook.id === options.rulebook?.id;
  return outcomes
    .filter(counts)
    .map((outcome) => ({ ...outcome, diagnostics: outcome.diagnostics.map(withFlag) }));
}

export function labelLines(labels: readonly Label[]): string {
  return labels.map((label) => `${JSON.stringify(label)}\n`).join("");
}

/** Whether writing to a path would replace something. */
export function hasContent(path: string | undefined): path is string {
  if (path === undefined || path === "-" || path === "/dev/stdout" || !existsSync(path)) return false;
  const stats = statSync(path);
  return stats.isFile() && stats.size > 0;
}

/** Labels are somebody's work once they are checked, so a file that is there is never replaced. */
export async function writeLabels(labels: readonly Label[], path: string | undefined, io: Io): Promise<void> {
  if (hasContent(path)) {
    throw new CommandError(
      `${path} is there already, and may hold checked labels. Name a new file, or remove that one.`,
    );
  }
  await writeOutput(labelLines(labels), { path }, io);
}

export async function readScorecard(path: string): Promise<Scorecard> {
  const result = readShape(scorecardSchema(), await readJsonFile(path, "scorecard"));
  if (result.ok) return result.value;
  throw refusal(
    `${path} is not a scorecard. Make one with attest-extract eval --format json.`,
    result.problems.slice(0, 3).map((problem) => `${problem.path} ${problem.message}.`.trim()),
  );
}
