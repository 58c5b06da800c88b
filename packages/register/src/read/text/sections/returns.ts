import { isLongerThan, MOST_LINE_BYTES, tooLarge } from "../../../model/limits.js";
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
} from "../phrases.js";
import type { Grammar, WrittenFact } from "./facts.js";

// REFERENCE   filed DATE   covering the period to DATE   declared: ITEMS

const FORM = 'Write "REFERENCE   filed DATE   covering the period to DATE   declared: ITEMS".';
const RETURN = /^filed(?::|\s+on\b|\b)(.*?)(?:covering\s+the\s+period\s+to:?(.*?))?(?:declared\s*:(.*))?$/is;
const ANOTHER_RETURN = new RegExp(
  String.raw`${FILED_DATE.source}|covering\s+the\s+period\s+to${ON}${DATE_START}|declared\s*:`,
  "i",
);
const DATE_AND_MORE = /\s[a-z]{3}.*\s[a-z]{3}.*\s|:(?!\d)/i;

/** The fault in what stands where a date should. Several words there are a damaged part of the line. */
function dateFault(words: string, { dates }: FactContext): Misread {
  if (FILED_DATE.test(words)) return runTogether(words);
  const isMore = !isNotStated(words) && (GAP.test(words) || DATE_AND_MORE.test(words.slice(0, 80)));
  return isMore ? unreadable(`There is more than a date here. ${FORM}`, words) : invalidDate(words, dates);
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
function notStatedFault(period: string): Misread | null {
  if (FILED_DATE.test(period)) return runTogether(period);
  const isMore = GAP.test(period) || period.includes(":");
  return isMore ? unreadable(`There is more than a period here. ${FORM}`, period) : null;
}

function read(text: string, ref: string, origin: Origin, context: FactContext): ReturnStatement | Misread {
  const parts = RETURN.exec(text);
  if (!parts) return unreadable(`This is not a return. ${FORM}`, text);
  const filed = (parts[1] as string).trim();
  const period = parts[2]?.trim();
  const items = parts[3]?.trim();

  const place = firstPlace(origin);
  const filedOn = context.dates.read(filed, place);
  if (!filedOn) return dateFault(filed, context);

  const coversTo = period === undefined ? null : context.dates.read(period, place);
  if (period !== undefined && !coversTo) {
    const fault = isNotStated(period) ? notStatedFault(period) : dateFault(period, context);
    if (fault) return fault;
  }

  const fault = items === undefined ? null : declarationFault(items);
  if (fault) return fault;
  const declared = items === undefined || isNotStated(items) ? null : singleSpaced(items);
  return { type: "return", ref, origin, filedOn, coversTo, declared };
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
  if (isLongerThan(content, MOST_LINE_BYTES))
    out.add({ type: "fatal", diagnostic: tooLarge("line"), place: lines.place(line) });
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
