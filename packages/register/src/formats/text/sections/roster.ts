import { findRole, type Rulebook } from "@attest/rulebook";
import { MAX_UNREADABLE_ROLES } from "../../../model/limits.js";
import { referenceKey } from "../../../model/references.js";
import type { RosterStatement } from "../../../model/statement.js";
import {
  addUnread,
  invalidDate,
  type Misread,
  type RosterContext,
  runTogether,
  unreadable,
  unreliable,
} from "../context.js";
import type { TextPart } from "../outline.js";
import {
  CYCLE_OPENED,
  DASH,
  DATE_START,
  GAP,
  isFiller,
  isNotStated,
  mayBeReference,
  NOT_RECORDED,
  splitAt,
  UNDERLINE,
} from "../phrases.js";

// REFERENCE   ROLE   cycle opened DATE

const FORM = 'Write "REFERENCE   ROLE   cycle opened DATE", with two spaces or a tab between the parts.';
const NAMES_NOBODY = unreadable(`This line of the roster names nobody. ${FORM}`);
const NO_ROLE = unreadable(`It is not clear which words are the name and which the role. ${FORM}`);

const ID_FIRST = /^[^\s\d@]*[\d@]\S*/;
const BEFORE_NOT_STATED = new RegExp(String.raw`\s(?=${DASH}\s*not\s)`, "i");
const DATE = new RegExp(DATE_START, "i");
const DATE_ALONE = /^\d{4}-\d\d-\d\d$/;
const MAX_ROLE_WORDS = 12;

/** Where the longest role of the rulebook that ends some text begins, or -1. Some text must precede it. */
function roleStart(text: string, rulebook: Rulebook | undefined): number {
  let start = -1;
  let space = text.lastIndexOf(" ");
  for (let words = 1; words <= MAX_ROLE_WORDS && space > 0; words++) {
    if (findRole(text.slice(space + 1), rulebook)) start = space + 1;
    space = text.lastIndexOf(" ", space - 1);
  }
  return start;
}

/** A reference and its role, and whether the role is too much of a guess to be relied on. */
function splitPerson(
  text: string,
  rulebook: Rulebook | undefined,
): [ref: string, role: string, isGuess: boolean] {
  const gap = text.search(GAP);
  const end = gap >= 0 ? gap : (ID_FIRST.exec(text)?.[0].length ?? text.search(BEFORE_NOT_STATED));
  if (end >= 0) return [text.slice(0, end).trim(), text.slice(end).trim(), false];

  const start = roleStart(text, rulebook);
  if (start < 0) return [text, "", true];
  // "Ann Lee senior engagement administrator" must not exempt somebody called "Ann Lee senior".
  const role = text.slice(start);
  return [text.slice(0, start - 1), role, Boolean(findRole(role, rulebook)?.exempt)];
}

/** The words after "not recorded" are free, so the next line could hide in them. */
function hidesEntry(words: string, rulebook: Rulebook | undefined): boolean {
  if (words === NOT_RECORDED) return false;
  if (CYCLE_OPENED.test(words)) return true;
  return isNotStated(words) && (GAP.test(words) || roleStart(words, rulebook) >= 0);
}

function isMoreThanARole(role: string): boolean {
  return GAP.test(role) || (/\d/.test(role) && DATE.test(role));
}

function roleFault(
  role: string,
  cycle: string | null,
  tail: string,
  rulebook: Rulebook | undefined,
): Misread | null {
  if (cycle !== null && hidesEntry(cycle, rulebook)) return runTogether(cycle);
  const isTooMuch = isMoreThanARole(role) && !findRole(role, rulebook);
  return isTooMuch ? unreadable(`There is more than a role after the reference. ${FORM}`, role, tail) : null;
}

/** Puts a line's person on the roster, whatever else is wrong with it, and gives their reference. */
function readEntry(line: number, withBadRole: Set<string>, context: RosterContext): string | null {
  const { lines, out, dates, rulebook } = context;
  const content = lines.content(line);
  const [person, cycle] = splitAt(content, CYCLE_OPENED);
  const [ref, role, isGuess] = splitPerson(person, rulebook);
  if (!mayBeReference(ref) || DATE_ALONE.test(person) || UNDERLINE.test(ref)) return null;

  const origin = lines.place(line);
  const hasDate = cycle !== null && !isNotStated(cycle);
  const entry: RosterStatement = {
    type: "roster",
    ref,
    origin,
    role: role === "" || isNotStated(role) ? null : role,
    cycleOpenedOn: hasDate ? dates.read(cycle, origin) : null,
    mayRepeat: false,
  };
  out.push(entry);

  // With no role, cycle or gap, this may be a scrap of another line.
  const isBare = entry.role === null && cycle === null && !GAP.test(person);
  const badRole =
    isGuess || isBare
      ? NO_ROLE
      : roleFault(role, entry.cycleOpenedOn ? null : cycle, content.slice(ref.length), rulebook);
  if (badRole) {
    addUnread(badRole, origin, [ref], "role", context);
    withBadRole.add(referenceKey(ref));
  }
  if (hasDate && !entry.cycleOpenedOn && !CYCLE_OPENED.test(cycle)) {
    addUnread(invalidDate(cycle, dates), origin, [ref], "cycleOpenedOn", context);
  }
  return ref;
}

/** Reads a roster section, and adds its references to `refs`. It stops once the register is sure to be too large. */
export function readRoster(
  { first, last }: TextPart,
  refs: string[],
  context: RosterContext,
  whyUnreliable?: string,
): void {
  const { lines, out } = context;
  const before = refs.length;
  const withBadRole = new Set<string>();
  for (let line = first; line <= last && withBadRole.size <= MAX_UNREADABLE_ROLES; line++) {
    if (isFiller(lines.content(line))) continue;
    const ref = readEntry(line, withBadRole, context);
    if (ref === null)
      addUnread(
        NAMES_NOBODY,
        lines.place(line),
        refs.slice(Math.max(before, refs.length - 1)),
        "role",
        context,
      );
    else {
      refs.push(ref);
      if (whyUnreliable) out.push(unreliable(lines.place(line), [ref], "role", whyUnreliable));
    }
  }
}
