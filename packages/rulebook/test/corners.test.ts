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

const renewing = (options) => `Occasional ${JSON.stringify({ renewal: { months: 3 }, ...options })}`;
const endsOns = (...dates) => ({ cycles: dates.map((endsOn) => ({ endsOn })) });
const codes = (...all) => ({ matters: all.map((code) => ({ code })) });
const filedOn = (day) => `filed 2026-${day} to 2026-${day}`;
const BACK = 'Occasional {"events":{"back from leave":{}}}';
const RESTRICTED = 'restricted "Corvane"';
const MOVED = 'was "senior_manager" until';

// biome-ignore format: a row for each case
test.each([
  ["a rehire whose last return still holds keeps its renewal", renewing(), `${filedOn("01-05")}; vacated 2026-02-01; joined 2026-03-01`, endsOns("2026-01-01", "2026-03-01", "2026-04-05", "2026-07-05")],
  ["a joining with no return starts the renewals afresh", renewing({ joiners: { due: {} } }), `${filedOn("01-05")}; vacated 2026-02-01; joined 2026-03-01`, endsOns("2026-01-01", "2026-03-01", "2026-06-01", "2026-09-01")],
  ["and so does one with a later return", renewing({ joiners: { due: {} } }), `${filedOn("01-05")}; vacated 2026-02-01; joined 2026-03-01; ${filedOn("03-02")}`, endsOns("2026-01-01", "2026-03-01", "2026-06-02", "2026-09-02")],
  ["two filing days that run out together give one renewal", renewing({ renewal: { months: 1 } }), `${filedOn("01-30")}; ${filedOn("01-31")}`, { cycles: [{}, { endsOn: "2026-02-28", reason: "no_return" }] }, "2026-02-20"],
  ["a first renewal is no clock day until it has passed", renewing(), "nothing filed", endsOns("2026-01-01"), "2026-01-01"],
  ["nor is a later one", renewing(), filedOn("01-05"), endsOns("2026-01-01", "2026-04-05"), "2026-04-05"],
  ["an event that falls due on a waiver's last day is put off", "Occasional", 'event "signing" on 2026-03-01; waived 2026-03-20 until 2026-03-31', dueOns("2026-05-01")],
  ["nobody is back from leave inside an undated waiver", BACK, "waived 2026-02-01 until 2026-02-28; waived until 2026-03-01", endsOns("2026-03-02")],
  ["an event that only an amendment gives is owed", quarterly({ amendments: [{ from: "2026-05-01", events: { signing: {} } }] }), 'event "signing" on 2026-05-01', endsOns("2026-03-31", "2026-05-01", "2026-06-30")],
  ["a day for everybody goes when an amendment replaces it", `Occasional ${JSON.stringify({ events: { signing: { on: ["2026-05-01"] } }, amendments: [{ from: "2026-04-01", events: { signing: {} } }] })}`, "nothing filed", { reason: "nothing_owed" }],
  ["events with different reaches are counted apart", 'Occasional {"events":{"a":{"lookBack":{"days":60}},"b":{}}}', `event "a" on 2026-03-01; event "b" on 2026-03-02; ${filedOn("02-01")}`, reasons("in_order", "no_return")],
  ["a waiver drops no event", "Occasional", 'event "signing" on 2026-03-01; extended until 2026-04-15; waived 2026-03-01 until 2026-03-30', endsOns("2026-03-01")],
  ["a promotion while out of post is no joining", JOINERS, 'was "clerk" until 2026-01-31; joined 2026-03-01', endsOns("2026-03-01", "2026-03-31", "2026-06-30")],
  ["a period that ends on the first day in a role is that role's", YEARLY_SENIORS, `${MOVED} 2026-03-30`, endsOns("2026-03-31", "2026-06-30")],
  ["and so is not the earlier role's", YEARLY_SENIORS, 'role "senior_manager"; was "engagement_lead" until 2026-03-30', endsOns("2026-12-31")],
  ["a period that ends on their start is owed", "Quarterly", "opened 2026-03-31", endsOns("2026-03-31", "2026-06-30")],
  ["a period that ends on the day of joining is skipped", quarterly({ joiners: { skipWithin: {} } }), "joined 2026-03-31", endsOns("2026-06-30")],
  ["an event moves no period's first day", quarterly({ events: { signing: {} } }), 'event "signing" on 2026-02-01; filed 2026-07-01 to 2026-06-30 declaring "a"; holds "a" disposed 2026-03-01', { evidence: { declaredAfterDisposal: { goneBefore: "2026-04-01" } } }, "2026-07-02"],
  ["nor does a renewal", quarterly({ renewal: { months: 12 } }), 'filed 2026-07-01 to 2026-06-30 declaring "a"; holds "a" disposed 2026-03-01', { evidence: { declaredAfterDisposal: { goneBefore: "2026-04-01" } } }, "2026-07-02"],
  ["a return that is filed on the first day is tested", "Occasional", `${filedOn("01-01")} declaring "a"`, codes("declares_interest")],
  ["and is asked the questions", 'Occasional {"questions":{"q":["yes"]}}', filedOn("01-01"), codes("unexpected_answer")],
  ["one from before it is not", 'Occasional {"questions":{"q":["yes"]}}', "filed 2025-12-31 to 2025-12-31", codes()],
  ["somebody who is excused before any covered day has no past", "Occasional", `opened 2026-07-01; waived until 2026-12-31; ${filedOn("06-01")} declaring "a"`, codes()],
  ["a return that is filed long after leaving counts from the first tracked day", "Occasional", `vacated 2025-01-01; ${filedOn("01-01")}`, codes("filed_after_leaving")],
  ["and not before", "Occasional", "vacated 2025-01-01; filed 2025-12-31 to 2025-12-31", codes()],
  ["nor after an undated vacancy", "IAR-1", `vacated; ${OK}`, codes()],
  ["a return that is filed as its period begins is not before it", quarterly({ signEarly: { months: 3 } }), "filed 2026-01-01 to 2026-03-31", codes()],
  ["a joining's returns withdraw nothing", 'Occasional {"joiners":{"due":{"days":10}}}', `joined 2026-03-01; ${filedOn("03-02")} declaring "a"; ${filedOn("03-03")}`, codes("declares_interest")],
  ["one disposal in the period explains a withdrawal", "Quarterly", `${filedOn("04-09")} declaring "a"; ${filedOn("04-10")}; holds "a" disposed 2026-04-09; holds "a" disposed 2025-01-01`, codes("declares_interest")],
  ["somebody who has not joined holds nothing restricted", "IAR-1", `joined 2026-07-01; holds "Corvane"; ${RESTRICTED}`, codes()],
  ["a declaration sets no time to dispose", 'Occasional {"disposeWithin":{}}', `${filedOn("02-01")} declaring "Corvane"; ${RESTRICTED}`, codes("declares_interest", "restricted_interest")],
  ["nor does a holding with no first day", 'IAR-1 {"disposeWithin":{}}', `no opening date; holds "Corvane"; ${RESTRICTED}`, codes("restricted_interest")],
  ["a return that does not count for the current cycle does not govern", "Quarterly", `vacated 2026-05-01; joined 2026-06-25; ${Q1}; filed 2026-04-20 to 2026-03-01`, { evidence: { governingReturn: { filedOn: "2026-04-10" } } }],
  ["the last extension is quoted if the deciding cycle has none", "Quarterly", `extended 2026-07-20 until 2026-09-01; extended 2026-10-20 until 2026-12-01; extended 2027-01-20 until 2027-03-01`, { evidence: { extension: { endsOn: "2026-12-31" } } }, "2027-01-20"],
  ["a waiver that lies inside another takes nothing from it", "Quarterly", "waived 2026-02-01 until 2026-02-02; waived 2026-01-01 until 2026-05-31; waived 2026-06-01 until 2026-06-02", endsOns("2026-06-30")],
  ["in whichever order they are listed", "Quarterly", "waived 2026-06-01 until 2026-06-02; waived 2026-05-20 until 2026-05-21; waived 2026-01-01 until 2026-05-10", endsOns("2026-06-30")],
  ["a joining and a vacancy on one day ahead are no joining", "IAR-1", "joined 2026-08-01; vacated 2026-08-01", { reason: "no_return" }],
  ["a joining that is not yet due decides before a period in order", JOINERS, `${Q1}; vacated 2026-05-01; joined 2026-06-30`, { status: "not_yet_due", dueOn: "2026-07-10" }],
  ["and so does a leaving", quarterly({ leavers: { due: { days: 10 } } }), `${Q1}; vacated 2026-06-30`, { status: "not_yet_due", dueOn: "2026-07-10" }],
])("at the edge of a rule, %s", (_, rulebook, facts, expected, asAt = "2026-06-30") => {
  expect(decideExample(rulebook, facts, asAt)).toMatchObject(expected);
});

const KINDS = quarterly({ kinds: ["k"] });
const found = (...all) => ({ findings: all.map((code) => ({ code })) });
const holding = (...matters) => ({
  matters: matters.map(([about, since]) => ({ code: "undeclared_holding", about, since })),
});

// biome-ignore format: a row for each case
test.each([
  ...["tba", "T.B.C.", "T.B.A.", "Not yet received"].map((text) => [`"${text}" states nothing`, "IAR-1", `${OK} declaring "${text}"`, { reason: "declaration_not_stated" }]),
  ["the waiver that lasts longest is quoted", "IAR-1", "waived until 2026-07-01; waived until 2026-08-01", { evidence: { waivedUntil: "2026-08-01" } }],
  ["a later resolution is set aside", "IAR-1", `${OK}; closed \`filed_late\` on 2026-07-01`, found("later_facts_set_aside")],
  ["a later concern is set aside", "IAR-1", `${OK}; concern "a" on 2026-07-01`, found("later_facts_set_aside")],
  ["an extension with no kind is pointed out on its own day", KINDS, "extended 2026-06-30 until 2026-08-15; extended 2026-05-01 until 2026-05-15", { evidence: { extensionsWithNoKind: ["2026-05-15"] } }],
  ["and so is one of today that would help", KINDS, "extended 2026-05-10 until 2026-05-15; waived 2026-05-01 until 2026-05-02", { evidence: { extensionsWithNoKind: ["2026-05-15"] } }, "2026-05-10"],
  ["one undated movement covers every day", "IAR-1", `vacated; vacated 2026-01-01; holds "Corvane" acquired 2026-03-01; ${RESTRICTED}`, codes("restricted_interest")],
  ["and so do unclear ones", "IAR-1", `vacated 2026-01-01; vacated 2026-02-01; joined 2026-06-01; vacated 2026-06-01; holds "Corvane" acquired 2026-03-01 disposed 2026-03-02; ${RESTRICTED}`, codes("restricted_interest")],
  ["somebody who leaves on a period's last day does not owe it", "Quarterly", "vacated 2026-03-31; joined 2026-06-01", endsOns("2026-06-30")],
  ["a role that begins today has today's terms", "Quarterly", 'role "senior_manager"; was "engagement_lead" until 2026-06-29', dueOns("2026-04-30", "2026-08-14")],
  ["an unlisted role of the tracked time is unknown", "Quarterly", 'was "astronaut" until 2026-02-01', { reason: "role_unknown" }],
  ["a late return that another row hides needs no review", "IAR-1", 'filed 2026-05-20 to 2026-05-02 declaring "a"; holds "a" disposed 2026-01-01', { findings: [{ code: "declares_interest" }, { code: "filed_late", review: false }] }],
  ["a leaver with no start has no unchecked time", "IAR-1", "no opening date; vacated 2026-06-01", codes()],
  ["a leaver keeps the dates of the recorded cycle", "IAR-1", "vacated 2026-01-01", { dueOn: "2026-05-02", graceEndsOn: "2026-05-16" }],
  ["and has none under recurring", "Quarterly", "vacated 2026-06-01", { dueOn: null }],
  ["a leaver's return is still tested", "IAR-1", `${OK} declaring "a"; vacated 2026-06-01`, codes("declares_interest")],
  ["but not if they have no cycle", "IAR-1", `no opening date; ${OK} declaring "a"; vacated 2026-06-01`, codes()],
  ["a waiver on the first covered day has a past", "Occasional", `waived until 2026-12-31; ${filedOn("01-01")} declaring "a"`, codes("declares_interest"), "2026-01-01"],
  ["a holding is missed by the last return filed that speaks of its time", "Occasional", `filed 2026-05-01 to 2026-03-01; filed 2026-04-01 to 2026-04-01; filed 2026-05-02 to 2026-05-02; filed 2026-05-03 to 2026-01-01; holds "a" acquired 2026-02-01 disposed 2026-04-01`, holding(["a", "2026-05-01"])],
  ["even on the day of its disposal", "Occasional", `${filedOn("04-01")}; ${filedOn("05-01")}; holds "a" disposed 2026-04-01`, holding(["a", "2026-04-01"])],
  ["and not by one that was filed a day sooner", "Occasional", `filed 2026-05-02 to 2026-04-01; filed 2026-05-01 to 2026-03-01; holds "a" acquired 2026-02-01`, holding(["a", "2026-05-02"])],
  ["a nil declaration names no entity", "IAR-1", `${OK} declaring "None"; restricted "None plc"`, codes()],
  ["each entity in an item is its own matter", "IAR-1", `no opening date; holds "Corvane and Zeltro"; ${RESTRICTED}; restricted "Zeltro"`, { matters: [{ about: "Corvane" }, { about: "Zeltro" }] }],
  ["a return with no period has no age", 'Occasional {"maxAge":{},"events":{"signing":{"lookBack":{"days":30}}}}', `event "signing" on 2026-03-01; opened 2026-03-01; filed 2026-02-20`, reasons("in_order")],
  ["signing opens on the first day that reaches the period's end", quarterly({ signEarly: { days: 10 } }), "filed 2026-03-01 to 2026-03-31", { evidence: { signedEarly: { opensOn: "2026-03-21" } } }],
  ["a period begins after the earlier role's last period", YEARLY_SENIORS, 'role "senior_manager"; was "engagement_lead" until 2026-07-31; filed 2027-01-05 to 2026-12-31 declaring "a"; holds "a" disposed 2026-01-01', { evidence: { declaredAfterDisposal: { goneBefore: "2026-07-01" } } }, "2027-01-10"],
  ["even one that ended on that role's first day", YEARLY_SENIORS, `${MOVED} 2026-03-30; filed 2026-07-05 to 2026-06-30 declaring "a"; holds "a" disposed 2026-01-01`, { evidence: { declaredAfterDisposal: { goneBefore: "2026-04-01" } } }, "2026-07-10"],
  ["and not after a period of a role that they did not yet have", YEARLY_SENIORS, `${MOVED} 2026-04-30; filed 2026-07-05 to 2026-06-30 declaring "a"; holds "a" disposed 2025-01-01`, { evidence: { declaredAfterDisposal: { goneBefore: "2026-01-01" } } }, "2026-07-10"],
  ["an event in a later period does not shorten a return's own", quarterly({ events: { signing: {} } }), 'event "signing" on 2026-04-05; filed 2026-04-10 to 2026-04-10 declaring "a"; holds "a" disposed 2026-02-01', codes("declares_interest")],
  ["nor does a renewal in one", quarterly({ renewal: { months: 3 } }), 'filed 2026-01-05 to 2025-12-31; filed 2026-04-05 to 2026-03-31 declaring "a"; holds "a" disposed 2026-02-01', codes("declares_interest")],
  ["a missed renewal restarts the clock, each time", renewing({ renewal: { months: 2 } }), filedOn("01-05"), { ...endsOns("2026-01-01", "2026-03-05", "2026-05-05", "2026-07-05"), arithmetic: { renews: { from: "2026-01-05", missed: false } } }],
  ["a renewal is said to follow a filing, though others follow it", renewing({ renewal: { months: 1 } }), `${filedOn("01-01")}; ${filedOn("01-20")}; ${filedOn("06-25")}`, { cycles: [{}, { reason: "in_order" }, { reason: "filed_late" }, {}] }],
  ["a rolled due date is shown only if it moved", 'IAR-1 {"calendar":{"rollForward":true}}', "extended until 2026-05-05", { arithmetic: { rolledTo: "2026-05-04", extendedTo: "2026-05-05" } }],
  ["and otherwise is not", "IAR-1", OK, { arithmetic: { rolledTo: null, extendedTo: null } }],
  ["any day can be a weekend", 'IAR-1 {"calendar":{"rollForward":true,"weekend":["saturday","sunday","monday","tuesday","wednesday","thursday"]}}', OK, { dueOn: "2026-05-08" }],
  ["amendments apply in order of their days", quarterly({ amendments: [{ from: "2026-03-01", grace: { days: 2 } }, { from: "2026-02-01", grace: { days: 1 } }] }), "nothing filed", { graceEndsOn: "2026-05-02" }],
  ["a decision carries the rulebook's version", quarterly({ version: "2026.1" }), Q1, { rulebookVersion: "2026.1", illustrative: false }],
  ["the governing return's group is the one that is quoted", "Quarterly", `${Q1}; ${Q1} declaring "a"; filed 2026-07-01 to 2026-06-30; filed 2026-07-02 to 2026-06-30 declaring "b"`, { evidence: { disagreement: [{ filedOn: "2026-07-01" }, { filedOn: "2026-07-02" }] } }, "2026-07-10"],
])("in a rarer case, %s", (_, rulebook, facts, expected, asAt = "2026-06-30") => {
  expect(decideExample(rulebook, facts, asAt)).toMatchObject(expected);
});
