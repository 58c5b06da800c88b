// What the words around some words show: that they stand as a company's name, or as its symbol.
import { AND, DEALINGS, ENDINGS, LEGAL_FORMS, SECURITIES, SMALL_WORDS, TIES } from "./vocabulary.js";
import type { Span, Word } from "./words.js";

/** What shows that some words are a company's name. Each is more than the one before. */
export const SIGN = { none: 0, capitals: 1, cue: 2 };
/** A mark that parts two phrases. A bare hyphen, dot or `&` may lie inside a name. */
const BREAK = /[,:()[\]"“”|\n、。]|\s[-–—/]|[.!?]\s/;

const isCapital = (word?: Word) => /^.?\p{Lu}/u.test(word?.text ?? "");
const isNumber = (word?: Word) => /^\d+$/.test(word?.key ?? "");
const isIn = (set: ReadonlySet<string>, word?: Word) => word !== undefined && set.has(word.key);
const isEdge = (words: Word[], at: number) => at === 0 || BREAK.test(words[at]?.gap ?? ",");
const isFiller = (word?: Word) =>
  isNumber(word) || [SMALL_WORDS, SECURITIES, DEALINGS].some((set) => isIn(set, word));

/** "Bought", "bought 200", "shares in", "Shares:" or "director of" comes just before, or only a quantity does. */
function followsCue(words: Word[], start: number): boolean {
  let at = start - 1;
  while (at > start - 4 && isNumber(words[at])) at--;
  if (at < 0) return start > 0;
  if (isIn(DEALINGS, words[at]) || (isIn(SECURITIES, words[at]) && (at === 0 || isNumber(words[at - 1]))))
    return true;
  const isLinked = /^(?:in|of|at|for|by|from|with)$/.test(words[at]?.key ?? "");
  return isLinked && (isIn(SECURITIES, words[at - 1]) || isIn(TIES, words[at - 1]));
}

/** A security, a legal form or an ending such as "Holdings" comes just after. */
function precedesCue(words: Word[], end: number): boolean {
  const [next, after] = [words[end], words[end + 1]];
  if (next?.key.length === 1 && LEGAL_FORMS.has(next.key + after?.key)) return true;
  if (isIn(SECURITIES, /^[sの的]$/.test(next?.key ?? "") ? after : next)) return true;
  if (isIn(ENDINGS, next)) return isCapital(next) || next?.key === "holding";
  return isIn(LEGAL_FORMS, next) && !isIn(SMALL_WORDS, next);
}

/** Whether a name can begin here, rather than run on from the word before. */
export function opensName(words: Word[], start: number): boolean {
  const [last, first] = [words[start - 1], words[start]];
  return (
    isEdge(words, start) || isFiller(last) || (isCapital(first) && first?.gap === " " && !isCapital(last))
  );
}

function closesName(words: Word[], { start, end }: Span): boolean {
  const next = words[end];
  const dropsCapitals = isCapital(words[start]) && next?.gap === " " && !isCapital(next);
  if (next?.key === "of") return dropsCapitals && !isCapital(words[end + 1]);
  return dropsCapitals || isEdge(words, end) || isFiller(next) || precedesCue(words, end);
}

/** @param isNamed - Whether a word is known to lie in a name, so that a list of names is a cue for each. */
export function signOfName(words: Word[], span: Span, isNamed: (at: number) => boolean): number {
  const { start, end } = span;
  if (!opensName(words, start) || !closesName(words, span)) return SIGN.none;
  const leads = start === (words[0]?.key === "the" ? 1 : 0) || start === 0;
  if (precedesCue(words, end) || (leads && (isEdge(words, end) || isNumber(words[end])))) return SIGN.cue;
  // Somebody who uses capitals gives a name one: "Sold boat in May" names no company.
  if (!isCapital(words[start]) && isCapital(words[0]) && !isIn(SECURITIES, words[start - 2]))
    return SIGN.none;
  const isListed = isIn(AND, words[start - 1])
    ? isNamed(start - 2)
    : isEdge(words, start) && isNamed(start - 1);
  if (isListed || followsCue(words, start) || (leads && isIn(AND, words[end]) && isNamed(end + 1)))
    return SIGN.cue;
  return isCapital(words[start]) && end > 1 ? SIGN.capitals : SIGN.none;
}

/** Whether one or two letters stand as a symbol, and not as in "N.V.", "Class A" or "works in IT". */
export function standsAsSymbol(words: Word[], { start, end }: Span): boolean {
  const [last, { text, gap }, next] = [words[start - 1], words[start] as Word, words[end]];
  if (gap.endsWith("$") || /^(?:ticker|symbol|nyse|nasdaq|lse)$/.test(last?.key ?? "")) return true;
  const isJoined = [last && gap, next?.gap].some((mark) => /^(?:[-./'’&]| & )$/.test(mark ?? ""));
  if (isJoined || (next?.gap === ". " && !last) || /^(?:class|cl)$/.test(last?.key ?? "")) return false;
  const ends = isEdge(words, end) || isIn(AND, next);
  if (/[([]$|:|\s[-–—]/.test(gap) && ends)
    return !isIn(LEGAL_FORMS, next) && !isIn(LEGAL_FORMS, words[start]);
  const listed = isIn(AND, last) ? words[start - 2] : isEdge(words, start) ? last : undefined;
  if (ends && (!last || /^[A-Z]{1,5}$/.test(listed?.text ?? "")))
    return !last || !isIn(LEGAL_FORMS, words[start]);
  // "A" and "I" are words too, as in "A stock option".
  if (/^[AI]$/.test(text) && !ends && next?.key !== "shares") return false;
  if (isIn(SECURITIES, next) || (!last && isNumber(next))) return opensName(words, start);
  return followsCue(words, start) && !isIn(TIES, words[start - 2]) && (ends || isFiller(next));
}
