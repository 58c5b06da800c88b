// A misspelt option must never leave a default in its place.
import { extractRegister, extractRegisters } from "@attest/extract";
import { evaluate } from "@attest/extract/eval";
import { assess, parseRegisters } from "@attest/register";
import { checkFile } from "@attest/register/files";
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

test("one object of options serves for the adapter, the readers and the checks", async () => {
  const options = {
    ...{
      name: "a.txt",
      dateOrder: "dmy",
      timeZone: "UTC",
      encoding: "utf-8",
      asAt: "2026-06-30",
      maxBytes: 999,
    },
    ...{ model: () => {}, send: false, modelName: "m", signal: new AbortController().signal, timeoutMs: 1 },
    ...{ concurrency: 1, chunkLines: 1, maxOutputTokens: 1, maxCalls: 1 },
  };
  const text = "Attesters On Record\nP-1   senior_manager";
  const { maxCalls, maxBytes, ...rest } = options;
  for (const each of [options, { ...rest, maxCalls }, { ...rest, maxBytes }]) {
    expect(assess(parseRegisters(text, each).registers[0], each).ok).toBe(true);
    expect(await checkFile(new TextEncoder().encode(text), each)).toMatchObject([{ ok: true }]);
    expect((await extractRegister(text, each)).ok).toBe(true);
  }
});
