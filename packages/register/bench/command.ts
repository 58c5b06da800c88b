// Measures the built command against its targets: memory and scaling on a large firm, and start-up on one register.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { formatRegister } from "@attest/register";
import { generateFacts } from "@attest/register/testing";
import { median } from "../../../bench/timing.js";

const BIN = fileURLToPath(new URL("../bin/attest.js", import.meta.url));
const SMALL_REGISTER = fileURLToPath(new URL("../../../examples/registers/alder-foods.txt", import.meta.url));
const FILES = 10;
const LARGE_RUNS = 3;
const START_UP_RUNS = 41;

/** Loaded into the measured process, to report its own peak in kilobytes as it exits. */
const PROBE = `import { writeSync } from "node:fs";
process.on("exit", () => writeSync(3, String(process.resourceUsage().maxRSS)));`;

/** `NODE_EXTRA_CA_CERTS` and the like slow every start of Node, which flatters the ratio. */
const PLAIN_ENV = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !name.startsWith("NODE_")),
);

function measure(args: readonly string[], env = PLAIN_ENV): { seconds: number; megabytes: number } {
  const started = performance.now();
  const { status, output } = spawnSync(process.execPath, args, {
    env,
    stdio: ["ignore", "ignore", "pipe", "pipe"],
  });
  if (status !== 0) throw new Error(`node ${args.join(" ")} exited with ${status}: ${output[2]}`);
  return { seconds: (performance.now() - started) / 1000, megabytes: (Number(output[3]) * 1024) / 1e6 };
}

function report(what: string, figure: number, most: number, unit: string, detail: string): void {
  const verdict = figure <= most ? "met" : "MISSED";
  console.log(
    `${what.padEnd(58)}${figure.toFixed(1).padStart(7)} ${unit.padEnd(6)} at most ${most}: ${verdict} (${detail})`,
  );
  if (figure > most) process.exitCode = 1;
}

function writeFirm(scratch: string, people: number): string {
  const folder = join(scratch, String(people));
  mkdirSync(folder);
  for (let seed = 1; seed <= FILES; seed++) {
    writeFileSync(
      join(folder, `${seed}.txt`),
      formatRegister(generateFacts({ seed, people: people / FILES })),
    );
  }
  return folder;
}

function startUp(where: string, env: NodeJS.ProcessEnv): void {
  const pairs = Array.from({ length: START_UP_RUNS }, () => ({
    bare: measure(["-e", "0"], env).seconds,
    ours: measure([BIN, "check", SMALL_REGISTER], env).seconds,
  }));
  const bare = median(pairs.map((pair) => pair.bare)) * 1000;
  const ours = median(pairs.map((pair) => pair.ours)) * 1000;
  report(
    `One small register against node -e 0, ${where}`,
    ours / bare,
    2.5,
    "times",
    `${ours.toFixed(0)} ms and ${bare.toFixed(0)} ms`,
  );
}

function largeFirm(scratch: string): void {
  const probe = join(scratch, "probe.mjs");
  writeFileSync(probe, PROBE);
  const [smallFirm, bigFirm] = [writeFirm(scratch, 50_000), writeFirm(scratch, 500_000)];
  for (const format of ["jsonl", "csv"]) {
    const check = (folder: string) =>
      measure([
        "--import",
        pathToFileURL(probe).href,
        BIN,
        "check",
        folder,
        "--output",
        join(scratch, `report.${format}`),
      ]);
    const pairs = Array.from({ length: LARGE_RUNS }, () => ({
      small: check(smallFirm),
      big: check(bigFirm),
    }));
    const small = median(pairs.map((pair) => pair.small.seconds));
    const big = median(pairs.map((pair) => pair.big.seconds));
    const peak = Math.max(...pairs.map((pair) => pair.big.megabytes));
    report(`500,000 people to ${format}: peak memory`, peak, 256, "MB", `the worst of ${LARGE_RUNS} runs`);
    report(
      `500,000 against 50,000 to ${format}`,
      big / small,
      12,
      "times",
      `${big.toFixed(1)} s and ${small.toFixed(1)} s`,
    );
  }
}

console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0]?.model}. Times are medians.`);
startUp("environment as it is", process.env);
startUp("NODE_* unset", PLAIN_ENV);
const scratch = mkdtempSync(join(tmpdir(), "attest-bench-"));
try {
  largeFirm(scratch);
} finally {
  rmSync(scratch, { recursive: true });
}
