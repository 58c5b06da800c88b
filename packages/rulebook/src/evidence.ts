import type { IsoDate } from "./dates/day.js";
import type { Due } from "./dates/due.js";
import type { Period } from "./dates/period.js";
import type { CycleKind } from "./decision.js";
import type { Movement } from "./facts/attester.js";

/**
 * Each step from the day that a cycle counts from to the end of its grace.
 *
 * @public
 */
export interface Arithmetic {
  /** Why the return is owed. */
  kind: CycleKind;
  /** The day the cycle opened, the period ended, or the person joined or left. */
  countsFrom: IsoDate;
  /** The rule that was counted from that day. */
  due: Due;
  /** The day that the rule gives. */
  dueByRule: IsoDate;
  /** The working day that it was moved to, if it was. */
  rolledTo: IsoDate | null;
  /** The day that an extension raised it to, if one did. */
  extendedTo: IsoDate | null;
  /** The grace that was added to the due date. */
  grace: Period;
}

/**
 * A return, as the gates read it.
 *
 * @public
 */
export interface ReturnEvidence {
  /** The day it was filed. */
  filedOn: IsoDate;
  /** The last day that it says it covers. */
  coversTo: IsoDate | null;
  /** The items that it declares. Empty if it declares nothing. */
  items: string[];
}

/**
 * The facts behind a decision. A key is present only where it bears on the reason or a finding, and where
 * several facts would serve, one is given.
 *
 * @public
 */
export interface Evidence {
  /** At gate 1, the latest movement, or else the joining still to come. */
  movement?: Movement;
  /** The last day of the waiver that decided gate 1. */
  waivedUntil?: IsoDate;
  /** At gate 2, a return that does not state its period or, failing that, its declaration. */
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
}
