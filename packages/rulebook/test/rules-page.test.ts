import { readFileSync } from "node:fs";
import {
  decide,
  explain,
  FINDING_CODES,
  history,
  MATTER_CODES,
  nextChange,
  REASONS,
  STATUSES,
} from "@attest/rulebook";
import { expect, test } from "vitest";
import { argumentsOf, decideExample, examplesIn } from "./notation.js";

const read = (name) => readFileSync(new URL(`../../../docs/${name}.md`, import.meta.url), "utf8");
const page = read("rules");
const pageOfExamples = read("rules-examples");

/** The codes of the rows that can be linked to as `#kind-code`. */
const anchored = (text, kind) =>
  [...text.matchAll(new RegExp(`^\\| <a id="${kind}-(\\w+)"></a>\\[\`\\1\`\\]`, "gm"))].map(
    ([, code]) => code,
  );

function findingInWords({ code, review }, matters) {
  const own = matters.filter((matter) => matter.code === code);
  const isClosed = own.length > 0 && own.every(({ closedBy }) => closedBy) && !review;
  return `\`${code}\`${isClosed ? " (closed)" : ""}`;
}

function decisionInWords({ status, reason, dueOn, findings, matters }, withDueDate) {
  const found = findings.map((finding) => findingInWords(finding, matters)).join(", ");
  return [`\`${status}\` \`${reason}\``, withDueDate && `due ${dueOn}`, found && `with ${found}`]
    .filter(Boolean)
    .join(", ");
}

const matterInWords = ({ code, endsOn, about, since }) =>
  `\`${code}\`${endsOn ? ` ending ${endsOn}` : ""}${about ? ` about "${about}"` : ""} since ${since}`;
const changeInWords = ({ on, decision }) => `${on} \`${decision.status}\` \`${decision.reason}\``;

/** What a table of examples shows, by its heading. */
const SHOWN = {
  Result: (given, result) => [decisionInWords(decide(...given), result.includes(", due "))],
  Matters: (given) => decide(...given).matters.map(matterInWords),
  History: (given) => history(...given).map(({ endsOn, outcome }) => `${endsOn} \`${outcome}\``),
  "Next change": (given) => [nextChange(...given)].filter(Boolean).map(changeInWords),
};
const examples = Object.keys(SHOWN).flatMap((heading) =>
  examplesIn(pageOfExamples, heading).map((example) => ({ heading, ...example })),
);

test.each(examples)(
  "$heading of $rulebook: $facts, as at $asAt",
  ({ heading, rulebook, facts, asAt, result }) => {
    expect(SHOWN[heading](argumentsOf(rulebook, facts, asAt), result).join("; ") || "none").toBe(result);
  },
);

test("no example is passed over", () => {
  const rows = pageOfExamples.match(/^\| \**(IAR-1|Quarterly|Occasional)\b[^|]*: .*/gm);
  const withTwoSides = rows.filter((row) => !row.endsWith("| | |"));
  expect(examples).toHaveLength(rows.length + withTwoSides.length);
});

test.each([
  ["status", STATUSES],
  ["reason", REASONS],
  ["finding", FINDING_CODES],
  ["matter", MATTER_CODES],
])("every %s has one row that can be linked to, and an example", (kind, codes) => {
  expect(anchored(page, kind).sort()).toEqual([...codes].sort());
  expect(codes.filter((code) => !examples.some(({ result }) => result.includes(`\`${code}\``)))).toEqual([]);
});

const decided = () =>
  examples.map(({ rulebook, facts, asAt }) => ({ rulebook, ...decideExample(rulebook, facts, asAt) }));

test("each gate has its question and its rows", () => {
  const decisions = decided();
  for (const { gate, question } of explain(decideExample("IAR-1", "nothing filed", "2026-06-30")).gates) {
    const section = page.split(/^### /m).find((text) => text.startsWith(`Gate ${gate}. ${question}`));
    const reasons = decisions.filter((decision) => decision.gate === gate).map(({ reason }) => reason);
    expect(new Set(anchored(section, "reason"))).toEqual(new Set(reasons));
  }
});

test.each(FINDING_CODES)("%s is treated by default as the page says", (code) => {
  const [, usual, ifRecurring = usual] = new RegExp(
    `#finding-${code}\\) \\| (\\w+)(?:, or (\\w+) under)?`,
  ).exec(page);
  const cases = examples.filter(
    ({ rulebook, result }) => result.includes(`\`${code}\``) && !rulebook.includes("treat"),
  );
  for (const { rulebook, facts, asAt } of cases) {
    const [name, json = "{}"] = rulebook.split(/ `|`/);
    const treat = { [code]: name === "IAR-1" ? usual : ifRecurring };
    const stated = decideExample(`${name} ${JSON.stringify({ ...JSON.parse(json), treat })}`, facts, asAt);
    const { reason, findings } = decideExample(rulebook, facts, asAt);
    expect(stated).toMatchObject({ reason, findings });
  }
  expect(cases).not.toEqual([]);
});

const quotedAfter = (pattern) =>
  pattern
    .exec(read("comparing-text"))[1]
    .replaceAll("\n", " ")
    .match(/"[^"]+"/g);
const declaring = (quoted) =>
  decideExample("IAR-1", `filed 2026-04-20 to 2026-05-02 declaring ${quoted}`, "2026-06-30");

test.each(quotedAfter(/By\sdefault\sthose\sare\s([^;]+);/))("%s declares nothing", (quoted) => {
  expect(declaring(quoted)).toMatchObject({ reason: "in_order", findings: [] });
});

test.each(quotedAfter(/if one of its items is (.+?)\. It is/s))("%s is not stated", (quoted) => {
  expect(declaring(quoted).reason).toBe("declaration_not_stated");
});
