import { readFileSync } from "node:fs";
import type { ParseResult, ReadOptions } from "@attest/register";
import { parseCsv } from "@attest/register/table";
import { expect } from "vitest";

export const fixture = (name: string) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));

export function only({ registers, failures }: ParseResult) {
  expect(failures).toEqual([]);
  expect(registers).toHaveLength(1);
  return registers[0]!;
}

export const csv = (lines: string[], options?: ReadOptions) => parseCsv(`${lines.join("\n")}\n`, options);

/** Each diagnostic as "severity code line", and each unreadable field as "person field". */
export function faults(result: ParseResult): string[] {
  const { diagnostics, attesters } = only(result);
  return [
    ...diagnostics.map(({ severity, code, line }) => `${severity} ${code} ${line}`),
    ...new Set(
      attesters.flatMap(({ ref, unreadable }) => (unreadable ?? []).map(({ field }) => `${ref} ${field}`)),
    ),
  ];
}

export function refusalOf({ registers, failures }: ParseResult) {
  expect(registers).toEqual([]);
  expect(failures).toHaveLength(1);
  return failures[0]!.diagnostics[0]!;
}
