// Runs programs in processes of their own, and says what they took and whether that meets a target.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { median } from "../../../bench/timing.js";

export const BIN = fileURLToPath(new URL("../bin/attest.js", import.meta.url));

export interface Usage {
  seconds: number;
  /** User and system time, which a busy machine changes less. */
  cpuSeconds: number;
  megabytes: number;
}

/** Loaded into the measured process, to report its own use as it exits. */
const PROBE = `data:text/javascript,import { writeSync } from "node:fs";
process.on("exit", () => writeSync(3, JSON.stringify(process.resourceUsage())));`;

/** @throws Error if the program is killed, runs for ten minutes, or exits with another code than these. */
export function measure(args: readonly string[], exitCodes = [0]): Usage {
  const started = performance.now();
  const { status, output } = spawnSync(process.execPath, ["--import", PROBE, ...args], {
    stdio: ["ignore", "ignore", "pipe", "pipe"],
    timeout: 600_000,
  });
  if (status === null || !exitCodes.includes(status))
    throw new Error(`node ${args.join(" ")} exited with ${status}: ${output[2]}`);
  const { userCPUTime, systemCPUTime, maxRSS }: NodeJS.ResourceUsage = JSON.parse(String(output[3]));
  return {
    seconds: (performance.now() - started) / 1000,
    cpuSeconds: (userCPUTime + systemCPUTime) / 1e6,
    megabytes: (maxRSS * 1024) / 1e6,
  };
}

/**
 * Prints and gives the median use of the chosen programs, each of which is given as Node's arguments. They take
 * turns, so that a busy moment costs all alike.
 */
export function usageOf(
  programs: Record<string, string[]>,
  chosen: readonly string[],
  runs: number,
): Partial<Record<string, Usage>> {
  const commands = chosen.map((name) => {
    const args = programs[name];
    if (!args)
      throw new Error(`There is no program "${name}". Choose from ${Object.keys(programs).join(", ")}.`);
    return args;
  });
  console.log(
    `Node ${process.version}, ${cpus().length} cores of ${cpus()[0]?.model}. Runs of each: ${runs}.`,
  );
  const rounds = Array.from({ length: runs }, () => commands.map((args) => measure(args)));
  const entries = chosen.map((name, at): [string, Usage] => {
    const middle = (key: keyof Usage) => median(rounds.map((round) => (round[at] as Usage)[key]));
    return [
      name,
      { seconds: middle("seconds"), cpuSeconds: middle("cpuSeconds"), megabytes: middle("megabytes") },
    ];
  });
  for (const [name, { seconds, cpuSeconds, megabytes }] of entries) {
    console.log(
      `${name.padEnd(8)}${seconds.toFixed(1)} s, ${cpuSeconds.toFixed(1)} s of CPU, ${megabytes.toFixed(0)} MB`,
    );
  }
  return Object.fromEntries(entries);
}

/** Prints a figure against its target. A miss fails the benchmark. */
export function judge(what: string, figure: number, limit: number, unit: string): void {
  const verdict = figure <= limit ? "met" : "MISSED";
  console.log(`${what.padEnd(48)}${figure.toFixed(2).padStart(7)} ${unit}, at most ${limit}: ${verdict}`);
  if (figure > limit) process.exitCode = 1;
}

/** Judges how many times another program's use ours is, if both were run. */
export function compare(
  what: string,
  ours: Usage | undefined,
  other: Usage | undefined,
  limits: Partial<Usage>,
): void {
  if (!ours || !other) return;
  for (const [key, limit] of Object.entries(limits) as [keyof Usage, number][]) {
    judge(`${what}, ${key}`, ours[key] / other[key], limit, "times");
  }
}

/** Does some work in a folder that is then removed. `at` gives the path of a name in it. */
export function inScratchFolder(work: (at: (name: string) => string) => void): void {
  const folder = mkdtempSync(join(tmpdir(), "attest-bench-"));
  try {
    work((name) => join(folder, name));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
