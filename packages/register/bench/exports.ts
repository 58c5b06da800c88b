// Measures the built command on a firm's raw exports: against the firm's own script, and as the firm grows.
// npm run bench -- exports [--people 100000] [--runs 3] [--format xlsx]...
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { buildSync } from "esbuild";
import Papa from "papaparse";
import { median } from "../../../bench/timing.js";
import { AS_AT, writeExports } from "./exports/generate.js";
import { BIN, measure, type Usage } from "./measure.js";

const { values } = parseArgs({
  options: {
    people: { type: "string", default: "100000" },
    runs: { type: "string", default: "3" },
    format: { type: "string", multiple: true, default: ["xlsx", "html"] },
  },
});
const people = Number(values.people);

/** The median use of each program. They take turns, so that a busy moment costs all alike. */
function usageOf(programs: Record<string, string[]>): Record<string, Usage> {
  const rounds = Array.from({ length: Number(values.runs) }, () => Object.values(programs).map(measure));
  const entries = Object.keys(programs).map((name, at): [string, Usage] => {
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

function compare(
  what: string,
  ours: Usage | undefined,
  other: Usage | undefined,
  limits: Partial<Usage>,
): void {
  if (!ours || !other) return;
  for (const [key, limit] of Object.entries(limits) as [keyof Usage, number][]) {
    const ratio = ours[key] / other[key];
    const verdict = ratio <= limit ? "met" : "MISSED";
    console.log(
      `${`${what}, ${key}`.padEnd(48)}${ratio.toFixed(2).padStart(6)} times, at most ${limit}: ${verdict}`,
    );
    if (ratio > limit) process.exitCode = 1;
  }
}

/** A race is fair only if both give everybody the same status. */
function assertSameStatuses(...reports: string[]): void {
  const [ours, theirs] = reports.map((path) => {
    const text = readFileSync(path, "utf8");
    const { data } = Papa.parse<Record<string, string>>(text, { header: true, skipEmptyLines: true });
    return new Map(
      data.filter(({ person_ref }) => person_ref).map(({ person_ref, status }) => [person_ref, status]),
    );
  });
  assert.equal(ours?.size, people);
  for (const [person, status] of ours) assert.equal(theirs?.get(person), status, `they differ on ${person}`);
}

const scratch = mkdtempSync(join(tmpdir(), "attest-bench-"));
try {
  const at = (name: string) => join(scratch, name);
  const script = fileURLToPath(new URL("exports/firm-script.ts", import.meta.url));
  buildSync({ entryPoints: [script], bundle: true, platform: "node", outfile: at("script.cjs") });
  const [whole, tenth] = [writeExports(at("whole"), people), writeExports(at("tenth"), people / 10)];
  const report = (format: string) => [format, [BIN, ...whole, "--output", at(`report.${format}`)]];

  console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0]?.model}.`);
  console.log(`${people} people with four envelopes each. Figures are medians of ${values.runs} runs.`);
  const usage = usageOf({
    script: [at("script.cjs"), at("whole/exports"), AS_AT, at("script.csv")],
    tenth: [BIN, ...tenth, "--output", at("tenth.csv")],
    ...Object.fromEntries(["csv", ...values.format].map(report)),
  });
  assertSameStatuses(at("report.csv"), at("script.csv"));
  compare("CSV against the firm's script", usage.csv, usage.script, {
    seconds: 1.5,
    cpuSeconds: 1.5,
    megabytes: 1,
  });
  compare("CSV against a tenth of the people", usage.csv, usage.tenth, { seconds: 12, megabytes: 10 });
  compare("The workbook against CSV", usage.xlsx, usage.csv, { seconds: 4, megabytes: 2 });
  compare("The page against CSV", usage.html, usage.csv, { megabytes: 1.1 });
} finally {
  rmSync(scratch, { recursive: true });
}
