// Where two rules meet, and no worked example goes.
import { decide } from "@attest/rulebook";
import { expect, test } from "vitest";
import { attesterOf, decideExample } from "./notation.js";

const OK = "filed 2026-04-20 to 2026-05-02";
const quarterly = (options) => `Quarterly ${JSON.stringify(options)}`;
const dueOns = (...dates) => ({ cycles: dates.map((dueOn) => ({ dueOn })) });
const reasons = (...all) => ({ cycles: all.map((reason) => ({ reason })) });
const JOINERS = quarterly({ joiners: { due: { days: 10 } } });
const roles = {
  engagement_lead: { due: { days: 30 } },
  senior_manager: { due: { days: 30 }, periodsEnd: ["12-31"] },
};
const YEARLY_SENIORS = quarterly({ roles });
const SIGNING_EARLY = quarterly({ roles, signEarly: { months: 12 } });
const Q1 = "filed 2026-04-10 to 2026-03-31";

// biome-ignore format: a row for each case
test.each([
  ["a mid-cycle joining outranks a plain one listed after it", "IAR-1", "joined mid-cycle 2026-06-01; joined 2026-06-01", { reason: "new_joiner" }],
  ["and one listed before it", "IAR-1", "joined 2026-06-01; joined mid-cycle 2026-06-01", { reason: "new_joiner" }],
  ["but not a later one", "IAR-1", "joined 2026-06-02; joined mid-cycle 2026-06-01", { reason: "no_return" }],
  [
    "a return that is not stated hides no withdrawal by one that is tied with it",
    "Quarterly", `${Q1} declaring "a"; filed 2026-04-20 to 2026-04-15 declaring "tbc"; filed 2026-04-20 to 2026-04-15; vacated 2026-05-01`,
    { matters: [{ code: "declaration_withdrawn" }, { code: "declares_interest" }, { code: "excused_unchecked" }] },
  ],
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
  ["a joining stays answered while a later one is not", JOINERS, "joined 2026-04-10; filed 2026-04-12 to 2026-04-12; vacated 2026-05-01; joined 2026-06-25", reasons("in_order", "no_return", "no_return")],
  ["a joiner's return for one period answers no earlier period", JOINERS, "joined 2026-02-01; filed 2026-07-05 to 2026-06-30", { status: "missing", dueOn: "2026-04-30" }, "2026-07-10"],
  ["a joining comes before a period that ends on its day", JOINERS, "joined 2026-03-31", { cycles: [{ kind: "joining" }, { kind: "period" }] }, "2026-03-31"],
  ["a joining has no first day, so no return is filed before it", JOINERS, "joined 2026-04-05; filed 2026-03-20 to 2026-04-05", { matters: [] }],
  ["nothing is owed while the roster is unclear", "Quarterly", "joined 2026-06-01; vacated 2026-06-01; waived 2026-06-01 until 2026-07-31", { matters: [{ code: "excused_unchecked" }] }],
  ["a new joiner whose role is not known has no due date to excuse them until", "IAR-1", 'role "astronaut"; joined mid-cycle 2026-06-01', { reason: "new_joiner", findings: [{ code: "joiner_exemption_old" }] }],
  ["a closed cycle grows old as an answered one does", "IAR-1", "closed `no_return` ending 2026-05-02 on 2026-06-01", { reason: "closed", findings: [{ code: "cycle_old" }] }, "2027-01-01"],
  [
    "only the current cycle is contradicted",
    "Quarterly", `${Q1}; filed 2026-07-10 to 2026-06-30 declaring "a"; holds "a" disposed 2026-01-01`,
    reasons("in_order", "declared_after_disposal", "no_return"), "2026-07-15",
  ],
  [
    "a contradiction outranks a return that is awaited",
    "Quarterly", `${Q1} declaring "a"; holds "a" disposed 2025-12-01`, { status: "contradicted" }, "2026-07-15",
  ],
  [
    "an item that is still held is withdrawn by a return that drops it",
    "Quarterly", `${Q1} declaring "a"; filed 2026-04-20 to 2026-04-15; holds "a"`,
    { matters: [{ code: "declaration_withdrawn" }, { code: "declares_interest" }, { code: "undeclared_holding" }] },
  ],
  [
    "an old role's period end is none on the first day of the new role",
    YEARLY_SENIORS, 'role "senior_manager"; was "engagement_lead" until 2026-03-30', dueOns("2027-01-30"),
  ],
  [
    "a new role's period end on its first day starts the next period",
    SIGNING_EARLY, 'was "senior_manager" until 2026-03-30; filed 2026-03-20 to 2026-06-30',
    { matters: [{ code: "filed_before_period", endsOn: "2026-06-30" }] }, "2026-04-15",
  ],
  [
    "a period that spans a change of role starts after the old role's last period end",
    SIGNING_EARLY, `role "senior_manager"; was "engagement_lead" until 2026-04-15; ${Q1}; filed 2026-08-01 to 2026-12-31`,
    { status: "satisfied", matters: [] }, "2027-01-15",
  ],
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
  expect(decision).toMatchObject({ reason: "role_vacated", findings: [{ code: "excused_unchecked" }] });
});

test("an earlier role that is no object makes the role unreadable, among others that are sound", () => {
  const earlierRoles = [{ role: "senior_manager", until: "2025-12-31" }, null, null];
  const { reason, problems } = decide({ ...attesterOf(OK), earlierRoles }, { asAt: "2026-06-30" });
  expect([reason, problems.length]).toEqual(["unreadable_fact", 2]);
});
