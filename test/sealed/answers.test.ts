// The frozen answers. Each kind of case is listed in the `.jsonl` files of its folder.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { eligibility, parseLabels, parseLedger } from "@attest/extract/eval";
import { parseLayout } from "@attest/register";
import { checkFile } from "@attest/register/files";
import { parseRulebook } from "@attest/rulebook";
import { parseCases, testRulebook } from "@attest/rulebook/authoring";
import { expect, test } from "vitest";
import { run } from "../../packages/register/test/cli/run.js";
import { answerTo } from "../../packages/rulebook/test/answer.js";
import { sealedFiles } from "./seal.js";

const folder = fileURLToPath(new URL("cases/", import.meta.url));
const read = (path) => readFileSync(folder + path);
const json = (path) => JSON.parse(String(read(path)));

function rowsOf(kind) {
  const lists = sealedFiles(folder).filter((path) => new RegExp(`^${kind}/[^/]+\\.jsonl$`).test(path));
  return lists.flatMap((path) => String(read(path)).trim().split("\n")).map((line) => JSON.parse(line));
}

const errata = rowsOf("errata");
const standing = (kind) => rowsOf(kind).filter(({ id }) => !errata.some(({ withdraws }) => withdraws === id));

test("every case has its own id, and every erratum withdraws one and says why", () => {
  const ids = ["decisions", "registers", "rulebooks", "stored"].flatMap(rowsOf).map(({ id }) => id);
  expect(new Set(ids).size).toBe(ids.length);
  expect(errata.filter(({ withdraws, why }) => !ids.includes(withdraws) || !why)).toEqual([]);
});

test.each(standing("decisions"))("$id", (row) => {
  expect(answerTo(row)).toMatchObject(row.expected);
});

test.each(standing("registers"))("$id", async ({ file, rulebook, layout, dateOrder, expected }) => {
  const outcomes = await checkFile(read(file), {
    name: file,
    dateOrder,
    rulebook: rulebook && parseRulebook(json(rulebook)).rulebook,
    layout: layout && parseLayout(json(layout)).layout,
  });
  const answers = outcomes.map(({ ok, decisions = [], needsOwnerReview = true, diagnostics }) => ({
    checked: ok,
    needsOwnerReview,
    errors: [...new Set(diagnostics.filter(({ severity }) => severity === "error").map(({ code }) => code))],
    people: decisions.map(({ ref, status, dueOn }) => [ref, status, dueOn]),
  }));
  expect(answers).toEqual(expected);
});

test.each(standing("rulebooks"))("$id", ({ file, cases, problems }) => {
  const parsed = parseRulebook(json(file));
  expect(parsed.problems?.map(({ path }) => path) ?? []).toEqual(problems);
  if (cases)
    expect(testRulebook(parsed.rulebook, parseCases(json(cases)).cases)).toMatchObject({ passed: true });
});

const OPENERS = {
  report: async (file) =>
    JSON.parse((await run(["diff", folder + file, folder + file, "--format=json"])).stdout),
  labels: (file) => parseLabels(String(read(file))),
  ledger: (file) => eligibility(parseLedger(String(read(file))).entries),
};

test.each(standing("stored"))("$id", async ({ kind, file, expected }) => {
  expect(await OPENERS[kind](file)).toMatchObject(expected);
});
