// Measures the built command on a firm's raw exports: against the firm's own script, and as the firm grows.
// npm run bench -- exports [--people 100000] [--runs 3] [script] [tenth] [csv] [xlsx] [html]
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { buildSync } from "esbuild";
import Papa from "papaparse";
import { writeExports } from "./exports/generate.js";
import { BIN, compare, inScratchFolder, usageOf } from "./measure.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { people: { type: "string", default: "100000" }, runs: { type: "string", default: "3" } },
});
const people = Number(values.people);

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

inScratchFolder((at) => {
  const script = fileURLToPath(new URL("exports/firm-script.ts", import.meta.url));
  buildSync({ entryPoints: [script], bundle: true, platform: "node", outfile: at("script.cjs") });
  const [whole, tenth] = [writeExports(at("whole"), people), writeExports(at("tenth"), people / 10)];
  const report = (format: string) => [BIN, ...whole, "--output", at(`report.${format}`)];
  const programs = {
    script: [at("script.cjs"), at("whole/exports"), at("script.csv")],
    tenth: [BIN, ...tenth, "--output", at("tenth.csv")],
    csv: report("csv"),
    xlsx: report("xlsx"),
    html: report("html"),
  };

  console.log(`${people} people with four envelopes each.`);
  const usage = usageOf(
    programs,
    positionals.length > 0 ? positionals : Object.keys(programs),
    Number(values.runs),
  );
  if (usage.csv && usage.script) assertSameStatuses(at("report.csv"), at("script.csv"));
  compare("CSV against the firm's script", usage.csv, usage.script, {
    cpuSeconds: 2,
    megabytes: 1,
  });
  compare("CSV against a tenth of the people", usage.csv, usage.tenth, { seconds: 12, megabytes: 10 });
  compare("The workbook against CSV", usage.xlsx, usage.csv, { seconds: 4, megabytes: 2 });
  // The tenth allows for when the collector happens to run.
  compare("The page against CSV", usage.html, usage.csv, { megabytes: 1.1 });
});
