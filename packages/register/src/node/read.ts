import { createReadStream, readFileSync, statSync } from "node:fs";
import type { DiagnosticCode } from "../model/diagnostics.js";
import { MAX_FILE_BYTES, tooLarge } from "../model/limits.js";
import type { Failure } from "../model/register.js";
import type { Io } from "./command.js";
import { causeOf } from "./command.js";
import type { Input } from "./inputs.js";

/** The bytes of an input, or why there are none. */
export type InputResult = { ok: true; bytes: Uint8Array } | { ok: false; failure: Failure };

async function readStream(stream: Io["stdin"], mostBytes: number): Promise<Uint8Array | null> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream) {
    const bytes = typeof chunk === "string" ? Buffer.from(chunk) : chunk;
    size += bytes.length;
    if (size > mostBytes) return null;
    chunks.push(bytes);
  }
  return Buffer.concat(chunks);
}

/** Gives `null` for what is over the limit, without reading it all. */
export async function readWithinLimit(path: string, mostBytes: number): Promise<Uint8Array | null> {
  const stats = statSync(path);
  // A pipe or a device does not know its size.
  if (!stats.isFile()) return readStream(createReadStream(path), mostBytes);
  return stats.size > mostBytes ? null : readFileSync(path);
}

/**
 * Reads a file or standard input. It never throws: what is missing, empty or over 128 MiB is a failure.
 */
export async function readInput({ path, name, problem }: Input, io: Pick<Io, "stdin">): Promise<InputResult> {
  const refuse = (code: DiagnosticCode, message: string): InputResult => ({
    ok: false,
    failure: { source: name, engagementRef: null, diagnostics: [{ code, severity: "error", message }] },
  });
  if (problem) return refuse("cannot_read", problem);
  try {
    const bytes = await (path === "-"
      ? readStream(io.stdin, MAX_FILE_BYTES)
      : readWithinLimit(path, MAX_FILE_BYTES));
    if (!bytes) return refuse("too_large", tooLarge("file").message);
    if (bytes.length > 0) return { ok: true, bytes };
    return path === "-"
      ? refuse("cannot_read", "Standard input is empty. Check the command that feeds it.")
      : refuse("cannot_read", "The file is empty. Check that it was saved or copied in full.");
  } catch (error) {
    return refuse("cannot_read", `The file cannot be read: ${causeOf(error)}.`);
  }
}
