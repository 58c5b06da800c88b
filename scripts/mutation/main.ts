// `npm run mutation [-- PART…]`: runs Stryker on every part, or on those named, joins the parts' reports, and
// fails if too few mutants were killed. `npm run mutation -- survivors` looks again at those that were not.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { Stryker } from "@stryker-mutator/core";
import { PARTS, type Part } from "./parts.js";
import { isKilled, mutantsIn, PARSER, REPORT, RULEBOOK } from "./report.js";

interface Report {
  files: Record<
    string,
    { source: string; mutants: { id: string; coveredBy?: string[]; killedBy?: string[] }[] }
  >;
  testFiles?: unknown;
}

const FLOORS = [
  ["rulebook", RULEBOOK, 95],
  ["text parser", PARSER, 85],
] as const;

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

const named = process.argv.slice(2);
if (named[0] === "survivors") {
  await import("./survivors.js");
  process.exit();
}

const known = PARTS.map(({ name }) => name);
if (named.some((name) => !known.includes(name))) throw new Error(`The parts are ${known.join(", ")}.`);

for (const part of PARTS.filter(({ name }) => named.length === 0 || named.includes(name))) {
  process.env.MUTATION_TESTS = part.tests;
  await new Stryker({ mutate: [part.mutate], jsonReporter: { fileName: reportOf(part) } }).runMutationTest();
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
