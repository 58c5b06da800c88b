import { decodeText } from "../read/decode.js";
import { CommandError } from "./command.js";
import { readWithinLimit } from "./read.js";
import { causeOf } from "./system-error.js";

/** Node 20 says only how many characters in the fault is, which no editor shows. */
function withLineNumber(message: string, text: string): string {
  return message.replace(/(?: in JSON)? at position (\d+).*/, (_, position: string) => {
    const before = text.slice(0, Number(position));
    return ` at line ${before.split("\n").length}, column ${before.length - before.lastIndexOf("\n")}`;
  });
}

/**
 * Reads a JSON file in any of the encodings that editors save.
 *
 * @param path - The file.
 * @param what - What to call it in a complaint, such as `rulebook`.
 * @param mostMebibytes - The size above which it is refused. By default, 128.
 * @throws {@link CommandError} if it cannot be read, or is not JSON.
 *
 * @example
 * ```ts
 * await readJsonFile("absent.json", "price list").catch((error) => error instanceof CommandError); // => true
 * ```
 *
 * @public
 */
export async function readJsonFile(path: string, what: string, mostMebibytes = 128): Promise<unknown> {
  const bytes = await readWithinLimit(path, mostMebibytes * 2 ** 20).catch((error) => {
    throw new CommandError(`The ${what} ${path} cannot be read: ${causeOf(error)}.`);
  });
  if (!bytes) throw new CommandError(`The ${what} ${path} is over the limit of ${mostMebibytes} MiB.`);
  const text = decodeText(bytes);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new CommandError(`The ${what} ${path} is not valid JSON.`, [
      withLineNumber(causeOf(error), text),
      "Look for a missing or extra comma, a comment, or curly quotes in place of straight ones.",
    ]);
  }
}
