import { type Label, parseLabels } from "@attest/extract/eval";
import { expect, test } from "vitest";
import { run } from "../support/run.js";
import { marked, REGISTER, type Row, reportOn, saved, scratch } from "./review.js";

const modify = (cells: Row) => ({ review: "modify", critical: "no", ...cells });

async function labelsFrom(cells: Record<string, Row>, added: Row[] = [], register = REGISTER) {
  const file = scratch();
  const source = file("eng-1.txt", register);
  const report = file("marked.csv", saved([...marked(await reportOn(source), cells), ...added]));
  const result = await run(["accept", "labels", report, "--registers", file("")]);
  const parsed = parseLabels(result.stdout);
  const label = (parsed.ok ? parsed.labels[0] : undefined) as Label;
  const grade = async () => {
    const labels = file("labels.jsonl", result.stdout);
    const { stdout } = await run([
      "eval",
      source,
      "--labels",
      labels,
      "--profile",
      "parser",
      "--format",
      "json",
    ]);
    return JSON.parse(stdout).profiles[0];
  };
  return {
    ...result,
    label,
    grade,
    of: (ref: string) => label.attesters.find(({ person_ref }) => person_ref === ref),
  };
}

test("a mistake made once is tested from then on", async () => {
  const { label, grade } = await labelsFrom({
    "P-4": modify({ return_filed_on: "6 May 2026", status: "Satisfied" }),
  });
  expect(label.attesters.map(({ facts }) => facts?.ref)).toEqual(["Zoë Lee", "007", "P-3", "P-4"]);
  expect(await grade()).toMatchObject({ people: 4, statusCorrect: 3, falseAlarms: 1, fieldsCorrect: 31 });
});

test.each<[string, string, Row, object]>([
  ["a role", "007", { role: "Senior Manager" }, { status: "not_yet_due", due_on: "2026-11-03" }],
  [
    "a cycle that is not stated",
    "007",
    { cycle_opened_on: "not stated" },
    { status: "not_determinable", due_on: null },
  ],
  [
    "a return that was not seen",
    "007",
    { return_filed_on: "2026-05-01", return_covers_to: "2026-05-02", declared_relationship: "nil" },
    { status: "satisfied" },
  ],
  [
    "a return that is not there",
    "P-4",
    { return_filed_on: "not stated" },
    { status: "missing", facts: { returns: [] } },
  ],
  ["an earlier return", "Zoë Lee", { earlier_declared_relationship: "nil" }, { status: "contradicted" }],
  [
    "a disposal",
    "Zoë Lee",
    { relationship_disposed_on: "2026-05-05" },
    { status: "contradicted", facts: { holdings: { length: 1 } } },
  ],
  ["a leaver", "007", { roster_event: "role vacated" }, { status: "not_required" }],
  [
    "a date, and the waiver is kept",
    "P-3",
    { cycle_opened_on: "2025-11-04" },
    { status: "not_required", due_on: "2026-05-03" },
  ],
  [
    "the whole facts",
    "P-3",
    { facts: '{"role":null,"cycleOpenedOn":null,"returns":[],"holdings":[],"rosterEvents":[]}' },
    { status: "not_determinable" },
  ],
])("correcting %s", async (_, ref, cells, expected) => {
  const { of, label } = await labelsFrom({ [ref]: modify(cells) });
  expect(of(ref)).toMatchObject(expected);
  expect(label.needs_owner_review).toBe(/contradicted|not_determinable/.test(of(ref)!.status));
});

test("a line that could not be read is unreadable no longer", async () => {
  const cells = {
    return_filed_on: "2026-05-06",
    return_covers_to: "2026-05-31",
    declared_relationship: "nil",
    register_needs_review: "no",
  };
  const { of, label } = await labelsFrom(
    { "P-4": modify(cells) },
    [],
    REGISTER.replace("filed 2026-06-05", "handed in 2026-05-06"),
  );
  expect(of("P-4")?.status).toBe("satisfied");
  expect(label.needs_owner_review).toBe(false);
});

test("somebody left out is added, somebody invented is removed, and somebody skipped is not graded", async () => {
  const added = modify({
    engagement_ref: "ENG-1",
    person_ref: "P-5",
    role: "engagement_lead",
    cycle_opened_on: "2025-11-03",
  });
  const { label, grade } = await labelsFrom(
    { "007": modify({ status: "not on register" }), "P-3": { review: "skip" } },
    [added],
  );
  expect(label.unlabelled).toEqual(["P-3"]);
  expect(await grade()).toMatchObject({ people: 3, dropped: 1, invented: 1 });
});

test.each<[Row, RegExp]>([
  [{ status: "satisfied" }, /line 5: status is satisfied .* gives stale .* Correct the misread fact/],
  [{ due_on: "2026-05-03" }, /line 5: due_on is 2026-05-03 .* gives 2026-05-02/],
  [{ status: "fine" }, /line 5: status must be/],
  [{ return_filed_on: "in May" }, /line 5: return_filed_on must be a real date/],
  [{ return_filed_on: "06/05/2026" }, /--date-order/],
  [{ return_filed_on: "2026-07-01" }, /line 5: return_filed_on belongs to no return/],
  [{ facts: "see the file" }, /line 5: facts is not JSON/],
])("the correction %o is refused", async (cells, message) => {
  expect(await labelsFrom({ "P-4": modify(cells) })).toMatchObject({
    code: 2,
    stdout: "",
    stderr: expect.stringMatching(message),
  });
});

test("a change that says nothing of what is right leaves its person unlabelled, and says so", async () => {
  const { label, stderr } = await labelsFrom({ "P-4": modify({}) });
  expect(label.unlabelled).toEqual(["P-4"]);
  expect(stderr).toContain("line 5 is marked modify");
});
