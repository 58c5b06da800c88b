import type { IsoDate } from "../dates/day.js";

/**
 * A return that somebody filed.
 *
 * @public
 */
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
}

/**
 * An interest or relationship that the register has on file for somebody.
 *
 * @public
 */
export interface Holding {
  /** What is held. Several holdings may be separated by `;`. */
  relationship: string;
  /** The day it was disposed of, or `null` if no disposal is recorded. */
  disposedOn: IsoDate | null;
  /** The day it was acquired, if that is recorded. */
  acquiredOn?: IsoDate | null;
}

/**
 * Somebody leaving or joining.
 *
 * @public
 */
export interface Movement {
  /**
   * `joined_mid_cycle` means that the register itself puts the person inside the new-joiner window;
   * `joined` says only that they joined.
   */
  kind: "role_vacated" | "joined_mid_cycle" | "joined";
  /** The day it took effect. An undated movement is taken to be in effect. */
  on: IsoDate | null;
}

/**
 * More time to file (`extended`), or a spell in which no return is asked for (`waived`).
 *
 * @public
 */
export interface Concession {
  /** Which of the two it is. */
  kind: "extended" | "waived";
  /** The day it was granted or began. An undated one is taken to be in effect. */
  on: IsoDate | null;
  /** The new due date, or the last day of the waiver. */
  until: IsoDate;
  /** A remark. It decides nothing. */
  note?: string;
}

/**
 * A change recorded on the roster.
 *
 * @public
 */
export type RosterEvent = Movement | Concession;

/**
 * A part of somebody's facts that can be unreadable.
 *
 * @public
 */
export type Field = "role" | "cycleOpenedOn" | "returns" | "holdings" | "rosterEvents";

/**
 * Everything that a register says about one person. `null` always means that the register does not say.
 *
 * @public
 */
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
  /** Fields that could not be read from the source, and why. An unreadable field is never a pass. */
  unreadable?: { field: Field; detail: string }[] | null;
}
