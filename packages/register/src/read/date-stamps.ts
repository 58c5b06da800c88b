// The time of day and the zone that forms write after a date, and the day that they make it in another zone.
import { dayOf, type IsoDate } from "@attest/rulebook";

/** Minutes ahead of UTC, an abbreviation such as `est`, or a place such as `america/chicago`, whose offset depends on the day. */
type Zone = number | string;

/** A text in lower case, parted into its date and what follows. */
export interface Stamp {
  date: string;
  /** Since midnight. It is `NaN` for a time that no clock shows. */
  minutes?: number;
  /** Absent unless the text says, in a way that has one meaning, where its time was taken. */
  zone?: Zone;
}

const MINUTE_MS = 60_000;

/**
 * Hours ahead of UTC. An abbreviation with several meanings is left out, so its stamp is taken as written: CST
 * (Chicago, China and Cuba), CDT, IST (India, Ireland and Israel), AST, BST, GST and SST among them.
 */
const ABBREVIATIONS = new Map(
  Object.entries({
    ...{ z: 0, ut: 0, utc: 0, gmt: 0, wet: 0, west: 1, cet: 1, cest: 2, eet: 2, eest: 3, msk: 3 },
    ...{ est: -5, edt: -4, mst: -7, mdt: -6, pst: -8, pdt: -7, akst: -9, akdt: -8, hst: -10 },
    ...{ wat: 1, sast: 2, eat: 3, pkt: 5, hkt: 8, sgt: 8, jst: 9, kst: 9, nzst: 12, nzdt: 13 },
    ...{ awst: 8, acst: 9.5, acdt: 10.5, aest: 10, aedt: 11 },
  }),
);

/** Windows calls these "Standard Time" all the year round, so the name says where, and the day says the offset. */
const IN_WORDS = new Map(
  Object.entries({
    eastern: "america/new_york",
    et: "america/new_york",
    central: "america/chicago",
    ct: "america/chicago",
    mountain: "america/denver",
    mt: "america/denver",
    "us mountain": "america/phoenix",
    pacific: "america/los_angeles",
    pt: "america/los_angeles",
    atlantic: "america/halifax",
    alaska: "america/anchorage",
    alaskan: "america/anchorage",
    hawaiian: "pacific/honolulu",
    gmt: "europe/london",
    british: "europe/london",
    irish: "europe/dublin",
    romance: "europe/paris",
    "w. europe": "europe/berlin",
    "central europe": "europe/berlin",
    "central european": "europe/berlin",
    "eastern european": "europe/athens",
    "south africa": "africa/johannesburg",
    gulf: "asia/dubai",
    arabian: "asia/dubai",
    india: "asia/kolkata",
    china: "asia/shanghai",
    "hong kong": "asia/hong_kong",
    singapore: "asia/singapore",
    tokyo: "asia/tokyo",
    japan: "asia/tokyo",
    korea: "asia/seoul",
    "aus eastern": "australia/sydney",
    "australian eastern": "australia/sydney",
    "e. australia": "australia/brisbane",
    "w. australia": "australia/perth",
    "new zealand": "pacific/auckland",
  }),
);

const HALF = String.raw` ?(?<half>[ap])\.? ?m(?!erica)\.?`;
/** Points stand between the figures only before `am` or `pm`, since `5.1.26` is a date. */
const CLOCK = String.raw`(?<hour>\d\d?)(?=:\d\d|(?:\.\d+){0,3} ?[ap]\.? ?m)(?:[:.](?<minute>\d\d)(?:[:.]\d\d(?:[.,:]\d+)?)?)?(?:${HALF})?`;
const TIME = new RegExp(`(?:t|,? (?:at |[-|@] )?)${CLOCK}(?<rest>.*)$`);

const OFFSET = String.raw`(?<sign>[+-])(?<hours>\d\d?)(?::?(?<minutes>\d\d))?`;
const ABBREVIATION = `(?:${[...ABBREVIATIONS.keys()].join("|")}|[a-z]{1,3}[sde]t|[ecmp]t|brt|ict|myt|pht)`;
const PLACE =
  "(?:africa|america|asia|atlantic|australia|canada|etc|europe|indian|pacific|us)(?:/[a-z_-]+){1,2}";
const LONG_NAME = String.raw`(?:[a-z.]+ ){0,3}(?:standard|daylight|summer|mean|universal|eastern|central|mountain|pacific|european) time(?: \([a-z &]+\))?`;
const NAME = `(?:${ABBREVIATION}|${PLACE}|${LONG_NAME})`;
/** JavaScript follows an offset with the zone's name in brackets, in any language, and Java with its place. */
const WITH_OFFSET = new RegExp(
  String.raw`^\(?(?<base>${ABBREVIATION})? ?${OFFSET}\)?(?: ?(?<name>\(\D+\)|\[${PLACE}\]|${NAME}))?$`,
);
const NAMED = new RegExp(String.raw`^\(?(${NAME})\)?$`);

/** Spellings that put the time elsewhere or write it with no colon, and how to make them like the rest. */
const REARRANGED: [RegExp, string][] = [
  // Unix and Java: `jan 30 10:05:11 est 2026`.
  [/^([a-z]{3} \d\d?) (\d\d:\d\d:\d\d(?: \S+)?) (\d{4})$/, "$1 $3 $2"],
  // ISO 8601's basic format: `20260130t100511z`.
  [/^(\d{8})t(\d\d)(\d\d)(\d\d)/, "$1t$2:$3:$4"],
  // Workday's reports: `2026 01 30 10 05 11 123 -0800`.
  [/^(\d{4}) (\d\d) (\d\d) (\d\d) (\d\d) \d\d \d{3} /, "$1-$2-$3 $4:$5 "],
  // XML's date, which has a zone and no time to move: `2026-01-30-08:00`.
  [/^(\d{4}-\d\d-\d\d)(?:z|[+-]\d\d:\d\d| utc| gmt)$/, "$1"],
];

function signedMinutes(sign: string, hours: string, minutes: string): number {
  return (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
}

function namedZone(name: string): Zone | undefined {
  if (/^(?:coordinated universal|greenwich mean) time$/.test(name)) return 0;
  if (ABBREVIATIONS.has(name) || name.includes("/")) return name;
  return IN_WORDS.get(
    name.replace(/(?: standard| daylight| summer)? time(?: \(us (?:&|and) canada\))?$/, ""),
  );
}

/** What follows a time: a zone, `undefined` if that gives no one offset, or `null` if it is no zone. */
function zoneOf(text: string): Zone | undefined | null {
  if (text === "") return undefined;
  const offset = WITH_OFFSET.exec(text)?.groups;
  if (!offset) {
    const name = NAMED.exec(text)?.[1];
    return name === undefined ? null : namedZone(name);
  }
  const { base = "utc", sign = "+", hours = "0", minutes = "0", name } = offset;
  // In a label such as `(UTC-08:00) Pacific Time`, the figures are those of winter, whatever the day.
  if (text.startsWith("(") && name) return namedZone(name);
  const isOffset = ABBREVIATIONS.get(base) === 0 && Number(hours) <= 14 && Number(minutes) < 60;
  return isOffset ? signedMinutes(sign, hours, minutes) : undefined;
}

const ZONE_IN_HEADER = /(?<=\S)\s*[([]\s*(?:in )?([^()[\]]{1,40})[)\]]$|[ _](utc|gmt)$/i;

/** The zone that a header such as `Submit Date (UTC)` gives for the time stamps under it. */
export function zoneOfHeader(header: string): string | undefined {
  const [, bracketed, bare = ""] = (header.length <= 400 && ZONE_IN_HEADER.exec(header)) || [];
  const name = bracketed?.trim() ?? bare;
  return (zoneOf(name.toLowerCase()) ?? undefined) === undefined ? undefined : name;
}

export function withoutZone(header: string): string {
  return /(?:[)\]]|utc|gmt)$/i.test(header) && zoneOfHeader(header)
    ? header.replace(ZONE_IN_HEADER, "")
    : header;
}

/** A stamp that names no zone, in the one that its column or its source gives. */
export function stampIn(stamp: Stamp, zone: string | undefined): Stamp {
  if (zone === undefined || stamp.zone !== undefined) return stamp;
  return { ...stamp, zone: zoneOf(zone.toLowerCase()) ?? zone };
}

/** The time of a stamp as `hh:mm`, if it is in UTC. */
export function timeInUtc({ minutes, zone }: Stamp): string | undefined {
  const isUtc = zone === 0 || /^(?:z|ut|(?:etc\/)?(?:utc|gmt))$/i.test(String(zone));
  return isUtc && Number(minutes) < 24 * 60
    ? new Date(Number(minutes) * MINUTE_MS).toISOString().slice(11, 16)
    : undefined;
}

function minutesOf({ hour, minute = "0", half }: Partial<Record<string, string>>): number {
  const hours = Number(hour);
  if (hours > (half ? 12 : 24) || Number(minute) > 59) return Number.NaN;
  return (half ? (hours % 12) + (half === "p" ? 12 : 0) : hours) * 60 + Number(minute);
}

/** Text that does not end in a time, with or without a zone, is all date. */
export function splitStamp(written: string): Stamp {
  const text = REARRANGED.reduce((each, [spelling, usual]) => each.replace(spelling, usual), written);
  const time = TIME.exec(text);
  const zone = time?.groups ? zoneOf((time.groups.rest ?? "").trim()) : null;
  if (!time?.groups || zone === null) return { date: text };
  return { date: text.slice(0, time.index), minutes: minutesOf(time.groups), zone };
}

/** A formatter takes long to make. There are only some hundreds of places, and only those that exist are kept. */
const formatters = new Map<string, Intl.DateTimeFormat>();

/** How many minutes a zone is ahead of UTC at an instant. It throws if there is no such place. */
function offsetAt(instant: number, zone: Zone): number {
  if (typeof zone === "number") return zone;
  const hoursAhead = ABBREVIATIONS.get(zone);
  if (hoursAhead !== undefined) return hoursAhead * 60;
  const formatter =
    formatters.get(zone) ?? new Intl.DateTimeFormat("en-US", { timeZone: zone, timeZoneName: "longOffset" });
  formatters.set(zone, formatter);
  const [, sign = "+", hours = "0", minutes = "0"] =
    /([+-])(\d\d):(\d\d)/.exec(formatter.format(instant)) ?? [];
  return signedMinutes(sign, hours, minutes);
}

const QUARTER_HOUR_MS = 15 * MINUTE_MS;
/** Enough for three years. */
const REMEMBERED_QUARTERS = 110_000;
let remembered = { timeZone: "", days: new Map<number, IsoDate>() };

/** `dayOf` is the slow part of reading a stamp. Days begin on a quarter hour, so it is asked once for each. */
function dayAt(instant: number, timeZone: string): IsoDate {
  if (remembered.timeZone !== timeZone || remembered.days.size > REMEMBERED_QUARTERS) {
    remembered = { timeZone, days: new Map() };
  }
  const quarter = Math.floor(instant / QUARTER_HOUR_MS);
  const day = remembered.days.get(quarter) ?? dayOf(new Date(instant), timeZone);
  remembered.days.set(quarter, day);
  return day;
}

/** The day in `timeZone` of a stamp whose date is `day`, or `null` if its time or its place does not exist. */
export function dayInZone(day: IsoDate, { minutes, zone }: Stamp, timeZone: string): IsoDate | null {
  if (minutes === undefined || zone === undefined) return day;
  // The Philippines write PST for their own time.
  if (zone === "pst" && timeZone === "Asia/Manila") return day;
  const onClock = Date.parse(day) + minutes * MINUTE_MS;
  try {
    // A place's offset depends on the instant, which depends on the offset. The second try is right.
    const near = onClock - offsetAt(onClock, zone) * MINUTE_MS;
    return dayAt(onClock - offsetAt(near, zone) * MINUTE_MS, timeZone);
  } catch {
    return null;
  }
}
