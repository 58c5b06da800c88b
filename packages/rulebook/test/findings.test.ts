import { FINDING_CODES } from "@attest/rulebook";
import { expect, test } from "vitest";
import { canHold } from "../src/authoring/reachable.js";
import { WORDS } from "../src/findings/words.js";
import { rulebookOf } from "./notation.js";

const RULEBOOKS = [
  "IAR-1",
  'IAR-1 {"periodFromFilingDay":true,"disposeWithin":{"days":30},"calendar":{"holidays":["2026-01-01"]}}',
  'IAR-1 {"roles":{"clerk":{"exempt":true}},"disposeWithin":{},"calendar":{"rollForward":true,"holidays":["2026-01-01"]}}',
  'Quarterly {"calendar":{"rollForward":true},"amendments":[{"from":"2026-02-01","questions":{"q":["yes"]}}]}',
  'Quarterly {"leavers":{"due":{}},"calendar":{"rollForward":true,"holidays":["2026-01-01"]}}',
  'Quarterly {"roles":{"clerk":{"exempt":true}}}',
  'Occasional {"leavers":{"due":{}},"roles":{"lead":{"due":{}}}}',
  'Occasional {"maxAge":{"days":45}}',
];

test("each finding has these conditions under the rulebooks, by number, that can give it", async () => {
  const rulebooks = RULEBOOKS.map(rulebookOf);
  const lines = FINDING_CODES.flatMap((code) => {
    const conditions = rulebooks.map((each) => canHold(code, each) && WORDS[code].condition(each));
    const numbersOf = (condition) =>
      conditions.flatMap((each, index) => (each === condition ? index + 1 : []));
    return [...new Set(conditions)].filter(Boolean).map((each) => `${code} (${numbersOf(each)}): ${each}\n`);
  });
  await expect(lines.join("")).toMatchFileSnapshot("fixtures/conditions.txt");
});
