import {
  chmodSync,
  linkSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { Writable } from "node:stream";
import { runCommand, writeOutput } from "@attest/register/internal";
import { unzipSync, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { folderOf, IN_ORDER, POLICY, register, SAMPLES } from "./files.js";
import { run } from "./run.js";

describe("--output", () => {
  test.each([
    ["txt", "text"],
    ["json", "json"],
    ["jsonl", "jsonl"],
    ["CSV", "csv"],
    ["html", "html"],
    ["xlsx", "xlsx"],
  ])("x.%s holds what --format %s prints, with no colour", async (extension, format) => {
    const path = folderOf()(`x.${extension}`);
    const { stdout, stderr } = await run(["check", SAMPLES, "--output", path], { columns: 60 });
    expect([stdout, stderr]).toEqual([
      "",
      `Wrote ${path}. Of everybody checked: 5 to chase, 1 not decided, 1 for review.\n`,
    ]);
    expect(readFileSync(path).equals((await run(["check", SAMPLES, "--format", format])).bytes)).toBe(true);
  });

  test.each(["in/a.txt", "in/../in/a.txt", "soft.txt", "hard.txt", "policy.json", "in/spoilt.txt"])(
    "never replaces the input %s",
    async (name) => {
      const at = folderOf({
        "in/a.txt": IN_ORDER,
        "in/spoilt.txt": "Dear all,",
        "policy.json": JSON.stringify(POLICY),
      });
      symlinkSync(at("in/a.txt"), at("soft.txt"));
      linkSync(at("in/a.txt"), at("hard.txt"));
      const before = readFileSync(at(name), "utf8");
      const result = await run([
        "check",
        at("in"),
        "--rulebook",
        at("policy.json"),
        "--output",
        `${at()}/${name}`,
      ]);
      expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining("would replace") });
      expect(readFileSync(at(name), "utf8")).toBe(before);
    },
  );

  test.each(["txt", "json", "csv", "xlsx"])(
    "inside the input folder can be run again, as %s",
    async (extension) => {
      const at = folderOf({ "a.txt": register() });
      const args = ["check", at(), "--output", at(`report.${extension}`)];
      const first = await run(args);
      expect(first.code).toBe(0);
      expect(await run(args)).toEqual(first);
    },
  );

  test.each(["csv", "history", "reminders"])(
    "keeps a %s report that has a column of notes",
    async (format) => {
      const path = folderOf()("x.csv");
      const check = () => run(["check", SAMPLES, "--format", format, "--output", path]);
      expect([(await check()).code, (await check()).code]).toEqual([0, 0]);
      const noted = readFileSync(path, "utf8").replace("\r\n", ",Rang on\r\n");
      writeFileSync(path, noted);
      expect(await check()).toMatchObject({
        code: 2,
        stderr: expect.stringContaining('a column, "Rang on"'),
      });
      expect(readFileSync(path, "utf8")).toBe(noted);
    },
  );

  test("keeps a workbook that another program has saved", async () => {
    const path = folderOf()("x.xlsx");
    const check = () => run(["check", SAMPLES, "--output", path]);
    await check();
    const saved = zipSync(unzipSync(readFileSync(path)));
    writeFileSync(path, saved);
    expect(await check()).toMatchObject({ code: 2, stderr: expect.stringContaining("may hold notes") });
    expect(readFileSync(path).equals(saved)).toBe(true);
  });

  test("keeps a workbook of which another program has written one part", async () => {
    const path = folderOf()("x.xlsx");
    const check = () => run(["check", SAMPLES, "--output", path]);
    await check();
    const saved = readFileSync(path);
    const dateOfLastPart = saved.lastIndexOf("PK\x03\x04") + 12;
    saved.writeUInt16LE(saved.readUInt16LE(dateOfLastPart) + 1, dateOfLastPart);
    writeFileSync(path, saved);
    expect(await check()).toMatchObject({ code: 2, stderr: expect.stringContaining("may hold notes") });
  });

  test.each([
    ["after a row", (csv: string) => csv.replace(/\r\n$/, ",Rang on Monday\r\n")],
    ["under the rows", (csv: string) => `${csv}Rang them all\r\n`],
  ])("keeps a CSV report that has a note %s", async (_, edit) => {
    const path = folderOf()("x.csv");
    const check = () => run(["check", SAMPLES, "--output", path]);
    await check();
    const noted = edit(readFileSync(path, "utf8"));
    writeFileSync(path, noted);
    expect([(await check()).code, readFileSync(path, "utf8")]).toEqual([2, noted]);
  });

  test("keeps the last report when nothing could be checked", async () => {
    const at = folderOf();
    await run(["check", SAMPLES, "--output", at("x.html")]);
    const before = readFileSync(at("x.html"), "utf8");
    const { code, stderr } = await run(["check", at("absent.csv"), "--output", at("x.html")]);
    expect([code, readFileSync(at("x.html"), "utf8")]).toEqual([2, before]);
    expect(stderr).toMatch(/absent.csv was not checked.*\n.*x.html was left as it was/);
  });

  test("makes a new report for its owner alone, and keeps the permissions of an old one", async () => {
    const path = folderOf()("x.csv");
    await run(["check", SAMPLES, "--output", path]);
    expect(statSync(path).mode & 0o777).toBe(0o600);
    chmodSync(path, 0o660);
    await run(["check", SAMPLES, "--output", path]);
    expect(statSync(path).mode & 0o777).toBe(0o660);
  });

  test("says so when the folder is absent, or the path is one", async () => {
    const at = folderOf();
    for (const [path, cause] of [
      [at("absent/x.txt"), "no such file or folder"],
      [at(), "it is a folder"],
    ] as const) {
      expect(await run(["check", SAMPLES, "--output", path])).toMatchObject({
        code: 2,
        stderr: expect.stringContaining(cause),
      });
    }
  });
});

test("a workbook is not dumped on a terminal", async () => {
  for (const args of [["check", SAMPLES], ["template"]]) {
    const result = await run([...args, "--format", "xlsx"], { columns: 80 });
    expect(result).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining("--output") });
  }
});

describe("writing a file", () => {
  test("leaves the old one, and no draft, when it stops half way", async () => {
    const at = folderOf({ "x.txt": "old" });
    async function* halfWritten() {
      yield "new";
      throw new Error("stopped");
    }
    await expect(writeOutput(halfWritten(), { path: at("x.txt") }, process)).rejects.toThrow("stopped");
    expect([readdirSync(at()), readFileSync(at("x.txt"), "utf8")]).toEqual([["x.txt"], "old"]);
  });

  test("keeps a link a link, and a private file private", async () => {
    const at = folderOf({ "x.txt": "old" });
    chmodSync(at("x.txt"), 0o600);
    symlinkSync(at("x.txt"), at("link.txt"));
    await writeOutput("new", { path: at("link.txt") }, process);
    expect(lstatSync(at("link.txt")).isSymbolicLink()).toBe(true);
    expect([readFileSync(at("x.txt"), "utf8"), statSync(at("x.txt")).mode & 0o777]).toEqual(["new", 0o600]);
  });
});

test("a slow reader holds back the making of the report", async () => {
  const events: string[] = [];
  const stdout = new Writable({
    write: (chunk, _encoding, done) =>
      setImmediate(() => {
        events.push(`wrote ${chunk}`);
        done();
      }),
  });
  async function* chunks() {
    for (const chunk of ["a", "b"]) {
      events.push(`made ${chunk}`);
      yield chunk;
    }
  }
  await writeOutput(chunks(), {}, { stdout });
  expect(events).toEqual(["made a", "wrote a", "made b", "wrote b"]);
});

test("an unexpected error is one line, with no stack trace", async () => {
  let printed = "";
  const stderr = new Writable({ write: (chunk) => (printed += chunk) });
  const io = { stdin: process.stdin, stdout: new Writable(), stderr, env: {} };
  expect(await runCommand("demo", io, () => Promise.reject(new RangeError("odd")))).toBe(2);
  expect(printed).toMatch(/^demo: .*RangeError: odd\n$/);
});

describe("progress", () => {
  const many = () =>
    folderOf(Object.fromEntries(Array.from({ length: 100 }, (_, index) => [`${index}.txt`, IN_ORDER])))();

  test("of a long run shows on a terminal, and is then removed", async () => {
    const { stderr } = await run(["check", many()], { columns: 80 });
    expect(stderr).toContain("Checking 100 of 100: ");
    expect(stderr.endsWith("\r\u001b[K")).toBe(true);
  });

  test("does not show in a log, or for a short run", async () => {
    expect((await run(["check", many()])).stderr).toBe("");
    expect((await run(["check", SAMPLES], { columns: 80 })).stderr).toBe("");
  });
});

describe("attest template", () => {
  test.each([
    ["txt", "Engagement"],
    ["csv", "person"],
    ["xlsx", "PK"],
  ])("writes x.%s", async (extension, part) => {
    const path = folderOf()(`x.${extension}`);
    expect((await run(["template", "--output", path])).code).toBe(0);
    expect(readFileSync(path, "latin1")).toContain(part);
  });

  test("never replaces a register", async () => {
    const path = folderOf({ "a.txt": IN_ORDER })("a.txt");
    expect((await run(["template", "--output", path])).code).toBe(2);
    expect(readFileSync(path, "utf8")).toBe(IN_ORDER);
  });
});
