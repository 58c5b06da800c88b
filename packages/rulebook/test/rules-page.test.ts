import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { GATES } from "../src/gates/rows.js";
import { DEFAULT_NIL_DECLARATIONS, DEFAULT_TREATMENTS } from "../src/rulebook/defaults.js";
import { decideExample, examplesIn } from "./notation.js";

const page = readFileSync(new URL("../../../docs/rules.md", import.meta.url), "utf8");
const examples = examplesIn(page);

test.each(examples)(
  "$rulebook: $facts, as at $asAt",
  ({ rulebook, facts, asAt, findings, dueOn, ...expected }) => {
    const decision = decideExample(rulebook, facts, asAt);
    expect(decision).toMatchObject({ ...expected, ...(dueOn && { dueOn }) });
    expect(decision.findings.map(({ code }) => code)).toEqual(findings);
  },
);

test("no example is passed over", () => {
  expect(examples).toHaveLength(page.match(/\| \d{4}-\d\d-\d\d \|/g).length);
});

test.each(GATES)("gate $gate has its question and its rows, in order", ({ gate, question, rows }) => {
  const section = page.split(/^### /m).find((text) => text.startsWith(`Gate ${gate}. ${question}`));
  expect([...section.matchAll(/^\| `(\w+)` \|/gm)].map(([, code]) => code)).toEqual(rows);
  expect(examples.map(({ reason }) => reason)).toEqual(expect.arrayContaining(rows));
});

test.each(Object.entries(DEFAULT_TREATMENTS))(
  "%s is listed as a %s, and has an example",
  (code, treatment) => {
    expect(page).toContain(`| \`${code}\` | ${treatment} |`);
    expect(examples.flatMap(({ reason, findings }) => [reason, ...findings])).toContain(code);
  },
);

test("the wordings that declare nothing are listed", () => {
  const listed = /By\sdefault those are ([^;]+);/.exec(page)[1].match(/"[^"]+"/g);
  expect(listed.map((quoted) => JSON.parse(quoted))).toEqual(DEFAULT_NIL_DECLARATIONS);
});
