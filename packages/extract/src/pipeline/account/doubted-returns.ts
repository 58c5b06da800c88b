// A sentence that gave no fact may still undo one, as "That return was withdrawn" does. No list of words can
// catch them all, so a sentence that goes on about somebody who filed holds them, whatever it says.
import { referenceKey } from "@attest/register/stages";
import { indexesOf, type Span } from "../passage/passage.js";
import { ABOUT_A_RETURN, ADDS_NOTHING, EVERYBODY, UNDOING } from "../passage/vocabulary.js";
import type { Line } from "../select.js";
import { isBoilerplate, isUnderSignOff } from "./boilerplate.js";
import type { RegisterEvidence } from "./evidence.js";
import type { LineError } from "./facts.js";

/** In words. */
const LONGEST_HEADING = 3;

/** The sentences that begin on a line, and of which no fact uses a word. */
function unusedSentences({ line }: Line, { passage, meaningAt }: RegisterEvidence): Span[] {
  return passage
    .wordsOn(line)
    .filter((index) => passage.word(index).sentence === index)
    .map((index) => passage.sentenceOf(index))
    .filter((sentence) => !indexesOf(sentence).some((index) => meaningAt.has(index)));
}

function isHeading({ from, to }: Span, { text }: Line): boolean {
  return /:\W*$/.test(text) || (to - from <= LONGEST_HEADING && !/[.!。)]/.test(text));
}

/** Those who filed, and whose return a sentence may be about. */
function doubtedBy(sentence: Span, at: Line, evidence: RegisterEvidence): string[] {
  const { passage, names, filers } = evidence;
  const indexes = indexesOf(sentence);
  const says = (phrases: RegExp) => indexes.some((index) => phrases.test(passage.phraseAt(index)));
  const named = indexes.flatMap((index) => names.at(index)?.refs ?? []);
  const whoFiled = (refs: string[]) => refs.filter((ref) => filers.has(referenceKey(ref)));

  const isUndoing = says(UNDOING);
  if (!isUndoing && !says(ABOUT_A_RETURN)) {
    const isFact = evidence.factsOn.has(at.line) && named.length > 0;
    if (isFact || says(ADDS_NOTHING) || isHeading(sentence, at) || isBoilerplate(at.line, evidence))
      return [];
    if (named.length > 0) return whoFiled(named);
    return isUnderSignOff(at.line, evidence)
      ? []
      : whoFiled(names.beforeInParagraph(sentence.from)?.refs ?? []);
  }
  if (named.length > 0) return whoFiled(named);
  const last = whoFiled(names.before(sentence.from)?.refs ?? []);
  const isOfSeveral = indexes.some((index) => EVERYBODY.has(passage.word(index).key));
  if (!isUndoing || (last.length > 0 && !isOfSeveral)) return last;
  // It does not show whose return it undoes.
  return [...filers.values()];
}

/** An error for each sentence of a line that gave no fact, and that may be about somebody's return. */
export function doubtedReturns(at: Line, evidence: RegisterEvidence): LineError[] {
  return unusedSentences(at, evidence).flatMap((sentence) => {
    const refs = [...new Set(doubtedBy(sentence, at, evidence))];
    const whose = refs.length === 1 ? `the return of ${refs[0]}` : "these people's returns";
    const cause = `The model found no fact in "${evidence.passage.textOf(sentence)}", which may be about ${whose}.`;
    return refs.length > 0 ? { code: "line_dismissed", line: at.line, cause, refs, fields: ["returns"] } : [];
  });
}
