import type { IsoDate } from "./dates/day.js";
import type { Due, Period } from "./dates/due.js";
import type { CycleKind, Reason } from "./decision.js";
import type { Movement } from "./facts/attester.js";

/** Each step from the day that a cycle counts from to the end of its grace. */
export interface Arithmetic {
  /** Why the return is owed. */
  kind: CycleKind;
  /** For an event, its name as the rulebook writes it. */
  event?: string;
  /** The day the cycle opened, the period ended, the person joined or left, or the event or renewal falls on. */
  countsFrom: IsoDate;
  /** The rule that was counted from that day, or from `resumedOn` if there is one. */
  due: Due;
  /** The day that the rule gives. */
  dueByRule: IsoDate;
  /** The working day that the due date was moved to, or `null` if it was not moved. */
  rolledTo: IsoDate | null;
  /** The day that an extension moved the due date to, or `null` if none did. */
  extendedTo: IsoDate | null;
  /** The grace that was added to the due date. */
  grace: Period;
  /** How long before `countsFrom` a return still counts, where the rulebook lets an earlier one count. */
  lookBack?: Period;
  /** How old the information in the return may be, where the rulebook limits that. */
  maxAge?: Period;
  /** For a renewal, the day of the last return or missed deadline, and how long after that the next is owed. */
  renews?: { from: IsoDate; after: Period; missed: boolean };
  /** The day after a waiver that put off the deadline of an event or a renewal. */
  resumedOn?: IsoDate;
}

/** A return, as the gates read it. */
export interface ReturnEvidence {
  /** The day it was filed. */
  filedOn: IsoDate;
  /** The last day that it says it covers. */
  coversTo: IsoDate | null;
  /** The items that it declares. Empty if it declares nothing. */
  items: string[];
}

/** One fact that lies behind a matter. It has only the keys that bear on a matter of that code. */
export interface Ground {
  /** The kind of the cycle that was missed, late or filed early. */
  kind?: CycleKind;
  /** The name of that cycle's event, if it has one. */
  event?: string;
  /** The day on which a missed return was due, or by which a restricted holding had to be gone. */
  dueOn?: IsoDate;
  /** The end of the grace that a late return missed. */
  graceEndsOn?: IsoDate;
  /** The first day of the period that a return was filed before. */
  beganOn?: IsoDate;
  /** The day on which the return in question was filed. */
  filedOn?: IsoDate;
  /** The last day that this return says it covers. */
  coversTo?: IsoDate | null;
  /** The greatest age of information that the rulebook allows, where this return is older. */
  maxAge?: Period;
  /** The first day on which the period's return could be signed, where this return is earlier. */
  opensOn?: IsoDate;
  /** The day on which the return that leaves out a withdrawn item was filed. */
  withdrawnOn?: IsoDate;
  /** The items of a return that disagrees with another. */
  items?: string[];
  /** The answer that was not expected, or `null` if none was given. */
  answer?: string | null;
  /** The part of a declaration or a holding that names a restricted entity. */
  text?: string;
  /** The words of `text` that name the entity. */
  matched?: string;
  /** Present if those words only resemble a listed name, as a short form or a misspelling does. */
  loose?: true;
  /** The day on which the holding in question was disposed of. */
  disposedOn?: IsoDate;
  /** The day before which a holding was gone, for the return in question. */
  goneBefore?: IsoDate;
  /** The day on which a holding that is not declared was held. */
  heldOn?: IsoDate;
  /** A declared item that names no holding. */
  declared?: string;
  /** The row of gate 2 that holds for somebody who is excused. */
  reason?: Reason;
}

/**
 * The facts behind a decision. A key is present only where it bears on the reason or a finding, and where
 * several facts would serve, one is given.
 */
export interface Evidence {
  /** If gate 1 decided, their latest joining or leaving, or else a joining that is still to come. */
  movement?: Movement;
  /** The last day of the waiver that decided gate 1. */
  waivedUntil?: IsoDate;
  /** Where a row of gate 2 holds, a return that does not state its kind or, failing that, its period or its declaration. */
  incompleteReturn?: ReturnEvidence;
  /** The return that governs the current cycle, with the items of any that are tied with it. */
  governingReturn?: ReturnEvidence;
  /** The latest filing that was late, and the end of the grace that it missed. */
  lateFiling?: { filedOn: IsoDate; graceEndsOn: IsoDate };
  /** Two returns that should have the same items, and do not. */
  disagreement?: [ReturnEvidence, ReturnEvidence];
  /** A holding that is declared, though it was disposed of before `goneBefore`. */
  declaredAfterDisposal?: { relationship: string; disposedOn: IsoDate; goneBefore: IsoDate };
  /** A holding that was held on `heldOn`, and is not declared. */
  undeclaredHolding?: { relationship: string; heldOn: IsoDate };
  /** A declared item that names no holding, and a disposed holding that no item names. */
  unmatchedDisposal?: { declared: string; relationship: string; disposedOn: IsoDate };
  /** The latest date in the facts, where it is over two years ahead. */
  implausibleDate?: IsoDate;
  /**
   * Which role is unknown, for somebody who has earlier roles. If it is an earlier role, its last day is given too.
   */
  unknownRole?: { role: string | null; until: IsoDate | null };
  /**
   * A return that may have been meant for the cycle that ends on `mayBeFor`, and was counted for the period that
   * ends on `countedFor`, or for none.
   */
  countedElsewhere?: {
    filedOn: IsoDate;
    coversTo: IsoDate | null;
    countedFor: IsoDate | null;
    mayBeFor: IsoDate;
  };
  /** A return that was filed too long before its period ended, where that period is the worse for it. */
  signedEarly?: { filedOn: IsoDate; endsOn: IsoDate; opensOn: IsoDate };
  /** Their last return, where it does not count for an event that they have missed. */
  lastReturn?: ReturnEvidence;
  /** A cycle whose due date an extension raised: the deciding one, or else the last. */
  extension?: { kind: CycleKind; event?: string; endsOn: IsoDate; dueOn: IsoDate };
  /** The `until` of each extension that would make a difference, if it named the kind of return that it is for. */
  extensionsWithNoKind?: IsoDate[];
  /** Without `recurring`, the due date of a return that was overdue when they moved to an exempt role. */
  overdueInEarlierRole?: IsoDate;
  /** Further facts behind each matter, in the order of the decision's `matters`. */
  grounds?: Ground[][];
  /** In the same order, the last day on which each open matter was closed, where a resolution has run out. */
  closedUntil?: (IsoDate | null)[];
}
