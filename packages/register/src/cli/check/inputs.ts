import { fstatSync } from "node:fs";
import { inFigures } from "@attest/rulebook/internal";
import type { Io } from "../../node/command.js";
import { type Input, identityOf, statOf } from "../../node/inputs.js";
import { progressLine } from "../../node/progress.js";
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
 * The files to check. The run's own rulebook, layout and report may be kept in a folder that it checks, so that
 * `attest check . --rulebook policy.json --output report.csv` works, and works again.
 */
export async function lessOwnFiles(
  inputs: Input[],
  paths: readonly string[],
  settings: readonly string[],
  output: string,
  io: Io,
): Promise<Input[]> {
  const own = new Set([...settings.map(identityOf), ...(await reportAt(output, io))]);
  for (const path of paths) own.delete(identityOf(path));
  return inputs.filter(({ path }) => !own.has(identityOf(path)));
}

/** Less than either takes a moment, in which a progress line would only flicker. */
const MANY_FILES = 100;
const MANY_BYTES = 1_000_000;

export function checkProgress(inputs: readonly Input[], sizes: readonly number[], io: Io) {
  const line = progressLine(io);
  const isLong = inputs.length >= MANY_FILES || sizes.reduce((sum, size) => sum + size, 0) >= MANY_BYTES;
  // A firm's downloads are read newest first, and some of them twice.
  const met = new Set<number>();
  return {
    show(index: number) {
      if (!isLong) return;
      line.show(
        `Checking ${inFigures(met.add(index).size)} of ${inFigures(inputs.length)}: ${inputs[index]?.name}`,
      );
    },
    clear: line.clear,
  };
}
