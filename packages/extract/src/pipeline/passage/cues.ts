import { indexesOf, type Passage, type Span, type Word } from "./passage.js";
import { DATE_CUES, DECLARING, DENYING, REFUSING, REPORTING, TELLS_OF } from "./vocabulary.js";

export type DateMeaning = keyof typeof DATE_CUES;

/** How many words away a denial still bears on a cue. */
const REACH = 4;
/** In words. */
const LONGEST_HEADING = 3;
/** In lines. */
const LONGEST_LIST = 200;

export function isDateMeaning(meaning: string): meaning is DateMeaning {
  return meaning in DATE_CUES;
}

/** "Will" and "May" are names too. */
function denies({ key, isCapital }: Word): boolean {
  return (DENYING.has(key) && !(isCapital && /^(?:will|may)$/.test(key))) || REFUSING.has(key);
}

/** The next few words of a sentence, less its dates. */
function wordsAfter(passage: Passage, index: number): string[] {
  const keys: string[] = [];
  const { sentence } = passage.word(index);
  for (let next = index + 1; keys.length < REACH && passage.words[next]?.sentence === sentence; next += 1) {
    if (!passage.dateAt(next)) keys.push(passage.word(next).key);
  }
  return keys;
}

/** Whether a word is in "has not left", "will file", "has she left?" or "her extension was refused". */
export function isDenied(passage: Passage, index: number): boolean {
  const from = Math.max(passage.word(index).clause, index - REACH);
  return (
    indexesOf({ from, to: index }).some((at) => !passage.dateAt(at) && denies(passage.word(at))) ||
    wordsAfter(passage, index).some((key, at, keys) => REFUSING.has(key) && keys[at - 1] !== "as") ||
    passage.isInQuestion(index)
  );
}

/** The first word of each place where these lines use one of the phrases, and do not deny it. */
export function findCues(passage: Passage, phrases: RegExp, lines: readonly number[]): Span[] {
  return lines
    .flatMap((line) => passage.wordsOn(line))
    .filter((index) => phrases.test(passage.phraseAt(index)) && !isDenied(passage, index))
    .map((from) => ({ from, to: from + 1 }));
}

/** The heading of the list that a word is in, such as "Leavers": the nearest line above with few words and no date. */
export function headingAbove(passage: Passage, index: number): number | undefined {
  let [first = 0] = passage.wordsOn(passage.word(index).line);
  for (let count = 0; first > 0 && count < LONGEST_LIST; count += 1) {
    const { line } = passage.word(first - 1);
    const above = passage.wordsOn(line);
    if (above.length <= LONGEST_HEADING && passage.datesOn(line).length === 0) return line;
    if (passage.word(first).gap.includes("\n\n")) break;
    [first = 0] = above;
  }
  return undefined;
}

/** Whether an interest is only said to be held, bought or sold. To call it declared would hide that it was not. */
export function isUndeclared(passage: Passage, interest: Span): boolean {
  const { from, to } = passage.sentenceOf(interest.from);
  const tells = (phrases: RegExp, at: number) => phrases.test(passage.phraseAt(at));
  const isDeclaring = (at: number) => DECLARING.has(passage.word(at).key) && !isDenied(passage, at);
  const nearest = indexesOf({ from, to: interest.from }).findLast(
    (at) =>
      isDeclaring(at) ||
      [TELLS_OF.holding, TELLS_OF.acquiring, TELLS_OF.disposing].some((cues) => tells(cues, at)),
  );
  if (nearest === undefined) return false;
  const isReporting = (at: number) => REPORTING.has(passage.word(at).key);
  return !indexesOf({ from: passage.word(nearest).clause, to }).some(
    (at) => isDeclaring(at) || isReporting(at),
  );
}

/** The first date of "1 June 2025 to 31 May 2026". A return has no place for it, and loses nothing by that. */
export function startOfPeriod(passage: Passage, end: Span): Span | undefined {
  const isDashed = /^ ?[-–—] ?$/.test(passage.word(end.from).gap);
  const isLinked = /^(?:to|until|through)$/.test(passage.words[end.from - 1]?.key ?? "");
  const start = isDashed || isLinked ? passage.dateAt(end.from - (isDashed ? 1 : 2)) : undefined;
  const before = start && passage.words[start.from - 1]?.key;
  return /^(?:period|year|quarter|from|for|covering|covers|covered)$/.test(before ?? "") ? start : undefined;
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
    if (also.has(key) && !isOther) return meaning === "filed" && isDenied(passage, index);
    isOther ||= Object.values(DATE_CUES).some((other) => other.cues.has(key));
  }
  return isOther;
}
