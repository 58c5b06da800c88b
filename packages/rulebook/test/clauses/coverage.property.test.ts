import { readFileSync } from "node:fs";
import { FINDING_CODES } from "@attest/rulebook";
import { expect, test } from "vitest";
import { GATES } from "../../src/gates/rows.js";
import { secondDecide } from "../second/decide.js";
import { inWords, pairByFact, pairByOption, pairOf } from "./search.js";

const schema = JSON.parse(
  readFileSync(new URL("../../schemas/rulebook.schema.json", import.meta.url), "utf8"),
);
const LABELS = ["$schema", "formatVersion", "id", "name", "version", "illustrative"];

/** The path of every option in the rulebook's schema, so that a new one cannot be forgotten. */
function optionsIn({ properties, additionalProperties, items }, path = []) {
  if (items?.properties) return optionsIn(items, path);
  const children = properties ?? (additionalProperties && { "*": additionalProperties });
  if (!children) return [path.join(".")];
  return Object.entries(children).flatMap(([key, child]) => optionsIn(child, [...path, key]));
}

const codesOf = ({ findings }, except?) => findings.map(({ code }) => code).filter((code) => code !== except);

function answerOf({ status, reason, dueOn, graceEndsOn, findings }) {
  const found = findings
    .map(({ code, review }) => `, with \`${code}\`${review ? " for review" : ""}`)
    .join("");
  return `\`${status}\` \`${reason}\`${dueOn ? `, ${dueOn} to ${graceEndsOn}` : ""}${found}`;
}

const decides = (row) => (before, after) =>
  (before.reason === row) !== (after.reason === row) && before.status !== after.status;
const isFound = (code) => (before, after) =>
  before.reason === after.reason &&
  codesOf(before).length !== codesOf(after).length &&
  codesOf(before, code).join() === codesOf(after, code).join();
/** A pair keeps its due date too, except for these findings, which are about that date. */
const ABOUT_THE_DUE_DATE = ["holidays_not_listed", "still_in_grace", "cycle_old"];
const pairForFinding = (code) =>
  pairByFact(
    (before, after) =>
      (ABOUT_THE_DUE_DATE.includes(code) || before.dueOn === after.dueOn) && isFound(code)(before, after),
  );
const changesAnswer = (before, after) => answerOf(before) !== answerOf(after);

const Q1 = "filed 2026-04-10 to 2026-03-31";
const KINDS = 'Quarterly {"kinds":["k"]}';
const RENEWING = 'Occasional {"renewal":{"months":3}}';
const eventOf = (name) => `Occasional {"events":{"${name}":{}}}`;

/** The rules that are no row, finding or option of their own. Each has a rulebook, facts, and one more fact. */
// biome-ignore format: a row for each rule
const OTHER_RULES = {
  "an older return is tested": ["Quarterly", [Q1, "filed 2026-06-30 to 2026-06-30"], 'holds "a" disposed 2026-04-01'],
  "an undated holding may be new": ["Quarterly", [Q1, 'holds "a"'], 'filed 2026-06-30 to 2026-06-30 declaring "a"'],
  "a leaver is looked into": ["Quarterly", [Q1, "vacated 2026-05-01"], 'holds "a"'],
  "an older lapse goes to the owner": ["Quarterly", ["filed 2026-05-06 to 2026-03-31"], "filed 2026-06-30 to 2026-06-30"],
  "an older wrong period decides": ["Quarterly", ["filed 2026-03-30 to 2026-03-31", "filed 2026-06-30 to 2026-06-30"], Q1],
  "a closed cycle decides": ["Quarterly", [], "closed `no_return` ending 2026-03-31 on 2026-05-01"],
  "an undated waiver begins today": ["Quarterly", [], "waived until 2026-06-30"],
  "an extension needs its kind": [KINDS, ["extended 2026-04-20 until 2026-07-01"], 'extended 2026-04-20 until 2026-07-01 of kind "k"'],
  "a waiver may be for one kind": [KINDS, ['waived 2026-01-01 until 2026-12-31 of kind "other"'], "waived 2026-01-01 until 2026-12-31"],
  "an extension passes over an old cycle": ["Occasional", ['event "signing" on 2026-01-01', "extended 2026-05-02 until 2026-07-01"], "extended 2026-05-01 until 2026-07-01"],
  "a holding's dates may be backward": ["Quarterly", [Q1], 'holds "a" acquired 2026-06-02 disposed 2026-06-01'],
  "a return spans its period": ["Quarterly", [`${Q1} declaring "X"`], 'restricted "X" until 2026-01-01'],
  "a return spans to the next": ["Quarterly", [`${Q1} declaring "X"`, 'restricted "X" from 2026-05-01'], "filed 2026-05-01 to 2026-01-15"],
  "only covered days match": ["Occasional", ['holds "X" disposed 2026-01-31', 'restricted "X"'], 'was "clerk" until 2026-01-31'],
  "a resolution runs out": ["Occasional", ['concern "a" on 2026-02-01', 'closed `concern_raised` about "a" on 2026-02-01 until 2026-06-29'], 'closed `concern_raised` about "a" on 2026-02-01 until 2026-06-30'],
  "role changed": [eventOf("role changed"), [], 'was "senior manager" until 2026-02-01'],
  "back from leave": [eventOf("back from leave"), [], "waived 2026-02-01 until 2026-03-01"],
  "holding acquired": [eventOf("holding acquired"), [], 'holds "a" acquired 2026-02-01'],
  "a waiver puts off an event": ["Occasional", ['event "signing" on 2026-03-01'], "waived 2026-03-31 until 2026-06-10"],
  "a missed renewal starts the clock": [RENEWING, [], "closed `no_return` ending 2026-01-01 on 2026-02-01"],
  "a rehire starts afresh": [RENEWING, ["opened 2026-01-10", "closed `no_return` ending 2026-01-10 on 2026-03-01", "vacated 2026-02-01"], "joined 2026-03-01"],
};

const rows = [...GATES.flatMap((gate) => gate.rows), "in_order"];
const options = optionsIn(schema).filter((path) => !LABELS.includes(path));
const tables = [
  { heading: "Gate rows", change: "Fact added", pairs: rows.map((row) => [row, pairByFact(decides(row))]) },
  {
    heading: "Findings",
    change: "Fact added",
    pairs: FINDING_CODES.map((code) => [code, pairForFinding(code)]),
  },
  {
    heading: "Other rules",
    change: "Fact added",
    pairs: Object.entries(OTHER_RULES).map(([rule, [name, facts, change]]) => [
      rule,
      pairOf(name, facts, "2026-06-30", change),
    ]),
  },
  {
    heading: "Options",
    change: "Set to",
    pairs: options.map((path) => [path, pairByOption(path, changesAnswer)]),
  },
];

test.each(tables.flatMap(({ pairs }) => pairs))(
  "%s has a pair, and both formalizations agree on it",
  (_, pair) => {
    expect(pair, "no pair was found: add a fact or a value to search.ts").toBeDefined();
    const [before, after] = [pair.before, pair.after].map(({ attester, asAt, rulebook, restricted }) =>
      answerOf(secondDecide(attester, asAt, rulebook, restricted)),
    );
    expect([before, after]).toEqual([answerOf(pair.before.decision), answerOf(pair.after.decision)]);
    expect(after).not.toBe(before);
  },
);

function rowOf([clause, { name, facts, asAt, change, before, after }]) {
  const rulebook = name.replace(/ (.*)/, " `$1`");
  const cells = [`\`${clause}\``, rulebook, inWords(facts), asAt, answerOf(before.decision), change];
  return `| ${cells.join(" | ")} | ${answerOf(after.decision)} |`;
}

const INTRODUCTION = `# The pairs of cases

This list is generated. [Clause coverage](../../../../docs/clause-coverage.md) says how to read it.
`;

test("the list of pairs is up to date", async () => {
  const sections = tables.map(({ heading, change, pairs }) => {
    const header = `| Clause | Rulebook | Facts | As at | Answer | ${change} | New answer |\n${"|---".repeat(7)}|`;
    return `## ${heading} (${pairs.length})\n\n${header}\n${pairs.map(rowOf).join("\n")}\n`;
  });
  await expect([INTRODUCTION, ...sections].join("\n")).toMatchFileSnapshot("pairs.md");
});

test("the page gives the number of each kind of pair, and its examples are among them", () => {
  const page = readFileSync(new URL("../../../../docs/clause-coverage.md", import.meta.url), "utf8");
  for (const { heading, pairs } of tables) expect(page).toContain(`| ${heading} | ${pairs.length} |`);
  const examples = page.split("\n").filter((line) => line.startsWith("| `"));
  expect(tables.flatMap(({ pairs }) => pairs.map(rowOf))).toEqual(expect.arrayContaining(examples));
});
