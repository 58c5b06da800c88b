// The command starts from the compiled code that the build kept, and must not depend on it. It needs the build.
import { spawnSync } from "node:child_process";
import { cpSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { folderOf, register } from "./files.js";

const built = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const node = (...args: string[]) => spawnSync(process.execPath, args, { encoding: "utf8" });

test("V8 accepts the cache that the build made", () => {
  const script = `console.error(require(${JSON.stringify(built("bin/start.js"))}).start().cachedDataRejected)`;
  expect(node("--eval", script, "attest", "--version").stderr).toBe("false\n");
});

test("with no cache, or one that V8 refuses, the report is the same", () => {
  const at = folderOf({ "a.txt": register() });
  for (const path of ["bin", "dist/cli.cjs"]) cpSync(built(path), at(path), { recursive: true });
  const check = (bin: string) => node(bin, "check", at("a.txt"), "--format", "json");
  const { stdout } = check(built("bin/attest.js"));
  expect(JSON.parse(stdout).counts.missing).toBe(1);

  expect(check(at("bin/attest.js"))).toMatchObject({ status: 0, stdout });
  writeFileSync(at(`dist/cli-${process.version}-${process.platform}-${process.arch}.cache`), "x".repeat(99));
  expect(check(at("bin/attest.js"))).toMatchObject({ status: 0, stdout });
});
