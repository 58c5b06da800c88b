import type { Concession, Movement, RosterEvent } from "@attest/rulebook";
import type { Place } from "../../../model/place.js";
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
import { type Fault, invalidDate, type Reading, runTogether, unreadable } from "../reading.js";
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
function hidesChange(text: string, { names }: Reading): boolean {
  if (!HAS_KEYWORD.test(text)) return false;
  return [...text.matchAll(CHANGES_AS_FACTS)].some(
    ({ index }) => GAP.test(text.slice(index - 1, index + 1)) || names.endsWithSomebody(text.slice(0, index)),
  );
}

/** What follows "-- not recorded…", where that stands for the first date: nothing, or a remark. */
function afterNotStated(text: string): string | null {
  return splitRemark(splitRemark(text)[1] ?? "")[1];
}

function readMovement(isVacancy: boolean, text: string, place: Place, { dates }: Reading): Movement | Fault {
  const [date, remark] = isNotStated(text) ? ["", afterNotStated(text)] : splitRemark(text);
  const on = date === "" ? null : dates.read(date, place);
  if (date !== "" && !on) return invalidDate(date, dates);
  if (isVacancy) return { kind: "role_vacated", on };
  return { kind: NEW_JOINER.test(remark ?? "") ? "joined_mid_cycle" : "joined", on };
}

function readConcession(
  kind: Concession["kind"],
  text: string,
  place: Place,
  { dates }: Reading,
): Concession | Fault {
  const [start, end] = splitAt(text, UNTIL);
  const remarkBeforeEnd = isNotStated(start) ? afterNotStated(start) : splitRemark(start)[1];
  if (end === null || remarkBeforeEnd !== null) {
    return unreadable('This change does not say when it ends. Add "until DATE", before any remark.');
  }
  const hasStart = start !== "" && !isNotStated(start);
  const on = hasStart ? dates.read(start, place) : null;
  if (hasStart && !on) return invalidDate(start, dates);

  const [date, remark] = splitRemark(end);
  const until = dates.read(date, place);
  if (!until) return invalidDate(date || end, dates);
  return remark ? { kind, on, until, note: singleSpaced(remark) } : { kind, on, until };
}

function read(text: string, place: Place, reading: Reading): RosterEvent | Fault {
  const [, rest] = splitAt(text, OPENING);
  if (rest === null) return unreadable(`This is not a roster change. ${FORM}`, text);
  if (hidesChange(rest, reading)) return runTogether(rest);
  if (/^(?:role|joined)/i.test(text)) return readMovement(/^role/i.test(text), rest, place, reading);
  return readConcession(/^extension/i.test(text) ? "extended" : "waived", rest, place, reading);
}

export const ROSTER_CHANGES: Grammar<RosterEvent> = {
  field: "rosterEvents",
  form: FORM,
  opening: new RegExp(String.raw`\s${CHANGE}`, "i"),
  read,
  add: (draft, ref, event, origin) => draft.addRosterEvent(ref, event, origin),
};
