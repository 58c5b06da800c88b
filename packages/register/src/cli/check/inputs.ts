import { fstatSync } from "node:fs";
import { identityOf } from "../../node/identity.js";
import { findInputs, type Input } from "../../node/inputs.js";
import type { Io } from "../../node/io.js";

/** The file that the shell has just made for `> report.txt`. One that is being added to is not empty. */
function redirectedTo({ stdout }: Io): string | undefined {
  if (!("fd" in stdout) || typeof stdout.fd !== "number") return undefined;
  const stats = fstatSync(stdout.fd, { bigint: true });
  return stats.isFile() && stats.size === 0n ? `${stats.dev}:${stats.ino}` : undefined;
}

/**
 * The files to check. A report that is kept in the folder which it is about is no register, so that
 * `attest check . --output report.csv` can be run again. Anything else in its place stays an input, and safe.
 */
export async function inputsOf(paths: readonly string[], output: string, io: Io): Promise<Input[]> {
  const inputs = findInputs(paths);
  const target = output === "-" ? redirectedTo(io) : identityOf(output);
  if (target === undefined || paths.some((path) => identityOf(path) === target)) return inputs;
  const report = inputs.find(({ path }) => identityOf(path) === target);
  if (!report || inputs.length === 1) return inputs;
  const isReport = output === "-" || (await (await import("./earlier-report.js")).isEarlierReport(output));
  return isReport ? inputs.filter((input) => input !== report) : inputs;
}
