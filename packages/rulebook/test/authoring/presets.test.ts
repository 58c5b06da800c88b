import { readFileSync } from "node:fs";
import { decide, IAR1, needsOwnerReview } from "@attest/rulebook";
import { PRESET_NAMES, type PresetName, preset, testRulebook } from "@attest/rulebook/authoring";
import { describe, expect, test } from "vitest";

function example(name: string, file: string) {
  const url = new URL(`../../../../examples/rulebooks/${name}/${file}.json`, import.meta.url);
  const { $schema, ...contents } = JSON.parse(readFileSync(url, "utf8"));
  expect(JSON.parse(readFileSync(new URL($schema, url), "utf8")).title).toBe(`attest ${file}`);
  return contents;
}

describe.each(PRESET_NAMES)("%s", (name) => {
  test("is what examples/rulebooks holds", () => {
    const { title: _, ...shipped } = JSON.parse(JSON.stringify(preset(name)));
    expect(shipped).toEqual({ rulebook: example(name, "rulebook"), cases: example(name, "cases") });
  });

  test("is illustrative, and passes cases that reach every role and row", () => {
    const { rulebook, cases } = preset(name);
    const { results, unreachedEvents = [], ...summary } = testRulebook(rulebook, cases);
    expect(results.filter(({ passed }) => !passed)).toEqual([]);
    expect(summary).toEqual({ passed: true, unreachedRoles: [], unreachedReasons: [] });
    expect(unreachedEvents).toEqual([]);
    expect(rulebook.illustrative).toBe(true);
  });
});

test("iar-1 is the default rulebook", () => {
  expect(JSON.stringify(preset("iar-1").rulebook)).toBe(JSON.stringify(IAR1));
});

test("an unknown preset is the caller's bug", () => {
  const names =
    "iar-1, annual-confirmation, quarterly-report, annual-disclosure, annual-statement, holdings-report, code-acknowledgement, engagement-confirmation";
  expect(() => preset("toString")).toThrow(new TypeError(`name: pass one of ${names}, not "toString"`));
});

test("under quarterly-report no unrestricted holding changes a status or asks for review", () => {
  const { rulebook } = preset("quarterly-report");
  const dates = [null, "2024-06-28", "2025-02-03", "2025-05-01"];
  const holdings = dates.flatMap((acquiredOn) =>
    dates
      .filter((disposedOn) => !acquiredOn || !disposedOn || acquiredOn <= disposedOn)
      .map((disposedOn) => ({ relationship: "a bond", acquiredOn, disposedOn })),
  );
  for (const declared of ["none", "a bond", "a loan"]) {
    const returns = [{ filedOn: "2025-04-10", coversTo: "2025-03-31", declared, kind: "transactions" }];
    for (const holding of holdings) {
      const facts = { ref: "A", role: "trader", cycleOpenedOn: null, returns, rosterEvents: [] };
      const decision = decide({ ...facts, holdings: [holding] }, { asAt: "2025-06-02", rulebook });
      expect([decision.status, needsOwnerReview([decision])]).toEqual(["satisfied", false]);
    }
  }
});

test("each preset has a title of its own", () => {
  const titles = PRESET_NAMES.map((name) => preset(name).title);
  expect(new Set(titles.filter(Boolean)).size).toBe(PRESET_NAMES.length);
});

test.each(PRESET_NAMES)("under %s, leave that is mistyped years ahead goes to review", (name) => {
  const { rulebook, cases } = preset(name);
  const rosterEvents = [{ kind: "waived", on: "2025-01-01", until: "2052-01-01" }];
  const facts = { ref: "A", cycleOpenedOn: null, ...cases.defaults, returns: [], holdings: [], rosterEvents };
  const { findings } = decide(facts, { asAt: "2025-06-02", rulebook });
  expect(findings).toContainEqual({ code: "implausible_date", review: true });
});

describe("the ways round a preset's departures that the docs give", () => {
  const differences = (name: PresetName, row: object) =>
    testRulebook(preset(name).rulebook, { formatVersion: 1, cases: [{ name, asAt: "2025-08-01", ...row }] })
      .results[0].differences;

  test("the holder of a newly designated position owes a statement in 30 days", () => {
    const earlierRoles = [{ role: "undesignated_employee", until: "2025-06-29" }];
    const row = {
      role: "designated_employee",
      earlierRoles,
      expect: { status: "missing", dueOn: "2025-07-30" },
    };
    expect(differences("annual-statement", row)).toEqual([]);
  });

  test("a quarter that broker's statements cover is closed, and the next is still owed", () => {
    const resolutions = [
      { closes: "no_return", endsOn: "2025-03-31", on: "2025-05-01", by: "Compliance", kind: "transactions" },
    ];
    const openMatters = [{ code: "no_return", endsOn: "2025-06-30" }];
    const row = { role: "trader", resolutions, expect: { status: "missing", openMatters } };
    expect(differences("quarterly-report", row)).toEqual([]);
  });
});
