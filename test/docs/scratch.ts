// Runs examples as a user would: on the built packages, in a folder of their own.
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { transformSync } from "esbuild";
import { onTestFinished } from "vitest";
import { root } from "./pages.js";

const MODEL_SETTINGS = { PROVIDER: undefined, BASE_URL: undefined, MODEL: undefined, API_KEY: undefined };

/** `expression; // => value` becomes an assertion. */
function withAssertions(code) {
  return code.replace(/^( *)(\S.*); \/\/ => (.+)$/gm, "$1__assert.deepStrictEqual($2, $3);");
}

export function scratchFolder() {
  const cwd = mkdtempSync(join(tmpdir(), "attest-docs-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  cpSync(join(root, "examples"), join(cwd, "examples"), { recursive: true });
  symlinkSync(join(root, "node_modules"), join(cwd, "node_modules"), "junction");
  const PATH = `${join(root, "node_modules/.bin")}${delimiter}${process.env.PATH}`;
  const options = { cwd, encoding: "utf8", env: { ...process.env, ...MODEL_SETTINGS, PATH, NO_COLOR: "1" } };

  return {
    runProgram(code) {
      const program = `import __assert from "node:assert";\n${withAssertions(code)}`;
      writeFileSync(join(cwd, "example.mjs"), transformSync(program, { loader: "ts" }).code);
      return spawnSync(process.execPath, ["example.mjs"], options);
    },
    /** What a terminal would show. */
    runCommand: (command) => spawnSync("sh", ["-c", `exec 2>&1\n${command}`], options).stdout,
  };
}
