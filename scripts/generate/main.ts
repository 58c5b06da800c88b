// Writes the files that are generated from the code: JSON Schemas, API reports and API docs.
// With `--check` it writes nothing, and fails if any is out of date. The packages must be built.
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PACKAGES } from "../entry-points.js";
import { apiPages } from "./api-pages.js";
import { apiReport } from "./api-report.js";
import { jsonSchemas } from "./schemas.js";

const onlyCheck = process.argv.includes("--check");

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
const modelFolder = mkdtempSync(join(tmpdir(), "attest-api-"));
try {
  for (const name of PACKAGES) {
    const folder = join("packages", name);
    outOfDate.push(...sync(join(folder, "schemas"), await jsonSchemas(folder)));
    if (process.argv.includes("--schemas")) continue;
    outOfDate.push(
      ...sync(join(folder, "etc"), new Map([[`${name}.api.md`, apiReport(folder, modelFolder)]])),
    );
  }
  if (!process.argv.includes("--schemas")) outOfDate.push(...sync("docs/api", apiPages(modelFolder)));
} finally {
  rmSync(modelFolder, { recursive: true });
}

if (onlyCheck && outOfDate.length > 0) {
  console.error(
    `Out of date:\n  ${outOfDate.join("\n  ")}\nRun "npm run generate", and review what changes.`,
  );
  process.exitCode = 1;
} else {
  console.log(onlyCheck ? "The generated files are up to date." : `${outOfDate.length} files were changed.`);
}
