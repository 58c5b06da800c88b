import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { answerTo } from "./answer.js";

// The expected decisions were computed by a separate implementation of the rules.
describe.each(["iar1", "rulebooks", "over-time", "events"])("the %s cases", (set) => {
  const lines = readFileSync(new URL(`fixtures/${set}.jsonl`, import.meta.url), "utf8")
    .trim()
    .split("\n");
  const cases = lines.map((line) => JSON.parse(line));

  test.each([...new Set(cases.map(({ expected }) => expected.reason))])("%s", (reason) => {
    for (const row of cases.filter(({ expected }) => expected.reason === reason)) {
      expect(answerTo(row), JSON.stringify(row.attester)).toMatchObject(row.expected);
    }
  });
});
