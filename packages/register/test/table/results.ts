import { readFileSync } from "node:fs";
import { assess, type ParseResult, type ReadOptions } from "@attest/register";
import { parseCsv } from "@attest/register/table";
import type { Rulebook } from "@attest/rulebook";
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

/** Each person's status at the end of June 2026, and the code and line of each error. */
export function verdict(result: ParseResult, rulebook?: Rulebook) {
  const register = only(result);
  const assessed = assess(register, { asAt: "2026-06-30", rulebook });
  const decisions = assessed.ok ? assessed.decisions : [];
  return {
    people: Object.fromEntries(decisions.map(({ status }, at) => [register.attesters[at]!.ref, status])),
    errors: register.diagnostics
      .filter(({ severity }) => severity === "error")
      .map(({ code, line }) => `${code} ${line}`),
  };
}

export const HEADER = "person,role,cycle opened,filed,covers to,declared";
/** The cells that follow a reference, for somebody who is `satisfied` and for somebody who is `missing`. */
export const FILED = "engagement_lead,2025-11-03,2026-04-20,2026-05-02,none";
export const UNFILED = "engagement_lead,2025-11-03,,,";

export const rowsOf = (...lines: string[]) => lines.map((line) => line.split(","));
