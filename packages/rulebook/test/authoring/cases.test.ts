import { readFileSync } from "node:fs";
import { parseCases } from "@attest/rulebook/authoring";
import { toJsonSchema } from "@valibot/to-json-schema";
import { expect, test } from "vitest";
import { casesSchema } from "../../src/authoring/cases/cases.schema.js";

const GOOD = { name: "A case", role: "staff", asAt: "2026-06-30", expect: { status: "missing" } };

const BACKWARDS = { name: "Corvane", from: "2026-01-05", until: "2026-01-04" };

function problemsOf(value: unknown): string[] {
  const result = parseCases(value);
  expect(result.ok).toBe(!result.problems);
  return result.problems?.map(({ path, message }) => `${path}: ${message}`) ?? [];
}

test("a good table is given back, with null wherever the register may not say", () => {
  const row = {
    ...GOOD,
    role: null,
    cycleOpenedOn: null,
    returns: [
      { filedOn: "2026-01-05", coversTo: null, declared: null, kind: null, answers: { complies: null } },
    ],
    earlierRoles: [
      { role: null, until: "2025-01-31" },
      { role: "a b", until: "2025-02-28" },
      { role: "A-B", until: "2025-02-28" },
    ],
    resolutions: [{ closes: "no_return", endsOn: null, about: null, kind: null, on: "2026-01-05", by: "№" }],
    restricted: [{ name: "Corvane", aliases: null, symbols: null, from: null, until: null }],
    holdings: [{ relationship: "a loan", acquiredOn: null, disposedOn: null }],
    rosterEvents: [{ kind: "joined", on: null }],
    unreadable: [],
    events: null,
    expect: { status: "missing", dueOn: null },
  };
  const cases = { $schema: "cases.schema.json", formatVersion: 1, cases: [row] };
  expect(parseCases(cases)).toEqual({ ok: true, cases });
});

test.each([
  [null, ': write a JSON object with "formatVersion" and "cases", not null'],
  [{ formatVersion: 1, cases: [] }, "cases: write a list of at least one case"],
  [{ formatVersion: 1 }, "cases: is absent: write a list of at least one case"],
  [{ formatVersion: "2", cases: [GOOD] }, 'formatVersion: write 1, not "2"'],
  [
    { formatVersion: 2, rows: [] },
    "formatVersion: 2 is newer than this version of attest reads: upgrade attest",
  ],
  [
    { formatVersion: 1, defaults: null, cases: [GOOD] },
    'defaults: write an object, such as { "asAt": "2026-06-30" }, not null',
  ],
])("%j is refused", (value, problem) => {
  expect(problemsOf(value)).toEqual([problem]);
});

test("a holding that was disposed of before it was acquired is left to the rules", () => {
  const holdings = [{ relationship: "a loan", acquiredOn: "2026-01-05", disposedOn: "2026-01-04" }];
  expect(problemsOf({ formatVersion: 1, cases: [{ ...GOOD, holdings }] })).toEqual([]);
});

test("every problem of every case is listed, with its path and fix", async () => {
  const cases = [
    7,
    {},
    { ...GOOD, name: " ", role: 3, asAt: "2026-02-30", retruns: [], expected: {}, expect: "missing" },
    { ...GOOD, returns: {}, holdings: "a loan", rosterEvents: null, unreadable: "returns" },
    { ...GOOD, returns: [null], holdings: ["a loan"], rosterEvents: [[]], unreadable: ["returns"] },
    { ...GOOD, returns: [{ filed: "2026-01-05", coversTo: "31/12/2025", declared: ["a loan", 3] }] },
    { ...GOOD, holdings: [{ relationship: "--" }, { relationship: [] }] },
    { ...GOOD, rosterEvents: [{ kind: "left", note: 3 }, { kind: "waived" }, { kind: "extended" }] },
    { ...GOOD, unreadable: [{ field: "name", detail: 3 }] },
    { ...GOOD, expect: { status: "late", reason: "late", dueOn: "soon", needsOwnerReview: "yes" } },
    {
      ...GOOD,
      expect: { status: "stale", findings: ["late"], openMatters: [{ code: "extended", endsOn: "Q1" }] },
    },
    { ...GOOD, returns: [{ filedOn: "2026-01-05", kind: 3, answers: { complies: true } }] },
    {
      ...GOOD,
      earlierRoles: [{}, { role: 3 }, { role: "a", until: "2026-01-05" }, { role: "b", until: "2026-01-05" }],
    },
    { ...GOOD, resolutions: [{}, { closes: "late", on: "2026-01-05", by: "?", period: "2026-03-31" }] },
    { ...GOOD, restricted: [{}, { name: "-", symbols: "ALL", from: "2026-01-05", until: "2026-01-04" }] },
    { ...GOOD, restricted: "Corvane" },
    { ...GOOD, events: [{ name: "-" }], concerns: [{ on: "2026-01-05" }] },
    { name: "No day and no role", expect: GOOD.expect },
    { ...GOOD, rosterEvents: [{ kind: "waived" }, { kind: "extended" }] },
    { ...GOOD, earlierRoles: ["a", "b"].map((role) => ({ role, until: "2026-01-05" })) },
    { ...GOOD, restricted: [BACKWARDS] },
  ];
  const problems = problemsOf({
    $schema: 1,
    formatVersion: 1,
    defaults: { restricted: [BACKWARDS] },
    cases,
  });
  await expect(`${problems.join("\n")}\n`).toMatchFileSnapshot("fixtures/case-problems.txt");
});

test("the published JSON Schema is this schema", () => {
  const published = readFileSync(new URL("../../schemas/cases.schema.json", import.meta.url), "utf8");
  const generated = toJsonSchema(casesSchema(), { ignoreActions: ["check"] });
  expect(JSON.parse(published)).toEqual({ title: "attest cases", ...generated });
});

test.each([
  [{ asAt: undefined }, "absent"],
  [{ holdings: [{ relationship: "-" }] }, "invalid"],
  [{ rosterEvents: [{ kind: "waived" }] }, "absent"],
  [{ resolutions: [{ closes: "wrong_period", on: "2026-01-05", by: "-" }] }, "invalid"],
  [{ earlierRoles: ["a", "b"].map((role) => ({ role, until: "2026-01-05" })) }, "conflict"],
])("a program can tell the problem of %j by its code", (fault, code) => {
  expect(parseCases({ formatVersion: 1, cases: [{ ...GOOD, ...fault }] }).problems).toMatchObject([{ code }]);
});
