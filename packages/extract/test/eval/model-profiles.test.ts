// The models here are scripts with known faults. Their scores test the graders, and are no model's accuracy.
import type { Model } from "@attest/extract";
import { evaluate, formatScorecard, type ProfileName } from "@attest/extract/eval";
import { generateCorpus } from "@attest/register/testing";
import { describe, expect, test } from "vitest";
import { COLUMNS } from "../../src/eval/compare.js";
import { type LineReader, readCleanLine, scriptedModel } from "../support/scripted-model.js";
import { decidingModel } from "./deciding-model.js";
import { IN_ORDER, label, person } from "./people.js";

const REGISTER = `Copied to the Archive Desk

Engagement
ENG-1

Register As At
2026-06-30

Attesters On Record
P-1   engagement_lead   cycle opened 2025-11-03
P-2   engagement_lead   cycle opened 2025-11-03
P-3   engagement_lead   cycle opened 2025-11-03
P-4   engagement_lead   cycle opened -- not recorded
P-5   -- not recorded   cycle opened -- not recorded

Returns Filed
P-1   filed 2026-05-01   covering the period to 2026-05-31   declared: nothing to declare
P-2   filed 2026-05-17   covering the period to 2026-05-16   declared: nothing to declare

Holdings And Relationships On File
none

Roster Changes
none

Register Notes
Private: P-1 is unwell.
`;

const PEOPLE = [
  person("P-1", IN_ORDER),
  person("P-2", {
    ...IN_ORDER,
    return_filed_on: "2026-05-17",
    return_covers_to: "2026-05-16",
    status: "stale",
  }),
  person("P-3"),
  person("P-4", { cycle_opened_on: null, due_on: null, status: "not_determinable" }),
  person("P-5", { role: null, cycle_opened_on: null, due_on: null, status: "not_determinable" }),
];
const ONE = {
  files: [{ name: "eng-1.txt", bytes: Buffer.from(REGISTER) }],
  labels: [label(PEOPLE, { needs_owner_review: true })],
};

const using = (model: Model) => () => ({ options: { model, modelName: "script", send: true } });

/** By how much each column differs from the parser's on the clean register, where it has everything right. */
async function moved(model: Model, profile: ProfileName = "model", text = REGISTER) {
  const files = [{ name: "eng-1.txt", bytes: Buffer.from(text) }];
  const right = (await evaluate({ ...ONE, profiles: ["parser"] })).profiles[0]!;
  const graded = (await evaluate({ ...ONE, files, profiles: [profile], connect: using(model) })).profiles[0]!;
  expect(right.mistakes).toEqual([]);
  const changes = COLUMNS.map(({ key }) => [key, graded[key] - right[key]]).filter(([, by]) => by);
  return {
    ...Object.fromEntries(changes),
    ...(graded.disagreements && { disagreements: graded.disagreements }),
  };
}

const misreading = (start: string, read: LineReader) =>
  scriptedModel((line, above) => (line.text.startsWith(start) ? read : readCleanLine)(line, above));

describe("a scripted model changes just the columns that it should", () => {
  test("none, if it reads rightly", async () => {
    expect(await moved(scriptedModel())).toEqual({});
  });

  test("dropping a person", async () => {
    expect(await moved(misreading("P-5", () => ({})))).toEqual({
      dropped: 1,
      unanswered: 1,
      statusCorrect: -1,
      dueDateCorrect: -1,
      fieldsCorrect: -8,
    });
  });

  test("inventing a person out of words that are there", async () => {
    const people = [{ lines: [1], person: "Archive Desk", role: null, cycle_opened: null }];
    expect(await moved(misreading("Copied", () => ({ people })))).toEqual({ invented: 1 });
  });

  test("shifting a filing by a day, on a line that does not say which date is which", async () => {
    const text = REGISTER.replace(/P-2 {3}filed.*/, "P-2   2026-05-17   2026-05-16   nothing to declare");
    const reading = (filed: string, covers_to: string) =>
      misreading("P-2   2026", ({ line }) => ({
        returns: [{ lines: [line], person: "P-2", filed, covers_to, declared: ["nothing to declare"] }],
      }));
    expect(await moved(reading("2026-05-17", "2026-05-16"), "model", text)).toEqual({});
    expect(await moved(reading("2026-05-16", "2026-05-17"), "model", text)).toEqual({
      statusCorrect: -1,
      missedBreaches: 1,
      fieldsCorrect: -2,
    });
  });

  test("shifting it to a date that is not there: the adapter refuses the line, so no breach is missed", async () => {
    const shifting = misreading("P-2   filed", ({ line, text }) =>
      readCleanLine({ line, text: text.replace("05-17", "05-18") }),
    );
    expect(await moved(shifting)).toEqual({ statusCorrect: -1, fieldsCorrect: -3 });
  });
});

describe("model-decides", () => {
  const forP1 = (change: object | []) =>
    decidingModel((verdict) =>
      verdict.ref !== "P-1" ? verdict : Array.isArray(change) ? [] : { ...verdict, ...change },
    );

  test.each([
    ["a due date a day out", { dueOn: "2026-05-03" }, { dueDateCorrect: -1, disagreements: 1 }],
    ["a wrong status", { status: "stale" }, { statusCorrect: -1, falseAlarms: 1, disagreements: 1 }],
    ["no verdict", [], { statusCorrect: -1, dueDateCorrect: -1, unanswered: 1 }],
    ["no fault", {}, {}],
  ])("%s", async (_, change, expected) => {
    expect(await moved(forP1(change), "model-decides")).toEqual(expected);
  });

  test("is routed by its own statuses", async () => {
    const sanguine = decidingModel((verdict) =>
      verdict.status === "not_determinable" ? { ...verdict, status: "satisfied" } : verdict,
    );
    expect(await moved(sanguine, "model-decides")).toEqual({
      statusCorrect: -2,
      unknownsPassed: 2,
      ownerReviewCorrect: -1,
      missedReviews: 1,
      disagreements: 2,
    });
  });

  test("is shown the rulebook and never the notes, and its row is marked as no result", async () => {
    const sent: string[] = [];
    const model: Model = (request) => {
      sent.push(request.system, request.prompt);
      return decidingModel()(request);
    };
    const scorecard = await evaluate({ ...ONE, profiles: ["model-decides"], connect: using(model) });
    expect(sent.join()).toContain("Grace is 14 days");
    expect(sent.join()).not.toContain("unwell");
    expect(formatScorecard(scorecard)).toContain("never to be published as a result");
    expect(scorecard.profiles[0]?.usage).toMatchObject({ calls: sent.length / 2, inputTokens: null });
  });
});

test("the order of profiles, and their company, change no figure", async () => {
  const files = generateCorpus({ seed: 1, count: 3, people: 12 });
  // Its faults depend on how much it has been asked, so a model that was shared would show.
  const tiring = () => {
    let asked = 0;
    const model = decidingModel();
    return using(async (request) => (++asked % 3 === 0 ? { text: "", finish: "refused" } : model(request)))();
  };
  const rows = async (...profiles: ProfileName[]) => {
    const scorecard = await evaluate({
      files,
      labels: files.map((file) => file.label),
      profiles,
      connect: tiring,
    });
    return scorecard.profiles.map((score) => ({ ...score, usage: score.usage?.calls }));
  };
  const names = ["box-tick", "parser", "model", "model-decides"] as const;
  const together = await rows(...names);
  expect(together.map(({ name }) => name)).toEqual(names);
  expect(await rows(...names.toReversed())).toEqual(together);
  expect(await rows("model", "box-tick", "model-decides", "parser", "model")).toEqual(together);
  expect((await Promise.all(names.map((name) => rows(name)))).flat()).toEqual(together);
});

test("nothing is sent without leave, or while a label is wrong", async () => {
  const model = scriptedModel();
  const profiles = ["model"] as const;
  await expect(evaluate({ ...ONE, profiles, connect: () => ({ options: { model } }) })).rejects.toThrow(
    "send: true",
  );
  const labels = [label([person("P-1", { status: "stale" })])];
  await expect(evaluate({ ...ONE, labels, profiles, connect: using(model) })).rejects.toThrow(
    "gives missing",
  );
  expect(model.requests).toEqual([]);
});
