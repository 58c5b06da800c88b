import { type Field, MATTER_CODES } from "@attest/rulebook";
import { LONGEST_REFERENCE } from "../../model/references.js";

// The words and marks of the format. No pattern may begin with a repeat that has no bound, such as `\s+`:
// searching for one takes quadratic time on a long run.

const MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:r?uary|ch|il|e|y|ust|t|t?ember|ober)?";
const WEEKDAY = String.raw`(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}\.?,?\s`;
const DAY = String.raw`\d\d?(?:st|nd|rd|th)?`;
const MARK = String.raw`[-/.,–\s]`;
const IN_FIGURES = String.raw`\d{1,4}[-/.–](?:\d\d?|${MONTH})[-/.–]\d|\d{8}`;
const DAY_FIRST = String.raw`${DAY}(?:\sof)?${MARK}{0,3}${MONTH}${MARK}{0,3}\d`;
const MONTH_FIRST = String.raw`${MONTH}${MARK}{1,3}${DAY}${MARK}{1,3}\d`;
/** How a date begins, whether or not it is a real day. It is slow to compile: try a cheaper test first. */
export const DATE_START = `(?:${WEEKDAY})?(?:${IN_FIGURES}|${DAY_FIRST}|${MONTH_FIRST})`;
/** What stands between a word such as "filed" and its date. */
export const ON = String.raw`(?::\s*|\s+)(?:on\s+)?`;
export const DASH = "(?:--|[–—―])";

export const NOT_RECORDED = "-- not recorded on this register";

export const ESCAPE = "\\";
export const GAP = /\t| {2}/;
export const RULE = /^[-=_–—―─═*]{3,}$/;
/** An underline, even with a slip in it or the next line joined to it. */
export const UNDERLINE = /^(?!\\)(?:.{0,3}[-=]{4}|[-=]{3})/;
export const CYCLE_OPENED = /cycle\s+opened:?/i;
export const FILED_DATE = new RegExp(`filed${ON}${DATE_START}`, "i");
export const STATE = new RegExp(String.raw`${DASH}\s*(?=(?:current|disposed|acquired))`, "i");
export const CHANGE = String.raw`(?:role\s+vacated|joined\s+the\s+engagement|extension\s+granted|waived|on\s+leave(?:\s+from)?)`;
export const EARLIER_ROLE = String.raw`earlier\s+role`;
export const DATED_WORDS = "(?:event|concern)";
export const MATTER = `(?:${MATTER_CODES.join("|").replaceAll("_", "[_ -]")})`;
/** A line of the roster changes in the form of a fact, and not as words in a sentence. */
export const CHANGE_AS_FACT = new RegExp(
  String.raw`\s${CHANGE}(?:$|${ON}${DATE_START}|\s+(?:${DASH}|until\s))|\s${EARLIER_ROLE}\b.{1,200}?\suntil\s|\sclosed:?\s+${MATTER}\s+(?:on|for|about|of)\b|\s${DATED_WORDS}\b.{1,200}?\son:?\s+${DATE_START}`,
  "i",
);

/** Far quicker than the patterns above, both to compile and to run. */
export const HAS_KEYWORD =
  /filed|vacated|joined|granted|waived|leave|current|disposed|acquired|opened|earlier|closed|event|concern/i;
const NOT_STATED = /^(?:-{1,2}|[–—―])\s*not\s+(?:stated|recorded)/i;
export const REMARK = /--|[—―]|(?:^|\s)–|\s-\s/;
const NOTHING =
  /^(?:none|nil|n\/a|[-–—]|no\s+(?:returns\s+on\s+file(?:\s+for\s+this\s+register)?|holdings\s+or\s+relationships\s+recorded(?:\s+on\s+this\s+register)?|roster\s+changes\s+recorded(?:\s+in\s+this\s+cycle)?))\.?$/i;

const FILLER = new RegExp(`${RULE.source}|${NOTHING.source}`, "i");

export function isNotStated(text: string): boolean {
  return NOT_STATED.test(text);
}

/** Whether a line says that its section is empty. */
export function saysNothing(content: string): boolean {
  return NOTHING.test(content);
}

/** Whether a line holds nothing to read: it is blank, or ruled, or says that there is nothing. */
export function isFiller(content: string): boolean {
  return content === "" || FILLER.test(content);
}

export function hasLetterOrDigit(text: string): boolean {
  // The second test is slow to compile, and is seldom needed.
  return /[A-Za-z\d]/.test(text) || /[\p{L}\p{N}]/u.test(text);
}

export function mayBeReference(text: string): boolean {
  return text.length <= LONGEST_REFERENCE && hasLetterOrDigit(text);
}

export function singleSpaced(text: string): string {
  return GAP.test(text) ? text.replace(/[\t ]+/g, " ") : text;
}

/** The text before the first match of a pattern, and the text after it, which is `null` if there is none. */
export function splitAt(text: string, pattern: RegExp): [before: string, after: string | null] {
  const match = pattern.exec(text);
  if (!match) return [text, null];
  return [text.slice(0, match.index).trim(), text.slice(match.index + match[0].length).trim()];
}

/** A value in straight quotes, in which a quote is doubled, or in a word processor's. */
const QUOTED = /^(?:"((?:[^"]|"")*)"|“([^”]*)”)/;

/** The value that opens some text, and the text after it. One with no quotes ends where `end` first matches. */
export function takeValue(text: string, end: RegExp): { value: string; rest: string; isQuoted: boolean } {
  const quoted = QUOTED.exec(text);
  const at = quoted?.[0].length ?? end.exec(text)?.index ?? text.length;
  const value = quoted ? (quoted[2] ?? (quoted[1] as string).replaceAll('""', '"')) : text.slice(0, at);
  return { value: value.trim(), rest: text.slice(at).trimStart(), isQuoted: quoted !== null };
}

export function splitRemark(text: string): [value: string, remark: string | null] {
  return splitAt(text, REMARK);
}

/** The field that a line seems to give a fact for, wherever it stands, or `null` if it is like no fact. */
export function fieldSuggestedBy(content: string): Field | null {
  if (!HAS_KEYWORD.test(content)) return null;
  if (FILED_DATE.test(content)) return "returns";
  if (CHANGE_AS_FACT.test(content)) return "rosterEvents";
  if (STATE.test(content)) return "holdings";
  return CYCLE_OPENED.test(content) ? "role" : null;
}
