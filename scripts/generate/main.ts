// Writes the files that are generated from the code: JSON Schemas, API reports and the reference.
// With `--check` it writes nothing, and fails if any is out of date. The packages must be built.
// `--schemas`, `--reports` and `--reference` each choose one part.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PACKAGES } from "../entry-points.js";
import { apiReport } from "./api-report.js";
import { referencePages } from "./reference.js";
import { jsonSchemas } from "./schemas.js";

const onlyCheck = process.argv.includes("--check");
const chosen = ["schemas", "reports", "reference"].filter((part) => process.argv.includes(`--${part}`));
const wants = (part: string) => chosen.length === 0 || chosen.includes(part);

/** Makes a folder hold just these files, and gives the paths of those that differed. */
function sync(folder: string, wanted: Map<string, string>): string[] {
  const present = existsSync(folder) ? readdirSync(folder) : [];
  const textOf = (name: string) =>
    present.includes(name) ? readFileSync(join(folder, name), "utf8") : undefined;
  const differing = [...new Set([...present, ...wanted.keys()])].filter(
    (name) => textOf(name) !== wanted.get(name),
  );
  for (const name of onlyCheck ? [] : differing) {
    const text = wanted.get(name);
    mkdirSync(folder, { recursive: true });
    if (text === undefined) rmSync(join(folder, name));
    else writeFileSync(join(folder, name), text);
  }
  return differing.map((name) => join(folder, name));
}

const outOfDate: string[] = [];
for (const name of PACKAGES) {
  const folder = join("packages", name);
  if (wants("schemas")) outOfDate.push(...sync(join(folder, "schemas"), await jsonSchemas(folder)));
  if (wants("reports")) {
    outOfDate.push(...sync(join(folder, "etc"), new Map([[`${name}.api.md`, apiReport(folder)]])));
  }
}
if (wants("reference")) outOfDate.push(...sync("docs/api", await referencePages()));

if (onlyCheck && outOfDate.length > 0) {
  console.error(
    `Out of date:\n  ${outOfDate.join("\n  ")}\nRun "npm run generate", and review what changes.`,
  );
  process.exitCode = 1;
} else {
  console.log(onlyCheck ? "The generated files are up to date." : `${outOfDate.length} files were changed.`);
}
