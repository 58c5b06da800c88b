import { expect, test } from "vitest";
import { filed, folderOf, IN_ORDER, lead, POLICY, register, unwrapped } from "./files.js";
import { run } from "./run.js";

const explain = (stdin: string, ref: string, ...flags: string[]) =>
  run(["explain", "-", ref, ...flags], { stdin });

test("gives the gates, the arithmetic, the cycle, the lines and what would have to be filed", async () => {
  const { code, stdout } = await explain(register(), "P-1");
  expect(code).toBe(0);
  expect(stdout.match(/^ {2}\d {2}(passed|stopped|not reached)/gm)?.map((line) => line.slice(5))).toEqual([
    "passed",
    "passed",
    "stopped",
    "not reached",
    "not reached",
  ]);
  for (const part of [
    "P-1 on ENG-1: missing",
    "Needed: A return that covers to 2026-05-02.",
    "180 days after the cycle opened on 2025-11-03: 2026-05-02",
    "cycle to 2026-05-02 2026-05-02 2026-05-16 missing",
    unwrapped(`11 | ${lead("P-1")}`),
    "IAR-1 is illustrative",
  ]) {
    expect(unwrapped(stdout)).toContain(part);
  }
});

test("gives each cycle of a recurring rulebook", async () => {
  const recurring = { periodsEnd: ["03-31", "06-30", "09-30", "12-31"], trackedFrom: "2025-01-01" };
  const policy = { ...POLICY, roles: { engagement_lead: { due: { days: 30 } } }, recurring };
  const at = folderOf({ "p.json": JSON.stringify(policy) });
  const { stdout } = await explain(register(), "P-1", "--rulebook", at("p.json"));
  expect(stdout.match(/^ {2}period to .*/gm)?.map(unwrapped)).toEqual([
    " period to 2025-12-31 2026-01-30 2026-02-04 missing",
    " period to 2026-03-31 2026-04-30 2026-05-05 missing",
    " period to 2026-06-30 2026-07-30 2026-08-04 not yet due",
  ]);
});

test("shows the diagnostics of their own lines, and says that there are others", async () => {
  const text = register({
    roster: [lead("P-1"), lead("P-2")],
    returns: [filed("P-1", "2026-02-30"), filed("P-2")],
  });
  expect((await explain(text, "P-1")).stdout).toContain("error  invalid_date  stdin:16");
  expect(unwrapped((await explain(text, "P-2")).stdout)).toContain("1 error on other lines");
});

test("finds a reference whatever its case, spacing or form of accent", async () => {
  const { stdout } = await explain(register({ roster: [lead("Zoë Ash")] }), " zoe\u0308  ASH");
  expect(stdout).toContain("Zoë Ash on ENG-1");
});

test("explains somebody on each register that has them, and exits 2 if another could not be checked", async () => {
  const at = folderOf({ "a.txt": IN_ORDER, "b.txt": register({ engagement: "ENG-2" }), "c.txt": "" });
  const { code, stdout, stderr } = await run(["explain", at(), "P-1"]);
  expect(stdout.match(/^P-1 on .*/gm)).toEqual(["P-1 on ENG-1: satisfied", "P-1 on ENG-2: missing"]);
  expect([code, stderr]).toEqual([2, expect.stringContaining("c.txt was not checked")]);
});

test.each([
  ["P-1O42", "Did you mean: P-1042?"],
  ["ash", "Did you mean: Zoë Ash?"],
  ["Somebody Else", "Those who are: P-1042, Zoë Ash."],
])("explains nobody on a guess at %s", async (ref, hint) => {
  const result = await explain(register({ roster: [lead("P-1042"), lead("Zoë Ash")] }), ref);
  expect(result).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining(hint) });
});
