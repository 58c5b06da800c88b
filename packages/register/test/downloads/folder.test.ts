import { linkSync, mkdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { checkFiles, firmFolder, readFirm } from "@attest/register/files";
import { defineRulebook } from "@attest/rulebook";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { folderOf, unwrapped } from "../cli/files.js";
import { run } from "../cli/run.js";
import { checked, codes, csv, statuses } from "../sources/firm.js";
import { ANN, BO, check, each, FORM, folder, form, one, POLICY, refusal, STAFF, staff } from "./firm.js";

const TWO = each("staff.csv", { "2025-03-03": staff(ANN, BO), "2025-06-02": staff(ANN, BO) });
const onDisk = (...args: Parameters<typeof folder>) =>
  folderOf(Object.fromEntries(folder(...args).map(({ name, bytes }) => [name, bytes])));
const reportOf = async (...args: string[]) =>
  JSON.parse((await run(["check", ...args, "--format", "json"])).stdout);

describe("a firm's settings", () => {
  const FILES = {
    ...TWO,
    "2025-06-02/form.csv": csv("ID,Signed,Holds", "ann,2025-01-10,Alder Foods"),
    "second.rulebook.json": JSON.stringify({ ...POLICY, id: "SECOND" }),
    "Restricted.csv": csv("name", "Alder Foods"),
  };
  const SOURCES = [STAFF, { ...FORM, columns: { ...FORM.columns, declared: "Holds" }, fixed: {} }];

  test("are all used, by checkFiles and by the command, and are not read as registers", async () => {
    const outcomes = (await check(FILES, SOURCES)).map(checked);
    expect(outcomes.map(({ rulebook, asAt }) => `${rulebook.id} ${asAt}`)).toEqual([
      "ANNUAL 2025-06-02",
      "SECOND 2025-06-02",
    ]);
    expect(outcomes[0]?.decisions[0]?.matters.map(({ code }) => code)).toContain("restricted_interest");
    const { registers, failures } = await reportOf(onDisk(FILES, SOURCES)("firm"));
    expect([failures, registers.length, registers[0].sha256]).toEqual([[], 2, outcomes[0]?.sha256]);
    expect(JSON.stringify(registers[0].people[0])).toContain("restricted_interest");
  });

  test("each give way to an option, unread", async () => {
    const rulebook = defineRulebook({ ...POLICY, id: "GIVEN" });
    const outcomes = await check({ ...FILES, "annual.rulebook.json": "{" }, SOURCES, {
      rulebook,
      asAt: "2025-01-15",
    });
    expect(outcomes.map(checked).map((each) => [each.rulebook.id, statuses(each).bo])).toEqual([
      ["GIVEN", "not_yet_due"],
    ]);
  });

  test("each give way to a flag", async () => {
    const at = onDisk({ ...FILES, "other.csv": csv("name", "Farrow") }, SOURCES);
    const flags = ["--rulebook", at("firm/second.rulebook.json"), "--restricted", at("firm/other.csv")];
    const { registers, failures } = await reportOf(at("firm"), ...flags);
    expect([failures, registers.length, registers[0].rulebook.id]).toEqual([[], 1, "SECOND"]);
    expect(JSON.stringify(registers[0].people[0])).not.toContain("restricted_interest");
  });

  test("serve explain too", async () => {
    expect((await run(["explain", onDisk(TWO)("firm"), "bo"])).stdout).toContain("2025-01-31");
  });

  test.each([
    [{ "annual.rulebook.json": "{" }, "The rulebook firm/annual.rulebook.json is not valid JSON"],
    [{ "restricted.csv": "name\nA plc\n", "restricted.xlsx": "" }, "is a second restricted list"],
    [{ "old/layout.json": "{}" }, "Check each firm's folder by itself"],
    [{ "b.rulebook.json": JSON.stringify({ ...POLICY, name: "B" }) }, 'two rulebooks with the id "ANNUAL"'],
  ])("stop the check if one cannot be used: %j", async (files, cause) => {
    expect(await refusal({ ...TWO, ...files })).toContain(cause);
    expect(await readFirm(folder({ ...TWO, ...files }))).toMatchObject({ ok: false, refusals: [{}] });
    const { code, stderr } = await run(["check", onDisk({ ...TWO, ...files })("firm")]);
    expect([code, unwrapped(stderr)]).toEqual([2, expect.stringContaining(cause.split(".json").at(-1)!)]);
  });
});

test.each([
  [["layout.json", "2025-03-03/a.csv"], ""],
  [["./layout.json", "./2025-03-03/a.csv"], ""],
  [["/firm/layout.json", "/firm/2025/2025-03-03/hr/a.csv"], "/firm"],
  [
    ["C:\\2024-01-01\\Layout.json", "C:\\2024-01-01\\2025-03-03\\a.csv", "C:\\2025-06-02\\a.csv"],
    "C:/2024-01-01",
  ],
])("the downloads are found among %j", (paths, root) => {
  expect(firmFolder(paths)).toMatchObject({ root, downloads: [{ day: "2025-03-03", files: [paths[1]] }] });
});

describe("a source", () => {
  test("is ambiguous only within one download", async () => {
    expect(await refusal({ ...TWO, "2025-03-03/staff (1).csv": staff(ANN) })).toMatch(
      /^ambiguous_source.*2025-03-03/,
    );
  });

  test("that the latest download lacks is a failure that names the last day it was seen", async () => {
    expect(await refusal({ ...TWO, "2025-09-01/form.csv": form() })).toMatch(
      /^missing_source: firm\/2025-09-01 .*"staff\*.csv".*last seen in the download of 2025-06-02/,
    );
  });

  test("that is optional is taken from an earlier download, whose age is given", async () => {
    const result = await one({ ...TWO, "2025-03-03/form.csv": form("ann,2025-01-10") });
    expect([codes(result), statuses(result).ann]).toEqual([[], "satisfied"]);
    expect(result.register.downloads?.older).toEqual([
      { source: "form*.csv", day: "2025-03-03", daysOld: 91 },
    ]);
  });

  test("is read from each download that has a link to one file", async () => {
    const at = onDisk(TWO);
    mkdirSync(at("firm/2025-09-01"));
    linkSync(at("firm/2025-06-02/staff.csv"), at("firm/2025-09-01/staff.csv"));
    expect((await reportOf(at("firm"))).failures).toEqual([]);
  });

  test("may be lacking from an earlier download", async () => {
    expect(codes(await one({ ...TWO, "2025-02-03/form.csv": form("ann,2025-01-10") }))).toEqual([]);
  });

  test("is read from every download whatever the as-at date", async () => {
    const result = await one({ ...TWO, "2025-06-02/form.csv": form("ann,2025-01-10") }, undefined, {
      asAt: "2025-02-01",
    });
    expect(statuses(result)).toEqual({ ann: "satisfied", bo: "missing" });
  });
});

describe("a subfolder", () => {
  test.each([
    "2025-6-9",
    "2025-06-31",
    "20250609",
    "09.06.2025",
    "2025_06_09",
    "2025-06-09 (2)",
    "9 June 2025",
    "June 9",
  ])("named %s stops the check, and is named", async (name) => {
    expect(await refusal({ ...TWO, [`${name}/staff.csv`]: staff(ANN) })).toContain(
      `bad_download: The folder firm/${name} `,
    );
  });

  test("that is dated after today stops the check", async () => {
    vi.useFakeTimers({ toFake: ["Date"], now: new Date(2025, 5, 1, 23) });
    onTestFinished(() => void vi.useRealTimers());
    expect(await refusal(TWO)).toContain("firm/2025-06-02 is dated after today");
    vi.setSystemTime(new Date(2025, 5, 2, 1));
    expect(codes(await one(TWO))).toEqual([]);
  });

  test("that is empty is a warning, and a failure if it is the latest", async () => {
    const [warning] = (await one({ ...TWO, "2025-04-07/": "" })).diagnostics;
    expect(warning).toMatchObject({
      severity: "warning",
      message: expect.stringContaining("firm/2025-04-07 "),
    });
    const at = onDisk(TWO);
    mkdirSync(at("firm/2025-09-01"));
    const { code, stderr } = await run(["check", at("firm")]);
    expect([code, stderr]).toEqual([2, expect.stringContaining("2025-09-01 holds nothing")]);
  });

  test("is no download where there is no layout.json", async () => {
    const files = folder(TWO).filter(({ name }) => name.endsWith(".csv"));
    const [outcome] = await checkFiles(files, {
      layout: { formatVersion: 1, sources: [STAFF] },
      asAt: "2025-06-02",
    });
    expect(codes(outcome!)).toEqual(["ambiguous_source"]);
  });
});

test("a * that the shell left is expanded", async () => {
  const sheet = csv("person,role,cycle opened,filed", "P-1,engagement_lead,2025-11-03,");
  const at = folderOf({ "a.csv": sheet, "B.CSV": sheet, "~$a.csv": "", "c.txt": "", "in/d.csv": sheet });
  const { registers, failures } = await reportOf(
    at("*.csv"),
    at("i*/*.csv"),
    at("*.xlsx"),
    "--as-at",
    "2026-06-30",
  );
  expect(registers.map(({ engagementRef }: { engagementRef: string }) => engagementRef)).toEqual([
    "B",
    "a",
    "d",
  ]);
  expect(failures).toMatchObject([{ source: at("*.xlsx") }]);
});

test.each([
  ["audit-firm", ["independence"], ["01007 stale", "01033 missing", "01068 missing"]],
  [
    "adviser",
    ["transactions", "holdings"],
    ["ines.carvalho missing", "kenji.morrow stale", "marcus.oyelaran missing"],
  ],
])(
  "the %s's flat folder of exports, with every flag, gives its worklist",
  async (name, rulebooks, worklist) => {
    const at = (path: string) => fileURLToPath(new URL(`fixtures/${name}/${path}`, import.meta.url));
    const flags = rulebooks.flatMap((each) => ["--rulebook", at(`${each}.rulebook.json`)]);
    flags.push("--layout", at("layout.json"), "--restricted", at("restricted.csv"), "--as-at", "2026-02-16");
    const { registers, failures } = await reportOf(at("exports"), ...flags);
    const chased = registers
      .flatMap(({ people }: { people: { ref: string; status: string }[] }) => people)
      .map(({ ref, status }: { ref: string; status: string }) => `${ref.split("@")[0]} ${status}`)
      .filter((each: string) => /missing|stale|contradicted|not_determinable/.test(each));
    expect([failures, registers.flatMap(codes), chased.sort()]).toEqual([[], [], worklist]);
  },
);
