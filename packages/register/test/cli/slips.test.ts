// Slips that are easy to make at a prompt, and would cost a register or give a wrong impression.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { CHECK_FORMATS } from "../../src/cli/flags.js";
import { filed, folderOf, IN_ORDER, lead, POLICY, register, unwrapped } from "./files.js";
import { run } from "./run.js";

describe("--output", () => {
  test.each([
    ["b.txt", register()],
    ["b.txt", register({ returns: [filed("P-1", "04/05/2026")] })],
    ["b.csv", "person,role,filed\nP-1,engagement_lead,\n"],
    ["b.csv", "Staff no,Grade,Signed\n1,Partner,\n"],
    ["b.json", JSON.stringify(POLICY)],
    ["b.html", "<!doctype html><title>Our staff</title>"],
    ["b.xlsx", "PK, and then damage"],
    ["b.txt", "Worklist for Monday\n"],
  ])("keeps the file %s, though it is no input", async (name, text) => {
    const at = folderOf({ "a.txt": IN_ORDER, [name]: text });
    const { code, stderr } = await run(["check", "--output", at(name), at("a.txt")]);
    expect([code, readFileSync(at(name), "utf8")]).toEqual([2, text]);
    expect(stderr).toContain("would replace a file that is not one of attest's reports");
  });

  test("replaces a file that is empty", async () => {
    const at = folderOf({ "a.txt": IN_ORDER, "b.csv": "" });
    expect((await run(["check", at("a.txt"), "--output", at("b.csv")])).code).toBe(0);
  });

  test.each([
    ["text", "a.json"],
    ["text", "b.json"],
    ["json", "b.json"],
  ])("replaces an earlier diff in %s against %s, and no other file", async (format, newer) => {
    const at = folderOf({ "a.txt": IN_ORDER, "b.txt": register() });
    for (const name of "ab") await run(["check", at(`${name}.txt`), "--output", at(`${name}.json`)]);
    const diff = async (output: string) =>
      (await run(["diff", at("a.json"), at(newer), "--format", format, "--output", at(output)])).code;
    expect([await diff("out"), await diff("out"), await diff("b.txt")]).toEqual([0, 0, 2]);
  });

  test.each(CHECK_FORMATS)(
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

describe("a key that is given twice", () => {
  const twice = JSON.stringify(POLICY, null, 1).replace('"roles": {', '"roles": {\n"x": {},\n"\\u0078": {},');

  test("stops a check under that rulebook, and names both lines", async () => {
    const at = folderOf({ "a.txt": register(), "own.json": twice });
    const { code, stdout, stderr } = await run(["check", at("a.txt"), "--rulebook", at("own.json")]);
    expect([code, stdout]).toEqual([2, ""]);
    expect(stderr).toMatch(/roles\.x: is given twice, on lines \d+ and \d+: keep the one that is meant/);
  });

  test("is a problem in a layout and in a table of cases too", async () => {
    const at = folderOf({
      "own.json": JSON.stringify(POLICY),
      "layout.json": '{"formatVersion":1,"columns":{"role":["Grade"],"role":["Rank"]}}',
      "cases.json": '{"formatVersion":1,"cases":[{"name":"a"},{"name":"b","name":"c"}]}',
    });
    expect((await run(["check", "-", "--layout", at("layout.json")])).stderr).toContain(
      "columns.role: is given twice, on line 1",
    );
    const { stderr } = await run(["rulebook", "test", at("own.json"), at("cases.json")]);
    expect(stderr).toContain("cases[1].name: is given twice");
    expect(stderr).not.toContain("cases[0]");
  });
});

describe("the text", () => {
  const check = async (stdin: string, ...flags: string[]) =>
    unwrapped((await run(["check", "-", ...flags], { stdin })).stdout);

  test("dates an empty worklist", async () => {
    expect(await check(IN_ORDER)).toMatch(/Nobody needs chasing.*as at 2026-06-30/);
    expect(await check(IN_ORDER + IN_ORDER.replace("2026-06-30", "2026-05-31"))).toContain(
      "as at 2026-05-31 to 2026-06-30, by register",
    );
  });

  test("names a firm's own rulebook", async () => {
    const at = folderOf({ "own.json": JSON.stringify(POLICY) });
    expect(await check(register(), "--rulebook", at("own.json"))).toContain("under ACME-1:");
  });

  test("cautions against chasing from a register with errors", async () => {
    expect(await check(register({ returns: ["illegible"] }))).toContain("before chasing");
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
