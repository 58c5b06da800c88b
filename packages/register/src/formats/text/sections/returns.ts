import { isLongerThan, MAX_LINE_BYTES, tooLarge } from "../../../model/limits.js";
import { firstPlace, type Origin } from "../../../model/place.js";
import type { ReturnStatement } from "../../../model/statement.js";
import { type FactContext, invalidDate, type Misread, runTogether, unreadable } from "../context.js";
import { tidied } from "../lines.js";
import {
  DATE_START,
  FILED_DATE,
  GAP,
  hasLetterOrDigit,
  isNotStated,
  ON,
  RULE,
  singleSpaced,
  splitAt,
  takeValue,
} from "../phrases.js";
import type { Grammar, WrittenFact } from "./facts.js";

// REFERENCE   filed DATE   covering the period to DATE   [kind: KIND]   [answers: QUESTION = ANSWER; …]   declared: ITEMS

const FORM = 'Write "REFERENCE   filed DATE   covering the period to DATE   declared: ITEMS".';
const RETURN = /^filed(?::|\s+on\b|\b)(.*?)(?:covering\s+the\s+period\s+to:?(.*?))?(?:declared\s*:(.*))?$/is;
const ANOTHER_RETURN = new RegExp(
  String.raw`${FILED_DATE.source}|covering\s+the\s+period\s+to${ON}${DATE_START}|declared\s*:`,
  "i",
);
const DATE_AND_MORE = /\s[a-z]{3}.*\s[a-z]{3}.*\s|:(?!\d)/i;

const PERIOD = /covering\s+the\s+period\s+to:?/i;
/** The first label of a return, after its dates. */
const LABEL = /\s(kind|answers)\s*:|declared\s*:/i;
const VALUE_END = /[;=:"“”\t]| {2}|(?:^|\s)(?:answers|declared)\s*:/i;
const DETAILS_FORM =
  'Write "kind: KIND   answers: QUESTION = ANSWER; QUESTION = ANSWER   declared: ITEMS", with quotes round any part that holds ; = or :.';

/** The fault in what stands where a date should. Several words there are a damaged part of the line. */
function dateFault(words: string, tail: string, { dates }: FactContext): Misread {
  if (FILED_DATE.test(words)) return runTogether(words, tail);
  const isMore = !isNotStated(words) && (GAP.test(words) || DATE_AND_MORE.test(words.slice(0, 80)));
  return isMore
    ? unreadable(`There is more than a date here. ${FORM}`, words, tail)
    : invalidDate(words, dates, tail);
}

function declarationFault(declared: string): Misread | null {
  if (/filed|covering|declared/i.test(declared) && ANOTHER_RETURN.test(declared))
    return runTogether(declared);
  const isDamaged = declared.startsWith("--") && !isNotStated(declared) && hasLetterOrDigit(declared);
  return isDamaged
    ? unreadable('A declaration has no remark. Write its items, or "-- not stated".', declared)
    : null;
}

/** The words after "not stated" are free, so more of the line, or the next, could hide in them. */
function notStatedFault(period: string, tail: string): Misread | null {
  if (FILED_DATE.test(period)) return runTogether(period, tail);
  const isMore = GAP.test(period) || period.includes(":");
  return isMore ? unreadable(`There is more than a period here. ${FORM}`, period, tail) : null;
}

/** Reads the pairs after "answers:" into the return, and gives the text that follows them. */
function readAnswers(text: string, filed: ReturnStatement): string | Misread {
  const answers = new Map<string, string | null>();
  let rest = `;${text}`;
  while (rest.startsWith(";")) {
    const pair = rest.slice(1).trimStart();
    const question = takeValue(pair, VALUE_END);
    if (!question.rest.startsWith("=")) return unreadable(`This is not an answer. ${DETAILS_FORM}`, pair);
    if (answers.has(question.value))
      return unreadable("This question is answered twice. Keep one answer.", question.value, pair);
    const answer = takeValue(question.rest.slice(1).trimStart(), VALUE_END);
    const isBlank = !answer.isQuoted && (answer.value === "" || isNotStated(answer.value));
    answers.set(question.value, isBlank ? null : answer.value);
    rest = answer.rest;
  }
  filed.answers = Object.fromEntries(answers);
  return rest;
}

/** Reads a return's kind and answers into it, and gives its declaration, if it has one. */
function readDetails(text: string, filed: ReturnStatement): { type: "rest"; items?: string } | Misread {
  let rest: string | Misread = text;
  const [, afterKind] = splitAt(rest, /^kind\s*:/i);
  if (afterKind !== null) {
    const kind = takeValue(afterKind, VALUE_END);
    filed.kind = !kind.isQuoted && isNotStated(kind.value) ? null : kind.value;
    rest = kind.rest;
  }
  const [, pairs] = splitAt(rest, /^answers\s*:/i);
  if (pairs !== null) rest = readAnswers(pairs, filed);
  if (typeof rest !== "string") return rest;

  const [, items] = splitAt(rest, /^declared\s*:/i);
  if (items === null && rest !== "") return unreadable(`This is no part of a return. ${DETAILS_FORM}`, rest);
  const written = text.slice(0, text.length - (items?.length ?? 0));
  return FILED_DATE.test(written) ? runTogether(text) : { type: "rest", items: items ?? undefined };
}

function read(text: string, ref: string, origin: Origin, context: FactContext): ReturnStatement | Misread {
  const label = LABEL.exec(text);
  const detailsAt = label?.[1] ? label.index : text.length;
  const parts = RETURN.exec(text.slice(0, detailsAt));
  if (!parts) return unreadable(`This is not a return. ${FORM}`, text);
  const date = (parts[1] as string).trim();
  const period = parts[2]?.trim();

  const place = firstPlace(origin);
  const filedOn = context.dates.read(date, place);
  if (!filedOn) return dateFault(date, text.slice("filed".length), context);

  const coversTo = period === undefined ? null : context.dates.read(period, place);
  if (period !== undefined && !coversTo) {
    const tail = splitAt(text, PERIOD)[1] as string;
    const fault = isNotStated(period) ? notStatedFault(period, tail) : dateFault(period, tail, context);
    if (fault) return fault;
  }

  const filed: ReturnStatement = { type: "return", ref, origin, filedOn, coversTo, declared: null };
  const details = detailsAt < text.length ? readDetails(text.slice(detailsAt).trimStart(), filed) : null;
  if (details?.type === "misread") return details;
  const items = details ? details.items : parts[3]?.trim();
  if (items === undefined) return filed;
  filed.declared = isNotStated(items) ? null : singleSpaced(items);
  return declarationFault(items) ?? filed;
}

/** A deeper line continues a return, unless it starts with somebody on the roster or is a return itself. */
function isContinuation(next: number, line: number, { lines, names }: FactContext): boolean {
  if (!/^\s/.test(lines.text(next)) || lines.depth(next) <= lines.depth(line)) return false;
  const content = lines.content(next);
  return !RULE.test(content) && !FILED_DATE.test(content) && names.opening(content).length === 0;
}

function continuationsOf(line: number, last: number, context: FactContext): number[] {
  const found: number[] = [];
  for (let next = line + 1; next <= last; next++) {
    if (context.lines.content(next) === "") continue;
    if (!isContinuation(next, line, context)) break;
    found.push(next);
  }
  return found;
}

function unwrap(line: number, last: number, context: FactContext): WrittenFact | null {
  const { lines, out } = context;
  const more = continuationsOf(line, last, context);
  if (more.length === 0) return null;
  // What looks like a bullet at the start of a continuation is a part of its text.
  const content = [lines.content(line), ...more.map((next) => tidied(lines.text(next)))].join(" ");
  if (isLongerThan(content, MAX_LINE_BYTES))
    out.push({ type: "fatal", diagnostic: tooLarge("line"), place: lines.place(line) });
  const origin = [lines.place(line), ...more.map((next) => lines.place(next))] as const;
  return { content, origin, last: more.at(-1) as number };
}

export const RETURNS: Grammar = {
  field: "returns",
  form: `${FORM} Indent a line that continues a declaration.`,
  opening: /\sfiled\b/i,
  unwrap,
  read,
};
