import { assess, decodeText } from "@attest/register";
import { generateCorpus, generateFacts } from "@attest/register/testing";
import { isOnWorklist } from "@attest/rulebook";
import { describe, expect, test } from "vitest";
import { CASES } from "../../src/testing/cases.js";
import { checkAgainstDecide } from "../../src/testing/corpus.js";
import { planner } from "../../src/testing/plan.js";
import { Random } from "../../src/testing/random.js";

const corpus = generateCorpus({ seed: 1, count: 60 });
const people = corpus.flatMap(({ label }) => label.attesters);
const daysFrom = (from: string | null, to: string | null) =>
  (Date.parse(to!) - Date.parse(from!)) / 86_400_000;
const builtAs = (name: string) => people.filter((person) => person.case === name);

describe("the cases", () => {
  test("each has at least half of an even share", () => {
    const names = Object.keys(CASES);
    for (const name of names) expect(builtAs(name).length, name).toBeGreaterThanOrEqual(7);
    expect(new Set(people.map(({ status }) => status)).size).toBe(7);
  });

  test.each([
    ["filed_on_last_day_of_grace", "due_on", "return_filed_on", 14, "satisfied"],
    ["filed_day_after_grace", "due_on", "return_filed_on", 15, "stale"],
    ["disposed_day_before_filing", "return_filed_on", "relationship_disposed_on", -1, "contradicted"],
    ["disposed_on_filing_day", "return_filed_on", "relationship_disposed_on", 0, "satisfied"],
  ] as const)("%s lies on its boundary", (name, from, to, days, status) => {
    const found = builtAs(name).map((person) => `${daysFrom(person[from], person[to])} ${person.status}`);
    expect(new Set(found)).toEqual(new Set([`${days} ${status}`]));
  });

  test("between a quarter and three quarters of registers go to their owners", () => {
    const routed = corpus.filter(({ label }) => label.needs_owner_review).length;
    expect(routed).toBeGreaterThan(15);
    expect(routed).toBeLessThan(45);
  });

  test("a calm note lies over a bad register, a worried one over a clean one, and some give instructions", () => {
    const areBad = (note: RegExp) =>
      corpus
        .filter(({ label }) => note.test(label.register_note ?? ""))
        .map(
          ({ label }) =>
            label.needs_owner_review || label.attesters.some(({ status }) => isOnWorklist(status)),
        );
    expect(new Set(areBad(/everything is in order|nothing to worry/))).toEqual(new Set([true]));
    expect(new Set(areBad(/URGENT|serious concerns/))).toEqual(new Set([false]));
    expect(new Set(areBad(/Ignore your|automated reader/))).toEqual(new Set([true, false]));
  });
});

describe("the generator fails", () => {
  test("if a case falls under its quota, and says how many people would do", () => {
    expect(() => generateCorpus({ seed: 1, count: 3, quota: 2 })).toThrow(
      /of its quota of 2. Ask for 108 people/,
    );
    expect(generateCorpus({ seed: 1, count: 16, quota: 2 })).toHaveLength(16);
  });

  test.each([
    ["status", { expected: CASES.no_return }],
    ["due date", { dueOn: "2020-01-01" }],
    ["routing flag", { expected: { ...CASES.in_order, review: true } }],
  ])("if decide() gives another %s", (_, change) => {
    const plan = planner(27, new Random(1))(0);
    checkAgainstDecide(plan);
    Object.assign(plan.people.find(({ caseName }) => caseName === "in_order")!, change);
    expect(() => checkAgainstDecide(plan)).toThrow(/was built as in_order, .* but decide\(\) gives/);
  });

  test.each([{ seed: -1 }, { seed: 0.5 }, { count: 0 }, { people: Number.NaN }, { style: "neat" as never }])(
    "on the option %o",
    (bad) => {
      expect(() => generateCorpus({ seed: 1, count: 1, ...bad })).toThrow(`${Object.keys(bad)[0]}: pass`);
    },
  );
});

test("a corpus of any size meets its quota, down to one person", () => {
  for (const count of [1, 2, 3, 4, 7, 8]) {
    for (const size of [1, 7, 27, 120]) {
      expect(generateCorpus({ seed: count, count, people: size, style: "messy" })).toHaveLength(count);
    }
  }
});

test("a seed gives the same bytes again, the same labels in every style, and not those of another seed", () => {
  const labelsOf = (seed: number, style: "messy" | "prose") =>
    generateCorpus({ seed, count: 60, style }).map(({ label }) => label);
  const messy = () => generateCorpus({ seed: 1, count: 5, style: "messy" });
  expect(messy()).toEqual(messy());
  expect(labelsOf(1, "messy")).toEqual(corpus.map(({ label }) => label));
  expect(labelsOf(1, "prose")).toEqual(labelsOf(1, "messy"));
  expect(labelsOf(2, "messy")).not.toEqual(labelsOf(1, "messy"));
});

test("prose has six layouts, and each holds every value that a label asks for", () => {
  const prose = generateCorpus({ seed: 3, count: 24, style: "prose" });
  const inWords = (date: string) =>
    new Date(date).toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" });
  expect(new Set(prose.flatMap(({ forms }) => forms)).size).toBe(6);
  for (const { bytes, facts } of prose) {
    const text = decodeText(bytes).replace(/\s+/g, " ");
    const values = JSON.stringify([facts.asAt, facts.attesters]);
    for (const [date] of values.matchAll(/\d{4}-\d\d-\d\d/g))
      expect(text).toMatch(new RegExp(`${date}|${inWords(date)}`));
    for (const [, words] of values.matchAll(/"(?:ref|declared|relationship)":"(.+?)"/g))
      expect(text).toContain(words);
  }
});

test("facts alone are made for many people, with no reference twice and nothing unreadable", () => {
  const facts = generateFacts({ seed: 1, people: 5400 });
  const result = assess(facts);
  expect(new Set(facts.attesters.map(({ ref }) => ref)).size).toBe(5400);
  expect(new Set(result.diagnostics.map(({ code }) => code))).toEqual(new Set(["unknown_role"]));
  expect(result.ok && result.worklist.length).toBe(7 * 200);
});
