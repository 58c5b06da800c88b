import { fileURLToPath } from "node:url";
import { extractRegister, type Model, ModelError } from "@attest/extract";
import { build } from "esbuild";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { INSTRUCTIONS } from "../../src/pipeline/prompt.js";
import { EMAIL, emailFacts } from "../support/email.js";
import { knowing, scriptedModel, shownLines } from "../support/scripted-model.js";

const DAYS = [
  "2025-11-03",
  "2026-05-06",
  "2026-05-31",
  "2025-10-20",
  "2026-04-02",
  "2026-04-30",
  "2026-03-12",
  "2025-04-01",
  "2026-02-10",
  "2026-06-30",
];
const WORDS = EMAIL.split(/\s+/);
const FLAT = WORDS.join(" ");

const phrase = fc
  .tuple(fc.nat(WORDS.length), fc.integer({ min: 1, max: 4 }))
  .map(([at, length]) => WORDS.slice(at, at + length).join(" "));
const anyValue = fc.oneof(
  phrase,
  fc.string(),
  fc.constantFrom(null, "2026-01-01"),
  fc.array(fc.nat(26)),
  fc.array(phrase),
);

test("whatever a model says, every value is in the source and every line is accounted for", async () => {
  const slips = fc.array(fc.tuple(fc.nat(), fc.nat(), anyValue), { maxLength: 4 });
  const property = fc.asyncProperty(slips, fc.integer({ min: 1, max: 20 }), async (changes, chunkLines) => {
    const facts = emailFacts();
    const all: Record<string, unknown>[] = Object.values(facts).flat();
    for (const [which, field, value] of changes) {
      const fact = all[which % all.length]!;
      const keys = Object.keys(fact).filter((key) => key !== "lines" || Array.isArray(value));
      fact[keys[field % keys.length]!] = value;
    }
    const model = scriptedModel(knowing(facts));
    const result = await extractRegister(EMAIL, { model, send: true, chunkLines });
    if (!result.ok)
      return void expect(["no_roster", "mixed_registers"]).toContain(result.diagnostics[0]?.code);

    const { attesters, factLines, diagnostics, extraction } = result.register;
    JSON.stringify(attesters, (key, value) => {
      if (key === "unreadable" || key === "kind") return undefined;
      if (typeof value === "string" && !DAYS.includes(value))
        for (const item of value.split("; ")) expect(FLAT).toContain(item);
      return value;
    });
    const accounted = [
      ...factLines.flat(),
      ...diagnostics,
      ...extraction!.dismissed,
      ...facts.register.flatMap(({ lines }) => lines.map((line) => ({ line }))),
    ];
    const sent = model.requests.flatMap(shownLines).map(({ line }) => line);
    expect(sent.filter((line) => !accounted.some((at) => at.line === line))).toEqual([]);
  });
  await fc.assert(property, { numRuns: 150 });
});

test("a model is left alone for as long as it asks", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const model = vi
    .fn<Model>(scriptedModel(knowing(emailFacts())))
    .mockRejectedValueOnce(new ModelError("transient", "Busy.", 30_000));
  const result = extractRegister(EMAIL, { model, send: true });
  await vi.advanceTimersByTimeAsync(29_999);
  expect(model).toHaveBeenCalledTimes(1);
  await vi.advanceTimersByTimeAsync(1);
  expect(await result).toMatchObject({ ok: true, usage: { calls: 2 } });
});

test("the instructions stay under 900 tokens, at a cautious three characters each", () => {
  expect(INSTRUCTIONS.length / 3).toBeLessThan(900);
});

test("the main entry loads no model client and no Node code", async () => {
  const entryPoints = [fileURLToPath(new URL("../../src/index.ts", import.meta.url))];
  const { metafile } = await build({
    entryPoints,
    bundle: true,
    write: false,
    metafile: true,
    packages: "external",
    format: "esm",
  });
  const imported = Object.values(metafile.outputs).flatMap(({ imports }) => imports.map(({ path }) => path));
  expect(
    imported.filter(
      (path) =>
        !/valibot|^@attest\/(rulebook|rulebook\/internal|register|register\/(reader|stages))$/.test(path),
    ),
  ).toEqual([]);
});
