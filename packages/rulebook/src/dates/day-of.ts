import { describeValue } from "../values.js";
import { type IsoDate, isIsoDate } from "./day.js";

/**
 * A moment in time: a `Date`, milliseconds since 1970, an ISO 8601 timestamp, or a Temporal `Instant`,
 * `ZonedDateTime`, `PlainDateTime` or `PlainDate`.
 */
export type Moment =
  | Date
  | number
  | string
  | { readonly epochMilliseconds: number }
  | { readonly year: number; readonly month: number; readonly day: number };

const TIMESTAMP =
  /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d)?)(?:[.,]\d+)?(?:(Z)|([+-]\d\d):?(\d\d)?)?)?(?:\[[^\]]+\])*$/i;

/** Making a formatter takes far longer than using one. */
const formatters = /* @__PURE__ */ new Map<string, Intl.DateTimeFormat>();

function formatterFor(timeZone: string): Intl.DateTimeFormat {
  let formatter = formatters.get(timeZone);
  try {
    // Given no zone, Intl would take this machine's.
    const options = { timeZone: timeZone ?? "", year: "numeric", month: "2-digit", day: "2-digit" } as const;
    formatter ??= new Intl.DateTimeFormat("en-US", options);
  } catch {
    throw new TypeError(`timeZone: write a zone such as "Europe/London", not ${describeValue(timeZone)}`);
  }
  formatters.set(timeZone, formatter);
  return formatter;
}

/** The milliseconds since 1970, or the day as written if the value does not say where it was. */
function timeOf(instant: Moment): number | IsoDate {
  if (typeof instant === "number") return instant;
  const { epochMilliseconds, getTime } = Object(instant);
  if (getTime || typeof epochMilliseconds === "number") return epochMilliseconds ?? getTime.call(instant);

  // Temporal's plain values write themselves in ISO 8601, whatever their calendar.
  const [, date = "", time, utc, hours, minutes = "00"] = TIMESTAMP.exec(String(instant)) ?? [];
  if (!isIsoDate(date) || !(utc || hours)) return date;
  return Date.parse(`${date}T${time}${utc ? "Z" : `${hours}:${minutes}`}`);
}

/**
 * The calendar day on which a moment falls in a time zone. The rules compare days, so a filing time must be
 * turned into the day that it was at the firm. Cutting a UTC timestamp down to its date can give the wrong day.
 *
 * @param instant - The moment. A value that gives no offset from UTC, such as a `PlainDateTime`, is taken to
 * be in `timeZone` already, and keeps the day that it shows.
 * @param timeZone - The name of the firm's time zone, such as `"America/New_York"`.
 * @throws TypeError if the zone is unknown, or the moment is not one in the years 1900 to 2999.
 *
 * @example
 * ```ts
 * dayOf("2026-01-31T03:30:00Z", "America/New_York"); // => "2026-01-30"
 * dayOf(new Date("2026-01-31T03:30:00Z"), "Europe/London"); // => "2026-01-31"
 * ```
 */
export function dayOf(instant: Moment, timeZone: string): IsoDate {
  const formatter = formatterFor(timeZone);
  const time = timeOf(instant);
  let day = String(time);
  if (typeof time === "number" && !Number.isNaN(new Date(time).getTime())) {
    const [month, dayOfMonth, year] = formatter.format(time).match(/\d+/g) as string[];
    day = `${year}-${month}-${dayOfMonth}`;
  }
  if (isIsoDate(day)) return day;
  const wanted = 'a Date, a Temporal value or a timestamp such as "2026-01-30T22:30:00-05:00"';
  throw new TypeError(`instant: write ${wanted} in the years 1900 to 2999, not ${describeValue(instant)}`);
}
