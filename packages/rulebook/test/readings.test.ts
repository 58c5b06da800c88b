import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { decideExample } from "./notation.js";

const iar1 = (options) => `IAR-1 ${JSON.stringify(options)}`;
const quarterly = (options) => `Quarterly ${JSON.stringify(options)}`;
const occasional = (options) => `Occasional ${JSON.stringify(options)}`;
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
  "The day of disposal": [
    ["IAR-1", `${OK} declaring "a"; holds "a" disposed 2026-04-20`, "satisfied"],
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
    ["IAR-1", `${OK}; filed 2026-04-21 to 2026-05-02 declaring "a"; closed \`returns_disagree\` on 2026-04-21`, "satisfied"],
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
  "Signing before a period ends": [
    ["Quarterly", "filed 2026-03-30 to 2026-03-31", { status: "stale", reason: "wrong_period" }],
    [quarterly({ signEarly: { days: 1 } }), "filed 2026-03-30 to 2026-03-31", "satisfied"],
  ],
  "A return filed before its period began": [
    ["IAR-1", "filed 2025-11-02 to 2026-05-02", finds("satisfied", "filed_before_period", true)],
    [treating({ filed_before_period: "note" }), "filed 2025-11-02 to 2026-05-02", finds("satisfied", "filed_before_period", false)],
  ],
  "A return for a later period": [["Quarterly", "filed 2026-06-30 to 2026-06-30", { status: "missing", dueOn: "2026-04-30" }]],
  "An old late filing": [
    ["Quarterly", "filed 2026-06-01 to 2026-03-31", "stale"],
    ["Quarterly", "filed 2026-06-01 to 2026-03-31; closed `filed_late` ending 2026-03-31 on 2026-06-02", finds("satisfied", "filed_late", false)],
    ["Quarterly", "filed 2026-06-01 to 2026-03-31; filed 2026-06-30 to 2026-06-30", finds("satisfied", "filed_late", true)],
    [quarterly({ treat: { filed_late: "note" } }), "filed 2026-06-01 to 2026-03-31; filed 2026-06-30 to 2026-06-30", finds("satisfied", "filed_late", false)],
  ],
  "A nil return after a declaration": [
    [quarterly({ treat: { declares_interest: "review" } }), `${Q1} declaring "a"; filed 2026-06-30 to 2026-06-30`, finds("satisfied", "declares_interest", true)],
  ],
  "An undated holding": [
    ["Quarterly", `${Q1}; filed 2026-06-30 to 2026-06-30 declaring "a"; holds "a"`, { findings: [{ code: "declares_interest" }] }],
    ["Quarterly", `${Q1}; filed 2026-06-30 to 2026-06-30 declaring "a"; holds "a" acquired 2026-03-01`, finds("satisfied", "undeclared_holding", true)],
  ],
  "Leaving while overdue": [
    ["IAR-1", "vacated 2026-06-01", finds("not_required", "left_while_overdue", false)],
    ["Quarterly", "vacated 2026-06-01", finds("not_required", "left_while_overdue", true)],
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
  "A signature from before joining": [
    [quarterly({ joiners: { due: { days: 10 } } }), "joined 2026-04-10; filed 2026-04-03 to 2026-04-03", "missing"],
    [quarterly({ joiners: { due: { days: 10 }, lookBack: { days: 7 } } }), "joined 2026-04-10; filed 2026-04-03 to 2026-04-03", "satisfied"],
  ],
  "Month ends": [
    [leadDue({ months: 1 }), "opened 2025-09-30", { dueOn: "2025-10-30" }],
    [leadDue({ months: 1 }), "opened 2026-01-31", { dueOn: "2026-02-28" }],
    [leadDue({ on: ["10-31"] }), "opened 2025-09-30", { dueOn: "2025-10-31" }],
  ],
  "Months and days together": [[leadDue({ months: 1, days: 1 }), "opened 2026-01-30", { dueOn: "2026-03-01" }]],
  "A yearly deadline on the starting day": [[leadDue({ on: ["04-01"] }), "opened 2026-04-01", { dueOn: "2027-04-01" }]],
  "29 February": [
    [leadDue({ on: ["02-29"] }), "nothing filed", { dueOn: "2026-02-28" }],
  ],
  Weekends: [
    ["IAR-1", "nothing filed", { dueOn: "2026-05-02" }],
    [ROLLING, "nothing filed", { dueOn: "2026-05-04" }],
  ],
  "Rolling an extension or grace": [
    [ROLLING, "extended until 2026-05-09", { dueOn: "2026-05-09" }],
    [ROLLING, "nothing filed", { graceEndsOn: "2026-05-09" }],
  ],
  "An extension and the period covered": [["IAR-1", "extended until 2026-06-20; filed 2026-06-20 to 2026-05-02", "satisfied"]],
  "An extension with no kind": [
    [iar1({ kinds: ["holdings"] }), "extended until 2026-06-30", "missing"],
    [iar1({ kinds: ["holdings"] }), 'extended until 2026-06-30 of kind "holdings"', "not_yet_due"],
    [iar1({ kinds: ["holdings"] }), "waived until 2026-06-30", "not_required"],
  ],
  "An ended waiver": [
    ["IAR-1", "waived 2026-03-01 until 2026-06-01", "missing"],
    ["Quarterly", "waived 2026-03-01 until 2026-06-01", "not_yet_due"],
    ["IAR-1", "waived 2026-03-01 until 2026-06-01; extended until 2026-07-01", "not_yet_due"],
  ],
  "Signing after leave": [
    ["Quarterly", "waived 2026-03-01 until 2026-06-01; filed 2026-06-10 to 2026-03-31", { status: "satisfied", findings: [] }],
  ],
  "Leave while overdue": [
    ["IAR-1", "waived 2026-06-01 until 2026-06-30", finds("not_required", "overdue_before_waiver", false)],
    ["IAR-1", "waived 2026-06-01 until 2026-06-30", "missing", "2026-07-01"],
    ["Quarterly", "waived 2026-06-01 until 2026-06-30", finds("not_required", "overdue_before_waiver", true)],
    [treating({ overdue_before_waiver: "review" }), "waived 2026-06-01 until 2026-06-30", finds("not_required", "overdue_before_waiver", true)],
  ],
  "A signature from before an event": [
    ["Occasional", 'event "signing" on 2026-04-11; filed 2026-04-10 to 2026-04-11', "missing"],
    [occasional({ events: { signing: { lookBack: { days: 1 } } } }), 'event "signing" on 2026-04-11; filed 2026-04-10 to 2026-04-11', "satisfied"],
  ],
  "Once in twelve months": [
    [occasional({ renewal: { months: 12 } }), "filed 2025-05-01 to 2025-05-01; filed 2026-06-01 to 2026-06-01", { status: "stale", dueOn: "2026-05-01" }],
  ],
  "A missed renewal that is closed": [
    [occasional({ renewal: { months: 3 } }), "closed `no_return` ending 2026-01-01 on 2026-02-01", { status: "missing", dueOn: "2026-04-01" }],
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
  "A return with no kind": [
    [quarterly({ kinds: ["holdings"] }), Q1, "not_determinable"],
    ["Quarterly", Q1, "satisfied"],
  ],
  "A return dated after the check": [["IAR-1", "filed 2026-07-01 to 2026-05-02", finds("missing", "later_facts_set_aside", false)]],
  "When an amendment applies": [
    [quarterly({ amendments: [{ from: "2026-04-01", grace: {} }] }), "filed 2026-05-05 to 2026-03-31", "satisfied"],
    [quarterly({ amendments: [{ from: "2026-03-31", grace: {} }] }), "filed 2026-05-05 to 2026-03-31", "stale"],
    [iar1({ amendments: [{ from: "2025-11-04", grace: {} }] }), "filed 2026-05-05 to 2026-05-02", "satisfied"],
  ],
  "An amendment still to come": [
    [quarterly({ amendments: [{ from: "2026-03-01", grace: {} }] }), "nothing filed", { graceEndsOn: "2026-05-05" }, "2026-02-28"],
  ],
  "A change of role": [
    ["Quarterly", 'was "senior manager" until 2026-03-31; filed 2026-05-15 to 2026-03-31', "satisfied"],
    ["Quarterly", "filed 2026-05-15 to 2026-03-31", "stale"],
  ],
  "A move out of an exempt role": [
    [quarterly({ joiners: { due: { days: 10 } } }), 'was "clerk" until 2026-04-09', { status: "missing", dueOn: "2026-04-20" }],
  ],
  "An earlier role that is not listed": [
    ["Quarterly", 'was "trainee" until 2026-01-01', "not_determinable"],
    [quarterly({ roles: { engagement_lead: { due: { days: 30 }, aliases: ["trainee"] } } }), 'was "trainee" until 2026-01-01', "missing"],
  ],
  "A refusal to confirm": [
    [iar1({ questions: { complies: ["yes"] } }), `${OK} answering "complies" with "no"`, finds("satisfied", "unexpected_answer", true)],
    [iar1({ questions: { complies: ["yes", "no"] } }), `${OK} answering "complies" with "no"`, { findings: [] }],
  ],
  "A restricted name": [
    ["IAR-1", `${OK} declaring "200 shares in Corvane"; restricted "Corvane plc"`, finds("satisfied", "restricted_interest", true)],
  ],
  "A restricted holding that was sold": [
    ["IAR-1", `${OK}; holds "Corvane" disposed 2026-01-05; restricted "Corvane"`, finds("satisfied", "restricted_interest", true)],
    ["IAR-1", `${OK}; holds "Corvane" disposed 2026-01-05; restricted "Corvane"; closed \`restricted_interest\` about "Corvane" on 2026-01-06`, finds("satisfied", "restricted_interest", false)],
  ],
  "Time to dispose": [
    [occasional({ disposeWithin: { days: 30 } }), 'holds "Corvane" acquired 2026-02-01; restricted "Corvane" from 2026-05-31', { findings: [{ code: "restricted_interest" }] }],
    [occasional({ disposeWithin: { days: 30 } }), 'holds "Corvane" acquired 2026-02-01; restricted "Corvane" from 2026-05-30', finds("not_required", "not_disposed", true)],
  ],
  "Closing in advance": [
    ["IAR-1", "closed `no_return` ending 2026-05-02 on 2026-05-02", "missing"],
    ["IAR-1", "extended 2026-05-02 until 2026-06-30", "not_yet_due"],
  ],
  "A missed return that is closed": [
    ["IAR-1", "closed `no_return` ending 2026-05-02 on 2026-05-03", { status: "not_required", reason: "closed" }],
  ],
  "A return filed after a resolution": [
    ["IAR-1", `${OK}; holds "a"; closed \`undeclared_holding\` about "a" on 2026-04-21; filed 2026-04-22 to 2026-05-02`, finds("satisfied", "undeclared_holding", true)],
  ],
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
