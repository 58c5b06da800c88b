import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { decideExample } from "./notation.js";

const iar1 = (options) => `IAR-1 ${JSON.stringify(options)}`;
const quarterly = (options) => `Quarterly ${JSON.stringify(options)}`;
const leadDue = (due, options?) => iar1({ roles: { engagement_lead: { due } }, ...options });
const treating = (treat) => iar1({ treat });
const ROLLING = iar1({ calendar: { rollForward: true }, grace: { days: 5 } });
const OK = "filed 2026-04-20 to 2026-05-02";
const Q1 = "filed 2026-04-10 to 2026-03-31";

const finds = (status, code, review) => ({ status, findings: expect.arrayContaining([{ code, review }]) });

// Each row is a rulebook, facts, the status or more of the decision, and the day if it is not 2026-06-30.
// biome-ignore format: a line for each case
const READINGS = {
  "The due day": [
    ["IAR-1", "nothing filed", "not_yet_due", "2026-05-02"],
    [leadDue({ days: 179 }), "nothing filed", "missing", "2026-05-02"],
  ],
  "The last day of grace": [
    ["IAR-1", "filed 2026-05-16 to 2026-05-02", "satisfied"],
    [iar1({ grace: { days: 13 } }), "filed 2026-05-16 to 2026-05-02", "stale"],
  ],
  "A non-filer inside grace": [
    ["IAR-1", "nothing filed", finds("missing", "still_in_grace", false), "2026-05-16"],
    [leadDue({ days: 194 }, { grace: {} }), "nothing filed", "not_yet_due", "2026-05-16"],
  ],
  "Disposal on the filing day": [["IAR-1", `${OK} declaring "a"; holds "a" disposed 2026-04-20`, "satisfied"]],
  "An omission on the day of disposal": [
    ["IAR-1", `${OK}; holds "a" disposed 2026-04-20`, finds("satisfied", "undeclared_holding", true)],
    [treating({ undeclared_holding: "note" }), `${OK}; holds "a" disposed 2026-04-20`, finds("satisfied", "undeclared_holding", false)],
  ],
  "An undeclared holding": [
    ["IAR-1", `${OK}; holds "a"`, finds("satisfied", "undeclared_holding", true)],
    [treating({ undeclared_holding: "status" }), `${OK}; holds "a"`, "contradicted"],
  ],
  "A late identical refiling": [
    ["IAR-1", `${OK}; filed 2026-06-01 to 2026-05-02`, "stale"],
    ["Quarterly", `${Q1}; filed 2026-06-01 to 2026-03-31`, { status: "satisfied", findings: [] }],
    [treating({ filed_late: "note" }), `${OK}; filed 2026-06-01 to 2026-05-02`, "satisfied"],
  ],
  "A correcting refiling": [
    ["IAR-1", `${OK}; filed 2026-04-21 to 2026-05-02 declaring "a"`, "contradicted"],
    [treating({ returns_disagree: "review" }), `${OK}; filed 2026-04-21 to 2026-05-02 declaring "a"`, finds("satisfied", "returns_disagree", true)],
  ],
  "Same-day returns": [
    ["IAR-1", `${OK}; filed 2026-04-20 to 2026-05-01`, "satisfied"],
    ["IAR-1", `filed 2026-04-20 to 2026-05-01; ${OK}`, "satisfied"],
    ["IAR-1", `${OK}; ${OK} declaring "a"; holds "a" disposed 2026-01-01`, finds("contradicted", "declared_after_disposal", true)],
  ],
  "An early return for too short a period": [
    ["IAR-1", "filed 2026-04-20 to 2026-04-20", "not_yet_due", "2026-05-02"],
    ["IAR-1", "filed 2026-04-20 to 2026-04-20", "stale", "2026-05-03"],
  ],
  "Leaving while overdue": [
    ["IAR-1", "vacated 2026-06-01", finds("not_required", "left_while_overdue", false)],
    [treating({ left_while_overdue: "review" }), "vacated 2026-06-01", finds("not_required", "left_while_overdue", true)],
    [quarterly({ leavers: { due: { days: 90 } } }), "vacated 2026-06-01", { status: "missing", dueOn: "2026-04-30" }],
  ],
  "Leaving and joining on one day": [["IAR-1", "vacated 2026-03-01; joined 2026-03-01", "not_determinable"]],
  "An undated vacancy": [
    ["IAR-1", "vacated", "not_required"],
    ["Quarterly", "vacated", "not_determinable"],
  ],
  "A plain joining": [
    ["IAR-1", "joined 2026-03-20", "missing"],
    ["IAR-1", "joined mid-cycle 2026-03-20", "not_required"],
    [quarterly({ joiners: { skipWithin: { days: 60 } } }), "joined 2026-03-20", "not_yet_due"],
  ],
  "Month ends": [
    [leadDue({ months: 1 }), "opened 2025-09-30", { dueOn: "2025-10-30" }],
    [leadDue({ months: 1 }), "opened 2026-01-31", { dueOn: "2026-02-28" }],
    [leadDue({ on: ["10-31"] }), "opened 2025-09-30", { dueOn: "2025-10-31" }],
  ],
  "Months and days together": [[leadDue({ months: 1, days: 1 }), "opened 2026-01-30", { dueOn: "2026-03-01" }]],
  "A yearly deadline on the starting day": [[leadDue({ on: ["04-01"] }), "opened 2026-04-01", { dueOn: "2027-04-01" }]],
  Weekends: [
    ["IAR-1", "nothing filed", { dueOn: "2026-05-02" }],
    [ROLLING, "nothing filed", { dueOn: "2026-05-04" }],
  ],
  "Rolling an extension or grace": [
    [ROLLING, "extended until 2026-05-09", { dueOn: "2026-05-09" }],
    [ROLLING, "nothing filed", { graceEndsOn: "2026-05-09" }],
  ],
  "An extension and the period covered": [["IAR-1", "extended until 2026-06-20; filed 2026-06-20 to 2026-05-02", "satisfied"]],
  "An ended waiver": [
    ["IAR-1", "waived 2026-03-01 until 2026-06-01", "missing"],
    ["Quarterly", "waived 2026-03-01 until 2026-06-01", "not_yet_due"],
    ["IAR-1", "waived 2026-03-01 until 2026-06-01; extended until 2026-07-01", "not_yet_due"],
  ],
  "A return for a later period": [["Quarterly", "filed 2026-06-30 to 2026-06-30", { status: "missing", dueOn: "2026-04-30" }]],
  "An old late filing": [
    ["Quarterly", "filed 2026-06-01 to 2026-03-31", "stale"],
    ["Quarterly", "filed 2026-06-01 to 2026-03-31; filed 2026-06-30 to 2026-06-30", finds("satisfied", "filed_late", false)],
    [quarterly({ treat: { filed_late: "review" } }), "filed 2026-06-01 to 2026-03-31; filed 2026-06-30 to 2026-06-30", finds("satisfied", "filed_late", true)],
  ],
  "A blank declaration": [
    ["IAR-1", `${OK} declaring ""`, "not_determinable"],
    [iar1({ nilDeclarations: [""] }), `${OK} declaring ""`, "satisfied"],
  ],
  "A sign such as № or ™": [["IAR-1", `${OK} declaring "№"`, finds("satisfied", "declares_interest", false)]],
  "A misspelt role": [
    [iar1({ roles: { clerk: { exempt: true } } }), 'role "clerck"', "not_determinable"],
    [iar1({ roles: { clerk: { exempt: true, aliases: ["clerck"] } } }), 'role "clerck"', "not_required"],
  ],
  "A return dated after the check": [["IAR-1", "filed 2026-07-01 to 2026-05-02", finds("missing", "later_facts_set_aside", false)]],
};

test.each(Object.entries(READINGS))("%s", (_, cases) => {
  for (const [rulebook, facts, expected, asAt = "2026-06-30"] of cases) {
    const decision = decideExample(rulebook, facts, asAt);
    expect(decision, `${rulebook}: ${facts}`).toMatchObject(
      typeof expected === "string" ? { status: expected } : expected,
    );
  }
});

test("each reading on the page has its test", () => {
  const page = readFileSync(new URL("../../../docs/readings.md", import.meta.url), "utf8");
  const [, ...points] = [...page.matchAll(/^\| (.+?) \|/gm)].map(([, point]) => point);
  expect(points).toEqual(Object.keys(READINGS));
});
