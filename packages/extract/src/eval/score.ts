import { type Restricted, type Rulebook, rulebookHash } from "@attest/rulebook";
import { groupBy, sha256, sortedJson } from "@attest/rulebook/internal";
import * as v from "valibot";
import { INSTRUCTIONS } from "../pipeline/prompt.js";
import { REPLY_SCHEMA } from "../pipeline/reply.js";
import { type Aligned, align, type Pair } from "./align.js";
import type { LabelledFile } from "./corpus.js";
import { gradeDueDate, gradeFields, gradeOwnerReview, gradeStatus, wrongFields } from "./graders.js";
import { labelSchema } from "./label.schema.js";
import type { Label } from "./labels.js";
import { VERDICT_SCHEMA, verdictInstructions } from "./model-decides.js";
import { type ProfileName, type ProfileResult, usesModel } from "./profiles.js";
import type { Mistake, ProfileScore, ReadingFailure, Scorecard } from "./scorecard.js";

const MAX_KEPT = 100;

type Difference = Omit<Mistake, "register">;

function aboutPerson(pair: Pair, rulebook: Rulebook): Difference[] {
  const { label, answer } = pair;
  const person = label.person_ref;
  if (!answer) return [{ person, field: "person_ref", labelled: person, answered: null }];
  const wrongAnswers = (["status", "due_on"] as const).filter((field) => label[field] !== answer[field]);
  return [...wrongAnswers, ...wrongFields(pair, rulebook)].map((field) => ({
    person,
    field,
    labelled: label[field],
    answered: answer[field],
  }));
}

function differences({ label, answer, pairs, invented }: Aligned, rulebook: Rulebook): Difference[] {
  if (!answer) return [];
  const aboutRegister = [
    { field: "as_at_date", labelled: label.as_at_date, answered: answer.asAt },
    {
      field: "needs_owner_review",
      labelled: `${label.needs_owner_review}`,
      answered: `${answer.needsOwnerReview}`,
    },
  ];
  return [
    ...aboutRegister
      .filter(({ labelled, answered }) => labelled !== answered)
      .map((it) => ({ person: null, ...it })),
    ...pairs.flatMap((pair) => aboutPerson(pair, rulebook)),
    ...invented.map(({ person_ref: person }) => ({
      person,
      field: "person_ref",
      labelled: null,
      answered: person,
    })),
  ];
}

/** Where to look, once a figure has shown that something is wrong. */
function firstMistakes(registers: readonly Aligned[], rulebook: Rulebook): Mistake[] {
  const mistakesIn = (aligned: Aligned) =>
    differences(aligned, rulebook).map((difference) => ({
      register: aligned.label.register_id,
      ...difference,
    }));
  return registers.flatMap(mistakesIn).slice(0, MAX_KEPT);
}

function failuresIn(results: readonly ProfileResult[]): ReadingFailure[] {
  const byCode = groupBy(
    results.flatMap((result) => (result.ok ? [] : result.failure)),
    ({ code }) => code,
  );
  return [...byCode].map(([code, all]) => ({ code, registers: all.length, message: all[0]?.message ?? "" }));
}

/** Puts a profile's results through the four graders. `results[i]` is that of `labels[i]`. */
export function scoreOf(
  name: ProfileName,
  labels: readonly Label[],
  results: readonly ProfileResult[],
  rulebook: Rulebook,
): Omit<ProfileScore, "usage" | "cost"> {
  const answered = results.map((result) => (result.ok ? result : undefined));
  const registers = labels.map((label, at) => align(label, answered[at]?.answer));
  const disagreements = answered.reduce((sum, result) => sum + (result?.disagreements ?? 0), 0);
  return {
    name,
    ...gradeStatus(registers),
    ...gradeDueDate(registers),
    ...gradeOwnerReview(registers),
    ...gradeFields(registers, rulebook),
    disagreements: name === "model-decides" ? disagreements : null,
    failures: failuresIn(results),
    mistakes: firstMistakes(registers, rulebook),
  };
}

function promptsOf(profiles: readonly ProfileName[], rulebook: Rulebook): unknown[] {
  const deciding = profiles.includes("model-decides") ? [verdictInstructions(rulebook), VERDICT_SCHEMA] : [];
  return [INSTRUCTIONS, REPLY_SCHEMA, ...deciding];
}

/** Only what can change a figure is hashed: not a folder's name, a label's extra keys, or the order of lines. */
export async function hashesOf(
  files: readonly LabelledFile[],
  profiles: readonly ProfileName[],
  rulebook: Rulebook,
  restricted: Restricted | undefined,
): Promise<Scorecard["sha256"]> {
  const schema = labelSchema();
  const hashOf = (value: unknown) => sha256(sortedJson(value));
  const ofFiles = await Promise.all(
    files.map(async ({ id, bytes, joined }) => [id, joined?.[0]?.sha256 ?? (await sha256(bytes))]),
  );
  const ofLabels = await Promise.all(
    files.flatMap(({ labels }) => labels.map((label) => hashOf(v.parse(schema, label)))),
  );
  return {
    corpus: await hashOf(ofFiles),
    labels: await hashOf(ofLabels.sort()),
    rulebook: await rulebookHash(rulebook),
    prompt: profiles.some(usesModel) ? await hashOf(promptsOf(profiles, rulebook)) : null,
    ...(restricted && { restricted: await hashOf(restricted) }),
  };
}
