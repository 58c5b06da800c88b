// `npm run bench -- NAME [ARGUMENTS]` runs a benchmark, or another run that is too long for `npm test`.
import { spawnSync } from "node:child_process";
import { buildSync } from "esbuild";

const RUNS: Record<string, string> = {
  decide: "bench/main.ts",
  restricted: "bench/restricted.ts",
  "next-change": "bench/next-change.ts",
  command: "packages/register/bench/command.ts",
  exports: "packages/register/bench/exports.ts",
  downloads: "packages/register/bench/downloads.ts",
  limits: "packages/register/bench/limits.ts",
  "every-case": "packages/rulebook/bench/every-case/main.ts",
  viewer: "examples/viewer/bench/responsiveness.ts",
  llama: "packages/extract/bench/llama/main.ts",
};

const [name = "decide", ...rest] = process.argv.slice(2);
const file = RUNS[name];
if (!file) {
  console.error(`There is no benchmark "${name}". Choose from ${Object.keys(RUNS).join(", ")}.`);
  process.exit(2);
}

/** What is timed inside one process is bundled, because tsx adds a call wherever a function is made. */
function bundled(entry: string): string {
  const outfile = "temp/bench.mjs";
  const options = {
    bundle: true,
    packages: "external",
    format: "esm",
    tsconfig: "tsconfig.base.json",
  } as const;
  buildSync({ ...options, entryPoints: [entry], outfile });
  return outfile;
}

const program = file.startsWith("bench/") ? [bundled(file)] : ["--import", "tsx", file];
process.exitCode = spawnSync(process.execPath, [...program, ...rest], { stdio: "inherit" }).status ?? 1;
