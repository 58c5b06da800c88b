import { compareScorecards, evaluate, formatScorecard, type ProfileScore } from "@attest/extract/eval";
import { checkFile } from "@attest/register/files";
import { generateCorpus } from "@attest/register/testing";
import { IAR1, parseRulebook } from "@attest/rulebook";
import { describe, expect, test } from "vitest";
import { flatColumns, regressionsDownTheRows } from "../../src/eval/compare.js";
import { IN_ORDER, label, person } from "./people.js";

const files = generateCorpus({ seed: 1, count: 8 });
const labels = files.map((file) => file.label);
const scorecard = await evaluate({ files, labels });
const perfect = scorecard.profiles[1]!;
const row = (name: ProfileScore["name"], figures: Partial<ProfileScore> = {}) => ({
  ...perfect,
  name,
  ...figures,
});

test("box-tick, scored on paper", async () => {
  const people = [
    person("right, and flagged"),
    person("right", IN_ORDER),
    person("missed", { ...IN_ORDER, return_filed_on: "2026-05-17", status: "stale" }),
    person("false alarm", { role: "engagement_administrator", due_on: null, status: "not_required" }),
    person("misrouted", { cycle_opened_on: null, due_on: null, status: "not_determinable" }),
  ];
  const { profiles } = await evaluate({
    files: [{ name: "eng-1.txt", bytes: new Uint8Array() }],
    labels: [label(people, { needs_owner_review: true })],
    profiles: ["box-tick"],
  });
  expect(profiles).toMatchObject([
    { people: 5, statusCorrect: 2, flagged: 3, falseAlarms: 1, misrouted: 1, breaches: 2, missedBreaches: 1 },
  ]);
  expect(profiles).toMatchObject([{ fieldsCorrect: 40, dueDateCorrect: 2, missedReviews: 1, usage: null }]);
});

describe("under the table", () => {
  test("a column is flat only if every profile does the same", () => {
    expect(scorecard.flat).toEqual(["unanswered", "fieldsCorrect", "asAtCorrect", "dropped", "invented"]);
    expect(flatColumns([row("box-tick"), row("parser"), row("model", { invented: 1 })])).not.toContain(
      "invented",
    );
    expect(flatColumns([perfect])).toEqual([]);
  });

  test("a regression is against the row above, and no other", () => {
    const rows = [
      row("parser"),
      row("model", { missedBreaches: 2 }),
      row("model-decides", { missedBreaches: 1 }),
    ];
    expect(regressionsDownTheRows(rows)).toEqual([
      {
        column: "missedBreaches",
        from: "parser",
        to: "model",
        before: `0/${perfect.breaches}`,
        after: `2/${perfect.breaches}`,
      },
    ]);
  });

  test("more false alarms are a regression, even at a lower rate", () => {
    const rows = [
      row("parser", { falseAlarms: 1, flagged: 2 }),
      row("model", { falseAlarms: 2, flagged: 10 }),
    ];
    expect(regressionsDownTheRows(rows)).toMatchObject([{ column: "falseAlarms" }]);
  });

  test("it says so when there is none, and what was not measured is a dash", () => {
    const text = formatScorecard(scorecard);
    expect(text).toMatch(/^parser +56\/56 .*( +-){5}$/m);
    expect(text).toContain("Regressions between neighbouring rows: none.");
    expect(text).toContain("IAR-1 is illustrative");
  });
});

test("on a narrow screen the table is continued below, and loses no figure", () => {
  const rowsOf = (text: string) => text.split("\n").filter((line) => line.startsWith("parser "));
  const cellsOf = (text: string) => rowsOf(text).flatMap((line) => line.split(/ +/).slice(1));
  const narrow = formatScorecard(scorecard, 80);
  expect(Math.max(...rowsOf(narrow).map((line) => line.length))).toBeLessThanOrEqual(80);
  expect(cellsOf(narrow)).toEqual(cellsOf(formatScorecard(scorecard)));
});

test("the rulebook has the hash that reports give it, even where its roles are numbers", async () => {
  const graded = parseRulebook({
    ...IAR1,
    roles: { ...IAR1.roles, 2: { exempt: true }, 10: { exempt: true } },
  });
  const rulebook = graded.ok ? graded.rulebook : expect.unreachable();
  const { sha256 } = await evaluate({ files, labels, rulebook, profiles: [] });
  expect(await checkFile(files[0]!.bytes, { rulebook })).toMatchObject([{ rulebookSha256: sha256.rulebook }]);
});

describe("against an earlier scorecard", () => {
  test("each profile is compared with itself, and an improvement is no regression", () => {
    const worse = { ...scorecard, profiles: [row("parser", { dueDateCorrect: 55 })] };
    expect(compareScorecards(scorecard, worse)).toMatchObject({
      regressions: [{ column: "dueDateCorrect", after: "55/56" }],
    });
    expect(compareScorecards(worse, scorecard)).toEqual({ ok: true, regressions: [] });
  });

  const renamed = parseRulebook({ ...IAR1, name: "Renamed" });
  test.each([
    ["corpus", { files: generateCorpus({ seed: 1, count: 8, style: "messy" }) }],
    ["labels", { labels: labels.map((it) => ({ ...it, needs_owner_review: true })) }],
    ["rulebook", { rulebook: renamed.ok ? renamed.rulebook : IAR1 }],
    ["profiles", { profiles: [] }],
  ])("it refuses when they differ in their %s", async (what, change) => {
    const comparison = compareScorecards(scorecard, await evaluate({ files, labels, ...change }));
    expect(comparison).toEqual({ ok: false, reasons: [expect.stringContaining(what)] });
  });

  test("the folder, the order of the files and a label's extra keys make no difference", async () => {
    const moved = files.map(({ name, bytes }) => ({ name: `elsewhere/${name}`, bytes })).reverse();
    const annotated = labels.map((it) => ({ ...it, checkedBy: "the office" })).reverse();
    expect(await evaluate({ files: moved, labels: annotated })).toEqual(scorecard);
  });
});

test("the parser fails visibly on prose: everybody is unanswered, and that is a regression", async () => {
  const prose = await evaluate({ files: generateCorpus({ seed: 1, count: 8, style: "prose" }), labels });
  expect(prose.profiles[1]).toMatchObject({
    people: 56,
    unanswered: 56,
    statusCorrect: 0,
    ownerReviewCorrect: 0,
  });
  expect(prose.regressions).toContainEqual(expect.objectContaining({ column: "unanswered", after: "56/56" }));
  expect(formatScorecard(prose)).toMatch(/parser failed on \d\/8 registers/);
  expect(formatScorecard(prose)).toContain(
    `parser left ${perfect.breaches}/${perfect.breaches} breaches off the worklist`,
  );
});

test("the registers of one spreadsheet are told apart by their engagements", async () => {
  const sheet =
    "engagement,as at,person,role,cycle opened,filed\nB,2026-06-30,P-2,engagement_lead,2025-11-03,\nA,2026-06-30,P-1,engagement_lead,2025-11-03,\n";
  const three = ["A", "B", "C"].map((ref, at) => label([person(`P-${at + 1}`)], { engagement_ref: ref }));
  const { profiles } = await evaluate({
    files: [{ name: "eng-1.csv", bytes: Buffer.from(sheet) }],
    labels: three,
  });
  expect(profiles[1]).toMatchObject({ statusCorrect: 2, unanswered: 1, invented: 0 });
});
