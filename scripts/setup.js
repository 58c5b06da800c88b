// Installs and builds whatever is out of date, with nothing but Node. All output goes to standard error,
// so that `npm start` can be piped. `--no-types` leaves out the declarations, which are most of the wait.
// `--check` does nothing, and fails if there is anything to do. Packing uses it and does not build, because the
// three packages are published at once, and one's build would empty the folder that another is being packed from.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const PACKAGES = ["rulebook", "register", "extract"];
const STAMPS = "node_modules/.cache/attest";

/** @param {string} path @returns {string[]} */
function filesIn(path) {
  if (!existsSync(path)) return [];
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path)
    .sort()
    .flatMap((name) => filesIn(join(path, name)));
}

/** @param {string[]} paths @param {string} [earlier] @returns {string} */
function fingerprint(paths, earlier = "") {
  const hash = createHash("sha256").update(earlier);
  for (const file of paths.flatMap(filesIn)) hash.update(file).update(readFileSync(file));
  return hash.digest("hex");
}

/** @param {string} command @param {import("node:child_process").SpawnSyncOptions} [options] */
function run(command, options) {
  const { status } = spawnSync(command, { shell: true, stdio: ["ignore", 2, 2], ...options });
  if (status === 0) return;
  console.error(`Set-up stopped: "${command}" failed. Its output is above.`);
  process.exit(1);
}

/** Does a step unless it was last done with the same inputs and its product is still there.
 * @param {string} name @param {string} inputs @param {string} product @param {() => void} work */
function step(name, inputs, product, work) {
  const stamp = join(STAMPS, name);
  if (existsSync(product) && existsSync(stamp) && readFileSync(stamp, "utf8") === inputs) return;
  if (process.argv.includes("--check")) {
    console.error('The build is missing or out of date. Run "npm run build" in the clone, and try again.');
    process.exit(1);
  }
  rmSync(stamp, { force: true });
  work();
  mkdirSync(STAMPS, { recursive: true });
  writeFileSync(stamp, inputs);
}

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const withTypes = !process.argv.includes("--no-types");
const { packageManager } = JSON.parse(readFileSync("package.json", "utf8"));

let inputs = fingerprint(["pnpm-lock.yaml", "pnpm-workspace.yaml"]);
step("install", inputs, "node_modules/.modules.yaml", () => {
  console.error("Installing dependencies…");
  run(`npx --yes ${packageManager} install --frozen-lockfile --ignore-scripts --prod=false --loglevel=warn`);
});

inputs = fingerprint(["tsconfig.base.json", "scripts/tsup-options.ts", "scripts/entry-points.ts"], inputs);
for (const name of PACKAGES) {
  const folder = join("packages", name);
  const sources = ["src", "package.json", "tsup.config.ts"].map((path) => join(folder, path));
  inputs = fingerprint(sources, inputs);
  step(name, inputs, join(folder, "dist", withTypes ? "index.d.ts" : "index.js"), () => {
    console.error(`Building @attest/${name}…`);
    run("node ../../node_modules/tsup/dist/cli-default.js", {
      cwd: folder,
      env: { ...process.env, ATTEST_NO_TYPES: withTypes ? "" : "1" },
    });
  });
}
