import type { IsoDate } from "../../dates/day.js";
import type { FindingCode, MatterCode, Reason, Status } from "../../decision.js";
import type { Attester, Field, FiledReturn, Holding, RosterEventRow } from "../../facts/attester.js";
import type { RestrictedEntity } from "../../restricted/restricted.js";

/** What a case should be decided as. Only the keys that are given are compared. */
export interface CaseExpectation {
  /** The status. */
  status: Status;
  /** The gate row that decides, or `in_order`. */
  reason?: Reason;
  /** The due date, or `null` for none. */
  dueOn?: IsoDate | null;
  /** Whether this person alone sends the register to its owner. */
  needsOwnerReview?: boolean;
  /** The code of every finding, in any order. An empty list says that there is none. */
  findings?: FindingCode[];
  /** Every matter that is still open, in any order. An empty list says that there is none. */
  openMatters?: ExpectedMatter[];
}

/** A matter that a case expects to be open. Only the keys that are given are compared. */
export interface ExpectedMatter {
  /** What was found. */
  code: MatterCode;
  /** The end of the cycle that it is about. */
  endsOn?: IsoDate;
  /** The item, question or restricted entity that it is about, compared as text. */
  about?: string;
}

/** What a case may leave to the table's `defaults`. */
export interface CaseDefaults {
  /** The day of the check. Every case needs one, its own or the default. */
  asAt?: IsoDate;
  /** The person's role, or `null` if the register gives none. Every case needs one, its own or the default. */
  role?: string | null;
  /** The day their cycle opened. Left out in both places, the register does not say. */
  cycleOpenedOn?: IsoDate | null;
  /** The restricted entities. Left out in both places, there are none. */
  restricted?: RestrictedEntity[];
}

/**
 * One person's facts, and what the firm's policy says about them. The facts are an attester's, but a list that
 * is left out is empty, and a date that is left out is `null`.
 */
export interface RulebookCase
  extends CaseDefaults,
    Pick<Attester, "earlierRoles" | "resolutions" | "events" | "concerns"> {
  /** What the case shows, in the firm's words. */
  name: string;
  /** The returns filed. One with no `declared` declares nothing; `null` means that the register does not say. */
  returns?: (Partial<FiledReturn> & Pick<FiledReturn, "filedOn">)[];
  /** What is on file as held. */
  holdings?: (Partial<Holding> & Pick<Holding, "relationship">)[];
  /** Their roster changes. An extension or a waiver needs `until`. */
  rosterEvents?: (Partial<RosterEventRow> & Pick<RosterEventRow, "kind">)[];
  /** Fields to treat as if they could not be read. */
  unreadable?: { field: Field; detail?: string }[];
  /** The right answer. */
  expect: CaseExpectation;
}

/** A firm's own table of cases, as it is written in a cases file. */
export interface CasesData {
  /** The version of this file format. */
  formatVersion: 1;
  /** What each case has unless it says otherwise. */
  defaults?: CaseDefaults;
  /** At least one case. */
  cases: RulebookCase[];
}
