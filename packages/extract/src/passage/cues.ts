import type { Passage, Span } from "./passage.js";
import { DATE_CUES, DENYING, REFUSING } from "./vocabulary.js";

export type DateMeaning = keyof typeof DATE_CUES;

/** How many words away a denial still bears on a cue. */
const REACH = 4;

export function isDateMeaning(meaning: string): meaning is DateMeaning {
  return meaning in DATE_CUES;
}

/** Whether a word is in "has not left", "will file" or "her extension was refused". */
export function isDenied(passage: Passage, index: number): boolean {
  const { clause, sentence } = passage.word(index);
  const before = passage.words.slice(Math.max(clause, index - REACH), index);
  const after = passage.words.slice(index + 1, index + 1 + REACH);
  return (
    before.some(({ key }) => DENYING.has(key) || REFUSING.has(key)) ||
    after.some((word) => word.sentence === sentence && REFUSING.has(word.key))
  );
}

/** Where these lines use one of the cues, and do not deny it. */
export function findCues(passage: Passage, cues: ReadonlySet<string>, lines: readonly number[]): Span[] {
  return lines
    .flatMap((line) => passage.wordsOn(line))
    .filter((index) => cues.has(passage.word(index).key) && !isDenied(passage, index))
    .map((from) => ({ from, to: from + 1 }));
}

/** Whether the words between a date and the one before it give it another meaning, and not this one. */
export function meansOtherwise(passage: Passage, date: Span, meaning: DateMeaning): boolean {
  const { cues, also } = DATE_CUES[meaning];
  let isOther = false;
  for (
    let index = date.from - 1;
    index >= passage.word(date.from).sentence && !passage.dateAt(index);
    index -= 1
  ) {
    const { key } = passage.word(index);
    // A weak word counts only if it is nearer than the cues of other meanings.
    if (cues.has(key)) return isDenied(passage, index);
    if (also.has(key) && !isOther) return false;
    isOther ||= Object.values(DATE_CUES).some((other) => other.cues.has(key));
  }
  return isOther;
}
