// Where two rules meet, and no worked example goes.
import { decide } from "@attest/rulebook";
import { expect, test } from "vitest";
import { attesterOf, decideExample } from "./notation.js";

const OK = "filed 2026-04-20 to 2026-05-02";
const quarterly = (options) => `Quarterly ${JSON.stringify(options)}`;
const dueOns = (...dates) => ({ cycles: dates.map((dueOn) => ({ dueOn })) });

// biome-ignore format: a row for each case
test.each([
  ["a mid-cycle joining outranks a plain one listed after it", "IAR-1", "joined mid-cycle 2026-06-01; joined 2026-06-01", { reason: "new_joiner" }],
  ["and one listed before it", "IAR-1", "joined 2026-06-01; joined mid-cycle 2026-06-01", { reason: "new_joiner" }],
  ["but not a later one", "IAR-1", "joined 2026-06-02; joined mid-cycle 2026-06-01", { reason: "no_return" }],
  ["an item with no holding hides no disposal", "IAR-1", `${OK} declaring "a; b"; holds "b" disposed 2026-01-01`, { reason: "declared_after_disposal" }],
  ["an undated waiver drops no period", "Quarterly", "waived until 2026-05-31", { status: "missing" }],
  ["a waiver drops no answered period", "Quarterly", "waived 2026-01-01 until 2026-05-31; filed 2026-04-10 to 2026-03-31", { status: "satisfied" }],
  ["nor a joining", quarterly({ joiners: { due: { days: 5 } } }), "joined 2026-04-10; waived 2026-04-01 until 2026-05-31", { status: "missing" }],
  [
    "an extension midway between two due dates goes to the first cycle, though it is due later",
    quarterly({ joiners: { due: { days: 32 } } }), "joined 2026-03-31; extended 2026-05-01 until 2026-07-15",
    dueOns("2026-07-15", "2026-04-30", "2026-07-30"),
  ],
  [
    "and though it is due sooner",
    quarterly({ joiners: { due: { days: 28 } } }), "joined 2026-03-31; extended 2026-04-29 until 2026-07-15",
    dueOns("2026-07-15", "2026-04-30", "2026-07-30"),
  ],
  [
    "of two cycles due on one day, the first takes a later extension",
    quarterly({ joiners: { due: { days: 30 } } }), "joined 2026-03-31; extended 2026-05-02 until 2026-07-15",
    dueOns("2026-07-15", "2026-04-30", "2026-07-30"),
  ],
  ["an extension with no cycle to extend does nothing", "Quarterly", "vacated 2026-01-10; extended until 2026-07-15", { reason: "role_vacated", findings: [] }],
  ["a return that reaches a period in which they were away answers no earlier one", "Quarterly", "vacated 2026-05-01; joined 2026-07-01; filed 2026-05-01 to 2026-06-30", { status: "missing", dueOn: "2026-04-30" }, "2026-07-02"],
  ["an item that is declared twice is one item", "IAR-1", `${OK} declaring "b; a; b; c; a"`, { evidence: { governingReturn: { items: ["a", "b", "c"] } } }],
])("%s", (_, rulebook, facts, expected, asAt = "2026-06-30") => {
  expect(decideExample(rulebook, facts, asAt)).toMatchObject(expected);
});

test.each([
  "vacated 2026-01-01",
  "joined mid-cycle 2026-06-01",
  "joined 2026-07-01",
  "waived until 2026-07-01",
])("%s excuses nobody whose role is unreadable", (facts) => {
  const attester = { ...attesterOf(facts), unreadable: [{ field: "role", detail: "smudged" }] };
  expect(decide(attester, { asAt: "2026-06-30" }).reason).toBe("unreadable_fact");
});

test.each([["on 2026-01-05 10:00"], [["2026-01-05T10:00"]]])(
  "%j is not taken for a timestamp",
  (cycleOpenedOn) => {
    const { problems } = decide({ ...attesterOf(OK), cycleOpenedOn }, { asAt: "2026-06-30" });
    expect(problems[0].message).toMatch(/^pass a real day/);
  },
);

test("a space that is not a plain one is still one space", () => {
  const facts = `${OK} declaring "a loan"; ${OK} declaring "a  loan"; ${OK} declaring "a \u00a0"; ${OK} declaring "a"`;
  expect(decideExample("IAR-1", facts, "2026-06-30").evidence.governingReturn.items).toHaveLength(2);
});

test("a leaver whose returns are unreadable is not said to have been overdue", () => {
  const decision = decideExample("IAR-1", "vacated 2026-06-01; filed 2026-02-30", "2026-06-30");
  expect(decision).toMatchObject({ reason: "role_vacated", findings: [] });
});
