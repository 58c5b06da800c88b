import type { FiledReturn } from "@attest/rulebook";
import { isLongerThan, MOST_LINE_BYTES, tooLarge } from "../../../model/limits.js";
import type { Place } from "../../../model/place.js";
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
import { type Fault, invalidDate, type Reading, runTogether, unreadable } from "../reading.js";
import type { Grammar, Statement } from "./facts.js";

// REFERENCE   filed DATE   covering the period to DATE   declared: ITEMS

const FORM = 'Write "REFERENCE   filed DATE   covering the period to DATE   declared: ITEMS".';
const RETURN = /^filed(?::|\s+on\b|\b)(.*?)(?:covering\s+the\s+period\s+to:?(.*?))?(?:declared\s*:(.*))?$/is;
const ANOTHER_RETURN = new RegExp(
  String.raw`${FILED_DATE.source}|covering\s+the\s+period\s+to${ON}${DATE_START}|declared\s*:`,
  "i",
);
const DATE_AND_MORE = /\s[a-z]{3}.*\s[a-z]{3}.*\s|:(?!\d)/i;

/** The fault in what stands where a date should. Several words there are a damaged part of the line. */
function dateFault(words: string, { dates }: Reading): Fault {
  if (FILED_DATE.test(words)) return runTogether(words);
  const isMore = !isNotStated(words) && (GAP.test(words) || DATE_AND_MORE.test(words.slice(0, 80)));
  return isMore ? unreadable(`There is more than a date here. ${FORM}`, words) : invalidDate(words, dates);
}

function declarationFault(declared: string): Fault | null {
  if (/filed|covering|declared/i.test(declared) && ANOTHER_RETURN.test(declared))
    return runTogether(declared);
  const isDamaged = declared.startsWith("--") && !isNotStated(declared) && hasLetterOrDigit(declared);
  return isDamaged
    ? unreadable('A declaration has no remark. Write its items, or "-- not stated".', declared)
    : null;
}

/** The words after "not stated" are free, so more of the line, or the next, could hide in them. */
function notStatedFault(period: string): Fault | null {
  if (FILED_DATE.test(period)) return runTogether(period);
  const isMore = GAP.test(period) || period.includes(":");
  return isMore ? unreadable(`There is more than a period here. ${FORM}`, period) : null;
}

function read(text: string, place: Place, reading: Reading): FiledReturn | Fault {
  const parts = RETURN.exec(text);
  if (!parts) return unreadable(`This is not a return. ${FORM}`, text);
  const filed = (parts[1] as string).trim();
  const period = parts[2]?.trim();
  const items = parts[3]?.trim();

  const filedOn = reading.dates.read(filed, place);
  if (!filedOn) return dateFault(filed, reading);

  const coversTo = period === undefined ? null : reading.dates.read(period, place);
  if (period !== undefined && !coversTo) {
    const fault = isNotStated(period) ? notStatedFault(period) : dateFault(period, reading);
    if (fault) return fault;
  }

  if (items === undefined) return { filedOn, coversTo, declared: null };
  return (
    declarationFault(items) ?? {
      filedOn,
      coversTo,
      declared: isNotStated(items) ? null : singleSpaced(items),
    }
  );
}

/** A deeper line continues a return, unless it starts with somebody on the roster or is a return itself. */
function isContinuation(next: number, line: number, { lines, names }: Reading): boolean {
  if (!/^\s/.test(lines.text(next)) || lines.depth(next) <= lines.depth(line)) return false;
  const content = lines.content(next);
  return !RULE.test(content) && !FILED_DATE.test(content) && names.opening(content).length === 0;
}

function continuationsOf(line: number, last: number, reading: Reading): number[] {
  const found: number[] = [];
  for (let next = line + 1; next <= last; next++) {
    if (reading.lines.content(next) === "") continue;
    if (!isContinuation(next, line, reading)) break;
    found.push(next);
  }
  return found;
}

function unwrap(line: number, last: number, reading: Reading): Statement | null {
  const { lines, draft } = reading;
  const more = continuationsOf(line, last, reading);
  if (more.length === 0) return null;
  // What looks like a bullet at the start of a continuation is a part of its text.
  const content = [lines.content(line), ...more.map((next) => tidied(lines.text(next)))].join(" ");
  if (isLongerThan(content, MOST_LINE_BYTES)) draft.fail(tooLarge("line"), lines.place(line));
  const origin = [lines.place(line), ...more.map((next) => lines.place(next))] as const;
  return { content, origin, last: more.at(-1) as number };
}

export const RETURNS: Grammar<FiledReturn> = {
  field: "returns",
  form: `${FORM} Indent a line that continues a declaration.`,
  opening: /\sfiled\b/i,
  unwrap,
  read,
  add: (draft, ref, filed, origin) => draft.addReturn(ref, filed, origin),
};
