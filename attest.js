// `node attest ARGS` runs the command from a clone, in any shell, after installing and building what it needs.
// With no arguments it checks the samples.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const here = (/** @type {string} */ path) => new URL(path, import.meta.url);

const setup = [fileURLToPath(here("scripts/setup.js")), "--no-types"];
if (spawnSync(process.execPath, setup, { stdio: ["ignore", 2, 2] }).status !== 0) process.exit(2);

if (process.argv.length === 2) {
  process.chdir(fileURLToPath(here(".")));
  process.argv.push("check", "examples/registers");
} else if (process.env.npm_lifecycle_event === "start") {
  // npm runs a script in the clone, and the user's paths start from where they typed them.
  process.chdir(process.env.INIT_CWD ?? ".");
}

await import(here("packages/register/bin/attest.js").href);
