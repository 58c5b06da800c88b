import { referenceKey } from "@attest/register/stages";
import type { IsoDate, Status } from "@attest/rulebook";
import type { FlatValues, Label, PersonLabel } from "./labels.js";

/** What a profile says of one person. A model that decides may give their facts and no status. */
export interface PersonAnswer extends FlatValues {
  status: Status | null;
  due_on: IsoDate | null;
}

/** What a profile says of one register. */
export interface Answer {
  /** The date that it read on the register. */
  asAt: IsoDate | null;
  needsOwnerReview: boolean;
  people: PersonAnswer[];
}

export interface Pair {
  label: PersonLabel;
  answer: PersonAnswer | undefined;
}

/** A label beside its answer: what every grader works from. */
export interface Aligned {
  label: Label;
  /** Absent if the register was not read. */
  answer: Answer | undefined;
  /** One for each labelled person. */
  pairs: Pair[];
  /** People in the answer who are not on the register, or are in it a second time. */
  invented: PersonAnswer[];
}

export function align(label: Label, answer: Answer | undefined): Aligned {
  const refs = [...label.attesters.map((person) => person.person_ref), ...(label.unlabelled ?? [])];
  const awaited = new Set(refs.map(referenceKey));
  const answers = new Map<string, PersonAnswer>();
  const invented: PersonAnswer[] = [];
  for (const person of answer?.people ?? []) {
    const key = referenceKey(person.person_ref);
    if (awaited.delete(key)) answers.set(key, person);
    else invented.push(person);
  }
  const pairs = label.attesters.map((person) => ({
    label: person,
    answer: answers.get(referenceKey(person.person_ref)),
  }));
  return { label, answer, pairs, invented };
}
