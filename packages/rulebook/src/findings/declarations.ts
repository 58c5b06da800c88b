// Findings about what returns say, by themselves and beside each other.
import { toIso } from "../dates/day.js";
import type { KnownMatter } from "../explain/known.js";
import { itemsInWords, listed } from "../explain/phrases.js";
import type { Filing } from "../facts/entries.js";
import { hasItem, sameItems } from "../facts/items.js";
import { comparable } from "../facts/text.js";
import { editionOn } from "../rulebook/edition.js";
import { type Group, highest, itemsOfAll, rank, statedWith } from "../schedule/schedule.js";
import { eachGround, type MatterRule, sentences, type Words } from "./finding.js";

export function disagrees({ returns }: Group): boolean {
  return returns.some(({ items }) => !sameItems(items, (returns[0] as Filing).items));
}

export const returnsDisagree: MatterRule = {
  treat: "status",
  find({ groups }, raise) {
    for (const { endsOn, returns, isGoverning } of groups.filter(disagrees)) {
      const grounds = returns.map(({ filedOn, items }) => ({
        filedOn: toIso(filedOn),
        items: items.map(({ text }) => text),
      }));
      raise({ endsOn, since: (returns.at(-1) as Filing).filedOn, grounds, isGoverning });
    }
  },
};

function disagreement({ grounds }: KnownMatter): string {
  const [first, ...others] = new Set(
    grounds.map((each) => `filed ${each.filedOn} declares ${itemsInWords(each.items)}`),
  );
  return `The return ${first}, but ${listed(others.map((other) => `the one ${other}`))}.`;
}

export const returnsDisagreeWords: Words = {
  label: "Returns disagree",
  sentence: (_, matters) => sentences(matters.map(disagreement)),
  step: "Have the owner find out which return is right, and correct the register.",
  condition: ({ recurring }) =>
    `${recurring ? "Two tested returns that cover to the same day" : "The governing return and another of their returns"} do not have the same items. Filing again does not resolve it.`,
};

export const declaresInterest: MatterRule = {
  treat: "note",
  find({ tested }, raise) {
    for (const { items, filing } of tested)
      for (const about of items) raise({ about, since: filing.filedOn });
  },
};
export const declaresInterestWords: Words = {
  label: "Declared interest",
  sentence: (_, matters) => `They declare ${itemsInWords(matters.map(({ about }) => about))}.`,
  step: "Have the owner decide whether what they declare is allowed, and record that.",
  condition: ({ recurring }) =>
    `${recurring ? "A tested return" : "The governing return"} declares something.`,
};

export const declarationWithdrawn: MatterRule = {
  treat: "review",
  find({ person: { facts }, compared }, raise) {
    for (const { kind, returns, obligation } of compared) {
      if (kind !== "period" || returns.length < 2) continue;
      const governing = highest(returns);
      const stated = statedWith(governing, returns);
      if (stated.length === 0) continue;
      const items = itemsOfAll(stated);
      const isDisposedOf = (key: string) =>
        facts.held
          .get(key)
          ?.some(({ holding }) => (holding.disposedOn ?? 0) >= (obligation.beganOn as number));
      for (const other of returns.toSorted(rank)) {
        if (other.coversTo === governing.coversTo || !other.stated) continue;
        for (const about of other.items.filter(({ key }) => !hasItem(items, key) && !isDisposedOf(key))) {
          const grounds = [{ filedOn: toIso(other.filedOn), withdrawnOn: toIso(governing.filedOn) }];
          raise({ about, since: governing.filedOn, grounds });
        }
      }
    }
  },
};
export const declarationWithdrawnWords: Words = {
  label: "Declaration withdrawn",
  sentence: (_, matters) =>
    eachGround(
      matters,
      ({ filedOn, withdrawnOn }, { about, since }) =>
        `The return filed ${filedOn} declares "${about}", but the one filed ${withdrawnOn ?? since} for the same period does not, and no disposal is recorded.`,
    ),
  step: "Have the owner find out why the item was left out, and record its disposal or correct the return.",
  condition: () =>
    "The last return for a period leaves out an item that another return for it declared, with a different day covered to, and no disposal since the period began explains it.",
  isPossible: ({ recurring }, { somebodyOwes }) => somebodyOwes && !!recurring?.periodsEnd,
};

export const unexpectedAnswer: MatterRule = {
  treat: "review",
  find({ person: { policy, returns, trackedFrom } }, raise) {
    for (const { filedOn, asWritten } of returns) {
      const { questions } = editionOn(filedOn, policy);
      if (questions.length === 0 || filedOn < trackedFrom) continue;
      const given = Object.entries(asWritten.answers ?? {}).map(([question, answer]) => ({
        key: comparable(question),
        answer: answer ?? null,
      }));
      for (const about of questions) {
        // A return may spell one question in two ways. Then each answer must be an expected one.
        const answers = given.filter(({ key }) => key === about.key).map(({ answer }) => answer);
        for (const answer of answers.length > 0 ? answers : [null]) {
          if (answer === null || !about.expected.has(comparable(answer)))
            raise({ about, since: filedOn, grounds: [{ filedOn: asWritten.filedOn, answer }] });
        }
      }
    }
  },
};
export const unexpectedAnswerWords: Words = {
  label: "Unexpected answer",
  sentence: (_, matters) =>
    eachGround(
      matters,
      ({ filedOn, answer }, { about }) =>
        `The return filed ${filedOn} ${answer === null ? "gives no answer" : `answers "${answer}"`} to the question "${about}".`,
    ),
  step: "Have the owner ask them about their answer, and record what was decided.",
  condition: ({ recurring }) =>
    `A return ${recurring ? "filed while they were tracked " : ""}leaves a question unanswered, or gives an answer that is not expected.`,
  isPossible: (rulebook) =>
    [rulebook, ...(rulebook.amendments ?? [])].some(
      ({ questions = {} }) => Object.keys(questions).length > 0,
    ),
};
