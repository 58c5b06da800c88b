import type { Io } from "./command.js";
import { CommandError, causeOf, errorCode } from "./command.js";
import { identityOf } from "./inputs.js";
import { type Chunks, writeWholeFile } from "./whole-file.js";

/** What a command writes: all at once, or in pieces that are made as they are needed. */
export type Content = string | Uint8Array | AsyncIterable<string | Uint8Array>;

/** Where a command's result goes. */
export interface Destination {
  /** A file. Without it, or with `-`, standard output. */
  path?: string | undefined;
  /** The paths of the files that the command reads. None of them is written over, by any of its names. */
  inputs?: readonly string[];
}

async function writeToStdout(chunks: Chunks, { stdout }: Pick<Io, "stdout">): Promise<void> {
  let isRead = true;
  for await (const chunk of chunks) {
    // When the reader has gone, as `head` does, the work is still finished, because the exit code rests on it.
    if (!isRead) continue;
    const error = await new Promise((resolve) => stdout.write(chunk, resolve));
    if (errorCode(error) === "EPIPE") isRead = false;
    else if (error) throw new CommandError(`Standard output cannot be written: ${causeOf(error)}.`);
  }
}

/**
 * Writes a command's result. A file is written whole or not at all. Each piece is written before the next is
 * asked for, so a slow reader does not fill memory, and one that stops reading is no error.
 *
 * @throws {@link CommandError} if the file is an input, or cannot be written.
 */
export async function writeOutput(
  content: Content,
  destination: Destination,
  io: Pick<Io, "stdout">,
): Promise<void> {
  const { path = "-", inputs = [] } = destination;
  const chunks = typeof content === "string" || content instanceof Uint8Array ? [content] : content;
  if (path === "-" || path === "/dev/stdout") return writeToStdout(chunks, io);

  const identity = identityOf(path);
  const input = inputs.find((other) => identityOf(other === "-" ? "/dev/stdin" : other) === identity);
  if (input !== undefined) {
    throw new CommandError(`Writing ${path} would replace the input ${input}. Write to another place.`);
  }
  return writeWholeFile(path, chunks);
}
