import { eligibility, type LedgerEntry, type Period, parseLedger } from "@attest/extract/eval";
import { describe, expect, test } from "vitest";
import { nextEntry } from "../../src/acceptance/ledger.js";

function period(approved: number, values: Partial<Period> = {}): Period {
  const marks = { rows: 100, approved, modified: 100 - approved, skipped: 0, unmarked: 0, critical: 0 };
  const rulebook = { id: "IAR-1", sha256: "a".repeat(64) };
  return {
    period: `at ${approved}`,
    reportSha256: "b".repeat(64),
    sources: [],
    comparedWithRegisters: true,
    rulebook,
    model: null,
    ...marks,
    ...values,
  };
}

const readBy = (name: string, identical = true) =>
  ({ model: { name, replay: { identical } } }) as Partial<Period>;

function ledger(...periods: Period[]): string[] {
  const entries: LedgerEntry[] = [];
  for (const next of periods) entries.push(nextEntry(entries, next));
  return entries.map((entry) => JSON.stringify(entry));
}

describe("the chain", () => {
  const [first, second, third] = ledger(period(91), period(94), period(97)) as [string, string, string];
  const [, rewritten] = ledger(period(91), period(96));
  const read = (...lines: string[]) => parseLedger(lines.join("\n"));

  test("holds as written, and when saved with other line ends", () => {
    expect(parseLedger(`${first}\r\n${second}\r\n\r\n${third}\r\n`)).toMatchObject({
      ok: true,
      entries: { length: 3 },
    });
  });

  test.each([
    ["an edited figure", [first, second.replace('"approved":94', '"approved":96'), third], 2, /was edited/],
    ["an edited last period", [first, second, third.replace("at 97", "Q3")], 3, /was edited/],
    ["an added key", [first.replace("{", '{"note":"fine",'), second], 1, /was edited/],
    ["an edit with its hash made again", [first, rewritten!, third], 3, /rewritten/],
    ["a removed period", [first, third], 2, /removed/],
    ["a removed first period", [second, third], 1, /removed/],
    ["reordered periods", [first, third, second], 2, /moved/],
    ["a repeated period", [first, second, second], 3, /added/],
    ["a line cut short", [first, second.slice(0, 80)], 2, /not JSON/],
    ["a newer format", [first.replace('"formatVersion":1', '"formatVersion":2')], 1, /newer/],
  ])("detects %s", (_, lines, line, message) => {
    expect(read(...lines)).toMatchObject({
      ok: false,
      problems: [{ line, message: expect.stringMatching(message) }],
    });
  });

  test("cannot detect that the last period was removed, or that all was written again", () => {
    expect(read(first, second).ok).toBe(true);
    expect(read(...ledger(period(91), period(96), period(97))).ok).toBe(true);
  });
});

describe("eligibility", () => {
  const critical = { critical: 1 };
  const otherRulebook = { rulebook: { id: "IAR-1", sha256: "c".repeat(64) } };
  const [BASELINE, TWO, ONE] = [
    "a baseline period of at least 90%",
    "two consecutive periods",
    "one more period",
  ];

  test.each<[string, Period[], string[]]>([
    ["90%, 95% and 95% are just enough", [period(90), period(95), period(95)], []],
    ["nothing yet", [], [BASELINE, TWO]],
    ["89% is no baseline", [period(89)], [BASELINE, TWO]],
    ["after 89%, the first good period is only the baseline", [period(89), period(99), period(99)], [ONE]],
    ["94% between two good periods", [period(92), period(96), period(94), period(96)], [ONE]],
    ["two good periods after the 94%", [period(92), period(94), period(96), period(96)], []],
    ["94% after eligibility", [period(92), period(96), period(96), period(94)], [TWO]],
    ["94.99% is not 95%", [period(90), period(95), period(9499, { rows: 10_000 })], [TWO]],
    ["a critical error in the baseline", [period(99, critical), period(99), period(99)], [ONE]],
    ["a critical error in the second period", [period(99), period(99, critical), period(99)], [TWO]],
    ["a critical error in the last", [period(99), period(99), period(99, critical)], [BASELINE, TWO]],
    ["a new rulebook with the old ID", [period(99), period(99), period(99, otherRulebook)], [TWO]],
    ["a new model", [period(99, readBy("a")), period(99, readBy("a")), period(99, readBy("b"))], [TWO]],
    ["a model after the parser", [period(99), period(99), period(89, readBy("a"))], [BASELINE, TWO]],
    ["a replay that differs", [period(99, readBy("a")), period(99, readBy("a", false))], [BASELINE, TWO]],
  ])("%s", (_, periods, missing) => {
    expect(eligibility(periods)).toMatchObject({
      eligible: missing.length === 0,
      missing: missing.map((words) => expect.stringContaining(words)),
    });
  });
});
