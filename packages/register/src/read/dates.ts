import { type IsoDate, isIsoDate } from "@attest/rulebook";
import { refusal } from "../assemble/results.js";
import { shortened } from "../model/characters.js";
import type { Diagnostic } from "../model/diagnostics.js";
import type { DateOrder, ReadOptions } from "../model/options.js";
import { located, type Place, placeName } from "../model/place.js";
import type { ParseResult } from "../model/register.js";
import { type EitherOrder, spelledDate } from "./date-spellings.js";

/**
 * Reads the dates of one file. Give it date fields only: each is evidence of the order of day and month.
 *
 * @public
 */
export interface DateReader {
  /** The day that the text spells, or `null` if it spells none. */
  read(text: string, place: Place): IsoDate | null;
  /** The cause and the fix, for an `invalid_date` about text that could not be read. */
  whyInvalid(text: string): string;
}

interface Sighting {
  date: string;
  place: Place;
}

/** Enough for every day of ten years, so that each of a file's dates is worked out, and held, once. */
const MOST_REMEMBERED = 4096;

class FileDates implements DateReader {
  /** The first date that could be read only day first, the first only month first, and the first either way. */
  readonly seen: Partial<Record<DateOrder | "either", Sighting>> = {};
  private readonly remembered = new Map<string, IsoDate | null>();

  constructor(
    private readonly given: DateOrder | undefined,
    private readonly presumed: DateOrder,
  ) {}

  read(text: string, place: Place): IsoDate | null {
    let day = this.remembered.get(text);
    if (day !== undefined) return day;
    const spelled = isIsoDate(text) ? text : spelledDate(text);
    day = spelled && typeof spelled === "object" ? this.inOrder(spelled, { date: text, place }) : spelled;
    if (this.remembered.size < MOST_REMEMBERED) this.remembered.set(text, day);
    return day;
  }

  whyInvalid(text: string): string {
    const spelled = spelledDate(text);
    const date = `"${shortened(text)}"`;
    if (text.trim() === "") return "A date is missing. Write it as yyyy-mm-dd.";
    if (!(spelled && typeof spelled === "object" && (spelled.dmy || spelled.mdy))) {
      return `${date} is not a real day from 1900 to 2999. Write the date as yyyy-mm-dd.`;
    }
    return this.given
      ? `${date} is not a real day in the order ${this.given}. Write it as yyyy-mm-dd, or change --date-order.`
      : `${date} has a two-digit year. Write the year in full, or give --date-order dmy or mdy.`;
  }

  private inOrder(spelled: EitherOrder, sighting: Sighting): IsoDate | null {
    const { dmy, mdy, hasShortYear } = spelled;
    if (this.given) return spelled[this.given];
    if (hasShortYear) return null;
    if (dmy === mdy) return dmy;
    const order = dmy && mdy ? "either" : dmy ? "dmy" : "mdy";
    this.seen[order] ??= sighting;
    return spelled[order === "either" ? this.presumed : order];
  }
}

function ambiguity({ date, place }: Sighting, dmy?: Sighting, mdy?: Sighting): Diagnostic {
  const cite = (sighting: Sighting) => `"${sighting.date}" on ${placeName(sighting.place)}`;
  const evidence =
    dmy && mdy ? `the file has both ${cite(dmy)} and ${cite(mdy)}` : "no other date in the file shows which";
  const message = `"${date}" could be day first or month first, and ${evidence}. Give --date-order dmy or mdy, or write the dates as yyyy-mm-dd.`;
  return located({ code: "ambiguous_date", severity: "error", message }, place);
}

/**
 * Reads a file with one order of day and month throughout: the given one, or the one that its dates show.
 *
 * @param options - The file's name, and the order if it is known.
 * @param read - Reads the whole file. It is called again if the file proves to be month first, so it must
 * start afresh each time.
 * @returns What `read` gave; or an `ambiguous_date` failure, if the order matters and the file does not show it.
 * @throws TypeError if `options.dateOrder` is neither `dmy` nor `mdy`.
 *
 * @example
 * ```ts
 * const result = withDates({}, (dates) => {
 *   dates.read("05/01/2026", { line: 1, text: "As at 05/01/2026" });
 *   return toParseResult([]);
 * });
 * result.failures[0]?.diagnostics[0]?.code; // => "ambiguous_date"
 * ```
 *
 * @public
 */
export function withDates(options: ReadOptions, read: (dates: DateReader) => ParseResult): ParseResult {
  const { dateOrder } = options;
  if (dateOrder !== undefined && dateOrder !== "dmy" && dateOrder !== "mdy") {
    throw new TypeError(`dateOrder must be "dmy" or "mdy", not ${JSON.stringify(dateOrder)}`);
  }
  const dates = new FileDates(dateOrder, "dmy");
  const result = read(dates);
  const { either, dmy, mdy } = dates.seen;
  if (!either) return result;
  if (!dmy === !mdy) return refusal(options, ambiguity(either, dmy, mdy));
  return dmy ? result : read(new FileDates(dateOrder, "mdy"));
}
