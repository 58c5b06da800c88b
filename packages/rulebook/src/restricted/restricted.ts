import type { IsoDate } from "../dates/day.js";

/**
 * A client or a security that nobody may have an interest in.
 *
 * @public
 */
export interface RestrictedEntity {
  /** Its name. A trailing legal form, such as `Ltd` or `plc`, need not be in a declaration for it to match. */
  readonly name: string;
  /** Other names that it goes by. */
  readonly aliases?: readonly string[] | null;
  /** Its ticker symbols and other codes. They match only in the same letter case. */
  readonly symbols?: readonly string[] | null;
  /** The first day on which it is restricted. By default it always has been. */
  readonly from?: IsoDate | null;
  /** The last day on which it is restricted. By default it still is. */
  readonly until?: IsoDate | null;
}

/**
 * A list that {@link parseRestricted} has checked. It is frozen, and `JSON.stringify` gives the list back.
 *
 * @public
 */
export interface Restricted extends ReadonlyArray<RestrictedEntity> {
  /** Marks the list as checked. A copy or a hand-made list lacks it, and must be parsed again. */
  readonly [Symbol.toStringTag]: "Restricted";
}
