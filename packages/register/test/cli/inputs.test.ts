import { execFileSync } from "node:child_process";
import { linkSync, mkdirSync, symlinkSync, truncateSync } from "node:fs";
import { relative } from "node:path";
import { readInput } from "@attest/register/internal";
import type { Report } from "@attest/register/report";
import { describe, expect, test } from "vitest";
import { folderOf, IN_ORDER, register } from "./files.js";
import { run } from "./run.js";

async function check(root: string, paths: string[], stdin = "") {
  const { code, stdout, stderr } = await run(["check", ...paths, "--format", "json"], { stdin });
  const { registers, failures }: Report = JSON.parse(stdout);
  return {
    code,
    stderr,
    checked: registers.map(({ source }) => (source === "stdin" ? source : relative(root, source))),
    failed: failures.map(({ diagnostics }) => diagnostics[0]?.code),
  };
}

describe("a folder", () => {
  test("is read to any depth in order of name, less hidden, lock and other files", async () => {
    const names = ["b.txt", "a/z.MD", "c.txt", ".hidden.txt", ".git/x.txt", "~$b.xlsx", "scan.pdf"];
    const at = folderOf(Object.fromEntries(names.map((name) => [name, register({ engagement: name })])));
    expect(await check(at(), [at()])).toMatchObject({ code: 0, checked: ["a/z.MD", "b.txt", "c.txt"] });
  });

  test("with no register is a failure, and an empty one inside another is not", async () => {
    const at = folderOf({ "a.txt": IN_ORDER, "scans/a.pdf": "%PDF" });
    expect(await check(at(), [at("scans")])).toMatchObject({ code: 2, failed: ["cannot_read"] });
    expect(await check(at(), [at()])).toMatchObject({ code: 0, failed: [] });
    expect(await check(at(), [at(), at("scans")])).toMatchObject({ code: 2, failed: ["cannot_read"] });
  });

  test("that links to itself ends, and a pipe in it is not waited for", async () => {
    const at = folderOf({ "a.txt": IN_ORDER });
    mkdirSync(at("inner"));
    symlinkSync(at(), at("inner/up"));
    execFileSync("mkfifo", [at("pipe.txt")]);
    expect(await check(at(), [at()])).toMatchObject({ code: 0, checked: ["a.txt"] });
  });

  test("reports a link that leads nowhere, or to itself", async () => {
    const at = folderOf({ "a.txt": IN_ORDER });
    symlinkSync(at("absent.txt"), at("broken.txt"));
    symlinkSync(at("loop.txt"), at("loop.txt"));
    symlinkSync(at("unmounted"), at("clients"));
    symlinkSync(at("a.txt/inner"), at("clients.2025"));
    expect(await check(at(), [at()])).toMatchObject({
      code: 2,
      checked: ["a.txt"],
      failed: Array(4).fill("cannot_read"),
    });
  });
});

test("a file is checked once, by however many paths it is given", async () => {
  const at = folderOf({ "a.txt": IN_ORDER });
  symlinkSync(at("a.txt"), at("soft.txt"));
  linkSync(at("a.txt"), at("hard.txt"));
  expect(await check(at(), [at("a.txt"), at("a.txt"), at(), at()])).toMatchObject({
    code: 0,
    checked: ["a.txt"],
  });
});

test("a file that is absent, empty or too large does not stop the others", async () => {
  const at = folderOf({ "empty.txt": "", "huge.txt": "", "a.txt": IN_ORDER });
  truncateSync(at("huge.txt"), 128 * 2 ** 20 + 1);
  const result = await check(
    at(),
    ["absent.txt", "empty.txt", "huge.txt", "a.txt"].map((name) => at(name)),
  );
  expect(result).toMatchObject({
    code: 2,
    checked: ["a.txt"],
    failed: ["cannot_read", "cannot_read", "too_large"],
  });
  expect(result.stderr).toContain(
    "absent.txt was not checked. The file cannot be read: there is no such file",
  );
});

describe("standard input", () => {
  test.each([
    ["text", register()],
    ["CSV", "as at,person,role,cycle opened,filed\n2026-06-30,P-1,engagement_lead,2025-11-03,\n"],
  ])("may be %s", async (_, stdin) => {
    expect(await check("", ["-"], stdin)).toMatchObject({ code: 0, checked: ["stdin"] });
  });

  test("that is empty is a failure", async () => {
    expect(await check("", ["-"])).toMatchObject({ code: 2, failed: ["cannot_read"] });
  });

  test("that never ends is refused at the limit", async () => {
    const chunk = new Uint8Array(2 ** 20);
    async function* endless() {
      while (true) yield chunk;
    }
    const result = await readInput({ path: "-", name: "stdin" }, { stdin: endless() });
    expect(result).toMatchObject({ ok: false, failure: { diagnostics: [{ code: "too_large" }] } });
  });
});
