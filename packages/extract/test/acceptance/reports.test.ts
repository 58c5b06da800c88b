import { readFileSync } from "node:fs";
import { checkFile } from "@attest/register/files";
import { csvReport } from "@attest/register/report";
import { IAR1, parseRulebook } from "@attest/rulebook";
import { describe, expect, test } from "vitest";
import { run } from "../support/run.js";
import { marked, REGISTER, type Row, reportOn, rowsIn, saved, scratch } from "./review.js";

function setUp() {
  const file = scratch();
  const source = file("eng-1.txt", REGISTER);
  async function record(rows: Row[] | Uint8Array, ledger: string, ...flags: string[]) {
    const report = file("marked", Array.isArray(rows) ? saved(rows) : rows);
    const result = await run(["accept", "record", report, "--ledger", file(ledger), "--period=Q1", ...flags]);
    return result.code === 0 ? JSON.parse(readFileSync(file(ledger), "utf8")) : result.stderr;
  }
  return { file, source, record };
}

test("a report of release 0.1.0, which ends at tool_version, is recorded", async () => {
  const { source, record } = setUp();
  const old = (await reportOn(source)).map((row) => Object.fromEntries(Object.entries(row).slice(0, 24)));
  expect(Object.keys(old[0]!).at(-1)).toBe("tool_version");
  expect(await record(marked(old), "a", "--registers", source)).toMatchObject({ rows: 4, approved: 4 });
});

test("a carried column is not taken for the report's own, nor its dates for evidence of their order", async () => {
  const { source, record } = setUp();
  const carried = { Status: "Active", Name: "A", "Role ": "Partner", "Hired on": "05/01/2020" };
  const rows = marked(await reportOn(source)).map((row) => ({ ...row, ...carried }));
  expect(await record(rows, "a", "--registers", source)).toMatchObject({ rows: 4, approved: 4 });
  const twice = rows.map((row) => ({ ...row, Critical: "yes" }));
  expect(await record(twice, "b")).toContain("Two columns are called critical");
});

test("a source's row needs no mark, counts if it finds fault, and is not a register of the period", async () => {
  const { source, record } = setUp();
  const people = marked(await reportOn(source));
  const row = { kind: "source", source: "hr.csv", source_sha256: "a".repeat(64) };
  const entry = await record([...people, row], "a");
  expect([entry.rows, entry.approved, entry.sources.length]).toEqual([4, 4, 1]);
  const faulted = { ...row, review: "modify", critical: "yes" };
  expect(await record([...people, faulted], "b")).toMatchObject({ rows: 5, critical: 1 });
});

describe("a report under two rulebooks", () => {
  async function twoRulebooks() {
    const context = setUp();
    const written = ["A", "B"].map((id) => JSON.stringify({ ...IAR1, id }));
    const rulebooks = written.flatMap((text) => {
      const result = parseRulebook(JSON.parse(text));
      return result.ok ? result.rulebook : [];
    });
    const outcomes = await checkFile(readFileSync(context.source), { name: context.source, rulebooks });
    const paths = written.map((text, at) => context.file(`${at}.json`, text));
    const flags = paths.flatMap((path) => ["--rulebook", path]);
    return { ...context, flags, rows: marked(rowsIn(await csvReport(outcomes))) };
  }

  test("gives each ledger the rows of its own, with those that were added", async () => {
    const { rows, flags, source, record } = await twoRulebooks();
    const added = { engagement_ref: "ENG-1", review: "modify", critical: "no" };
    const all = [...rows, { ...added, person_ref: "P-8", rulebook_id: "B" }, { ...added, person_ref: "P-9" }];
    const under = (id: string) => record(all, id, "--under", id, ...flags, "--registers", source);
    expect(await under("A")).toMatchObject({ rulebook: { id: "A" }, approved: 4, modified: 1, unmarked: 0 });
    expect(await under("B")).toMatchObject({ rulebook: { id: "B" }, approved: 4, modified: 2, unmarked: 0 });
  });

  test("is refused unless one of them is named", async () => {
    const { rows, flags, source, record } = await twoRulebooks();
    expect(await record(rows, "a")).toContain("has rows under A and B");
    expect(await record(rows, "a", "--under=C")).toContain("has rows under A and B");
    expect((await run(["draft-labels", source, ...flags])).stderr).toContain("--under: A or B");
  });
});
