import { IAR1 } from "@attest/rulebook";
import { PRESET_NAMES, preset, summarizeRulebook } from "@attest/rulebook/authoring";
import { expect, test } from "vitest";
import { rulebookWith, YEARLY } from "./rulebook-with.js";

const summary = (options: object) => summarizeRulebook(rulebookWith(options));
const numbered = <Each>(count: number, each: (number: number) => Each) =>
  Array.from({ length: count }, (_, index) => each(index + 1));

test("each preset, in a manager's words", async () => {
  const all = PRESET_NAMES.map((name) => {
    const { title, rulebook } = preset(name);
    const sentences = summarizeRulebook(rulebook);
    expect(sentences.join(" ").split(" ").length).toBeLessThan(150);
    expect(sentences.join(" ")).not.toMatch(/gate|option|_/i);
    return `${name}: ${title}\n${sentences.join("\n")}\n`;
  });
  await expect(all.join("\n")).toMatchFileSnapshot("fixtures/summaries.txt");
});

test.each([
  ["2026-01-01", "2025-12-15"],
  ["2025-12-16", "2025-12-15"],
  ["2025-12-15", "2024-12-15"],
  ["1900-01-01", "1899-12-15"],
])("tracking from %s is said to pass over the period to %s", (trackedFrom, endsOn) => {
  expect(summary({ recurring: { periodsEnd: ["12-15"], trackedFrom } })).toContain(
    `Tracking begins on ${trackedFrom}, so the period to ${endsOn} is not checked, even if it fell due later.`,
  );
});

test.each([
  ["role changed", "A change of role"],
  ["Back-From-Leave", "Coming back from leave"],
  ["holding acquired", "Acquiring a holding"],
  ["constructor", 'The event "constructor"'],
])("the event %s is named in words", (name, words) => {
  const recurring = { trackedFrom: "2025-01-01", events: { [name]: { due: { days: 5 } } } };
  expect(summary({ recurring }).slice(0, 2)).toEqual([
    '"staff" must sign.',
    `${words} calls for a new return within 5 days after it happens.`,
  ]);
});

test("a role's time is given if any event, of any edition, takes it", () => {
  const recurring = { trackedFrom: "2025-01-01", events: { a: { due: {} } } };
  const amendments = [{ from: "2026-01-01", events: { a: { due: {} }, b: {} } }];
  expect(summary({ recurring, amendments })[0]).toContain("within 30 days");
});

test("a change of policy says what it ends as well as what it begins", () => {
  const amendments = [
    { from: "2026-10-01", roles: { staff: { exempt: true } }, joiners: {} },
    { from: "2027-01-01" },
  ];
  expect(summary({ recurring: YEARLY, amendments }).at(-1)).toBe(
    'From 2026-10-01: "staff" need not sign. No return is owed for joining. A joiner skips no period, however little of it is left.',
  );
});

test.each([
  [5, '"r1", "r2", "r3", "r4" and "r5" need not sign.'],
  [6, '"r1", "r2", "r3", "r4" and 2 more need not sign.'],
])("%i roles that are alike take one sentence", (count, sentence) => {
  const roles = Object.fromEntries(numbered(count, (n) => [`r${n}`, { exempt: true }]));
  expect(summary({ roles })[0]).toBe(sentence);
});

test.each([
  [13, 14, "There is no grace, so the due date is the last day to file in time."],
  [14, 15, "The full description has more rules."],
  [200, 15, "The full description has more rules."],
])("%i different roles take %i sentences", (count, length, last) => {
  const roles = Object.fromEntries(numbered(count, (days) => [`r${days}`, { due: { days } }]));
  expect([summary({ roles }).length, summary({ roles }).at(-1)]).toEqual([length, last]);
});

test("of many changes, the latest are given in order", () => {
  const amendments = numbered(5, (days) => ({ from: `202${days}-01-01`, grace: { days } })).reverse();
  expect(summary({ amendments }).slice(2)).toEqual([
    "The full description has earlier changes.",
    ...[3, 4, 5].map((days) => `From 202${days}-01-01: Grace is ${days} days from the due date.`),
  ]);
});

test("an unparsed rulebook is the caller's bug", () => {
  expect(() => summarizeRulebook({ ...IAR1 })).toThrow(/is not parsed/);
});
