import type { Report } from "@attest/register/report";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { version } from "../../package.json";
import { folderOf, IN_ORDER, POLICY, register } from "./files.js";
import { run } from "./run.js";

const UNKNOWN_ROLE = register({ roster: ["P-1   astronaut   cycle opened 2025-11-03"] });

async function firstRegister(stdin: string, ...flags: string[]) {
  const report: Report = JSON.parse(
    (await run(["check", "-", "--format", "json", ...flags], { stdin })).stdout,
  );
  return report.registers[0];
}

describe("the exit code", () => {
  test.each([
    [0, "somebody is missing", register(), []],
    [1, "--fail-on worklist matches", register(), ["--fail-on", "worklist"]],
    [0, "--fail-on worklist does not", UNKNOWN_ROLE, ["--fail-on", "worklist"]],
    [1, "--fail-on review matches", UNKNOWN_ROLE, ["--fail-on", "review"]],
    [0, "--fail-on review does not", register(), ["--fail-on", "review"]],
    [1, "the first of two conditions matches", register(), ["--fail-on", "worklist", "--fail-on", "review"]],
    [1, "one of a list matches", UNKNOWN_ROLE, ["--fail-on", "worklist,review"]],
    [2, "a failure outranks a match", register(), ["absent.txt", "--fail-on", "worklist"]],
  ])("is %i when %s", async (code, _, stdin, flags) => {
    expect((await run(["check", "-", ...flags], { stdin })).code).toBe(code);
  });
});

test.each([
  [[], "Usage: attest"],
  [["chek"], "Did you mean check?"],
  [["check"], "missing required argument"],
  [["check", "-", "--formt", "json"], "Did you mean --format?"],
  [["check", "-", "--format", "pdf"], "Allowed choices are text, json"],
  [["check", "-", "--fail-on", "missing"], "Allowed choices are worklist, review"],
  [["check", "-", "--date-order", "ymd"], "Allowed choices are dmy, mdy"],
  [["check", "-", "--as-at", "2026-02-30"], "--as-at takes a real date"],
  [["check", "-", "--as-at", "\u001b[2J"], "\\u001b[2J"],
  [["check", "-", "--rulebook", "absent.json"], "The rulebook absent.json cannot be read"],
  [["check", "-", "--output", "report.pdf"], 'No format goes with ".pdf"'],
])("%j is bad usage", async (args, complaint) => {
  expect(await run(args, { stdin: IN_ORDER })).toMatchObject({
    code: 2,
    stdout: "",
    stderr: expect.stringContaining(complaint),
  });
});

test.each(["", "check", "explain", "diff", "template"])(
  "attest %s --help shows examples in 80 columns",
  async (command) => {
    const { code, stdout } = await run([command, "--help"].filter(Boolean));
    expect(code).toBe(0);
    expect(stdout).toContain("Examples:\n  attest ");
    expect(stdout).not.toMatch(/.{81}/);
  },
);

test("--version is the package's", async () => {
  expect(await run(["--version"])).toMatchObject({ code: 0, stdout: `${version}\n` });
});

describe("--as-at", () => {
  test("moves the day of the check", async () => {
    expect(await firstRegister(register(), "--as-at", "2026-05-02")).toMatchObject({
      asAt: "2026-05-02",
      people: [{ status: "not_yet_due" }],
    });
  });

  test.each([0, 23])("today is the local date, at hour %i too", async (hour) => {
    vi.setSystemTime(new Date(2026, 6, 1, hour, 30));
    onTestFinished(() => void vi.useRealTimers());
    expect((await firstRegister(register(), "--as-at", "today"))?.asAt).toBe("2026-07-01");
  });
});

test.each([
  ["dmy", "2026-07-04"],
  ["mdy", "2026-10-28"],
])("--date-order %s reaches the reader", async (order, dueOn) => {
  const text = register({ roster: ["P-1   engagement_lead   cycle opened 05/01/2026"] });
  expect((await firstRegister(text, "--date-order", order))?.people[0]?.dueOn).toBe(dueOn);
});

describe("--rulebook", () => {
  const json = JSON.stringify(POLICY, null, 2);

  test.each([
    ["UTF-8", Buffer.from(json)],
    ["UTF-8 with a mark and CRLF", Buffer.from(`\ufeff${json.replaceAll("\n", "\r\n")}`)],
    ["UTF-16", Buffer.from(`\ufeff${json}`, "utf16le")],
  ])("is applied when saved as %s, with no notice", async (_, bytes) => {
    const checked = await firstRegister(register(), "--rulebook", folderOf({ "p.json": bytes })("p.json"));
    expect(checked).toMatchObject({
      rulebook: { id: "ACME-1" },
      notices: [],
      people: [{ dueOn: "2026-11-03" }],
    });
  });

  test("that is bad has all its problems listed, and nothing is checked", async () => {
    const at = folderOf({ "p.json": JSON.stringify({ ...POLICY, grace: { days: -1 }, calender: {} }) });
    const { code, stdout, stderr } = await run(["check", "-", "--rulebook", at("p.json")], {
      stdin: IN_ORDER,
    });
    expect([code, stdout]).toEqual([2, ""]);
    expect(stderr).toMatch(/2 problems.*\n {2}calender: .*"calendar".*\n {2}grace\.days: /);
  });

  test("that is not JSON is told the line", async () => {
    const at = folderOf({ "p.json": '{\n  "id": "A",\n}' });
    expect((await run(["check", "-", "--rulebook", at("p.json")])).stderr).toContain("at line 3, column 1");
  });
});

describe("--layout", () => {
  test("adds a firm's own headings", async () => {
    const at = folderOf({
      "l.json": JSON.stringify({ formatVersion: 1, headings: { roster: ["Our Crew"] } }),
    });
    const text = IN_ORDER.replace("Attesters On Record", "Our Crew");
    expect((await firstRegister(text, "--layout", at("l.json")))?.people[0]?.status).toBe("satisfied");
  });

  test("that is bad checks nothing", async () => {
    const at = folderOf({ "l.json": JSON.stringify({ formatVersion: 1, headings: { rooster: ["Crew"] } }) });
    const result = await run(["check", "-", "--layout", at("l.json")], { stdin: IN_ORDER });
    expect(result).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining("rooster") });
  });
});
