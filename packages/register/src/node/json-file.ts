import { CommandError } from "./command.js";
import { readWithinLimit } from "./read.js";
import { causeOf } from "./system-error.js";

const decodeText = (bytes: Uint8Array) => new TextDecoder().decode(bytes);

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
 * @throws {@link CommandError} if it cannot be read, or is not JSON.
 *
 * @example
 * ```ts
 * await readJsonFile("absent.json", "price list").catch((error) => error instanceof CommandError); // => true
 * ```
 *
 * @public
 */
export async function readJsonFile(path: string, what: string): Promise<unknown> {
  const bytes = await readWithinLimit(path).catch((error) => {
    throw new CommandError(`The ${what} ${path} cannot be read: ${causeOf(error)}.`);
  });
  if (!bytes) throw new CommandError(`The ${what} ${path} is over the limit of 128 MiB.`);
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
