import { refusalWords } from "../check/settings.js";
import { readSettings } from "../read/settings.js";
import { CommandError, causeOf } from "./command.js";
import { readWithinLimit } from "./read.js";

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
  throw new CommandError(...refusalWords(path, what, result.problems));
}
