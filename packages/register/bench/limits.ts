// npm run bench -- limits [words of a case's name]
// Runs the built command, with a 1 GiB heap, on inputs that are made to be slow. It fails if any takes over
// ten seconds, or is answered wrongly.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { BAD_LINES } from "./limits/bad-lines.js";
import type { Case } from "./limits/case.js";
import { LARGE_INPUTS } from "./limits/large-inputs.js";

const ATTEST = fileURLToPath(new URL("../bin/attest.js", import.meta.url));
const MAX_SECONDS = 10;
const MIB = 2 ** 20;
const CASES = [...LARGE_INPUTS, ...BAD_LINES];

function run({ name, extension, write, expected }: Case, folder: string): boolean {
  const input = join(folder, `register.${extension}`);
  const report = join(folder, "report.json");
  write(input);
  writeFileSync(report, "");
  const started = performance.now();
  const { status } = spawnSync(
    process.execPath,
    ["--max-old-space-size=1024", ATTEST, "check", input, "--output", report],
    { stdio: "ignore", timeout: 6 * MAX_SECONDS * 1000 },
  );
  const seconds = (performance.now() - started) / 1000;

  const isRight = (status === 0 || status === 2) && readFileSync(report).includes(expected);
  const verdict = !isRight
    ? `WRONG: exit ${status}, wanted ${expected}`
    : seconds > MAX_SECONDS
      ? "SLOW"
      : "ok";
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
