import type { Concession, MatterCode } from "@attest/rulebook";
import { firstPlace, type Origin } from "../../../model/place.js";
import type {
  ChangeStatement,
  DatedRoleStatement,
  PersonStatement,
  ResolutionStatement,
} from "../../../model/statement.js";
import { type FactContext, invalidDate, type Misread, runTogether, unreadable } from "../context.js";
import {
  CHANGE,
  CHANGE_AS_FACT,
  DATE_START,
  DATED_WORDS,
  EARLIER_ROLE,
  GAP,
  HAS_KEYWORD,
  hasLetterOrDigit,
  isNotStated,
  MATTER,
  REMARK,
  singleSpaced,
  splitAt,
  splitRemark,
  takeValue,
} from "../phrases.js";
import type { Grammar } from "./facts.js";

// REFERENCE   role vacated | joined the engagement [DATE] [-- REMARK]
// REFERENCE   extension granted | waived | on leave from [DATE] until DATE [of kind "KIND"] [-- REMARK]
// REFERENCE   event "NAME" | concern "WHAT" on DATE [-- REMARK]
// REFERENCE   earlier role ROLE until DATE [-- REMARK]
// REFERENCE   closed MATTER [for the period to DATE] [about "WHAT"] [of kind "KIND"] on DATE [until DATE] by NAME [-- NOTE]

const FORM =
  'After the reference, write "role vacated DATE", "joined the engagement DATE", "extension granted DATE until DATE", "waived DATE until DATE", "on leave from DATE until DATE", "event NAME on DATE", "concern WHAT on DATE", "earlier role ROLE until DATE" or "closed MATTER on DATE by NAME".';
const RESOLUTION_FORM = `Write 'closed MATTER for the period to DATE about "WHAT" of kind "KIND" on DATE until DATE by NAME -- WHY', and leave out any period, subject, kind or follow-up date that it does not have.`;
const ROLE_OPENING = new RegExp(String.raw`^${EARLIER_ROLE}\b:?`, "i");
const MATTER_OPENING = new RegExp(String.raw`^${MATTER}(?=\s|$)`, "i");
const NEXT_PART = /(?:^|\s)(?:about|of\s+kind|on)\s/i;
const OPENING = new RegExp(String.raw`^${CHANGE}(?::|\s+on\b)?(?=\s|$|—)`, "i");
const CHANGES_AS_FACTS = new RegExp(CHANGE_AS_FACT, "gi");
const UNTIL = /\buntil\b/i;
const OF_KIND = /\sof\s+kind\b:?/i;
const WORDS_OPENING = new RegExp(String.raw`^${DATED_WORDS}\b:?`, "i");
const ON_A_DAY = new RegExp(String.raw`(?:^|\s)on:?\s+(?=${DATE_START})`, "i");
const NEW_JOINER = /^inside\s+the\s+new[-\s‐-―]joiner\s+window/i;

/** A remark is free text, so the next line could hide in it: a change, after a gap or somebody's reference. */
function hidesChange(text: string, { names }: FactContext): boolean {
  if (!HAS_KEYWORD.test(text)) return false;
  return [...text.matchAll(CHANGES_AS_FACTS)].some(
    ({ index }) => GAP.test(text.slice(index - 1, index + 1)) || names.endsWithSomebody(text.slice(0, index)),
  );
}

/** What follows "-- not recorded…", where that stands for the first date: nothing, or a remark. */
function afterNotStated(text: string): string | null {
  return splitRemark(splitRemark(text)[1] ?? "")[1];
}

function readMovement(
  isVacancy: boolean,
  text: string,
  ref: string,
  origin: Origin,
  { dates }: FactContext,
): ChangeStatement | Misread {
  const [date, remark] = isNotStated(text) ? ["", afterNotStated(text)] : splitRemark(text);
  const on = date === "" ? null : dates.read(date, firstPlace(origin));
  if (date !== "" && !on) return invalidDate(date, dates, text);
  const joining = NEW_JOINER.test(remark ?? "") ? "joined_mid_cycle" : "joined";
  return { type: "change", ref, origin, kind: isVacancy ? "role_vacated" : joining, on };
}

function readConcession(
  kind: Concession["kind"],
  text: string,
  ref: string,
  origin: Origin,
  { dates }: FactContext,
): ChangeStatement | Misread {
  const [start, end] = splitAt(text, UNTIL);
  const remarkBeforeEnd = isNotStated(start) ? afterNotStated(start) : splitRemark(start)[1];
  if (end === null || remarkBeforeEnd !== null) {
    return unreadable('This change does not say when it ends. Add "until DATE", before any remark.');
  }
  const hasStart = start !== "" && !isNotStated(start);
  const on = hasStart ? dates.read(start, firstPlace(origin)) : null;
  if (hasStart && !on) return invalidDate(start, dates, text);

  const [date, afterDate] = splitAt(splitRemark(end)[0], OF_KIND);
  const until = dates.read(date, firstPlace(origin));
  if (!until) return invalidDate(date || end, dates, end);

  const ofKind = afterDate === null ? undefined : takeValue(splitAt(end, OF_KIND)[1] as string, REMARK);
  const [more, remark] = splitRemark(ofKind ? ` ${ofKind.rest}` : end);
  if (ofKind && (more.trim() !== "" || !(ofKind.value || ofKind.isQuoted))) {
    return unreadable('This is not one kind of return. Write of kind "KIND", before any remark.', end);
  }
  const note = remark ? singleSpaced(remark) : undefined;
  return { type: "change", ref, origin, kind, on, until, note, returnKind: ofKind?.value };
}

function readEventOrConcern(
  type: "event" | "concern",
  text: string,
  ref: string,
  origin: Origin,
  { dates }: FactContext,
): PersonStatement | Misread {
  const { value, rest } = takeValue(text, ON_A_DAY);
  const [, end] = splitAt(rest, /^on\b:?/i);
  if (end === null || !hasLetterOrDigit(value)) {
    return unreadable(
      `This does not say what the ${type} is, and its day. Write ${type} "WHAT" on DATE.`,
      text,
    );
  }
  const [date] = splitRemark(end);
  const on = dates.read(date, firstPlace(origin));
  if (!on) return invalidDate(date || end, dates, end);
  const words = singleSpaced(value);
  return type === "event" ? { type, ref, origin, name: words, on } : { type, ref, origin, about: words, on };
}

function readEarlierRole(
  text: string,
  ref: string,
  origin: Origin,
  { dates, names }: FactContext,
): DatedRoleStatement | Misread {
  // An earlier role must not put a mistyped reference on the roster.
  if (!names.has(ref))
    return unreadable(`"${ref}" is not on the roster. Correct the reference, or add them.`);
  const { value, rest, isQuoted } = takeValue(text, UNTIL);
  const [between, end] = splitAt(rest, UNTIL);
  if (end === null || between !== "" || (!isQuoted && (value === "" || GAP.test(value)))) {
    return unreadable(
      'This does not give a role and its last day. Write "earlier role ROLE until DATE".',
      text,
    );
  }
  const [date] = splitRemark(end);
  const until = dates.read(date, firstPlace(origin));
  if (!until) return invalidDate(date || end, dates, end);
  return {
    type: "datedRole",
    ref,
    origin,
    role: !isQuoted && isNotStated(value) ? null : value,
    from: null,
    until,
  };
}

function readResolution(
  text: string,
  ref: string,
  origin: Origin,
  { dates }: FactContext,
): ResolutionStatement | Misread {
  const [code] = MATTER_OPENING.exec(text) ?? [];
  if (!code) {
    const message = `This is no matter that can be closed, such as "filed_late". ${RESOLUTION_FORM}`;
    return unreadable(message, text.split(/\s/, 1)[0], text);
  }
  let rest = text.slice(code.length).trimStart();
  /** The value of the next part, if it opens with these words. */
  const part = (opening: RegExp, end: RegExp) => {
    const [, tail] = splitAt(rest, opening);
    if (tail === null) return undefined;
    const taken = takeValue(tail, end);
    rest = taken.rest;
    return { value: singleSpaced(taken.value), words: taken.value, tail };
  };
  const period = part(/^for\s+the\s+period\s+to\b:?/i, NEXT_PART);
  const about = part(/^about\b:?/i, /(?:^|\s)(?:of\s+kind|on)\s/i);
  const kind = part(/^of\s+kind\b:?/i, /(?:^|\s)on\s/i);
  const day = part(/^on\b:?/i, /(?:^|\s)(?:until|by)\b/i);
  const lastDay = part(/^until\b:?/i, /(?:^|\s)by\b/i);
  const by = part(/^by\b:?/i, REMARK);
  const [more, note] = splitRemark(` ${rest}`);
  if (!day || !by || !hasLetterOrDigit(by.value) || more.trim() !== "") {
    return unreadable(`This does not say when the matter was closed, and by whom. ${RESOLUTION_FORM}`, text);
  }

  const place = firstPlace(origin);
  const endsOn = period && dates.read(period.words, place);
  if (period && !endsOn) return invalidDate(period.words, dates, period.tail);
  const on = dates.read(day.words, place);
  if (!on) return invalidDate(day.words, dates, day.tail);
  const until = lastDay && dates.read(lastDay.words, place);
  if (lastDay && !until) return invalidDate(lastDay.words, dates, lastDay.tail);
  const closes = code.toLowerCase().replace(/[ -]/g, "_") as MatterCode;
  const named = { about: about?.value, kind: kind?.value, note: note ? singleSpaced(note) : undefined };
  return { type: "resolution", ref, origin, closes, endsOn, on, until, by: by.value, ...named };
}

function read(text: string, ref: string, origin: Origin, context: FactContext): PersonStatement | Misread {
  const [, change] = splitAt(text, OPENING);
  const [, role] = splitAt(text, ROLE_OPENING);
  const [, matter] = splitAt(text, /^closed\b:?/i);
  const [, words] = splitAt(text, WORDS_OPENING);
  const rest = change ?? role ?? matter ?? words;
  if (rest === null) return unreadable(`This is not a roster change. ${FORM}`, text);
  if (hidesChange(rest, context)) return runTogether(rest);
  if (matter !== null) return readResolution(rest, ref, origin, context);
  if (words !== null)
    return readEventOrConcern(/^event/i.test(text) ? "event" : "concern", rest, ref, origin, context);
  if (role !== null) {
    const stated = readEarlierRole(rest, ref, origin, context);
    return stated.type === "misread" ? { ...stated, field: "role" } : stated;
  }
  if (/^(?:role|joined)/i.test(text)) return readMovement(/^role/i.test(text), rest, ref, origin, context);
  return readConcession(/^extension/i.test(text) ? "extended" : "waived", rest, ref, origin, context);
}

export const ROSTER_CHANGES: Grammar = {
  field: "rosterEvents",
  form: FORM,
  opening: new RegExp(String.raw`\s(?:${CHANGE}|${EARLIER_ROLE}|(?:closed|${DATED_WORDS})\b)`, "i"),
  read,
};
