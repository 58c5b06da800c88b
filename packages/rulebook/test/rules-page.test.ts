import { readFileSync } from "node:fs";
import {
  decide,
  FINDING_CODES,
  history,
  MATTER_CODES,
  nextChange,
  REASONS,
  STATUSES,
} from "@attest/rulebook";
import { expect, test } from "vitest";
import { PLACEHOLDERS } from "../src/facts/items.js";
import { GATES } from "../src/gates/rows.js";
import { DEFAULT_NIL_DECLARATIONS, DEFAULT_TREATMENTS } from "../src/rulebook/defaults.js";
import { argumentsOf, decideExample, examplesIn, rowsIn } from "./notation.js";

const read = (name) => readFileSync(new URL(`../../../docs/${name}.md`, import.meta.url), "utf8");
const page = read("rules");
const examples = examplesIn(page);
const forAuditors = examplesIn(read("auditors"));

/** The codes of the rows that can be linked to as `#kind-code`. */
const anchored = (text, kind) =>
  [...text.matchAll(new RegExp(`^\\| <a id="${kind}-(\\w+)"></a>\\[\`\\1\`\\]`, "gm"))].map(
    ([, code]) => code,
  );

function isClosed(code, matters) {
  const own = matters.filter((matter) => matter.code === code);
  return own.length > 0 && own.every(({ closedBy }) => closedBy);
}

test.each([...examples, ...forAuditors])(
  "$rulebook: $facts, as at $asAt",
  ({ rulebook, facts, asAt, findings, closed, dueOn, ...expected }) => {
    const decision = decideExample(rulebook, facts, asAt);
    expect(decision).toMatchObject({ ...expected, ...(dueOn && { dueOn }) });
    expect(decision.findings.map(({ code }) => code)).toEqual(findings);
    expect(decision.findings.filter(({ code }) => isClosed(code, decision.matters))).toEqual(
      closed.map((code) => ({ code, review: false })),
    );
  },
);

const matterInWords = ({ code, endsOn, about, since }) =>
  `\`${code}\`${endsOn ? ` ending ${endsOn}` : ""}${about ? ` about "${about}"` : ""} since ${since}`;
const changeInWords = ({ on, decision }) => `${on} \`${decision.status}\` \`${decision.reason}\``;

/** The page's other tables of examples, by their last heading. */
const LISTS = {
  Matters: (...given) => decide(...given).matters.map(matterInWords),
  History: (...given) => history(...given).map(({ endsOn, outcome }) => `${endsOn} \`${outcome}\``),
  "Next change": (...given) => [nextChange(...given)].filter(Boolean).map(changeInWords),
};
const listExamples = Object.keys(LISTS).flatMap((heading) =>
  rowsIn(page, heading).map((row) => ({ heading, ...row })),
);

test.each(listExamples)(
  "$heading of $rulebook: $facts, as at $asAt",
  ({ heading, rulebook, facts, asAt, result }) => {
    expect(LISTS[heading](...argumentsOf(rulebook, facts, asAt)).join("; ") || "none").toBe(result);
  },
);

test("no example is passed over", () => {
  const asAtCells = `${page}${read("auditors")}`.match(/\| \d{4}-\d\d-\d\d \|/g);
  expect([...examples, ...listExamples, ...forAuditors]).toHaveLength(asAtCells.length);
});

test.each([
  ["status", STATUSES],
  ["reason", REASONS],
  ["finding", FINDING_CODES],
  ["matter", MATTER_CODES],
])("every %s has one row that can be linked to", (kind, codes) => {
  expect(anchored(page, kind).sort()).toEqual([...codes].sort());
});

test.each(GATES)("gate $gate has its question and its rows, in order", ({ gate, question, rows }) => {
  const section = page.split(/^### /m).find((text) => text.startsWith(`Gate ${gate}. ${question}`));
  expect(anchored(section, "reason")).toEqual(rows);
  expect(examples.map(({ reason }) => reason)).toEqual(expect.arrayContaining(rows));
});

test.each(Object.entries(DEFAULT_TREATMENTS))(
  "%s is listed as a %s, and has an example",
  (code, treatment) => {
    expect(page).toContain(`#finding-${code}) | ${treatment} |`);
    expect(examples.flatMap(({ reason, findings }) => [reason, ...findings])).toContain(code);
  },
);

const quotedAfter = (pattern) =>
  pattern
    .exec(page)[1]
    .match(/"[^"]+"/g)
    .map((quoted) => JSON.parse(quoted));

test("the wordings that declare nothing are listed", () => {
  expect(quotedAfter(/By\sdefault those are ([^;]+);/)).toEqual(DEFAULT_NIL_DECLARATIONS);
});

test("the wordings that are not stated are listed", () => {
  expect(quotedAfter(/if one of its items is (.+?)\. It is/s).sort()).toEqual([...PLACEHOLDERS].sort());
});
