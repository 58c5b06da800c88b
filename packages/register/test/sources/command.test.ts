import type { Report } from "@attest/register/report";
import { expect, test } from "vitest";
import { folderOf, register, unwrapped } from "../cli/files.js";
import { run } from "../cli/run.js";
import { csv, FORM, form, POLICY, STAFF, staff } from "./firm.js";

/** Runs a command on a folder that holds the firm's settings beside its exports. */
function attest(words: string, files: Record<string, string | Uint8Array> = {}) {
  const at = folderOf({
    "staff.csv": staff(),
    "form.csv": form(),
    "layout.json": JSON.stringify({ formatVersion: 1, engagement: "Firm", sources: [STAFF, FORM] }),
    "a.json": JSON.stringify(POLICY),
    ...files,
  });
  const args = `${words} --layout @layout.json --rulebook @a.json --as-at 2026-05-15`.split(" ");
  return run(args.map((arg) => (arg.startsWith("@") ? at(arg.slice(1)) : arg)));
}

async function people(flags: string, files?: Record<string, string | Uint8Array>) {
  const { stdout, code } = await attest(`check @ --format json${flags}`, files);
  expect(code).toBe(0);
  return (JSON.parse(stdout) as Report).registers.flatMap(({ rulebook, people }) =>
    people.map(({ ref, status, findings }) =>
      [rulebook.id, ref, status, ...findings.map(({ code }) => code)].join(" "),
    ),
  );
}

test("the layout, rulebooks and restricted list may lie among the exports", async () => {
  const held = { file: "held.csv", columns: { person: "Who", holding: "What" } };
  const found = await people(" --rulebook @b.json --restricted @restricted.csv", {
    "layout.json": JSON.stringify({ formatVersion: 1, sources: [STAFF, FORM, held] }),
    "b.json": JSON.stringify({ ...POLICY, id: "SLOW", roles: { analyst: { due: { days: 60 } } } }),
    "held.csv": csv("Who,What", "003,Acme shares"),
    "restricted.csv": csv("Entity", "Acme plc"),
  });
  expect(found.filter((line) => line.includes("003"))).toEqual([
    "SLOW 003 not_yet_due restricted_interest",
    "QTR 003 missing restricted_interest",
  ]);
});

test("--time-zone and --encoding reach the sources", async () => {
  const stamped = { "form.csv": form("002,2026-05-01T02:00:00Z") };
  expect(await people("", stamped)).toContain("QTR 002 not_determinable");
  expect(await people(" --time-zone America/New_York", stamped)).toContain("QTR 002 satisfied");
  const bytes = Buffer.from(staff("\x93\x63\x92\x86,,,analyst,2020-01-06,"), "latin1");
  expect(await people(" --encoding shift_jis", { "staff.csv": bytes })).toContain("QTR 田中 missing");
});

test("explain reads the sources too", async () => {
  const { code, stdout } = await attest("explain @ 001");
  expect([code, stdout]).toEqual([0, expect.stringContaining("ann@x.example,2026-04-15")]);
});

test.each<[string, Record<string, string>, string]>([
  [" --time-zone Mars/Olympus", {}, "--time-zone takes a zone"],
  [" --encoding klingon", {}, "--encoding takes a name"],
  [
    " --rulebook @b.json",
    { "b.json": JSON.stringify({ ...POLICY, grace: { days: 1 } }) },
    'two rulebooks with the id "QTR"',
  ],
  [" --restricted @r.csv", { "r.csv": csv("name,from", "Acme,soon") }, "so nothing was checked"],
  [" --restricted @absent.csv", {}, "absent.csv"],
  ["", { "form.csv": "" }, "form.csv: The file is empty."],
  ["", { "form.csv": form("002,04/05/2026") }, "Use --date-order dmy or mdy."],
])("check%s with %j fails, and says why", async (flags, files, cause) => {
  const { code, stderr } = await attest(`check @${flags}`, files);
  expect([code, unwrapped(stderr)]).toEqual([2, expect.stringContaining(cause)]);
});

test.each([
  [register().replace("2026-06-30", ""), "Use --as-at."],
  [`${register()}\nCycle Rulebook\n---\nACME-1\n`, "Use --rulebook."],
  [JSON.stringify(POLICY), "Use --rulebook."],
  [JSON.stringify({ formatVersion: 1, columns: {} }), "Use --layout."],
  ["Dear all", 'Use "attest template"'],
  ["person,role\nP-1,partner\n", 'use "attest layout init" on its folder'],
  [register().replace("2025-11-03", "03/11/25"), "Use --date-order dmy or mdy."],
])("the command adds its flag to the library's message (%#)", async (stdin, advice) => {
  const { registers, failures }: Report = JSON.parse(
    (await run(["check", "-", "--format", "json"], { stdin })).stdout,
  );
  expect([...registers, ...failures][0]?.diagnostics[0]?.message).toContain(advice);
});
