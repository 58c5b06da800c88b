import { dayOf, isIsoDate } from "@attest/rulebook";
import { shortened } from "../model/characters.js";
import type { DateOrder, ReadOptions } from "../model/options.js";
import type { Place } from "../model/place.js";
import type { DateEvidence, StatedDate } from "../model/statement.js";
import { type EitherOrder, spelledDate, spelledUtcTime, whyNotADate } from "./date-spellings.js";

/** Enough for every day of ten years, so that each of a file's dates is worked out, and held, once. */
const MAX_REMEMBERED = 4096;
/** The time after a date in figures, where it names no zone. */
const BARE_TIME = /(?<=\d)[ T]\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[AP]M)?$/;
const MAY_BE_UTC = /(?:z|utc?|gmt|\+00:?(?:00)?|time)\)?$/i;

/** Reads the dates of one file. Give it date fields only: each is evidence of the order of day and month. */
export class FileDates {
  readonly evidence: DateEvidence = {};
  private readonly given: DateOrder | undefined;
  private readonly timeZone: string | undefined;
  private readonly remembered = new Map<string, StatedDate | null>();

  constructor({ dateOrder, timeZone, layout }: ReadOptions) {
    if (dateOrder !== undefined && dateOrder !== "dmy" && dateOrder !== "mdy") {
      throw new TypeError(`dateOrder must be "dmy" or "mdy", not ${JSON.stringify(dateOrder)}`);
    }
    this.given = dateOrder ?? layout?.dateOrder;
    this.timeZone = timeZone ?? layout?.timeZone;
    // A zone that is not known throws here, and not only for a file that happens to have a time stamp.
    if (this.timeZone !== undefined) dayOf("2000-01-01T00:00:00Z", this.timeZone);
  }

  /** The date that the text spells, or `null` if it spells none. `stampedIn` is the zone of a time that names none. */
  read(text: string, place: Place, stampedIn?: string): StatedDate | null {
    if (stampedIn !== undefined && this.timeZone !== undefined) return this.dateOf(text, place, stampedIn);
    let date = this.remembered.get(text);
    if (date !== undefined) return date;
    // Time stamps all differ, but many fall on one day.
    const time = text.search(BARE_TIME);
    if (time > 0) return this.read(text.slice(0, time), place);
    date = this.dateOf(text, place);
    if (this.remembered.size < MAX_REMEMBERED) this.remembered.set(text, date);
    return date;
  }

  /** The time of a stamp in UTC, where the firm has given no zone to say which day that makes it. */
  utcTimeOf(text: string, stampedIn: string | undefined): string | undefined {
    const mayBe = this.timeZone === undefined && (stampedIn !== undefined || MAY_BE_UTC.test(text));
    return mayBe ? spelledUtcTime(text, stampedIn) : undefined;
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

  private dateOf(text: string, place: Place, stampedIn?: string): StatedDate | null {
    const spelled = isIsoDate(text) ? text : spelledDate(text, this.timeZone, stampedIn);
    return spelled && typeof spelled === "object" ? this.inOrder(spelled, text, place) : spelled;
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
