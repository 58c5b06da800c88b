import { readFileSync } from "node:fs";
import { decide, parseAttester } from "@attest/rulebook";
import Ajv from "ajv";
import { expect, test } from "vitest";
import { optionsOf } from "./answer.js";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

test("the JSON Schemas admit every attester that parses, and every decision, whose every key they describe", () => {
  const [attesters, decisions] = ["attester", "decision"].map((name) =>
    JSON.parse(read(`../schemas/${name}.schema.json`)),
  );
  const [isAttester, isDecision] = [attesters, decisions].map((schema) =>
    new Ajv({ allowUnionTypes: true }).compile(schema),
  );
  const rows = ["rulebooks", "over-time", "events"]
    .flatMap((set) => read(`fixtures/${set}.jsonl`).trim().split("\n"))
    .map((line) => JSON.parse(line));

  for (const row of rows) {
    const decision = decide(row.attester, optionsOf(row));
    if (parseAttester(row.attester).ok)
      expect(isAttester(row.attester), JSON.stringify(isAttester.errors)).toBe(true);
    expect(isDecision(decision), JSON.stringify(isDecision.errors)).toBe(true);
    expect(Object.keys(decision)).toEqual(Object.keys(decisions.properties));
  }
});
