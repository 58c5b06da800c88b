import { referenceKey } from "@attest/register/reader";
import type { CheckedRegister } from "@attest/register/report";
import { needsOwnerReview } from "@attest/rulebook";
import { openCalls } from "../../calls/calls.js";
import { asModelError } from "../../model.js";
import type { ExtractOptions } from "../../options.js";
import { answerOf, readingOf } from "./assessed.js";
import { assessByModel } from "./model.js";
import type { Profile, Reading } from "./profile.js";
import { askForVerdicts, type Verdict } from "./verdicts.js";

/** Puts the model's verdicts in the place of `decide()`'s, and routes the register by them. */
function withVerdicts(checked: CheckedRegister, verdicts: ReadonlyMap<string, Verdict>): Reading {
  const { decisions, diagnostics } = checked;
  const answer = answerOf(checked);
  const given = decisions.map(({ ref }) => verdicts.get(referenceKey(ref)));
  const people = answer.people.map((person, at) => ({
    ...person,
    status: given[at]?.status ?? null,
    due_on: given[at]?.dueOn ?? null,
  }));
  const routed = decisions.map(({ findings }, at) => ({
    findings,
    status: given[at]?.status ?? "not_determinable",
  }));
  const needsReview = needsOwnerReview(routed) || diagnostics.some(({ severity }) => severity === "error");
  const disagreeing = decisions.filter(
    ({ status, dueOn }, at) => given[at] && (given[at].status !== status || given[at].dueOn !== dueOn),
  );
  return { answer: { ...answer, people, needsOwnerReview: needsReview }, disagreements: disagreeing.length };
}

async function decideByModel(checked: CheckedRegister, options: ExtractOptions): Promise<Reading> {
  return askForVerdicts(checked, openCalls(options)).then(
    (verdicts) => withVerdicts(checked, verdicts),
    (thrown) => ({
      failure: { code: "extraction_failed", severity: "error", message: asModelError(thrown).message },
    }),
  );
}

export const modelDecides: Profile = async (file, options) => {
  const readings: Reading[] = [];
  for (const assessed of await assessByModel(file, options)) {
    readings.push(assessed.ok ? await decideByModel(assessed, options) : readingOf(assessed));
  }
  return readings;
};
