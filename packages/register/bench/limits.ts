// npm run bench -- limits [words of a case's name]
// Runs the built command, with a 1 GiB heap, on inputs that are made to be slow. It fails if any takes over
// ten seconds of CPU time, or is answered wrongly.
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { BAD_LINES } from "./limits/bad-lines.js";
import type { Case } from "./limits/case.js";
import { LARGE_INPUTS } from "./limits/large-inputs.js";
import { BIN, measure } from "./measure.js";

const MAX_SECONDS = 10;
const MIB = 2 ** 20;
const CASES = [...LARGE_INPUTS, ...BAD_LINES];

function run({ name, extension, write, expected }: Case, folder: string): boolean {
  const input = join(folder, `register.${extension}`);
  const report = join(folder, "report.json");
  write(input);
  writeFileSync(report, "");
  let seconds = Number.NaN;
  try {
    seconds = measure(
      ["--max-old-space-size=1024", BIN, "check", input, "--output", report],
      [0, 2],
    ).cpuSeconds;
  } catch (error) {
    console.error(String(error).slice(0, 300));
  }
  const isRight = readFileSync(report).includes(expected);
  const verdict = !isRight ? `WRONG: wanted ${expected}` : seconds > MAX_SECONDS ? "SLOW" : "ok";
  const size = `${(statSync(input).size / MIB).toFixed(1)} MiB`;
  console.log(
    `${name.padEnd(66)}${extension.padEnd(5)}${size.padStart(10)}${seconds.toFixed(2).padStart(8)} s  ${verdict}`,
  );
  return verdict === "ok";
}

const wanted = process.argv.slice(2).join(" ");
const folder = mkdtempSync(join(tmpdir(), "attest-limits-"));
try {
  const passed = CASES.filter(({ name }) => name.includes(wanted)).map((each) => run(each, folder));
  if (passed.length === 0) console.error(`No case has "${wanted}" in its name.`);
  if (passed.length === 0 || passed.includes(false)) process.exitCode = 1;
} finally {
  rmSync(folder, { recursive: true });
}
