// Nearly every e-mail, letter and set of minutes has names and dates that are no facts. If those raised errors,
// every such register would go to review, and the errors would stop being read. Each form here is narrow, so
// that a fact cannot pass for one.

import { findRole } from "@attest/rulebook";
import { indexesOf, type Span, type Word } from "../passage/passage.js";
import { type RegisterEvidence, rolesOn } from "./evidence.js";

const ADDRESSING = /^(?:from|to|cc|bcc|reply-to):/i;
const DATING = /^(?:date|sent):/i;
const ATTRIBUTION = /^on\s.*\swrote:$/i;
const GREETING = /^(?:dear|hi|hello|good (?:morning|afternoon))\b/i;
const ATTENDANCE = /^(?:present|attendees|in attendance|apologies|absent|chair):/i;
const SIGN_OFF =
  /^(?:(?:kind |best |warm )?regards|best(?: wishes)?|(?:many )?thanks|thank you|yours \w+|sincerely)[,.!]?$/i;
/** What such a line may hold besides names, addresses and numbers. */
const SMALL_WORD =
  /^(?:and|on|at|in|am|pm|wrote|all|morning|afternoon|attendance|chair|minutes|secretary)$|[@\d]/;
/** How many lines a header or a signature may reach over. */
const REACH = 4;

const WEEKDAY = "(?:mon|tues|wednes|thurs|fri|satur|sun)day";
const DATES_THE_PAPER = new RegExp(
  `(?:^held|\\b(?:meeting|minutes|printed|generated|exported))(?: (?:of|on|is|for|date|will|be|held|${WEEKDAY}))*$`,
);
const ASKS_FOR_A_REPLY = new RegExp(
  `\\b(?:please|(?:could|can) you) (?:send|reply|respond|confirm|let)\\b.* by(?: ${WEEKDAY})?$`,
);

function textOn(line: number, { textAt }: RegisterEvidence): string {
  return (textAt.get(line) ?? "")
    .replace(/^[>\s]+/, "")
    .replaceAll("*", "")
    .trimEnd();
}

function linesAround(line: number, from: number, to: number): number[] {
  return Array.from({ length: to - from + 1 }, (_, offset) => line + from + offset);
}

/** "Date:" and "From:" may also be the fields of a sale or of leave. In a header, a sender or a subject is near. */
function isInHeader(line: number, evidence: RegisterEvidence): boolean {
  const isField = (at: number) => /^[\w-]+:/.test(textOn(at, evidence));
  const isDated = (at: number) => evidence.passage.datesOn(at).length > 0;
  const opensHeader = (at: number) =>
    /^subject:/i.test(textOn(at, evidence)) || (/^from:/i.test(textOn(at, evidence)) && !isDated(at));
  const text = textOn(line, evidence);
  if (!DATING.test(text) && !(ADDRESSING.test(text) && !isDated(line))) return false;
  return linesAround(line, -REACH, REACH).some(
    (at) => opensHeader(at) && linesAround(0, Math.min(at, line), Math.max(at, line)).every(isField),
  );
}

function besidesNamesAndRoles(line: number, evidence: RegisterEvidence): Word[] {
  const { passage, names } = evidence;
  const inRole = new Set(rolesOn(line, evidence).flatMap(indexesOf));
  return passage
    .wordsOn(line)
    .flatMap((index) => (inRole.has(index) || names.at(index) ? [] : passage.word(index)));
}

/** A word with a capital may be the name of somebody who is not on the roster. */
function hasOnlyNames(line: number, evidence: RegisterEvidence): boolean {
  return besidesNamesAndRoles(line, evidence).every(
    ({ key, isCapital }) => isCapital || SMALL_WORD.test(key),
  );
}

export function isUnderSignOff(line: number, evidence: RegisterEvidence): boolean {
  return linesAround(line, -REACH, -1).some((at) => SIGN_OFF.test(textOn(at, evidence)));
}

/** A signature has nothing but a name and a role, so "Ann Lee: Gilts" under a sign-off is not one. */
function isInSignature(line: number, evidence: RegisterEvidence): boolean {
  return besidesNamesAndRoles(line, evidence).length === 0 && isUnderSignOff(line, evidence);
}

/** Whether a role is the one that the person named just before it has on the roster. */
function isRepeated(role: Span, { passage, names, roleOf, rulebook }: RegisterEvidence): boolean {
  const named = names.before(role.from);
  const written = findRole(passage.textOf(role), rulebook);
  return (
    named?.to === role.from &&
    named.refs.some((ref) => findRole(roleOf.get(ref) ?? "", rulebook)?.name === written?.name)
  );
}

/** Whether a line is an e-mail's header or attribution, a greeting, a list of those present, a sign-off or a signature. */
export function isBoilerplate(line: number, evidence: RegisterEvidence): boolean {
  const text = textOn(line, evidence);
  if (!rolesOn(line, evidence).every((role) => isRepeated(role, evidence))) return false;
  if (isInHeader(line, evidence) || SIGN_OFF.test(text)) return true;
  if (ATTRIBUTION.test(text)) return hasOnlyNames(line, evidence);
  if (evidence.passage.datesOn(line).length > 0) return false;
  return GREETING.test(text) || ATTENDANCE.test(text)
    ? hasOnlyNames(line, evidence)
    : isInSignature(line, evidence);
}

/** Whether a date is that of a meeting, a print-out, a reply that is asked for, or the letter that it heads. */
export function isDateOfDocument(date: Span, evidence: RegisterEvidence): boolean {
  const { passage, names } = evidence;
  const { line } = passage.word(date.from);
  const indexes = passage.wordsOn(line);
  const lead = indexes
    .filter((index) => index < date.from)
    .map((index) => passage.word(index).key)
    .join(" ");
  const headsLetter =
    indexes.length === date.to - date.from &&
    linesAround(line, 1, 2 * REACH).some((at) => GREETING.test(textOn(at, evidence)));
  return (
    DATES_THE_PAPER.test(lead) || ASKS_FOR_A_REPLY.test(lead) || (headsLetter && !names.before(date.from))
  );
}
