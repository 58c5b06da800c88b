import type { IsoDate } from "../dates/day.js";
import type { Due, Period, Weekday, YearlyDay } from "../dates/due.js";
import type { FindingCode } from "../decision.js";

/** What a rulebook asks of one role. A role either has a `due` or is `exempt`. */
export interface RoleRule {
  /** When the return is due: counted from the cycle's opening or, under `recurring`, from each period end. */
  readonly due?: Due;
  /** True if the role owes no return. */
  readonly exempt?: boolean;
  /** Other names that registers give the role. */
  readonly aliases?: readonly string[];
  /** Under `recurring`, the role's own period ends, in place of the rulebook's. */
  readonly periodsEnd?: readonly YearlyDay[];
}

/** Which days are working days, and whether that moves a due date. */
export interface CalendarRule {
  /** Whether a due date on a weekend or holiday moves to the next working day. By default it does not. */
  readonly rollForward?: boolean;
  /** The days of the week that are not worked. By default, Saturday and Sunday. */
  readonly weekend?: readonly Weekday[];
  /** Up to 5,000 holidays. */
  readonly holidays?: readonly IsoDate[];
}

/** What a joiner owes under a `recurring` rulebook. */
export interface JoinersRule {
  /** A joiner owes a return this long after joining. */
  readonly due?: Period;
  /** A joiner owes nothing for a period that ends within this long of joining. */
  readonly skipWithin?: Period;
  /**
   * How old the information in a joiner's first return may be. With it, a return counts for the joining if it
   * covers to a day no more than this long before the joining, whenever it was filed.
   */
  readonly lookBack?: Period;
}

/** What an event calls for under a `recurring` rulebook. */
export interface EventRule {
  /** The return is due this long after the event. By default, the role's `due` applies. */
  readonly due?: Period;
  /** A return that was filed no more than this long before the event counts for it, whatever it covers. */
  readonly lookBack?: Period;
  /** Up to 1,000 days on which the event happens to everybody, such as each day on which a code is amended. */
  readonly on?: readonly IsoDate[];
}

/** Each question of the form, with the answers that need no review. Both are compared as text. */
export type Questions = Readonly<Record<string, readonly string[]>>;

/**
 * A change of policy from a day. Each value that it gives replaces the earlier one whole, and a cycle that
 * ended before that day keeps its dates.
 */
export interface Amendment {
  /** The first day on which it applies. No two amendments have the same. */
  readonly from: IsoDate;
  /** The grace from that day. */
  readonly grace?: Period;
  /** The questions that a return filed from that day must answer. */
  readonly questions?: Questions;
  /** The roles that change, each by its name in the rulebook. A role keeps its aliases. */
  readonly roles?: Readonly<Record<string, Omit<RoleRule, "aliases">>>;
  /** Under `recurring`, what somebody who joins from that day owes. */
  readonly joiners?: JoinersRule;
  /** Under `recurring`, what somebody who leaves from that day owes. */
  readonly leavers?: { readonly due: Period };
  /** Under `recurring`, the events that call for a return from that day. */
  readonly events?: Readonly<Record<string, EventRule>>;
}

/**
 * Makes returns owed again and again, by the calendar, by events or by renewal, in place of the one cycle that a register records.
 */
export interface RecurringRule {
  /** The days on which periods end: up to 12. It may be left out where there is `events` or `renewal`. */
  readonly periodsEnd?: readonly YearlyDay[];
  /** The first day that counts. Nothing is owed for anything that ended before it. */
  readonly trackedFrom: IsoDate;
  /** What somebody owes on joining, or on promotion from an exempt role. */
  readonly joiners?: JoinersRule;
  /** A leaver owes a last return, `due` after leaving. */
  readonly leavers?: { readonly due: Period };
  /** How long before a period ends its return may be filed. By default, it may not be filed before the last day. */
  readonly signEarly?: Period;
  /**
   * Each event that calls for a return, by its name. `role changed`, `back from leave` and `holding acquired` are
   * worked out from the other facts. Case, hyphens and underscores make no difference to a name.
   */
  readonly events?: Readonly<Record<string, EventRule>>;
  /** A return is good for this long from its filing day, and the next one is due when that runs out. */
  readonly renewal?: Period;
  /** How old a return's information may be: it must be filed within this long of the day that it covers to. */
  readonly maxAge?: Period;
}

/**
 * What follows when something is found: it decides the `status`, it asks for the owner's `review`, or it is only
 * a `note`. Only the tests of gates 4 and 5 can be a `status`.
 */
export type Treatment = "status" | "review" | "note";

/** A firm's policy, as it is written in a rulebook file. */
export interface RulebookData {
  /** The version of this file format. */
  readonly formatVersion: 1;
  /** A short name that registers and decisions refer to. */
  readonly id: string;
  /** A title for people. */
  readonly name?: string;
  /** The firm's own label for this edition. It decides nothing, and is copied to each decision. */
  readonly version?: string;
  /** True for an example that is nobody's policy. Every output made with it then says so. */
  readonly illustrative?: boolean;
  /** Each role, by name. A role that is not listed is unknown, never exempt. */
  readonly roles: Readonly<Record<string, RoleRule>>;
  /** How long after the due date a filing is still in time. Its last day is in time. */
  readonly grace: Period;
  /** Weekends and holidays. */
  readonly calendar?: CalendarRule;
  /** Changes what a test or a finding means, such as `{ "filed_late": "note" }`. */
  readonly treat?: Readonly<Partial<Record<FindingCode, Treatment>>>;
  /** True if registers record only a filing date, so that a return needs no `coversTo`. */
  readonly periodFromFilingDay?: boolean;
  /** Wordings that declare nothing. This list replaces the usual one; `""` makes a blank declare nothing. */
  readonly nilDeclarations?: readonly string[];
  /** Makes a return owed for each period of the calendar, such as each quarter. */
  readonly recurring?: RecurringRule;
  /**
   * The kinds of return that this rulebook is about. Returns of other kinds are ignored. Case, hyphens and
   * underscores make no difference.
   */
  readonly kinds?: readonly string[];
  /** Each question of the form, with the answers that need no review. */
  readonly questions?: Questions;
  /** Up to 100 changes of policy, each from a different day, in any order. */
  readonly amendments?: readonly Amendment[];
  /** A holding that names a restricted entity must be gone within this long. */
  readonly disposeWithin?: Period;
}

/** A policy that {@link parseRulebook} has checked. It is frozen, and `JSON.stringify` gives its file back. */
export interface Rulebook extends RulebookData {
  /** Marks the rulebook as checked. A copy or a hand-made object lacks it, and must be parsed again. */
  readonly [Symbol.toStringTag]: "Rulebook";
}

export function freeze<T>(value: T): T {
  if (value && typeof value === "object") Object.values(Object.freeze(value) as object).forEach(freeze);
  return value;
}

/** A well-known symbol carries the mark, so that the ESM and CommonJS builds accept each other's rulebooks. */
export function markChecked(data: RulebookData): Rulebook {
  return freeze(Object.defineProperty(data, Symbol.toStringTag, { value: "Rulebook" }) as Rulebook);
}

export function isChecked(value: unknown): value is Rulebook {
  return (value as Rulebook | null)?.[Symbol.toStringTag] === "Rulebook";
}
