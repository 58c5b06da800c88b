import type { AssessOptions } from "../check/assess.js";
import type { checkFile } from "../check/check.js";
import type { NotChecked, Outcome } from "../check/outcome.js";
import { isError } from "../model/diagnostics.js";
import type { ReadOptions } from "../model/options.js";
import type { Input } from "../node/inputs.js";
import type { Io } from "../node/io.js";
import { readInput } from "../node/read.js";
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
