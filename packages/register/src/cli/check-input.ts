import type { AssessOptions } from "../assess.js";
import { isError } from "../diagnostics.js";
import type { checkFile } from "../files/check.js";
import type { NotChecked, Outcome } from "../files/outcome.js";
import type { Input } from "../node/inputs.js";
import type { Io } from "../node/io.js";
import { readInput } from "../node/read.js";
import type { ReadOptions } from "../options.js";
import { printable } from "../report/safe-text.js";

export async function checkInput(
  input: Input,
  check: typeof checkFile,
  options: ReadOptions & AssessOptions,
  io: Io,
): Promise<Outcome[]> {
  const read = await readInput(input, io);
  if (!read.ok) return [{ ok: false, sha256: null, ...read.failure }];
  return check(read.bytes, { ...options, name: input.name });
}

/** A failure as a line for standard error. */
export function complaintOf({ source, engagementRef, diagnostics }: NotChecked): string {
  const what = engagementRef === null ? source : `${engagementRef} in ${source}`;
  return `${printable(`attest: ${what} was not checked. ${diagnostics.find(isError)?.message}`)}\n`;
}
