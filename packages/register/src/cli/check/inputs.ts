import { fstatSync } from "node:fs";
import { type Input, identityOf, searchInputs, statOf } from "../../node/inputs.js";
import type { Io } from "../../node/io.js";
import { isEarlierReport } from "../existing-file.js";

/** The file that the shell has just made for `> report.txt`. One that is being added to is not empty. */
function redirectedTo({ stdout }: Io): string[] {
  if (!("fd" in stdout) || typeof stdout.fd !== "number") return [];
  const stats = fstatSync(stdout.fd, { bigint: true });
  return stats.isFile() && stats.size === 0n ? [`${stats.dev}:${stats.ino}`] : [];
}

/** The identity of the report that this run writes, if it is there already. */
async function reportAt(output: string, io: Io): Promise<string[]> {
  if (output === "-") return redirectedTo(io);
  return statOf(output)?.isFile() && (await isEarlierReport(output)) ? [identityOf(output)] : [];
}

/**
 * The files to check, and the documents that are passed over. The run's own rulebook, layout and report may be
 * kept in a folder that it checks, so that `attest check . --rulebook policy.json --output report.csv` works,
 * and works again.
 */
export async function inputsOf(
  paths: readonly string[],
  settings: readonly string[],
  output: string,
  io: Io,
): Promise<{ inputs: Input[]; passedOver: string[] }> {
  const { inputs, passedOver } = searchInputs(paths);
  const own = new Set([...settings.map(identityOf), ...(await reportAt(output, io))]);
  for (const path of paths) own.delete(identityOf(path));
  const registers = inputs.filter(({ path }) => !own.has(identityOf(path)));
  // A check of nothing must fail, and not pass.
  return { inputs: registers.length > 0 ? registers : inputs, passedOver };
}
