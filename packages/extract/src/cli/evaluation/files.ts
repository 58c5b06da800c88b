import { CommandError, type Input, type Io, readInput, readJsonFile } from "@attest/register/node";
import type { LineProblem } from "../../eval/labels/parse.js";
import type { Scorecard } from "../../eval/scorecard/scorecard.js";
import { scorecardSchema } from "../../eval/scorecard/scorecard.schema.js";
import { shaped } from "../../eval/shapes.js";

const MOST_LISTED = 20;

export function refusal(message: string, details: readonly string[]): CommandError {
  const more = details.length > MOST_LISTED ? [`and ${details.length - MOST_LISTED} more`] : [];
  return new CommandError(message, [...details.slice(0, MOST_LISTED), ...more]);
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

export async function readScorecard(path: string): Promise<Scorecard> {
  const result = shaped(scorecardSchema(), await readJsonFile(path, "scorecard"));
  if (result.ok) return result.value;
  throw refusal(
    `${path} is not a scorecard. Make one with attest-extract eval --format json.`,
    result.problems.slice(0, 3).map((problem) => `${problem.path} ${problem.message}.`.trim()),
  );
}
