import type { Concession } from "@attest/rulebook";
import { firstPlace, type Origin } from "../../../model/place.js";
import type { ChangeStatement } from "../../../model/statement.js";
import { type FactContext, invalidDate, type Misread, runTogether, unreadable } from "../context.js";
import {
  CHANGE,
  CHANGE_AS_FACT,
  GAP,
  HAS_KEYWORD,
  isNotStated,
  singleSpaced,
  splitAt,
  splitRemark,
} from "../phrases.js";
import type { Grammar } from "./facts.js";

// REFERENCE   role vacated | joined the engagement [DATE] [-- REMARK]
// REFERENCE   extension granted | waived | on leave from [DATE] until DATE [-- REMARK]

const FORM =
  'After the reference, write "role vacated DATE", "joined the engagement DATE", "extension granted DATE until DATE", "waived DATE until DATE" or "on leave from DATE until DATE".';
const OPENING = new RegExp(String.raw`^${CHANGE}(?::|\s+on\b)?(?=\s|$|—)`, "i");
const CHANGES_AS_FACTS = new RegExp(CHANGE_AS_FACT, "gi");
const UNTIL = /\buntil\b/i;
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
  if (date !== "" && !on) return invalidDate(date, dates);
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
  if (hasStart && !on) return invalidDate(start, dates);

  const [date, remark] = splitRemark(end);
  const until = dates.read(date, firstPlace(origin));
  if (!until) return invalidDate(date || end, dates);
  return { type: "change", ref, origin, kind, on, until, note: remark ? singleSpaced(remark) : undefined };
}

function read(text: string, ref: string, origin: Origin, context: FactContext): ChangeStatement | Misread {
  const [, rest] = splitAt(text, OPENING);
  if (rest === null) return unreadable(`This is not a roster change. ${FORM}`, text);
  if (hidesChange(rest, context)) return runTogether(rest);
  if (/^(?:role|joined)/i.test(text)) return readMovement(/^role/i.test(text), rest, ref, origin, context);
  return readConcession(/^extension/i.test(text) ? "extended" : "waived", rest, ref, origin, context);
}

export const ROSTER_CHANGES: Grammar = {
  field: "rosterEvents",
  form: FORM,
  opening: new RegExp(String.raw`\s${CHANGE}`, "i"),
  read,
};
