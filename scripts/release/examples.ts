// Runs both commands and the example programs in a project that has installed the packages.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { run, tool, usersEnvironment } from "./shell.js";

const installed = (command: string): string => join("node_modules/.bin", command);

export function runAttest(project: string): void {
  const attest = (...args: string[]) => run(project, installed("attest"), ...args);
  const check = (input: string) => JSON.parse(attest("check", input, "--format", "json"));
  const { counts, failures } = check("examples/registers");
  assert.deepEqual(failures, []);
  assert.ok(counts.missing > 0 && counts.satisfied > 0);

  // These load the chunks that are left out until they are needed.
  for (const format of ["csv", "html", "xlsx"])
    attest("check", "examples/registers", "--output", `report.${format}`);
  assert.match(readFileSync(join(project, "report.html"), "utf8"), /illustrative/);
  attest("rulebook", "init", "quarterly-report", "--output", "mine.json");
  assert.match(attest("rulebook", "show", "mine.json"), /30 days/);
}

export function runAttestExtract(project: string): void {
  const extract = (...args: string[]) => run(project, installed("attest-extract"), ...args);
  extract("corpus", "corpus", "--seed", "1", "--count", "5");
  assert.match(extract("eval", "corpus", "--labels", "corpus/labels.jsonl", "--profile", "parser"), /parser/);
  const local = ["--provider", "openai-compatible", "--base-url", "http://127.0.0.1:9/v1", "--model", "none"];
  assert.match(extract("examples/prose", "--dry-run", ...local), /127\.0\.0\.1/);
}

export function runDecide(project: string): void {
  assert.match(run(project, "node", "examples/decide/esm.mjs"), /P-1001 is contradicted/);
  assert.match(run(project, "node", "examples/decide/commonjs.cjs"), /P-1002 is missing/);
  const strict = ["--strict", "--exactOptionalPropertyTypes", "--module", "nodenext", "--outDir", "compiled"];
  run(project, tool("tsc"), ...strict, "examples/decide/typescript.ts");
  assert.match(run(project, "node", "compiled/typescript.js"), /P-1003 is missing/);
}

/** Loads every entry point both ways, and compiles against its declarations both ways. */
export function loadEntries(project: string, specifiers: readonly string[]): void {
  const imports = specifiers.map((specifier, index) => `import * as entry${index} from "${specifier}";`);
  const uses = specifiers.map(
    (_, index) => `if (Object.keys(entry${index}).length === 0) throw new Error("empty");`,
  );
  const files = ["entries.mts", "entries.cts"];
  for (const file of files) writeFileSync(join(project, file), [...imports, ...uses].join("\n"));
  const types = ["--typeRoots", join(tool(".."), "@types"), "--types", "node", "--skipLibCheck"];
  run(project, tool("tsc"), "--strict", "--module", "nodenext", ...types, ...files);
  for (const file of ["entries.mjs", "entries.cjs"]) run(project, "node", file);
}

export async function runHttpRoute(project: string): Promise<void> {
  const env = { ...usersEnvironment(), PORT: "0" };
  const server = spawn("node", ["examples/http-route/server.mjs"], {
    cwd: project,
    env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  try {
    const [url] = await once(server.stdout, "data", { signal: AbortSignal.timeout(30_000) });
    const { worklist, forOwner } = await (await fetch(String(url).trim())).json();
    const inShort = (rows: { ref: string; status: string }[]) =>
      rows.map(({ ref, status }) => `${ref} ${status}`);
    assert.deepEqual([inShort(worklist), inShort(forOwner)], [["2 missing"], ["4 not_determinable"]]);
  } finally {
    server.kill();
  }
}
