// Commit b4382dd, which fixes version 1 of every format, wrote these files. Never write them again.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parseLayout } from "@attest/register";
import { formatJsonRegisters, parseJsonRegisters } from "@attest/register/files";
import { explain, parseRulebook, rulebookHash } from "@attest/rulebook";
import { parseCases } from "@attest/rulebook/authoring";
import Ajv from "ajv";
import { expect, test } from "vitest";
import { run as extract } from "../../packages/extract/test/support/run.js";
import { run as attest } from "../../packages/register/test/cli/run.js";

const path = (name) => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url));
const read = (name) => readFileSync(path(name), "utf8");
const json = (name) => JSON.parse(read(name));
const decisions = read("decisions.jsonl").trim().split("\n").map(JSON.parse);

test.each(Object.entries(json("rulebook-hashes.json")))("%s keeps its hash", async (file, hash) => {
  expect(await rulebookHash(parseRulebook(json(`rulebooks/${file}`)).rulebook)).toBe(hash);
});

test("a layout and a firm's cases open", () => {
  expect(parseLayout(json("layout.json"))).toMatchObject({ ok: true });
  expect(parseCases(json("cases.json"))).toMatchObject({ ok: true });
});

test("a JSON register opens whole", () => {
  const result = parseJsonRegisters(read("register.json"));
  expect(JSON.parse(formatJsonRegisters(result))).toEqual(json("register.json"));
});

test.each(decisions)("a decision of $reason is explained", (decision) => {
  const explanation = explain(decision);
  expect(explanation.summary).toMatch(/^[A-Z].{10,}\.$/);
  expect(JSON.stringify(explanation)).not.toMatch(/undefined|NaN/);
});

test.each([
  ["register", "report", [json("report.json")]],
  ["register", "register", [json("register.json")]],
  ["register", "layout", [json("layout.json")]],
  ["rulebook", "decision", decisions],
  ["rulebook", "cases", [json("cases.json")]],
  ["extract", "scorecard", [json("scorecard.json")]],
])("the schema of @attest/%s for a %s takes it", (name, format, values) => {
  const schema = json(`../../../packages/${name}/schemas/${format}.schema.json`);
  const fits = new Ajv({ strict: false }).compile(schema);
  expect(values.flatMap((value) => (fits(value) ? [] : fits.errors))).toEqual([]);
});

test("a report is compared", async () => {
  const { stdout } = await attest(["diff", path("report.json"), path("report.json"), "--format=json"]);
  expect(JSON.parse(stdout)).toMatchObject({ new: [], changed: [], gone: [], unchanged: 16 });
});

test("labels are graded against their scorecard", async () => {
  const { code, stderr } = await extract(["eval", path("corpus"), "--against", path("scorecard.json")]);
  expect([code, stderr]).toEqual([0, expect.stringContaining("none")]);
});
