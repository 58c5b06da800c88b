// A misspelt option must never leave a default in its place.
import { extractRegister, extractRegisters } from "@attest/extract";
import { evaluate } from "@attest/extract/eval";
import { generateCorpus } from "@attest/register/testing";
import { expect, test } from "vitest";

test.each([
  ["maxCalls", () => extractRegister("", { maxCall: 1 })],
  ["dateOrder", () => extractRegisters("", { date_order: "mdy" })],
  ["asAt", () => evaluate({ files: [], labels: [], asat: "2026-06-30" })],
  ["style", () => generateCorpus({ seed: 1, count: 1, styles: ["messy"] })],
])("a slip for %s is refused by name", async (meant, call) => {
  await expect((async () => call())()).rejects.toThrow(`write "${meant}"`);
});
