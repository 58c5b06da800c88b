import type { Field, Rulebook } from "@attest/rulebook";
import type { RegisterDraft } from "../../assemble/draft.js";
import type { Origin } from "../../model/place.js";
import type { DateReader } from "../dates.js";
import type { Lines } from "./lines.js";
import type { Names } from "./names.js";
import { isNotStated } from "./phrases.js";

/** What it takes to read a register's roster. */
export interface RosterReading {
  lines: Lines;
  draft: RegisterDraft;
  dates: DateReader;
  rulebook: Rulebook | undefined;
}

/** What it takes to read the rest, once the roster is known. */
export interface Reading extends RosterReading {
  names: Names;
}

/** Why a line was not understood, and the words at which it went wrong. */
export interface Fault {
  code: "unreadable_line" | "invalid_date";
  message: string;
  words?: string;
}

export function unreadable(message: string, words?: string): Fault {
  return { code: "unreadable_line", message, words };
}

export function invalidDate(words: string, dates: DateReader): Fault {
  const message = isNotStated(words)
    ? "This date must be stated. Write it as yyyy-mm-dd."
    : dates.whyInvalid(words);
  return { code: "invalid_date", message, words };
}

export function runTogether(words?: string): Fault {
  return unreadable("Two lines seem to have run together. Put each fact on a line of its own.", words);
}

export function isFault(value: object): value is Fault {
  return "code" in value;
}

export function reportFault(
  { code, message, words }: Fault,
  line: number,
  { draft, lines }: RosterReading,
): void {
  draft.report({ code, severity: "error", message }, lines.placeOf(line, words));
}

/** Makes a field unreadable for everybody whom some text names, or seems to. Gives the one it opens with. */
export function doubtNamed(
  content: string,
  field: Field,
  origin: Origin,
  { draft, names }: Reading,
  fitting = names.opening(content),
): string | undefined {
  const opening = fitting.length > 0 ? fitting : names.openingLookAlikes(content);
  for (const ref of opening) draft.markUnreadable(ref, field, origin);
  for (const ref of names.within(content)) draft.markUnreadable(ref, field, origin);
  return opening[0];
}
