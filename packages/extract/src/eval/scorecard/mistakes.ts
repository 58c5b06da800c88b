import type { Rulebook } from "@attest/rulebook";
import type { Aligned, Pair } from "../align.js";
import { wrongFields } from "../graders/fields.js";
import type { Mistake } from "./scorecard.js";

const MOST_KEPT = 100;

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
export function firstMistakes(registers: readonly Aligned[], rulebook: Rulebook): Mistake[] {
  const mistakesIn = (aligned: Aligned) =>
    differences(aligned, rulebook).map((difference) => ({
      register: aligned.label.register_id,
      ...difference,
    }));
  return registers.flatMap(mistakesIn).slice(0, MOST_KEPT);
}
