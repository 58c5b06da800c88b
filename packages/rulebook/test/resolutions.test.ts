// The way from a matter to its resolution, and what is said of a record that has no effect.
import { decide, IAR1, resolutionFor } from "@attest/rulebook";
import { coverage, withoutEffect } from "@attest/rulebook/internal";
import { describe, expect, test } from "vitest";
import { argumentsOf } from "./notation.js";

const KINDS = 'Quarterly {"kinds":["Quarterly report","k"]}';
const closing = { by: "R. Okafor", on: "2026-06-01" };

describe("resolutionFor", () => {
  const concern = { code: "concern_raised", endsOn: null, about: "A gift", since: "2026-06-01" };

  test("closes each matter, under a rulebook that has kinds", () => {
    const facts = 'holds "X"; restricted "X"; concern "A gift" on 2026-06-01';
    const [attester, options] = argumentsOf(KINDS, facts, "2026-06-30");
    const { matters } = decide(attester, options);
    const resolutions = matters.map((matter) => resolutionFor(matter, options.rulebook, closing));
    expect(resolutions[1]).toStrictEqual({
      closes: "no_return",
      endsOn: "2026-03-31",
      ...closing,
      kind: "Quarterly report",
    });
    expect(decide({ ...attester, resolutions }, options).matters.map(({ closedBy }) => closedBy)).toEqual(
      resolutions,
    );
  });

  test("has a note and a day to follow up, and no kind where the rulebook has none", () => {
    const more = { ...closing, note: "Sell it", until: "2026-06-01" };
    expect(resolutionFor(concern, IAR1, more)).toStrictEqual({
      closes: "concern_raised",
      about: "A gift",
      ...more,
    });
  });

  test.each([
    [{ by: "?" }, 'resolution.by: pass text that says who closed it, not "?"'],
    [{ on: "2026-05-31" }, 'on: pass a day from 2026-06-01, when the matter arose, not "2026-05-31"'],
    [{ until: "2026-05-31" }, 'until: pass a day from 2026-06-01, when it is closed, not "2026-05-31"'],
    [{ untill: "2026-07-01" }, 'untill: is not an option: write "until"'],
    [{ notes: "Why" }, 'notes: is not an option: write "note"'],
  ])("refuses %j", (fault, message) => {
    expect(() => resolutionFor(concern, IAR1, { ...closing, ...fault })).toThrow(new TypeError(message));
  });

  test("takes no rulebook for granted", () => {
    expect(() => resolutionFor(concern, undefined, closing)).toThrow("rulebook: pass the one");
  });
});

const MISSED = "closed `no_return` ending 2026-03-31";
const OF_ROSTER = { field: "rosterEvents", index: 1 };

// biome-ignore format: a row for each case
test.each([
  ["Quarterly", `${MISSED} on 2026-05-01; extended 2026-07-01 until 2026-07-31; waived 2026-09-01 until 2026-09-02; joined 2025-01-01`, undefined],
  [KINDS, `${MISSED} on 2026-05-01`, { field: "resolutions", index: 0, why: "no_kind", sentence: "This resolution does not say which kind of return it is for. Record its kind." }],
  [KINDS, `${MISSED} on 2026-05-01 of kind "other"`, { why: "other_kind", sentence: 'This resolution is for the kind "other", which rulebook Quarterly is not about.' }],
  ["Quarterly", `${MISSED} on 2026-07-02`, { why: "set_aside", sentence: "This resolution is dated 2026-07-02, after the day of the check." }],
  ["Quarterly", "closed `filed_late` on 2026-07-01", { why: "no_such_matter", sentence: "They have no matter of the kind that this resolution closes." }],
  ["Quarterly", "closed `no_return` ending 2026-03-30 on 2026-05-01", { why: "no_such_matter", sentence: "This resolution gives another period end than their matters of that kind, which end on 2026-03-31." }],
  ["IAR-1", 'filed 2026-04-20 to 2026-05-02 declaring "a; b; c; d; e"; closed `declares_interest` about "z" on 2026-05-01', { sentence: 'This resolution is about something else than their matters of that kind, which are about "a", "b", "c", "d" and "e".' }],
  ["IAR-1", 'filed 2026-04-20 to 2026-05-02 declaring "a; b; c; d; e; f"; closed `declares_interest` about "z" on 2026-05-01', { sentence: expect.stringContaining('"e" and others.') }],
  ["Quarterly", `concern "a" on 2026-01-01; ${MISSED} on 2026-04-30`, { why: "before_matter", matter: 1, sentence: "This resolution is dated 2026-04-30, and the matter last arose after that, on 2026-05-01." }],
  ["Quarterly", `${MISSED} on 2026-05-01 until 2026-06-30`, { why: "ran_out", matter: 0, sentence: "This resolution closed the matter only until 2026-06-30." }],
  ["Quarterly", `${MISSED} on 2026-05-02 until 2026-07-01; ${MISSED} on 2026-05-01`, { index: 0, why: "closed_already", sentence: "Another resolution has closed the matter already." }],
  ["Quarterly", `${MISSED} on 2026-05-01; ${MISSED} on 2026-05-01`, { index: 1, why: "closed_already" }],
  ["Quarterly", "vacated 2026-02-01; filed 2026-02-30; closed `excused_unchecked` on 2026-05-01", { why: "cannot_close", sentence: "No resolution closes this matter while a fact cannot be read." }],
  [KINDS, "waived until 2026-01-31; extended until 2026-05-15", { ...OF_ROSTER, why: "no_kind", sentence: "This extension does not say which kind of return it is for. Record its kind." }],
  [KINDS, 'joined 2025-01-01; waived until 2026-01-31 of kind "other"', { ...OF_ROSTER, why: "other_kind", sentence: expect.stringContaining("This waiver") }],
  ["Quarterly", "extended 2026-07-02 until 2026-08-15", { why: "set_aside" }],
  ["Quarterly", "extended until 2026-04-30", { why: "moves_no_date", sentence: "This extension is until 2026-04-30, and the nearest return is not due before 2026-04-30 anyway." }],
  ["Occasional", "extended until 2026-04-30", { why: "moves_no_date", sentence: "They owe no return that this extension could be for." }],
  ["Quarterly", `no role; extended until 2026-04-30; ${MISSED} on 2026-05-01`, undefined],
  [KINDS, "no role; extended until 2026-04-30", { why: "no_kind" }],
])("what has no effect under %s, of: %s", (rulebook, facts, expected) => {
  expect(withoutEffect(...argumentsOf(rulebook, facts, "2026-07-01"))).toMatchObject(expected ? [expected] : []);
});

// biome-ignore format: a row for each case
test.each([
  ["Quarterly", "nothing filed", ["engagement_lead 2026-01-01 null"]],
  ["IAR-1", 'no opening date; role "Boss"', ["Boss null null"]],
  ["Quarterly", "joined 2026-07-02", []],
  ["Quarterly", "opened 2026-07-02", []],
  ["Quarterly", "vacated 2026-02-01; joined 2026-07-01", ["engagement_lead 2026-01-01 2026-02-01", "engagement_lead 2026-07-01 null"]],
  ["Quarterly", 'was "Senior manager" until 2026-01-01; was "clerk" until 2026-03-31', ["senior_manager 2026-01-01 2026-01-01", "engagement_lead 2026-04-01 null"]],
  ['Quarterly {"amendments":[{"from":"2026-02-01","grace":{}}]}', 'was "senior manager" until 2026-03-31', ["senior_manager 2026-01-01 2026-03-31", "engagement_lead 2026-04-01 null"]],
])("who was covered under %s: %s", (rulebook, facts, runs) => {
  const found = coverage(...argumentsOf(rulebook, facts, "2026-07-01"));
  expect(found.map(({ role, from, until }) => `${role} ${from} ${until}`)).toEqual(runs);
});

test.each([
  [{ on: closing.on, By: "R. Okafor" }, 'By: is not an option: write "by"'],
  [{ by: closing.by, On: "2026-06-01" }, 'On: is not an option: write "on"'],
])("a closing of %j is refused", (slip, message) => {
  const matter = { code: "filed_late", endsOn: "2026-05-02", about: null, since: null };
  expect(() => resolutionFor(matter, IAR1, slip)).toThrow(message);
});
