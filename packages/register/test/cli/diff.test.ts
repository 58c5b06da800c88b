import { readFileSync } from "node:fs";
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import schema from "../../schemas/diff.schema.json";
import reportSchema from "../../schemas/report.schema.json";
import { filed, folderOf, IN_ORDER, lead, POLICY, register, SAMPLES, unwrapped } from "./files.js";
import { run } from "./run.js";

const report = async (stdin: string, ...args: string[]) =>
  (await run(["check", ...args, "--format", "json"], { stdin })).stdout;

function diff(older: string, newer: string, ...flags: string[]) {
  const at = folderOf({ "old.json": older, "new.json": newer });
  return run(["diff", at("old.json"), at("new.json"), ...flags]);
}

test("a rerun prints 0 new / 0 changed, and the notice", async () => {
  const { code, stdout } = await diff(await report("", SAMPLES), await report("", SAMPLES));
  expect(code).toBe(0);
  expect(stdout).toMatch(
    /^0 new \/ 0 changed \/ 0 resolved \/ 0 gone\n21 unchanged\.\nRulebook IAR-1 is illustrative/,
  );
});

test("a report of release 0.1.0 fits the schema, and nobody in it has changed", async () => {
  const older = readFileSync(new URL("fixtures/report-0.1.0.json", import.meta.url), "utf8");
  expect(new Ajv().validate(reportSchema, JSON.parse(older))).toBe(true);
  const { stdout } = await diff(
    older,
    await report("", `${SAMPLES}/brackwater-marine.txt`, "--date-order", "dmy"),
  );
  expect(stdout).toMatch(/^0 new \/ 0 changed \/ 0 resolved \/ 0 gone\n\d unchanged.\nRulebook/);
});

test("says who closed a matter, and that leaving closes none", async () => {
  const left = "P-1   role vacated 2026-06-01";
  const closed =
    "P-1   closed no_return for the period to 2026-05-02 on 2026-06-02 by Ivy Oak -- Asked on leaving";
  const since = async (...changes: string[]) =>
    unwrapped((await diff(await report(register(), "-"), await report(register({ changes }), "-"))).stdout);
  expect(await since(left)).toMatch(/^Changed: 1 .*because they left. That resolves nothing./);
  expect(await since(left, closed)).toMatch(
    /^Resolved: 1 .*closed by Ivy Oak on 2026-06-02. Asked on leaving/,
  );
});

test("puts somebody who left while overdue before those who filed as usual, who take a line each", async () => {
  const roster = [lead("P-1"), "P-2   engagement_lead   cycle opened 2025-01-06"];
  const older = await report(register({ roster }), "-", "--as-at", "2026-04-01");
  const newer = await report(
    register({ roster, returns: [filed("P-1")], changes: ["P-2   role vacated 2026-06-01"] }),
    "-",
  );
  expect((await diff(older, newer)).stdout).toMatch(
    /^Changed: 2\n-+\nP-2 .*\n( {2}.*\n)+P-1 {2}ENG-1 {2}not yet due -> satisfied\n\n/,
  );
});

test("previews a change of policy, and says that the rulebooks differ", async () => {
  const policy = folderOf({ "p.json": JSON.stringify(POLICY) })("p.json");
  const { stdout } = await diff(
    await report(register(), "-"),
    await report(register(), "-", "--rulebook", policy),
  );
  expect(stdout).toContain("P-1  ENG-1  missing -> not yet due\n");
  expect(stdout).toContain("Due: 2026-05-02 -> 2026-11-03");
  expect(unwrapped(stdout)).toMatch(/The rulebooks differ: IAR-1 \(\w{8}\) then, and ACME-1 \(\w{8}\) now/);
  expect(stdout).toContain("In the older report: Rulebook IAR-1 is illustrative.");
});

test("says that the rulebooks differ though no register is in both reports", async () => {
  const policy = folderOf({ "p.json": JSON.stringify(POLICY) })("p.json");
  const newer = await report(register({ engagement: "ENG-2" }), "-", "--rulebook", policy);
  expect((await diff(await report(register(), "-"), newer)).stdout).toContain("The rulebooks differ: IAR-1");
});

test("says that somebody whose register failed may still need chasing", async () => {
  const { stdout } = await diff(await report(register(), "-"), await report("Dear all,", "-"));
  expect(stdout).toContain("Their register could not be checked. They may still need chasing.");
  expect(stdout).toContain("0 resolved / 1 gone");
  expect(stdout).toContain("The newer report could not check stdin.");
  expect(stdout).toContain("In the older report: Rulebook IAR-1 is illustrative.");
});

test.each([
  ["is new", register(), 'Open: Undeclared holding, "shares".'],
  [
    "was there before",
    register({ returns: [filed("P-1", "2026-06-01")], holdings: ["P-1   shares -- current"] }),
    'Open: Undeclared holding, "shares".',
  ],
  ["is a newcomer's", register({ engagement: "ENG-2" }), 'Open: Undeclared holding, "shares".'],
])("names a finding for review that %s", async (_, older, line) => {
  const newer = register({ returns: [filed("P-1")], holdings: ["P-1   shares -- current"] });
  const { stdout } = await diff(await report(older, "-"), await report(newer, "-"));
  expect(stdout).toContain(`  ${line}\n`);
  expect(stdout).toContain("1 changed / 0 resolved");
});

test("--format json fits its schema", async () => {
  const newer = await report("", SAMPLES, "--as-at", "2026-05-01");
  const json = JSON.parse(
    (await diff(await report(IN_ORDER, "-", SAMPLES), newer, "--format", "json")).stdout,
  );
  const validate = new Ajv().compile(schema);
  expect(Math.min(json.changed.length, json.resolved.length, json.gone.length)).toBeGreaterThan(0);
  expect(validate(json) || validate.errors).toBe(true);
});

test.each([
  ["a register", IN_ORDER, "is not valid JSON"],
  ["a rulebook", JSON.stringify(POLICY), "registers is absent"],
  ["a list", "[]", "is not a JSON report"],
  ["a newer format", '{"formatVersion":2}', "Upgrade"],
])("refuses %s", async (_, text, complaint) => {
  expect(await diff(await report(IN_ORDER, "-"), text)).toMatchObject({
    code: 2,
    stdout: "",
    stderr: expect.stringContaining(complaint),
  });
});

test("shows what somebody who has gone left open", async () => {
  const newer = register({ roster: [lead("P-2")] });
  const { stdout } = await diff(await report(register(), "-"), await report(newer, "-"));
  expect(stdout).toMatch(/^Gone: 1\n-+\nP-1 .*\n {2}Left open: No return, 2026-05-02\./m);
});
