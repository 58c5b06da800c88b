import { mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { checkFile } from "@attest/register/files";
import { csvReport } from "@attest/register/report";
import { defineRulebook, IAR1, parseRulebook } from "@attest/rulebook";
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

test("a correction keeps the facts that a report's columns cannot show, and is graded", async () => {
  const file = scratch();
  const cwd = dirname(file("x"));
  const rulebook = JSON.stringify({ ...IAR1, kinds: ["annual"], questions: { complies: ["yes"] } });
  const returns = [
    {
      filedOn: "2026-06-05",
      coversTo: "2026-05-31",
      declared: "nil",
      kind: "Annual",
      answers: { complies: "yes" },
    },
  ];
  const facts = {
    ref: "P-1",
    role: "engagement_lead",
    cycleOpenedOn: "2025-11-03",
    earlierRoles: [{ role: "senior_manager", until: "2025-10-31" }],
    resolutions: [{ closes: "no_return", endsOn: "2026-05-02", on: "2026-05-10", by: "Jo Park" }],
    returns,
    holdings: [],
    rosterEvents: [],
  };
  const register = { formatVersion: 1, engagementRef: "ENG-1", asAt: "2026-06-30", attesters: [facts] };
  const source = file("eng-1.json", JSON.stringify(register));
  const outcomes = await checkFile(readFileSync(source), {
    name: source,
    rulebook: defineRulebook(JSON.parse(rulebook)),
  });
  const correction = { review: "modify", critical: "no", return_filed_on: "2026-05-06" };
  file("marked.csv", saved(marked(rowsIn(await csvReport(outcomes)), { "P-1": correction })));
  const flags = ["--rulebook", file("rules.json", rulebook)];

  const { stdout } = await run(["accept", "labels", "marked.csv", "--registers", source, ...flags], { cwd });
  const [label] = JSON.parse(stdout).attesters;
  expect([label.status, label.facts]).toEqual([
    "satisfied",
    { ...facts, returns: [{ ...returns[0], filedOn: "2026-05-06" }] },
  ]);

  // Without `facts`, the flat return is taken to be of a kind that counts.
  file("labels.jsonl", stdout.replace('"facts":', '"unused":'));
  const graded = await run(["eval", ".", "--profile=parser", "--format=json", ...flags], { cwd });
  expect(JSON.parse(graded.stdout).profiles).toMatchObject([
    { people: 1, statusCorrect: 0, fieldsCorrect: 7 },
  ]);
});

test("a register that is joined from sources is graded, against the same restricted entities", async () => {
  const file = scratch();
  const cwd = dirname(file("x"));
  mkdirSync(file("in"));
  file("in/staff.csv", "Id,Title,Opened\nP-1,engagement_lead,2025-11-03\nP-2,engagement_lead,2025-11-03\n");
  file("in/forms.csv", "Id,Sent,To,Interests\nP-1,2026-05-06,2026-05-31,shares in Acme\n");
  const sources = [
    { file: "staff.csv", columns: { person: "Id", role: "Title", "cycle opened": "Opened" } },
    { file: "forms.csv", columns: { person: "Id", filed: "Sent", "covers to": "To", declared: "Interests" } },
  ];
  const layout = file("layout.json", JSON.stringify({ formatVersion: 1, engagement: "Firm", sources }));
  const flags = ["--layout", layout, "--as-at=2026-06-30"];
  const restricted = ["--restricted", file("restricted.csv", "name\nAcme\n")];
  await run(["draft-labels", "in", "--output=labels.jsonl", ...flags, ...restricted], { cwd });
  const grade = (...more: string[]) =>
    run(["eval", "in", "--labels=labels.jsonl", "--profile=parser", ...flags, ...more], { cwd });

  expect(await grade(...restricted, "--output=card.json")).toMatchObject({ code: 0, stderr: "" });
  expect(JSON.parse(readFileSync(file("card.json"), "utf8")).profiles).toMatchObject([
    { statusCorrect: 2, ownerReviewMatrix: { review: { review: 1 } } },
  ]);
  expect((await grade("--against=card.json")).stderr).toContain("other restricted entities");
  file("in/staff.csv", "Id,Title,Opened\nP-1,engagement_lead,2025-11-03\n");
  expect((await grade(...restricted, "--against=card.json")).stderr).toContain("another corpus");
});
