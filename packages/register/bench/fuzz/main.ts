// npm run fuzz -- [--target NAME]... [--seconds N] [--seed N]
import { parseArgs } from "node:util";
import fc from "fast-check";
import { datesTarget } from "./dates.js";
import { layoutTarget, sourcesTarget } from "./sources.js";
import { jsonTarget, tableTarget, workbookTarget } from "./table.js";
import type { Target } from "./target.js";
import { formatTarget, slipsTarget, textTarget } from "./text.js";

const TARGETS: Target[] = [
  textTarget,
  slipsTarget,
  formatTarget,
  datesTarget,
  tableTarget,
  workbookTarget,
  jsonTarget,
  sourcesTarget,
  layoutTarget,
];
const NAMES = TARGETS.map(({ name }) => name);
const CASES_A_BATCH = 200;
const USAGE = `Usage: npm run fuzz -- [--target ${NAMES.join("|")}]... [--seconds 60] [--seed N]`;

function settings(): { targets: Target[]; seconds: number; seed: number } | null {
  const text = { type: "string" } as const;
  try {
    const { values } = parseArgs({
      options: { target: { ...text, multiple: true }, seconds: text, seed: text },
    });
    const { target = NAMES } = values;
    const seconds = Number(values.seconds ?? 60);
    const seed = Number(values.seed ?? Math.floor(Math.random() * 1e9));
    const isValid = seconds > 0 && Number.isInteger(seed) && target.every((name) => NAMES.includes(name));
    return isValid ? { targets: TARGETS.filter(({ name }) => target.includes(name)), seconds, seed } : null;
  } catch {
    return null;
  }
}

/** Runs batches, each with the next seed, until the time is up or one fails. */
async function fuzz({ name, property }: Target, seconds: number, firstSeed: number): Promise<boolean> {
  const end = Date.now() + seconds * 1000;
  let cases = 0;
  for (let seed = firstSeed; Date.now() < end; seed++) {
    const run = await fc.check(property, { seed, numRuns: CASES_A_BATCH });
    cases += run.numRuns;
    if (!run.failed) continue;
    console.error(`${name}: failed on ${fc.stringify(run.counterexample)}\n`, run.errorInstance);
    console.error(`To see it again: npm run fuzz -- --target ${name} --seed ${seed}`);
    return false;
  }
  console.log(`${name}: ${cases} cases from seed ${firstSeed}, and no invariant broke`);
  return true;
}

const chosen = settings();
if (!chosen) {
  console.error(USAGE);
  process.exit(2);
}
for (const target of chosen.targets) {
  if (!(await fuzz(target, chosen.seconds / chosen.targets.length, chosen.seed))) process.exitCode = 1;
}
