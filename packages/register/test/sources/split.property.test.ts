import { checkFiles } from "@attest/register/files";
import { generateFacts } from "@attest/register/testing";
import { type Decision, decide } from "@attest/rulebook";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Random } from "../../src/testing/random.js";
import { checked } from "./firm.js";
import { splitIntoExports } from "./split.js";

const byRef = (decisions: readonly Decision[]) => new Map(decisions.map((each) => [each.ref, each]));

async function splitAndCheck(
  seed: number,
  change = (exports: ReturnType<typeof splitIntoExports>) => exports,
) {
  const facts = generateFacts({ seed, people: 30 });
  const asAt = facts.asAt!;
  const { sources, files, rows } = change(splitIntoExports(facts.attesters, new Random(seed)));
  const outcomes = (
    await checkFiles(files, { asAt, layout: { formatVersion: 1, engagement: "Firm", sources } })
  ).map(checked);
  expect(
    outcomes.flatMap(({ diagnostics }) => diagnostics).filter(({ code }) => code !== "unknown_role"),
  ).toEqual([]);
  return { outcomes, rows, clean: byRef(facts.attesters.map((attester) => decide(attester, { asAt }))) };
}

test("facts that are split over sources in any order give the clean register's decisions, and each source's rows add up", () =>
  fc.assert(
    fc.asyncProperty(fc.nat(), async (seed) => {
      const { outcomes, rows, clean } = await splitAndCheck(seed);
      expect(outcomes.map(({ decisions }) => byRef(decisions))).toEqual([clean]);
      const listed = outcomes[0]!.register.sources!.map(({ file, sheet, sha256, ...counts }) => [
        file,
        counts,
      ]);
      const expected = [...rows].map(([file, { read, dropped }]) => [
        file,
        { rows: read + dropped, read, dropped, notUnderstood: 0 },
      ]);
      expect(Object.fromEntries(listed)).toEqual(Object.fromEntries(expected));
    }),
    { numRuns: 60 },
  ));

test("a second download of every export changes no decision", () =>
  fc.assert(
    fc.asyncProperty(fc.nat(), async (seed) => {
      const { outcomes, clean } = await splitAndCheck(seed, ({ sources, files, rows }) => ({
        sources: sources.map((source) => ({ ...source, file: `*${source.file}`, several: true })),
        files: [...files, ...files.map(({ name, bytes }) => ({ name: `copy of ${name}`, bytes }))],
        rows,
      }));
      const standing = ({ status, reason, findings }: Decision) => [status, reason, findings];
      for (const each of outcomes[0]!.decisions)
        expect(standing(each)).toEqual(standing(clean.get(each.ref)!));
    }),
    { numRuns: 20 },
  ));

test("a staffing list moves people to their engagements, and loses nobody and changes no decision", () =>
  fc.assert(
    fc.asyncProperty(
      fc.nat(),
      fc.array(fc.tuple(fc.nat(3), fc.nat(29)), { minLength: 1, maxLength: 60 }),
      async (seed, places) => {
        const text = `Job,Who\n${places.map(([job, at]) => `J${job},person${at}@firm.example\n`).join("")}`;
        const { outcomes, clean } = await splitAndCheck(seed, ({ sources, files, rows }) => ({
          sources: [{ file: "jobs.csv", columns: { engagement: "Job", person: "Who" } }, ...sources],
          files: [...files, { name: "jobs.csv", bytes: Buffer.from(text) }],
          rows,
        }));
        const decisions = outcomes.flatMap((each) => each.decisions);
        for (const each of decisions) expect(each).toEqual(clean.get(each.ref));
        const unstaffed = clean.size - new Set(places.map(([, at]) => at)).size;
        expect(decisions).toHaveLength(new Set(places.map(String)).size + unstaffed);
      },
    ),
    { numRuns: 20 },
  ));
