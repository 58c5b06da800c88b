import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { IAR1, rulebookHash } from "@attest/rulebook";
import { describeRulebook, PRESET_NAMES, preset } from "@attest/rulebook/authoring";
import { Ajv } from "ajv";
import { afterAll, describe, expect, test } from "vitest";
import { run } from "./run.js";

const folder = mkdtempSync(join(tmpdir(), "attest-rulebook-"));
afterAll(() => rmSync(folder, { recursive: true }));

function saved(name: string, value: unknown): string {
  writeFileSync(join(folder, name), JSON.stringify(value));
  return join(folder, name);
}

const rulebook = (...args: string[]) => run(["rulebook", ...args]);
const iar1 = saved("iar1.json", IAR1);

describe("init", () => {
  test.each(PRESET_NAMES)("%s writes files that fit their $schema, and pass together", async (name) => {
    const paths = ["rulebook", "cases"].map((format) => join(folder, `${name}-${format}.json`));
    await rulebook("init", name, "--output", paths[0]);
    await rulebook("init", name, "--cases", "--output", paths[1]);
    for (const path of paths) {
      const file = JSON.parse(readFileSync(path, "utf8"));
      const schema = JSON.parse(readFileSync(new URL(file.$schema, pathToFileURL(path)), "utf8"));
      expect(new Ajv({ strict: false }).validate(schema, file)).toBe(true);
    }
    const { code, stdout } = await rulebook("test", ...paths);
    expect([code, stdout]).toEqual([0, expect.stringContaining("The cases reach every role")]);
    expect((await rulebook("init", "--help")).stdout).toContain(`\n  ${name} `);
  });

  test("prints only IAR-1 by default, and its advice apart", async () => {
    const { code, stdout, stderr } = await rulebook("init");
    expect(JSON.parse(stdout)).toEqual({ $schema: expect.any(String), ...IAR1 });
    expect([code, stderr]).toEqual([0, expect.stringContaining("IAR-1 is illustrative")]);
  });

  test.each([
    ["annual-confirmation", "starting on 2026-01-01 passes over the period to 2025-12-15."],
    ["holdings-report", "Keep each person's last return from before it"],
    ["code-acknowledgement", 'Set both "trackedFrom" and the first day of "on"'],
    [
      "engagement-confirmation",
      'the day of the first event to check, or before it.\nEach return must say that its kind is "engagement"',
    ],
  ])("says how to choose the first day of %s", async (name, advice) => {
    expect((await rulebook("init", name)).stderr).toContain(advice);
  });

  test("never writes over a file", async () => {
    const path = saved("mine.json", "mine");
    const { code, stderr } = await rulebook("init", "--output", path);
    expect([code, readFileSync(path, "utf8")]).toEqual([2, '"mine"']);
    expect(stderr).toContain("it exists already");
  });

  test("lists the presets for an unknown one", async () => {
    const { code, stdout, stderr } = await rulebook("init", "mine.json");
    expect([code, stdout]).toEqual([2, ""]);
    expect(stderr).toContain(PRESET_NAMES.join(", "));
    expect(stderr).toContain("use --output mine.json");
  });
});

describe("show", () => {
  test("prints IAR-1, or the file in the format asked for", async () => {
    const own = preset("annual-statement").rulebook;
    expect((await rulebook("show")).stdout).toBe(describeRulebook(IAR1, { hash: await rulebookHash(IAR1) }));
    const { stdout } = await rulebook("show", saved("own.json", own), "--format", "markdown");
    expect(stdout).toBe(describeRulebook(own, { format: "markdown", hash: await rulebookHash(own) }));
  });

  test.each(PRESET_NAMES)("--summary puts %s on one screen", async (name) => {
    const { stdout } = await rulebook("show", saved("brief.json", preset(name).rulebook), "--summary");
    expect(stdout).toContain("must sign");
    expect(stdout.split("\n").length).toBeLessThanOrEqual(32);
  });

  test("gives the same hash with and without a $schema", async () => {
    const { stdout } = await rulebook("show", saved("linked.json", { $schema: "anywhere.json", ...IAR1 }));
    expect(stdout).toContain(`SHA-256: ${await rulebookHash(IAR1)}\n`);
  });

  test("refuses a bad rulebook", async () => {
    const shown = await rulebook("show", saved("bad.json", { ...IAR1, grace: 14 }));
    expect(shown).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining("grace: write") });
  });
});

describe("test", () => {
  const defaults = { role: "engagement_lead", cycleOpenedOn: "2025-11-03", asAt: "2026-06-30" };

  test("exits 1 for a failure, and says what was expected, what was got and why", async () => {
    const cases = [{ name: "Not\u001b[2J due", expect: { status: "not_yet_due" } }];
    const { code, stdout } = await rulebook(
      "test",
      iar1,
      saved("wrong.json", { formatVersion: 1, defaults, cases }),
    );
    expect(code).toBe(1);
    expect(stdout).toContain(
      "FAILED cases[0]: Not\\u001b[2J due\n  status: expected not_yet_due, got missing\n",
    );
    expect(stdout).toContain("It was due on 2026-05-02.");
    expect(stdout).toContain("0 of 1 case passed.\nRoles that no case reached: quality_reviewer, ");
    expect(stdout).toContain("Gate rows that no case reached: role_exempt, ");
    expect(stdout).toContain("IAR-1 is illustrative");
  });

  test("names an amendment that no case reached", async () => {
    const amended = saved("amended.json", { ...IAR1, amendments: [{ from: "2027-01-01", grace: {} }] });
    const { code, stdout } = await rulebook("test", amended, saved("starter.json", preset("iar-1").cases));
    expect([code, stdout]).toEqual([
      0,
      expect.stringContaining("\nAmendments that no case reached: from 2027-01-01\n"),
    ]);
  });

  test("names an event that no case reached", async () => {
    const own = saved("events.json", preset("engagement-confirmation").rulebook);
    const { stdout } = await rulebook("test", own, saved("other.json", preset("annual-confirmation").cases));
    expect(stdout).toContain("\nEvents that no case reached: report signed\n");
  });

  test.each([
    ["an empty table", saved("empty.json", { formatVersion: 1, cases: [] }), "at least one case"],
    ["an absent file", join(folder, "absent.json"), "there is no such file"],
  ])("exits 2 for %s", async (_, path, cause) => {
    const tested = await rulebook("test", iar1, path);
    expect(tested).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining(cause) });
  });
});
