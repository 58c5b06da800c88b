import type { Problem } from "@attest/rulebook";
import { counted } from "@attest/rulebook/internal";
import { readSettings } from "../read/settings.js";
import { CommandError, causeOf } from "./command.js";
import { readWithinLimit } from "./read.js";

export function refusal(what: string, path: string, problems: readonly Problem[]): CommandError {
  return new CommandError(
    `The ${what} ${path} has ${counted(problems.length, "problem")}, so nothing was checked.`,
    problems.map((problem) => (problem.path ? `${problem.path}: ${problem.message}` : problem.message)),
  );
}

/** The bytes of a file that the command cannot go on without. */
export async function readNeededFile(path: string, what: string, maxMebibytes = 128): Promise<Uint8Array> {
  const bytes = await readWithinLimit(path, maxMebibytes * 2 ** 20).catch((error) => {
    throw new CommandError(`The ${what} ${path} cannot be read: ${causeOf(error)}.`);
  });
  if (!bytes) throw new CommandError(`The ${what} ${path} is over the limit of ${maxMebibytes} MiB.`);
  return bytes;
}

/**
 * Reads a JSON file in any of the encodings that editors save.
 *
 * @param path - The file.
 * @param what - What to call it in a complaint, such as `rulebook`.
 * @param mostMebibytes - The size above which it is refused. By default, 128.
 * @throws {@link CommandError} if it cannot be read, is not JSON, or gives a key twice.
 */
export async function readJsonFile(path: string, what: string, mostMebibytes = 128): Promise<unknown> {
  const result = readSettings(await readNeededFile(path, what, mostMebibytes));
  if (result.ok) return result.value;
  const ofWhole = result.problems.find((problem) => problem.path === "");
  throw ofWhole
    ? new CommandError(`The ${what} ${path} ${ofWhole.message}`)
    : refusal(what, path, result.problems);
}
