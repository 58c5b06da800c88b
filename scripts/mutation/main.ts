// `npm run mutation [-- PART…]`: runs Stryker on every part, or on those named, joins the parts' reports, and
// fails if too few mutants were killed. `npm run mutation -- survivors` looks again at those that were not.
// With `--again`, a part keeps the kills of its last run that still stand.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { Stryker } from "@stryker-mutator/core";
import { isKilled, type Mutant, mutantsIn, PARSER, REPORT, RULEBOOK } from "./report.js";

interface Report {
  files: Record<
    string,
    { source: string; mutants: (Mutant & { id: string; coveredBy?: string[]; killedBy?: string[] })[] }
  >;
  testFiles?: unknown;
}

interface Part {
  name: string;
  /** The sources to mutate. */
  mutate: string[];
  /** The folders of the tests that must kill the mutants. */
  tests: string[];
}

const PARTS: readonly Part[] = [
  {
    name: "rules",
    mutate: [`${RULEBOOK}src/**/*.ts`, `!${RULEBOOK}src/authoring/**`],
    tests: [`${RULEBOOK}test`],
  },
  { name: "authoring", mutate: [`${RULEBOOK}src/authoring/**/*.ts`], tests: [`${RULEBOOK}test/authoring`] },
  {
    name: "parser",
    mutate: [
      `${PARSER}src/{formats/text/**,read,assemble}/*.ts`,
      // These are no part of reading a text: they serve tables, exports and the command.
      `!${PARSER}src/{read/{folder,restricted,settings,signatures},assemble/owners}.ts`,
    ],
    tests: [`${PARSER}test/text`, `${PARSER}test/reader`],
  },
];

const FLOORS = [
  ["rulebook", RULEBOOK, 95],
  ["text parser", PARSER, 85],
] as const;

const KEPT = "reports/mutation/kept.json";
const reportOf = ({ name }: Part): string => `reports/mutation/parts/${name}.json`;

/** Each part numbers its mutants and tests from 0, so only its own report says which test killed which. */
function joined(parts: readonly Part[]): Report {
  let whole: Report = { files: {} };
  for (const part of parts) {
    const report: Report = JSON.parse(readFileSync(reportOf(part), "utf8"));
    for (const [path, file] of Object.entries(report.files)) {
      if (file.source !== readFileSync(path, "utf8"))
        console.warn(`${path} has changed: run "${part.name}" again.`);
      file.mutants = file.mutants.map(({ coveredBy, killedBy, ...rest }) => ({
        ...rest,
        id: `${part.name}-${rest.id}`,
      }));
    }
    whole = { ...report, files: { ...whole.files, ...report.files }, testFiles: undefined };
  }
  return whole;
}

/** Stryker keeps a verdict while the mutant and its killer are unchanged. The rest are dropped, to be tried again. */
function keepOnlyKills(part: Part): void {
  const report: Report = JSON.parse(readFileSync(reportOf(part), "utf8"));
  for (const file of Object.values(report.files)) file.mutants = file.mutants.filter(isKilled);
  writeFileSync(KEPT, JSON.stringify(report));
}

const { values, positionals: named } = parseArgs({
  options: { again: { type: "boolean", default: false } },
  allowPositionals: true,
});
if (named[0] === "survivors") {
  await import("./survivors.js");
  process.exit();
}

const known = PARTS.map(({ name }) => name);
if (named.some((name) => !known.includes(name))) throw new Error(`The parts are ${known.join(", ")}.`);

for (const part of PARTS.filter(({ name }) => named.length === 0 || named.includes(name))) {
  process.env.MUTATION_TESTS = part.tests.join();
  if (values.again) keepOnlyKills(part);
  await new Stryker({
    mutate: part.mutate,
    incremental: values.again,
    incrementalFile: KEPT,
    jsonReporter: { fileName: reportOf(part) },
  }).runMutationTest();
}

const notRun = PARTS.filter((part) => !existsSync(reportOf(part)));
writeFileSync(REPORT, JSON.stringify(joined(PARTS.filter((part) => !notRun.includes(part)))));

for (const [name, folder, floor] of FLOORS) {
  const mutants = mutantsIn(folder);
  const killed = mutants.filter(isKilled).length;
  const percent = (100 * killed) / (mutants.length || 1);
  console.log(
    `${name}: ${killed} of ${mutants.length} killed (${percent.toFixed(1)}%; the floor is ${floor}%)`,
  );
  if (percent < floor) process.exitCode = 1;
}
if (notRun.length > 0) {
  console.log(`Not run, and so not counted: ${notRun.map(({ name }) => name).join(", ")}.`);
  process.exitCode = 1;
}
