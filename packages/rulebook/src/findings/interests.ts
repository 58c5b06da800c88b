// Findings that hold whatever somebody has filed: restricted interests, and the firm's own concerns.
import { toIso } from "../dates/day.js";
import type { Ground } from "../evidence.js";
import { periodInWords } from "../explain/phrases.js";
import { eachGround, type MatterRule, type Words } from "./finding.js";

function naming({ text, matched = text, loose }: Required<Ground>, entity: string | null): string {
  const subject = matched === text ? "which" : `where "${matched}"`;
  return `"${text}", ${subject} ${loose ? "loosely matches" : "names"} the restricted entity "${entity}"`;
}

export const restrictedInterest: MatterRule = {
  treat: "review",
  find({ person, mentions }, raise) {
    for (const { entity, since, ground } of mentions)
      if (since <= person.asAt) raise({ about: entity, since, grounds: [ground] });
  },
};
export const restrictedInterestWords: Words = {
  label: "Restricted interest",
  sentence: (_, matters) =>
    eachGround(
      matters,
      (ground, { about }) =>
        `${ground.filedOn ? `The return filed ${ground.filedOn} declares` : "They have a holding on file,"} ${naming(ground, about)}.`,
    ),
  step: "Have the owner decide whether they must give up the interest, and record what was decided.",
  condition: () =>
    "The check is given a list of restricted entities, and a declaration or a holding names one on a day when it is restricted and they are covered.",
  isPossible: () => true,
};

export const notDisposed: MatterRule = {
  treat: "review",
  find({ person, mentions }, raise) {
    for (const { entity, keptOn, ground } of mentions)
      if (keptOn <= person.asAt)
        raise({ about: entity, since: keptOn, grounds: [{ ...ground, dueOn: toIso(keptOn - 1) }] });
  },
};
export const notDisposedWords: Words = {
  label: "Not disposed of",
  sentence: (_, matters) =>
    eachGround(
      matters,
      (ground, { about }) =>
        `They had until ${ground.dueOn} to dispose of ${naming(ground, about)}, and still held it on the next day.`,
    ),
  step: "Have the owner see that the holding is disposed of, and record the day.",
  condition: ({ disposeWithin = {} }) =>
    `A holding names a restricted entity, and still does so more than ${periodInWords(disposeWithin)} after the first day on which it did.`,
  isPossible: ({ disposeWithin }, { somebodyOwes }) => somebodyOwes && !!disposeWithin,
};

export const concernRaised: MatterRule = {
  treat: "review",
  find({ person }, raise) {
    for (const { about, on } of person.concerns) raise({ about, since: on });
  },
};
export const concernRaisedWords: Words = {
  label: "Concern",
  sentence: (_, matters) =>
    matters.map(({ about, since }) => `A concern was raised on ${since}: "${about}".`).join(" "),
  step: "Have the owner look into the concern, and record what was decided.",
  condition: () => "The register records a concern about them.",
  isPossible: () => true,
};
