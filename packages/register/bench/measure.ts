// Runs a program in a process of its own, and says what it took.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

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

export function measure(args: readonly string[]): Usage {
  const started = performance.now();
  const { status, output } = spawnSync(process.execPath, ["--import", PROBE, ...args], {
    stdio: ["ignore", "ignore", "pipe", "pipe"],
  });
  if (status !== 0) throw new Error(`node ${args.join(" ")} exited with ${status}: ${output[2]}`);
  const { userCPUTime, systemCPUTime, maxRSS }: NodeJS.ResourceUsage = JSON.parse(String(output[3]));
  return {
    seconds: (performance.now() - started) / 1000,
    cpuSeconds: (userCPUTime + systemCPUTime) / 1e6,
    megabytes: (maxRSS * 1024) / 1e6,
  };
}
