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

/** Starts an example's server on a free port, and stops it when it has been used. */
async function withServer(project: string, file: string, use: (url: string) => Promise<void>): Promise<void> {
  const env = { ...usersEnvironment(), PORT: "0", DATA: undefined };
  const server = spawn("node", [file], { cwd: project, env, stdio: ["ignore", "pipe", "inherit"] });
  try {
    const [url] = await once(server.stdout, "data", { signal: AbortSignal.timeout(120_000) });
    await use(String(url).trim());
  } finally {
    server.kill();
  }
}

function inShort(rows: { ref: string; status: string }[]): string[] {
  return rows.map(({ ref, status }) => `${ref} ${status}`);
}

export function runHttpRoute(project: string): Promise<void> {
  return withServer(project, "examples/http-route/server.mjs", async (url) => {
    const { worklist, forOwner } = await (await fetch(url)).json();
    assert.deepEqual([inShort(worklist), inShort(forOwner)], [["2 missing"], ["4 not_determinable"]]);
  });
}

export function runService(project: string): Promise<void> {
  const version = JSON.parse(readFileSync("package.json", "utf8")).devDependencies["@electric-sql/pglite"];
  run(
    project,
    "npm",
    "install",
    "--no-audit",
    "--no-fund",
    "--prefer-offline",
    `@electric-sql/pglite@${version}`,
  );
  return withServer(project, "examples/service/server.mjs", async (url) => {
    const get = async (path: string) => (await fetch(url + path)).json();
    const post = async (path: string, body = {}) =>
      (await fetch(url + path, { method: "POST", body: JSON.stringify(body) })).json();
    const facts = {
      ref: "P-1",
      role: "analyst",
      cycleOpenedOn: null,
      returns: [],
      holdings: [],
      rosterEvents: [],
    };

    const { problems } = await post("/people", { ...facts, cycleOpenedOn: "2026-01-05T10:00:00Z" });
    assert.equal(problems[0].code, "timestamp");
    assert.equal((await post("/people?asAt=2026-04-01", facts)).decideAgainOn, "2026-05-01");
    assert.deepEqual(await post("/nightly?asAt=2026-04-30"), []);
    assert.deepEqual(inShort(await post("/nightly?asAt=2026-05-01")), ["P-1 missing"]);
    assert.deepEqual(inShort((await get("/worklist")).worklist), ["P-1 missing"]);
    assert.match((await get("/explanation?ref=P-1&asAt=2026-04-15")).summary, /not due until 2026-04-30/);
  });
}
