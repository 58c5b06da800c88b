import { readFileSync } from "node:fs";
import { assess, decodeText, parseRegisters } from "@attest/register";
import { expect, test } from "vitest";

const fixture = (name: string) => decodeText(readFileSync(new URL(`fixtures/${name}`, import.meta.url)));
const cases = fixture("expected.jsonl")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

test.each(cases)("$file", ({ file, args, people, errors, failure }) => {
  const { registers, failures } = parseRegisters(fixture(file), { dateOrder: args[1] });
  expect(failures.map(({ diagnostics }) => diagnostics[0]?.code)).toEqual(failure ? [failure] : []);
  if (failure) return;

  const result = assess(registers[0]!);
  expect(result.ok && Object.fromEntries(result.decisions.map(({ ref, status }) => [ref, status]))).toEqual(
    people,
  );
  expect([...new Set(result.diagnostics.map(({ code }) => code))]).toEqual(errors);
});
