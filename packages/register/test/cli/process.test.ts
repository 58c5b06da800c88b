// What only a real process shows: pipes, redirection, signals and the exit code. It needs the build.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { describe, expect, onTestFinished, test } from "vitest";
import { folderOf, lead, register } from "./files.js";

const BIN = fileURLToPath(new URL("../../bin/attest.js", import.meta.url));
const INTERNAL = fileURLToPath(new URL("../../dist/internal.cjs", import.meta.url));
const LONG = register({ roster: Array.from({ length: 2000 }, (_, index) => lead(`P-${index}`)) });

function shell(script: string, cwd: string) {
  const env = { ...process.env, NODE: process.execPath, BIN };
  return spawnSync("sh", ["-c", `attest() { "$NODE" "$BIN" "$@"; }; ${script}`], {
    cwd,
    env,
    encoding: "utf8",
  });
}

test("a long report comes whole through a pipe", () => {
  const { stdout, stderr } = shell(
    "cat a.txt | attest check - --format csv | wc -l",
    folderOf({ "a.txt": LONG })(),
  );
  expect([stdout.trim(), stderr]).toEqual(["2001", ""]);
});

test("a reader that stops early gets no complaint, and the exit code still tells the truth", () => {
  const script = '{ attest check a.txt --fail-on worklist; echo "exit $?" >&2; } | head -n 1';
  expect(shell(script, folderOf({ "a.txt": LONG })())).toMatchObject({
    stdout: "Worklist: 2,000 to chase\n",
    stderr: "exit 1\n",
  });
});

test("output that is redirected into the folder is not taken for a register", () => {
  const at = folderOf({ "a.txt": register() });
  expect(shell("attest check . > report.txt", at())).toMatchObject({ status: 0, stderr: "" });
  expect(readFileSync(at("report.txt"), "utf8")).toContain("1 to chase");
});

describe.each(["SIGINT", "SIGTERM"])("%s", (signal) => {
  test.each([
    ["busy", "for (;;);"],
    ["waiting", "await new Promise((resolve) => setTimeout(resolve, 1e9));"],
  ])("stops a run that is %s, keeps the old file and leaves no other", async (_, rest) => {
    const at = folderOf({ "report.xlsx": "old" });
    const script = `const { writeOutput } = require(${JSON.stringify(INTERNAL)});
      async function* report() { yield "new"; require("fs").writeSync(1, "started"); ${rest} }
      writeOutput(report(), { path: "report.xlsx" }, process);`;
    const child = spawn(process.execPath, ["--eval", script], { cwd: at() });
    onTestFinished(() => void child.kill("SIGKILL"));
    await once(child.stdout, "data");
    child.kill(signal);
    expect(await once(child, "exit")).toEqual([null, signal]);
    expect([readdirSync(at()), readFileSync(at("report.xlsx"), "utf8")]).toEqual([["report.xlsx"], "old"]);
  });
});

test("a file on standard input is not written over", () => {
  const at = folderOf({ "a.txt": register() });
  expect(shell("attest check - --output a.txt < a.txt", at()).status).toBe(2);
  expect(readFileSync(at("a.txt"), "utf8")).toBe(register());
});

test.each(["csv", "html", "xlsx"])("the built command loads what %s needs", (extension) => {
  const result = shell(`attest check a.txt --output x.${extension}`, folderOf({ "a.txt": register() })());
  expect(result).toMatchObject({ status: 0, stderr: expect.stringContaining("1 to chase") });
});
