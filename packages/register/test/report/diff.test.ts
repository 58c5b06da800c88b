import { checkFile } from "@attest/register/files";
import { buildReport, diffReports } from "@attest/register/report";
import { describe, expect, test } from "vitest";
import { filed, IN_ORDER, lead, register } from "../cli/files.js";
import { type Changes, checkFirm, FILES, HALF_YEARLY, QUARTERLY } from "./firm.js";

async function reportOf(files: Record<string, string>) {
  const checks = Object.entries(files).map(([name, text]) => checkFile(Buffer.from(text), { name }));
  return buildReport((await Promise.all(checks)).flat());
}

/** Each change as its kind, who, and why they are gone. */
async function changes(older: Record<string, string>, newer: Record<string, string>): Promise<string[]> {
  const diff = diffReports(await reportOf(older), await reportOf(newer));
  return (["new", "changed", "resolved", "gone"] as const).flatMap((kind) =>
    diff[kind].map(({ ref, goneBecause = "" }) => `${kind} ${ref} ${goneBecause}`.trim()),
  );
}

const MISSING = register();
const UNREADABLE = register({ returns: [filed("P-1", "2026-02-30")] });

test.each([
  ["a rerun", MISSING, MISSING, []],
  ["a reference retyped in another case", MISSING, register({ roster: [lead("p-1")] }), []],
  ["a return that is filed", MISSING, IN_ORDER, ["resolved P-1"]],
  ["a leaver", MISSING, register({ changes: ["P-1   role vacated 2026-06-01"] }), ["changed P-1"]],
  ["a return that is taken out", IN_ORDER, MISSING, ["new P-1"]],
  ["an unknown that turns out missing", UNREADABLE, MISSING, ["new P-1"]],
  [
    "a return that is filed late",
    MISSING,
    register({ returns: [filed("P-1", "2026-06-01")] }),
    ["changed P-1"],
  ],
  [
    "a due date that moves",
    MISSING,
    register({ changes: ["P-1   extension granted 2026-05-01 until 2026-05-20"] }),
    ["changed P-1"],
  ],
  [
    "a new finding for review",
    IN_ORDER,
    register({ returns: [filed("P-1")], holdings: ["P-1   shares -- current"] }),
    ["changed P-1"],
  ],
  ["a newcomer who is missing", MISSING, register({ roster: [lead("P-1"), lead("P-2")] }), ["new P-2"]],
  [
    "a newcomer with no known role",
    MISSING,
    register({ roster: [lead("P-1"), "P-2   pilot   cycle opened 2025-11-03"] }),
    ["changed P-2"],
  ],
  [
    "a newcomer who has filed",
    MISSING,
    register({ roster: [lead("P-1"), lead("P-2")], returns: [filed("P-2")] }),
    [],
  ],
])("%s", async (_, older, newer, expected) => {
  expect(await changes({ "a.txt": older }, { "a.txt": newer })).toEqual(expected);
});

describe("nobody is resolved", () => {
  test.each([
    ["by becoming not determinable", { "a.txt": UNREADABLE }, "changed P-1"],
    [
      "by leaving the roster",
      { "a.txt": register({ roster: [lead("P-2")], returns: [filed("P-2")] }) },
      "gone P-1 off_roster",
    ],
    [
      "by a return that their owner must review",
      { "a.txt": register({ returns: [filed("P-1")], holdings: ["P-1   shares -- current"] }) },
      "changed P-1",
    ],
    [
      "by an exemption that their owner must review",
      {
        "a.txt": register({
          changes: ["P-1   joined the engagement 2024-01-08 -- inside the new-joiner window"],
        }),
      },
      "changed P-1",
    ],
    ["by a file that failed", { "a.txt": "Dear all," }, "gone P-1 register_failed"],
    [
      "by a register that failed in another file",
      { "b.txt": register({ roster: [] }) },
      "gone P-1 register_failed",
    ],
    ["by a register that is absent", {}, "gone P-1 register_absent"],
    [
      "by their return on another engagement",
      { "a.txt": IN_ORDER.replace("ENG-1", "ENG-2") },
      "gone P-1 register_absent",
    ],
    [
      "by another register of the engagement, when theirs failed",
      { "a.txt": "", "b.txt": IN_ORDER },
      "gone P-1 register_failed",
    ],
    [
      "by a file of the same name in another folder, when theirs failed",
      { "a.txt": "", "other/a.txt": IN_ORDER },
      "gone P-1 register_failed",
    ],
    [
      "by a file of the same name, when another of that name and engagement failed",
      { "one/a.txt": register({ roster: [] }), "two/a.txt": IN_ORDER },
      "gone P-1 register_failed",
    ],
    [
      "by another register of the engagement in their file, when theirs failed",
      { "a.txt": register({ roster: [] }) + IN_ORDER },
      "gone P-1 register_failed",
    ],
  ])("%s", async (_, newer, expected) => {
    expect(await changes({ "a.txt": MISSING }, newer)).toEqual([expected]);
  });

  test("by the one that is left of an engagement's two registers", async () => {
    const older = { "may/gifts.txt": MISSING, "may/shares.txt": IN_ORDER };
    expect(await changes(older, { "june/shares.txt": IN_ORDER })).toEqual(["gone P-1 register_absent"]);
  });

  test("by two registers of an engagement changing places in one file", async () => {
    expect(await changes({ "a.txt": MISSING + IN_ORDER }, { "a.txt": IN_ORDER + MISSING })).toEqual([
      "new P-1",
      "gone P-1 register_absent",
      "gone P-1 register_absent",
    ]);
  });
});

test.each([
  ["two registers of an engagement", MISSING + IN_ORDER],
  ["a register of an engagement and a failure of it", MISSING + register({ roster: [] })],
])("a rerun of a file with %s finds no change", async (_, text) => {
  expect(await changes({ "a.txt": text }, { "a.txt": text })).toEqual([]);
});

test("somebody who can no longer be decided keeps the matters that were open", async () => {
  const { changed } = diffReports(
    await reportOf({ "a.txt": MISSING }),
    await reportOf({ "a.txt": UNREADABLE }),
  );
  expect(changed).toMatchObject([{ before: { openMatters: 1 }, open: [{ code: "no_return" }] }]);
  expect(changed[0]?.after).not.toHaveProperty("openMatters");
});

test("a failure does not touch another engagement in its file", async () => {
  const newer = { "a.txt": IN_ORDER + register({ engagement: "ENG-2", roster: [] }) };
  expect(await changes({ "a.txt": MISSING }, newer)).toEqual(["resolved P-1"]);
});

test("a register is followed to another file", async () => {
  expect(await changes({ "may.txt": MISSING }, { "june.txt": IN_ORDER })).toEqual(["resolved P-1"]);
});

test("a failure does not touch another engagement's file of the same name", async () => {
  const newer = { "june/one/a.txt": IN_ORDER, "june/two/a.txt": "" };
  expect(await changes({ "may/one/a.txt": MISSING }, newer)).toEqual(["resolved P-1"]);
});

test("each register that either report could not check is named, once", async () => {
  const empty = (engagement: string) => register({ engagement, roster: [] });
  const older = await reportOf({ "a.txt": "Dear all,", "b.txt": empty("ENG-2") });
  const newer = await reportOf({ "a.txt": MISSING, "b.txt": empty("ENG-2") + empty("ENG-3") });
  expect(diffReports(older, newer).warnings).toEqual([
    "The newer report could not check ENG-2 (b.txt).",
    "The newer report could not check ENG-3 (b.txt).",
    "The older report could not check a.txt, so it has nobody from there to compare.",
  ]);
});

describe("somebody who comes off the worklist while overdue is changed", () => {
  const role = (name: string) => register({ roster: [`P-1   ${name}   cycle opened 2025-11-03`] });
  test.each([
    ["left", register({ changes: ["P-1   role vacated 2026-06-01"] })],
    ["waived", register({ changes: ["P-1   waived 2026-06-01 until 2026-09-01"] })],
    ["changed_role", role("engagement_administrator")],
    ["changed_role", role("senior_manager")],
  ])("%s (%#)", async (excusedBecause, newer) => {
    const diff = diffReports(await reportOf({ "a.txt": MISSING }), await reportOf({ "a.txt": newer }));
    expect(diff).toMatchObject({ changed: [{ ref: "P-1", excusedBecause }], resolved: [] });
  });
});

describe("a closed matter is resolved, and says by whom", () => {
  const closing = (ref: string, ...periods: string[]) => ({
    "closed.csv":
      FILES["closed.csv"] +
      periods.map((day) => `2026-08-06,Final,Asked,${ref},Ivy Oak,no_return,,${day}\n`).join(""),
  });
  const diffOf = async (older: Changes, newer: Changes) =>
    diffReports(buildReport(await checkFirm(older)), buildReport(await checkFirm(newer)));
  const by = { by: "Ivy Oak", on: "2026-08-06", note: "Asked" };

  test("when it was all that was open", async () => {
    const { resolved, changed } = await diffOf({}, { files: closing("02", "2026-03-31", "2026-06-30") });
    expect([resolved, changed]).toMatchObject([[{ name: "Bo Chan", closed: [by, by] }], []]);
  });

  test("but not while another keeps them on the worklist", async () => {
    const { resolved, changed } = await diffOf({}, { files: closing("02", "2026-03-31") });
    expect([resolved, changed]).toMatchObject([[], [{ name: "Bo Chan", closed: [by] }]]);
  });

  test.each(["2026-05-15", "2026-08-01"])("for a leaver, since %s", async (asAt) => {
    const { resolved } = await diffOf({ asAt }, { files: closing("04", "2026-03-31") });
    expect(resolved).toContainEqual(
      expect.objectContaining({ name: "Di Roy", closed: [expect.objectContaining(by)] }),
    );
  });

  test("once, and not in every later diff", async () => {
    expect(await diffOf({}, { asAt: "2026-08-11" })).toMatchObject({
      resolved: [],
      changed: [],
      unchanged: 6,
    });
  });
});

describe("several rulebooks are kept apart", () => {
  const under = async (...rulebooks: NonNullable<Changes["rulebooks"]>) =>
    buildReport(await checkFirm({ rulebooks }));

  test("in whatever order they are given", async () => {
    const diff = diffReports(await under(QUARTERLY, HALF_YEARLY), await under(HALF_YEARLY, QUARTERLY));
    expect(diff).toMatchObject({ unchanged: 12, rulebookChanges: [] });
  });

  test("so that leaving one out resolves nobody", async () => {
    const diff = diffReports(await under(QUARTERLY, HALF_YEARLY), await under(HALF_YEARLY));
    expect(diff).toMatchObject({ unchanged: 6, resolved: [] });
    expect(diff.gone.map(({ rulebookId }) => rulebookId)).toEqual(Array(6).fill("QTR"));
  });
});

test("settings that differ are named", async () => {
  const under = async (dateOrder: "dmy" | "mdy") =>
    buildReport(await checkFile(Buffer.from(MISSING), { dateOrder }));
  expect(diffReports(await under("dmy"), await under("mdy")).warnings).toEqual([
    expect.stringContaining("date order: dmy then, and mdy now"),
  ]);
});

test("an older report's late return is not resolved by the next return, in a newer one that asks for no review", async () => {
  const [older, newer] = [buildReport(await checkFirm()), buildReport(await checkFirm())];
  Object.assign(newer.registers[0]!.people[2]!, { status: "satisfied", reason: "in_order", findings: [] });
  expect(diffReports(older, newer)).toMatchObject({
    resolved: [],
    changed: [{ name: "Cy Dow", open: [{ code: "filed_late", endsOn: "2026-06-30" }] }],
  });
});
