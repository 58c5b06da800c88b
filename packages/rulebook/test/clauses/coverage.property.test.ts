import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { GATES } from "../../src/gates/rows.js";
import { DEFAULT_TREATMENTS } from "../../src/rulebook/defaults.js";
import { secondDecide } from "../second/decide.js";
import { inWords, pairByFact, pairByOption } from "./search.js";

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

const rows = [...GATES.flatMap((gate) => gate.rows), "in_order"];
const options = optionsIn(schema).filter((path) => !LABELS.includes(path));
const tables = [
  { heading: "Gate rows", change: "Fact added", pairs: rows.map((row) => [row, pairByFact(decides(row))]) },
  {
    heading: "Findings",
    change: "Fact added",
    pairs: Object.keys(DEFAULT_TREATMENTS).map((code) => [code, pairForFinding(code)]),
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

const INTRODUCTION = `# Clause coverage

Each row is a pair of cases that differ in one fact or one option, and whose answers differ because of the clause.
A pair for a finding changes neither the reason nor any other finding. Dates in an answer are the due date and
the end of grace, and \`*\` is the person's role, or the question "complies". An amendment is from 2025-01-01, except
that the pair for \`amendments.from\` takes grace away. The notation is that of [the rules](rules.md#how-to-read-the-examples).

This page is generated: a search finds the smallest pair for every gate row, finding and option of the
rulebook's schema, and a clause with no pair fails the tests. Write it again with \`npx vitest run clauses -u\`.
`;

test("the page of pairs is up to date", async () => {
  const sections = tables.map(({ heading, change, pairs }) => {
    const header = `| Clause | Rulebook | Facts | As at | Answer | ${change} | New answer |\n${"|---".repeat(7)}|`;
    return `## ${heading} (${pairs.length})\n\n${header}\n${pairs.map(rowOf).join("\n")}\n`;
  });
  await expect([INTRODUCTION, ...sections].join("\n")).toMatchFileSnapshot(
    "../../../../docs/clause-coverage.md",
  );
});
