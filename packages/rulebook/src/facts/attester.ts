import type { IsoDate } from "../dates/day.js";
import type { MatterCode } from "../decision.js";

/** A return that somebody filed. */
export interface FiledReturn {
  /** The day it was filed. */
  filedOn: IsoDate;
  /** The last day that it covers, or `null` if the register does not say. */
  coversTo: IsoDate | null;
  /**
   * What it declares: items separated by `;`, or a list of them. An empty list declares that there is
   * nothing; `null` means that the register does not say.
   */
  declared: string | string[] | null;
  /** Which form it is, such as `"holdings"`. It is looked at only by a rulebook that lists `kinds`. */
  kind?: string | null;
  /** The answer given to each question of the form. It is looked at only by a rulebook that has `questions`. */
  answers?: Record<string, string | null> | null;
}

/** An interest or relationship that the register has on file for somebody. */
export interface Holding {
  /** What is held. Several holdings may be separated by `;`. */
  relationship: string;
  /** The day it was disposed of, or `null` if no disposal is recorded. */
  disposedOn: IsoDate | null;
  /** The day it was acquired, if that is recorded. */
  acquiredOn?: IsoDate | null;
}

/** Somebody leaving or joining. */
export interface Movement {
  /**
   * `joined_mid_cycle` means that the register itself puts the person inside the new-joiner window;
   * `joined` says only that they joined.
   */
  kind: "role_vacated" | "joined_mid_cycle" | "joined";
  /** The day it took effect. An undated movement is taken to be in effect. */
  on: IsoDate | null;
}

/** More time to file (`extended`), or a spell in which no return is asked for (`waived`). */
export interface Concession {
  /** Whether it is an extension or a waiver. */
  kind: "extended" | "waived";
  /** The day it was granted or began. An undated one is taken to be in effect. */
  on: IsoDate | null;
  /** The new due date, or the last day of the waiver. */
  until: IsoDate;
  /** A remark. It decides nothing. */
  note?: string;
  /**
   * The kind of return that it is for. Under a rulebook that lists `kinds`, an extension counts only if it names one
   * of them, and a waiver counts if it names one of them or no kind at all.
   */
  returnKind?: string | null;
}

/** A change recorded on the roster. */
export type RosterEvent = Movement | Concession;

export const ROSTER_EVENT_KINDS = [
  "role_vacated",
  "joined_mid_cycle",
  "joined",
  "extended",
  "waived",
] as const;

/** Something that happened to somebody, or is planned, and that may call for a return. */
export interface AttesterEvent {
  /** Its name in the rulebook's `recurring.events`, such as `"report signed"`. */
  name: string;
  /** The day it happened, or is planned for. */
  on: IsoDate;
}

/**
 * Something that the firm, or a program's own rule, wants looked into. It is a matter until somebody closes it.
 */
export interface Concern {
  /** What is to be looked into. */
  about: string;
  /** The day it was raised. */
  on: IsoDate;
}

/** A role that somebody had before their present one. */
export interface EarlierRole {
  /** The role, by its name in the rulebook or an alias. */
  role: string | null;
  /** The last day on which they had it. */
  until: IsoDate;
}

/** A record that somebody with authority looked into a {@link Matter}, and closed it. Nothing is erased by it. */
export interface Resolution {
  /** The code of the matter. */
  closes: MatterCode;
  /** The matter's `endsOn`. It must be given if the matter has one. */
  endsOn?: IsoDate | null;
  /** The matter's `about`, compared as text. It must be given if the matter has one. */
  about?: string | null;
  /** The day it was closed. It closes nothing that arose after this day. */
  on: IsoDate;
  /** Who closed it. Nothing checks that they had the authority. */
  by: string;
  /** The kind of return that it concerns. Under a rulebook that lists `kinds`, it must be one of them. */
  kind?: string | null;
  /** Why it was closed. It decides nothing. */
  note?: string;
  /** The last day on which it closes the matter. If the matter is still found after that day, it is open again. */
  until?: IsoDate | null;
}

/**
 * A part of somebody's facts that can be unreadable. Earlier roles belong to `role`, and resolutions, events and
 * concerns to `rosterEvents`.
 */
export type Field = "role" | "cycleOpenedOn" | "returns" | "holdings" | "rosterEvents";

export const FIELDS: readonly Field[] = ["role", "cycleOpenedOn", "returns", "holdings", "rosterEvents"];

/** Everything that a register says about one person. `null` always means that the register does not say. */
export interface Attester {
  /** Who this is: an ID, an e-mail address or a name. */
  ref: string;
  /** Their role, by its name in the rulebook or an alias. */
  role: string | null;
  /** The day their cycle opened. Under a `recurring` rulebook it is best left `null`. */
  cycleOpenedOn: IsoDate | null;
  /** The returns they filed, in any order. */
  returns: FiledReturn[];
  /** What they hold or held, in any order. */
  holdings: Holding[];
  /** Their roster changes, in any order. */
  rosterEvents: RosterEvent[];
  /** The roles that they had before `role`, in any order. */
  earlierRoles?: EarlierRole[] | null;
  /** The matters that have been looked into and closed, in any order. */
  resolutions?: Resolution[] | null;
  /** Fields that could not be read from the source, and why. An unreadable field is never a pass. */
  unreadable?: { field: Field; detail: string }[] | null;
  /** What has happened to them, or is planned, that may call for a return, in any order. */
  events?: AttesterEvent[] | null;
  /** What the firm wants looked into, in any order. */
  concerns?: Concern[] | null;
}

/**
 * A value as a caller may hold it: its lists may be read-only, and a key that may be absent may be `null` or
 * `undefined`.
 */
export type Lenient<T> = T extends readonly (infer Entry)[]
  ? readonly Lenient<Entry>[]
  : T extends object
    ? {
        readonly [Key in keyof T]: Lenient<T[Key]> | (object extends Pick<T, Key> ? null | undefined : never);
      }
    : T;

/** A roster event as a database row holds it, with the same columns for every kind. */
export interface RosterEventRow {
  /** What happened. */
  kind: RosterEvent["kind"];
  /** The day it took effect. */
  on: IsoDate | null;
  /**
   * The new due date of an extension, or the last day of a waiver. Either is unreadable without it. For a joining
   * or a leaving it is ignored.
   */
  until?: IsoDate | null;
  /** A remark. It decides nothing. */
  note?: string | null;
  /** The kind of return that an extension or a waiver is for. */
  returnKind?: string | null;
}

/** What {@link decide} takes: an {@link Attester}, or the same facts as read-only lists or database rows. */
export interface AttesterInput {
  /** Who this is: an ID, an e-mail address or a name. A number becomes text. */
  readonly ref: string | number;
  /** Their role, by its name in the rulebook or an alias, or `null` if the register gives none. */
  readonly role: string | null;
  /**
   * The day their cycle opened, or `null` if the register does not say. Under a `recurring` rulebook, leave it out:
   * nothing is owed for any day before it.
   */
  readonly cycleOpenedOn?: IsoDate | null | undefined;
  /** The returns they filed, in any order. */
  readonly returns: readonly Lenient<FiledReturn>[];
  /** What they hold or held, in any order. */
  readonly holdings: readonly Lenient<Holding>[];
  /** Their joinings, vacancies, extensions and waivers, in any order. */
  readonly rosterEvents: readonly Lenient<RosterEventRow>[];
  /** The roles that they had before `role`, in any order. */
  readonly earlierRoles?: readonly Lenient<EarlierRole>[] | null | undefined;
  /** The matters that have been looked into and closed, in any order. */
  readonly resolutions?: readonly Lenient<Resolution>[] | null | undefined;
  /** What has happened to them, or is planned, that may call for a return, in any order. */
  readonly events?: readonly Lenient<AttesterEvent>[] | null | undefined;
  /** What the firm wants looked into, in any order. */
  readonly concerns?: readonly Lenient<Concern>[] | null | undefined;
  /** Fields that could not be read from the source, and why. An unreadable field is never a pass. */
  readonly unreadable?: readonly { readonly field: Field; readonly detail: string }[] | null | undefined;
}
