import { readFileSync } from "node:fs";
import { decide, parseRulebook } from "@attest/rulebook";
import { describe, expect, test } from "vitest";

// The expected decisions were computed by a separate implementation of the rules.
describe.each(["iar1", "rulebooks"])("the %s cases", (set) => {
  const lines = readFileSync(new URL(`fixtures/${set}.jsonl`, import.meta.url), "utf8")
    .trim()
    .split("\n");
  const cases = lines.map((line) => JSON.parse(line));

  test.each([...new Set(cases.map(({ expected }) => expected.reason))])("%s", (reason) => {
    for (const { attester, asAt, rulebook, expected } of cases.filter(
      (row) => row.expected.reason === reason,
    )) {
      const options = { asAt, rulebook: rulebook && parseRulebook(rulebook).rulebook };
      expect(decide(attester, options), JSON.stringify(attester)).toMatchObject(expected);
    }
  });
});
