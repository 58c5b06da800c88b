// What the sections of a text are read with, and how they say that a line was not understood.
import type { Field, Rulebook } from "@attest/rulebook";
import type { Diagnostic, DiagnosticCode } from "../../model/diagnostics.js";
import { StatementLog } from "../../model/floods.js";
import { firstPlace, isWrapped, type Origin, type Place } from "../../model/place.js";
import type { Fault, UnreadStatement } from "../../model/statement.js";
import type { FileDates } from "../../read/dates.js";
import { type Lines, rangeInFact, rangeOf } from "./lines.js";
import type { Names } from "./names.js";
import { isNotStated } from "./phrases.js";

/** The statements of one register of a text, as they are made. */
export class StatementList extends StatementLog {
  report(diagnostic: Diagnostic, place?: Place): void {
    this.push({ type: "notice", diagnostic, place });
  }

  fail(code: DiagnosticCode, message: string, place?: Place): void {
    this.push({ type: "fatal", diagnostic: { code, severity: "error", message }, place });
  }
}

/** What it takes to read a register's roster. */
export interface RosterContext {
  lines: Lines;
  out: StatementList;
  dates: FileDates;
  rulebook: Rulebook | undefined;
}

/** What it takes to read the rest, once the roster is known. */
export interface FactContext extends RosterContext {
  names: Names;
  /** The engagement and the rulebook, once they have been read. */
  named: Partial<Record<"engagement" | "rulebook", string>>;
}

/** Why a line was not understood, and the words at which it went wrong. */
export interface Misread {
  type: "misread";
  code: "unreadable_line" | "invalid_date";
  /** A function stands for a message that is costly to work out, and may never be shown. */
  message: string | (() => string);
  words?: string;
  /** An end of the fact in which these are the first such words. By default, the words themselves end it. */
  tail?: string;
  /** The field that the line was about, where that is not its section's. */
  field?: Field;
}

export function unreadable(message: string, words?: string, tail?: string): Misread {
  return { type: "misread", code: "unreadable_line", message, words, tail };
}

export function whyNoDate(words: string, dates: FileDates): string {
  return isNotStated(words) ? "This date must be stated. Write it as yyyy-mm-dd." : dates.whyInvalid(words);
}

export function invalidDate(words: string, dates: FileDates, tail?: string): Misread {
  return { type: "misread", code: "invalid_date", message: () => whyNoDate(words, dates), words, tail };
}

export function runTogether(words?: string, tail?: string): Misread {
  return unreadable("Two lines seem to have run together. Put each fact on a line of its own.", words, tail);
}

/** The fault, with the range of its words. Where it has none, the range is the fact's first line. */
function faultOf({ code, message, words, tail = words }: Misread, origin: Origin): Fault {
  const place =
    words && tail
      ? rangeInFact(isWrapped(origin) ? origin : [origin], tail.length - tail.indexOf(words), words.length)
      : rangeOf(firstPlace(origin));
  return { code, message: typeof message === "string" ? message : message(), place };
}

/** States that a span was not understood, and that it may hold this field of these people. */
export function addUnread(
  why: Misread,
  origin: Origin,
  refs: readonly string[],
  field: Field,
  { out }: RosterContext,
): void {
  const fault = out.faultIfKept(() => faultOf(why, origin));
  out.push({ type: "unread", origin, fault, refs, fields: [why.field ?? field] });
}

/** A span that cannot be relied on, for a reason that is reported once for its whole section. */
export function unreliable(
  origin: Origin,
  refs: readonly string[],
  field: Field,
  detail: string,
): UnreadStatement {
  return { type: "unread", origin, fault: null, refs, fields: [field], detail };
}
