// The corners of change through the years: the terms on a day, matters and history.
import { decide, dueDates, history } from "@attest/rulebook";
import { countedReturns, returnsOf } from "@attest/rulebook/internal";
import { describe, expect, test } from "vitest";
import { argumentsOf, attesterOf, decideExample, rulebookOf } from "./notation.js";

const OK = "filed 2026-04-20 to 2026-05-02";
const LATE = "filed 2026-05-17 to 2026-05-02";
const roles = {
  engagement_lead: { due: { days: 30 }, aliases: ["lead"] },
  clerk: { exempt: true },
  yearly: { due: { days: 10 }, periodsEnd: ["02-29"] },
};
const quarterly = (options = {}) => `Quarterly ${JSON.stringify({ roles, ...options })}`;
const iar1 = (options) => `IAR-1 ${JSON.stringify(options)}`;
const amended = (from, change, options) => quarterly({ ...options, amendments: [{ from, ...change }] });
const TEN = { due: { days: 10 } };
const EXEMPT = { roles: { engagement_lead: { exempt: true } } };

const cyclesOf = (...example) =>
  history(...argumentsOf(...example)).map(
    ({ kind, endsOn, dueOn, outcome }) => `${kind} ${endsOn.slice(5)} ${dueOn.slice(5)} ${outcome}`,
  );

describe("the terms on a day", () => {
  // biome-ignore format: a row for each case
  test.each([
    ["amendments add up, in the order of their days", quarterly({ amendments: [{ from: "2026-06-01", roles: { clerk: TEN } }, { from: "2026-04-01", roles: { engagement_lead: TEN } }] }), 'role "Lead"', ["period 03-31 04-30 missing", "period 06-30 07-10 not_yet_due"]],
    ["an amendment to come has not happened", amended("2026-06-21", { roles: { engagement_lead: TEN } }), "nothing filed", ["period 03-31 04-30 missing", "period 06-30 07-30 not_yet_due"]],
    ["a period end is one under its own terms", quarterly(), 'was "yearly" until 2026-03-31', ["period 02-28 03-10 missing", "period 06-30 07-30 not_yet_due"]],
    ["even on their first day", quarterly(), 'was "yearly" until 2026-03-30', ["period 02-28 03-10 missing", "period 03-31 04-30 missing", "period 06-30 07-30 not_yet_due"]],
    ["a promotion is a joining", quarterly({ joiners: TEN }), 'was "clerk" until 2026-03-31', ["joining 04-01 04-11 missing", "period 06-30 07-30 not_yet_due"]],
    ["but not while they are away", quarterly({ joiners: TEN }), 'was "clerk" until 2026-03-31; vacated 2026-03-01', []],
    ["nor is an amendment a promotion", amended("2026-04-01", { roles: { clerk: TEN } }, { joiners: TEN }), 'role "clerk"', ["period 06-30 07-10 not_yet_due"]],
    ["a joiner has the joiners' rule of their day", amended("2026-04-01", { joiners: TEN }), "joined 2026-03-31; joined 2026-04-01", ["period 03-31 04-30 missing", "joining 04-01 04-11 missing", "period 06-30 07-30 not_yet_due"]],
    ["and each joining its own lookBack", amended("2026-05-01", { joiners: { ...TEN, lookBack: { days: 5 } } }, { joiners: TEN }), "joined 2026-04-01; joined 2026-05-01; filed 2026-05-02 to 2026-04-25", ["joining 04-01 04-11 late", "joining 05-01 05-11 missing", "period 06-30 07-30 not_yet_due"]],
    ["an exempt leaver owes no leaving return", quarterly({ leavers: TEN }), 'role "clerk"; was "lead" until 2026-03-31; vacated 2026-04-01', ["period 03-31 04-30 excused"]],
    ["exemption excuses what was due on its first day", amended("2026-04-30", EXEMPT), "nothing filed", ["period 03-31 04-30 excused"]],
    ["but not what was due the day before", amended("2026-05-01", EXEMPT), "nothing filed", ["period 03-31 04-30 missing"]],
    ["it began with the first of two exempt spells", amended("2026-04-30", EXEMPT), 'role "clerk"; was "lead" until 2026-05-31', ["period 03-31 04-30 excused"]],
    ["the earliest waiver in force began the excuse", quarterly(), "waived 2026-05-02 until 2026-06-25; waived 2026-04-30 until 2026-06-20", ["period 03-31 04-30 excused", "period 06-30 07-30 excused"]],
  ])("%s", (_, rulebook, facts, cycles) => {
    expect(cyclesOf(rulebook, facts, "2026-06-20")).toEqual(cycles);
  });

  test.each(["2026-02-28", "2026-03-30"])(
    "a period starts after the last end of a role that lasts until %s",
    (until) => {
      const facts = `was "yearly" until ${until}; filed 2026-02-28 to 2026-03-31`;
      const { evidence } = decideExample(quarterly({ signEarly: { months: 2 } }), facts, "2026-04-10");
      expect(evidence.grounds[0]).toEqual([{ kind: "period", filedOn: "2026-02-28", beganOn: "2026-03-01" }]);
    },
  );

  test("dueDates takes the rulebook as amended on its day", () => {
    const rulebook = rulebookOf(
      amended("2026-06-30", { grace: {}, roles: { engagement_lead: { due: { on: ["02-29"] } } } }),
    );
    const datesFrom = (from) => Object.values(dueDates({ role: "lead", from, rulebook }));
    expect(datesFrom("2026-06-29")).toEqual(["2026-07-29", "2026-08-03"]);
    expect(datesFrom("2026-06-30")).toEqual(["2027-02-28", "2027-02-28"]);
    expect(datesFrom("2027-02-28")).toEqual(["2028-02-29", "2028-02-29"]);
  });

  test("a decision names the role of its day, and the rulebook's version", () => {
    const rulebook = quarterly({ version: "2026.1" });
    expect(decideExample(rulebook, 'role "boss"; was "Lead" until 2026-06-20', "2026-06-20")).toMatchObject({
      reason: "role_unknown",
      role: "engagement_lead",
      rulebookVersion: "2026.1",
    });
    expect(decideExample("IAR-1", OK, "2026-06-20").rulebookVersion).toBeNull();
  });
});

describe("closing", () => {
  const [late, options] = [attesterOf(LATE), { asAt: "2026-06-30" }];
  const closing = { closes: "filed_late", endsOn: "2026-05-02", on: "2026-06-01", by: "B" };
  const closedBy = (...resolutions) => decide({ ...late, resolutions }, options).matters[0].closedBy;

  test("the earliest resolution closes, whatever the order of the rows", () => {
    const first = { ...closing, by: "A" };
    const later = { ...first, on: "2026-06-02" };
    expect([
      closedBy(later, closing, first),
      closedBy(first, closing, later),
      closedBy(later, closing),
    ]).toEqual([first, first, closing]);
  });

  test("a decision quotes a resolution's own keys, and no others", () => {
    expect(closedBy({ ...closing, about: null, kind: "any", note: null, id: 7n })).toStrictEqual({
      ...closing,
      about: null,
      kind: "any",
    });
  });

  test("a leaver's history still says who closed their lateness", () => {
    const leaver = {
      ...late,
      resolutions: [closing],
      rosterEvents: [{ kind: "role_vacated", on: "2026-05-01" }],
    };
    expect(decide(leaver, options).matters).toEqual([]);
    expect(history(leaver, options)).toEqual([
      {
        kind: "recorded",
        endsOn: "2026-05-02",
        dueOn: "2026-05-02",
        graceEndsOn: "2026-05-16",
        filedOn: "2026-05-17",
        daysLate: 15,
        outcome: "late",
        closedBy: closing,
      },
    ]);
  });

  // biome-ignore format: a row for each case
  test.each([
    ["IAR-1", OK, { outcome: "on_time", daysLate: 0, closedBy: null }],
    ["IAR-1", "filed 2026-05-03 to 2026-05-02", { outcome: "in_grace", daysLate: 1 }],
    ["IAR-1", "filed 2026-05-03 to 2026-05-01; closed `wrong_period` on 2026-05-03", { outcome: "wrong_period", closedBy: { closes: "wrong_period" } }],
    ["IAR-1", "closed `no_return` ending 2026-05-02 on 2026-05-03", { outcome: "missing", filedOn: null, daysLate: null, closedBy: { closes: "no_return" } }],
    ["Quarterly", "waived 2026-03-31 until 2026-04-30; filed 2026-06-01 to 2026-03-31", { outcome: "on_time", daysLate: 0 }],
    ["Quarterly", "filed 2026-06-01 to 2026-03-31; filed 2026-06-01 to 2026-03-31; closed `returns_disagree` ending 2026-03-31 on 2026-06-02", { outcome: "late", closedBy: null }],
  ])("the history of %s, %s", (rulebook, facts, entry) => {
    expect(history(...argumentsOf(rulebook, facts, "2026-06-30"))[0]).toMatchObject(entry);
  });

  test("a question that is answered twice needs both answers to be expected", () => {
    const [attester, asked] = argumentsOf(iar1({ questions: { complies: ["Yes"] } }), OK, "2026-06-30");
    const mattersOf = (answers) =>
      decide({ ...attester, returns: [{ ...attester.returns[0], answers }] }, asked).matters;
    expect(mattersOf({ complies: "yes", "Complies.": "YES" })).toEqual([]);
    expect(mattersOf({ complies: "yes", "Complies.": "no" })).toEqual([
      { code: "unexpected_answer", endsOn: null, about: "complies", since: "2026-04-20", closedBy: null },
    ]);
  });
});

test("reports are given the returns that the rules see", () => {
  const facts = [
    'filed 2026-04-21 declaring "A; none" of kind "k"',
    'filed 2026-04-20 of kind "k"',
    'filed 2026-04-20 of kind "other"',
    'filed 2026-07-01 of kind "k"',
  ];
  const [attester, options] = argumentsOf(iar1({ kinds: ["k"] }), facts.join("; "), "2026-06-30");
  expect(countedReturns(attester, options).map((each) => attester.returns.indexOf(each))).toEqual([0, 1]);
  expect(returnsOf(attester, options).map(({ items }) => items)).toEqual([[], ["A"]]);
});
