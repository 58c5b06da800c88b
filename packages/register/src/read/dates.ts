import { dayOf, type IsoDate, isIsoDate } from "@attest/rulebook";
import { shortened } from "../model/characters.js";
import type { DateOrder, ReadOptions } from "../model/options.js";
import type { Place } from "../model/place.js";
import type { DateEvidence, StatedDate } from "../model/statement.js";
import { type EitherOrder, spelledDate, whyNotADate } from "./date-spellings.js";

/** Enough for every day of ten years, so that each of a file's dates is worked out, and held, once. */
const MAX_REMEMBERED = 4096;

/** Reads the dates of one file. Give it date fields only: each is evidence of the order of day and month. */
export class FileDates {
  readonly evidence: DateEvidence = {};
  private readonly given: DateOrder | undefined;
  private readonly timeZone: string | undefined;
  private readonly remembered = new Map<string, StatedDate | null>();
  private readonly days = new Map<IsoDate, IsoDate>();

  constructor({ dateOrder, timeZone, layout }: ReadOptions) {
    if (dateOrder !== undefined && dateOrder !== "dmy" && dateOrder !== "mdy") {
      throw new TypeError(`dateOrder must be "dmy" or "mdy", not ${JSON.stringify(dateOrder)}`);
    }
    this.given = dateOrder;
    this.timeZone = timeZone ?? layout?.timeZone;
    // A zone that is not known throws here, and not only for a file that happens to have a time stamp.
    if (this.timeZone !== undefined) dayOf("2000-01-01T00:00:00Z", this.timeZone);
  }

  /** The date that the text spells, or `null` if it spells none. */
  read(text: string, place: Place): StatedDate | null {
    let date = this.remembered.get(text);
    if (date !== undefined) return date;
    const spelled: IsoDate | EitherOrder | null = isIsoDate(text) ? text : spelledDate(text, this.timeZone);
    date = spelled && typeof spelled === "object" ? this.inOrder(spelled, text, place) : spelled;
    // Time stamps all differ, but many fall on one day, which is then held once.
    if (typeof date === "string") {
      date = this.days.get(date) ?? date;
      this.days.set(date, date);
    }
    if (this.remembered.size < MAX_REMEMBERED) this.remembered.set(text, date);
    return date;
  }

  /** The cause and the fix, for an `invalid_date` about text that could not be read. */
  whyInvalid(text: string): string {
    const spelled = spelledDate(text, this.timeZone);
    const date = `"${shortened(text)}"`;
    if (text.trim() === "") return "A date is missing. Write it as yyyy-mm-dd.";
    if (!(spelled && typeof spelled === "object" && (spelled.dmy || spelled.mdy))) {
      return whyNotADate(text);
    }
    return this.given
      ? `${date} is not a real day in the order ${this.given}. Write it as yyyy-mm-dd, or change the date order.`
      : `${date} has a two-digit year. Write the year in full, or give the date order.`;
  }

  private inOrder(spelled: EitherOrder, text: string, place: Place): StatedDate | null {
    const { dmy, mdy, hasShortYear } = spelled;
    const { given, evidence } = this;
    if (given) return spelled[given];
    if (hasShortYear) return null;
    if (dmy === mdy) return dmy;
    evidence[dmy && mdy ? "either" : dmy ? "dmy" : "mdy"] ??= { text, place };
    return dmy && mdy ? { dmy, mdy, evidence } : (dmy ?? mdy);
  }
}
