// Runs each recipe of docs/policies.md as it is printed there.
import { readFileSync } from "node:fs";
import { defineRulebook } from "@attest/rulebook";
import { testRulebook } from "@attest/rulebook/authoring";
import { describe, expect, test } from "vitest";

const page = readFileSync(new URL("../../../../docs/policies.md", import.meta.url), "utf8");
const recipes = [...page.matchAll(/^## (.*)\n\n```json\n([^`]*)```/gm)].map(([, heading, keys]) => [
  heading,
  keys,
]);

const inherited = (disposedOn: string | null) => ({
  role: "staff",
  restricted: [{ name: "Corvane Energy plc" }],
  holdings: [{ relationship: "shares in Corvane Energy", acquiredOn: "2025-02-11", disposedOn }],
});
const restricted = { code: "restricted_interest" };
const promoted = { role: "partner", earlierRoles: [{ role: "manager", until: "2025-06-30" }] };
const bought = { role: "investigator", holdings: [{ relationship: "a patent", acquiredOn: "2025-07-01" }] };
const filed = (filedOn: string, declared = "none") => ({
  returns: [{ filedOn, coversTo: filedOn, declared }],
});
const trained = (...days: string[]) => ({
  role: "investigator",
  returns: days.map((filedOn) => ({ filedOn, kind: "training", declared: null })),
  holdings: [{ relationship: "a patent" }],
});

const CASES = {
  "Sell within 30 days": [
    ["2025-03-13", inherited(null), { status: "not_yet_due", openMatters: [restricted] }],
    [
      "2025-03-14",
      inherited(null),
      { status: "not_yet_due", openMatters: [restricted, { code: "not_disposed" }] },
    ],
    ["2025-08-01", inherited("2025-03-13"), { status: "not_yet_due", openMatters: [restricted] }],
  ],
  "Confirm on a change of role": [
    ["2025-08-01", promoted, { status: "missing", dueOn: "2025-07-31" }],
    ["2025-08-01", { ...promoted, ...filed("2025-06-30") }, { status: "missing", dueOn: "2025-07-31" }],
    ["2025-08-01", { ...promoted, ...filed("2025-07-31") }, { status: "satisfied" }],
    ["2026-01-31", { ...promoted, ...filed("2025-07-31") }, { status: "missing", dueOn: "2026-01-30" }],
  ],
  "Disclose a new interest": [
    ["2025-08-01", bought, { status: "missing", dueOn: "2025-07-31" }],
    [
      "2025-08-01",
      { ...bought, ...filed("2025-07-31", "a patent") },
      { status: "satisfied", needsOwnerReview: false },
    ],
    ["2025-08-01", { ...bought, ...filed("2025-07-31") }, { status: "satisfied", needsOwnerReview: true }],
    [
      "2026-01-31",
      { ...bought, ...filed("2025-07-31", "a patent") },
      { status: "missing", dueOn: "2026-01-30" },
    ],
  ],
  "Train every four years": [
    ["2026-05-10", trained("2022-05-10"), { status: "satisfied", needsOwnerReview: false }],
    ["2026-05-11", trained("2022-05-10"), { status: "missing", dueOn: "2026-05-10" }],
    ["2026-05-11", trained("2022-05-10", "2026-05-10"), { status: "satisfied", needsOwnerReview: false }],
    ["2025-02-01", trained("2020-12-31"), { status: "missing", dueOn: "2025-01-31" }],
  ],
};

test("every recipe has cases", () => {
  expect(recipes.map(([heading]) => heading)).toEqual(Object.keys(CASES));
});

describe.each(recipes)("%s", (heading, keys) => {
  const rulebook = () =>
    defineRulebook({
      formatVersion: 1,
      id: "R",
      grace: { days: 0 },
      ...JSON.parse(`{${keys}}`),
    });

  test.each(CASES[heading])("as at %s, %j gives %j", (asAt, facts, expected) => {
    const cases = [{ name: heading, asAt, ...facts, expect: expected }];
    expect(testRulebook(rulebook(), { formatVersion: 1, cases }).results[0].differences).toEqual([]);
  });
});
