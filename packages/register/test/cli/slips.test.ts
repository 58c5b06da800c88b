// Slips that are easy to make at a prompt, and would cost a register or give a wrong impression.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { filed, folderOf, IN_ORDER, lead, POLICY, register, unwrapped } from "./files.js";
import { run } from "./run.js";

describe("--output", () => {
  test.each([
    ["b.txt", register()],
    ["b.txt", register({ returns: [filed("P-1", "04/05/2026")] })],
    ["b.csv", "person,role,filed\nP-1,engagement_lead,\n"],
  ])("keeps the register %s, though it is no input", async (name, text) => {
    const at = folderOf({ "a.txt": IN_ORDER, [name]: text });
    const { code, stderr } = await run(["check", "--output", at(name), at("a.txt")]);
    expect([code, readFileSync(at(name), "utf8")]).toEqual([2, text]);
    expect(stderr).toContain("would replace a register");
  });

  test.each(["text", "json", "jsonl", "record", "csv", "xlsx"])(
    "replaces an earlier %s report in the folder, whatever it is called",
    async (format) => {
      const at = folderOf({ "a.txt": register() });
      const check = () => run(["check", at(), "--format", format, "--output", at("report.txt")]);
      expect([(await check()).code, (await check()).code]).toEqual([0, 0]);
    },
  );
});

describe("a folder", () => {
  test("may hold the run's rulebook, which alone is nothing to check", async () => {
    const at = folderOf({ "a.txt": register(), "policy/own.json": JSON.stringify(POLICY) });
    const check = (path: string) => run(["check", path, "--rulebook", at("policy/own.json")]);
    expect(await check(at())).toMatchObject({ code: 0, stderr: "" });
    expect((await check(at("policy"))).code).toBe(2);
  });

  test("has the documents that were left out named, and no other file", async () => {
    const at = folderOf({ "a.txt": IN_ORDER, "b.XLS": "x", "logo.png": "x", "~$c.docx": "x" });
    const { code, stderr } = await run(["check", at()]);
    expect(code).toBe(0);
    expect(stderr).toContain(`Left out 1 document in another format: ${at("b.XLS")}.`);
    expect((await run(["check", at(), at("b.XLS")])).stderr).not.toContain("Left out");
  });
});

describe("the text", () => {
  const check = async (stdin: string, ...flags: string[]) =>
    unwrapped((await run(["check", "-", ...flags], { stdin })).stdout);

  test("dates an empty worklist", async () => {
    expect(await check(IN_ORDER)).toContain("Nobody needs chasing. That is as at 2026-06-30.");
    expect(await check(IN_ORDER + IN_ORDER.replace("2026-06-30", "2026-05-31"))).toContain(
      "as at days from 2026-05-31 to 2026-06-30.",
    );
  });

  test("names a firm's own rulebook", async () => {
    const at = folderOf({ "own.json": JSON.stringify(POLICY) });
    expect(await check(register(), "--rulebook", at("own.json"))).toContain("Checked under rulebook ACME-1.");
  });

  test("cautions against chasing from a register with errors", async () => {
    expect(await check(register({ returns: [filed("P-11")] }))).toContain("See to them before chasing.");
    expect(await check(register())).not.toContain("before chasing");
  });
});

test("a preset's name in place of a rulebook is told how to make the file", async () => {
  const { code, stderr } = await run(["rulebook", "show", "quarterly-report"]);
  expect(code).toBe(2);
  expect(stderr).toContain("attest rulebook init quarterly-report --output");
});

test("a name needs no quotes", async () => {
  const stdin = register({ roster: [lead("Ann Lee")] });
  expect((await run(["explain", "-", "Ann", "Lee"], { stdin })).stdout).toContain(
    "Ann Lee on ENG-1: missing",
  );
});

test("reports that are compared the wrong way round get a warning", async () => {
  const at = folderOf({ "a.txt": register() });
  for (const day of ["2026-04-01", "2026-06-30"])
    await run(["check", at("a.txt"), "--as-at", day, "--output", at(`${day}.json`)]);
  const diff = async (...days: string[]) =>
    unwrapped((await run(["diff", ...days.map((day) => at(`${day}.json`))])).stdout);
  expect(await diff("2026-06-30", "2026-04-01")).toContain("wrong way round");
  expect(await diff("2026-04-01", "2026-06-30")).not.toContain("wrong way round");
});

test("a change within one status does not read as a move", async () => {
  const extended = register({ changes: ["P-1   extension granted 2026-05-01 until 2026-05-20"] });
  const at = folderOf();
  await run(["check", "-", "--output", at("old.json")], { stdin: register() });
  await run(["check", "-", "--output", at("new.json")], { stdin: extended });
  expect((await run(["diff", at("old.json"), at("new.json")])).stdout).toContain(
    "P-1  ENG-1  still missing\n",
  );
});
