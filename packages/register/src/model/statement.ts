// What stands between a reader and `assemble`. A reader says what a file states, and where. It does not
// settle who is who, which of two entries stands, the order of day and month, or what an error does to anybody.
import type { Field, FiledReturn, IsoDate, MatterCode, RosterEvent } from "@attest/rulebook";
import type { Diagnostic } from "./diagnostics.js";
import type { DateOrder } from "./options.js";
import type { Origin, Place } from "./place.js";
import type { FactLine, Failure, Register } from "./register.js";

/**
 * What a file's dates show of their order: the first that can be read only day first, the first that can be
 * read only month first, and the first that can be read either way.
 */
export type DateEvidence = Partial<Record<DateOrder | "either", { text: string; place: Place }>>;

/** A date such as `05/01/2026`, which is the day that the other dates of its file make it. */
export interface TwoWayDate extends Record<DateOrder, IsoDate> {
  evidence: DateEvidence;
}

export type StatedDate = IsoDate | TwoWayDate;

/** The day that a date stands for. Ask only once its whole file has been read. */
export function dayStated(date: StatedDate): IsoDate;
export function dayStated(date: StatedDate | null): IsoDate | null;
export function dayStated(date: StatedDate | null): IsoDate | null {
  if (date === null || typeof date === "string") return date;
  return date.evidence.mdy ? date.mdy : date.dmy;
}

// A file may make millions of statements. So each is one flat object, and those of a row share its place.

interface AboutSomebody {
  /** The reference as it is written. */
  ref: string;
  origin: Origin;
}

/** Puts somebody on the roster. */
export interface RosterStatement extends AboutSomebody {
  type: "roster";
  role: string | null;
  cycleOpenedOn: StatedDate | null;
  /** It is usual to list somebody again, as on each of their rows. Blanks are then filled, and only a conflict counts. */
  mayRepeat: boolean;
}

/** A role with its first day, its last day or both. It lists its person as a repeatable roster entry does. */
export interface DatedRoleStatement extends AboutSomebody {
  type: "datedRole";
  role: string | null;
  from: StatedDate | null;
  until: StatedDate | null;
}

/** What else somebody is called, and what a report should carry about them. It puts nobody on the roster. */
export interface IdentityStatement extends AboutSomebody {
  type: "identity";
  name: string | null;
  alsoKnownAs: readonly string[];
  /** The other references that earlier downloads gave them. A row that has one may be theirs, and holds them. */
  formerly?: readonly string[];
  details?: Readonly<Record<string, string>>;
  /** Whether the row says that they are in post, and the day that it speaks of if that is known. */
  inPost?: { is: boolean; on: IsoDate | undefined };
}

export interface ReturnStatement extends AboutSomebody {
  type: "return";
  filedOn: StatedDate;
  coversTo: StatedDate | null;
  declared: FiledReturn["declared"];
  /** A line break in `declared` may part two items, as it does in a cell. */
  hasLines?: boolean;
  kind?: string | null;
  answers?: FiledReturn["answers"];
  remarks?: FactLine["remarks"];
  utcTime?: FactLine["utcTime"];
}

export interface HoldingStatement extends AboutSomebody {
  type: "holding";
  relationship: string;
  disposedOn: StatedDate | null;
  acquiredOn?: StatedDate | null;
}

export interface ChangeStatement extends AboutSomebody {
  type: "change";
  kind: RosterEvent["kind"];
  on: StatedDate | null;
  /** An extension or a waiver has one, and no other change does. */
  until?: StatedDate;
  note?: string;
  /** The kind of return that an extension or a waiver is for. */
  returnKind?: string | null;
  /** It is a table's `joined`, of which somebody has one for each spell. */
  isHire?: boolean;
}

export interface EventStatement extends AboutSomebody {
  type: "event";
  name: string;
  on: StatedDate;
}

export interface ConcernStatement extends AboutSomebody {
  type: "concern";
  about: string;
  on: StatedDate;
}

export interface ResolutionStatement extends AboutSomebody {
  type: "resolution";
  closes: MatterCode;
  endsOn?: StatedDate | null;
  about?: string | null;
  on: StatedDate;
  by: string;
  kind?: string | null;
  note?: string;
  /** The last day on which it closes the matter. */
  until?: StatedDate | null;
}

export type PersonStatement =
  | RosterStatement
  | DatedRoleStatement
  | IdentityStatement
  | ReturnStatement
  | HoldingStatement
  | ChangeStatement
  | EventStatement
  | ConcernStatement
  | ResolutionStatement;

/** What a register says of itself. Two different engagements, dates or rulebooks fail it, and notes add up. */
export type RegisterStatement =
  | { type: "engagement" | "rulebook" | "note"; text: string; origin?: Origin }
  | { type: "asAt"; day: StatedDate; origin?: Origin };

export const FIELDS: readonly Field[] = ["role", "cycleOpenedOn", "returns", "holdings", "rosterEvents"];

/** An error in a span of the file. */
export interface Fault extends Pick<Diagnostic, "code" | "message" | "ref" | "unexplained"> {
  /** Where in the span it went wrong. By default, the span's first line. */
  place?: Place;
}

/** A span that was not understood, or cannot be relied on, with whom and what it seems to be about. */
export interface UnreadStatement {
  type: "unread";
  origin: Origin;
  /** It is `null` where another statement reports what is wrong. */
  fault: Fault | null;
  /** As they are written. One that is not on the roster stands for anybody who looks like it. */
  refs: readonly string[];
  fields: readonly Field[];
  /** Why the fields are unreadable, as the end of a sentence. By default, "line 24 was not understood". */
  detail?: string;
}

/** A field that the register as a whole does not give, as when its section is missing. A notice says why. */
export interface GapStatement {
  type: "gap";
  field: Field;
  /** Why the field is unreadable for everybody, as the end of a sentence. */
  detail: string;
}

/** A diagnostic that is about no one person's facts. After a `fatal` one, the register cannot be checked. */
export interface NoticeStatement {
  type: "notice" | "fatal";
  diagnostic: Diagnostic;
  place?: Place;
}

export type Statement =
  PersonStatement | RegisterStatement | UnreadStatement | GapStatement | NoticeStatement;

/** What an earlier reading found, which a JSON register carries beside its facts. */
export interface Provenance
  extends Partial<
    Pick<Register, "source" | "factLines" | "people" | "diagnostics" | "diagnosticsOmitted" | "extraction">
  > {
  /** How many entries the roster had. `factLines` and `people` go by their positions. */
  listed: number;
}

/** All that is stated about one register, in the order in which it was read. */
export interface StatedRegister {
  ok: true;
  statements: Statement[];
  /** How many more errors there were, in a flood of them, than the statements report. */
  omitted?: number;
  provenance?: Provenance;
  /** These are copied to the register. */
  headers?: Register["headers"];
  sources?: Register["sources"];
  resolutionSheet?: Register["resolutionSheet"];
  downloads?: Register["downloads"];
}

/** The one form that a failure has between the stages. */
export interface Failed extends Failure {
  ok: false;
}

/** What a reader returns: at least one register or failure, in the file's order. */
export interface StatedFile {
  registers: (StatedRegister | Failed)[];
  /** One for each file or source whose dates were read. If any leaves the order open, everything fails. */
  dates: DateEvidence[];
}
