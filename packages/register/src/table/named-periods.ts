// The period that a header or a subject line names, and what a layout's earlier periods say of a later one.
import { type IsoDate, isIsoDate } from "@attest/rulebook";
import { wordsOf } from "./vocabulary.js";

/** A period that some text names. */
export interface NamedPeriod {
  /** How many months it lasts. */
  months: number;
  /** The month in which it would end if the year were the calendar's, from 1. */
  lastMonth: number;
  year: number | undefined;
  /** How the year is written: `2025`, `FY25` or `2025-26`. */
  yearIs: "plain" | "financial" | "spanning";
  /** The text's other words. */
  rest: string;
}

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
export const MONTH = `(${MONTHS.join("|")})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?`;
const ORDINALS = ["first", "second", "third", "fourth"];
const FINANCIAL = /\b(?:fy|fiscal|financial year)\b/;
const YEAR = /\b20(\d\d)(?: (?:20)?(\d\d))?\b/;
const SHORT_YEAR = /(?<=(?:\bfy|#) )(\d\d)(?: (\d\d))?\b/;

const monthNamed = (name = "") => MONTHS.indexOf(name) + 1;

/** Each way to name a part of a year, with how many months it lasts and the last of them. */
const PARTS: [RegExp, (first: string, second?: string) => [months: number, lastMonth: number]][] = [
  [/\b(?:q|qtr|quarter) ?([1-4])\b/, (part) => [3, 3 * Number(part)]],
  [/\b([1-4])(?:st|nd|rd|th)? ?(?:q|qtr|quarter)\b/, (part) => [3, 3 * Number(part)]],
  [/\b(first|second|third|fourth) quarter\b/, (part) => [3, 3 * (ORDINALS.indexOf(part) + 1)]],
  [/\bh([12])\b/, (part) => [6, 6 * Number(part)]],
  [
    new RegExp(`\\b${MONTH}(?: to)? ${MONTH}\\b`),
    (first, last) => [((monthNamed(last) - monthNamed(first) + 12) % 12) + 1, monthNamed(last)],
  ],
  [new RegExp(`\\b${MONTH}\\b`), (name) => [1, monthNamed(name)]],
];

/** The one period that a text names. A text that names two, or names a day, has none. */
export function periodIn(text: string): NamedPeriod | undefined {
  const words = wordsOf(text)
    .replace(/(\d)(q|h)(?=[1-4]\b)/, "$1 $2")
    .replace(/(\bq[1-4])(?=fy)/, "$1 ")
    .replace(/\b([1-4]q|fy)(?=\d)/g, "$1 ");
  const [pattern, spanOf] = PARTS.find(([each]) => each.test(words)) ?? [];
  const [, first = "", second] = pattern?.exec(words) ?? [];
  const marked = pattern ? words.replace(pattern, "#") : words;
  const [written = "", year, next] = YEAR.exec(marked) ?? SHORT_YEAR.exec(marked) ?? [];
  const rest = marked
    .replace(written, "")
    .replace("#", "")
    .replace(/\bfy\b/, "")
    .replace(/ +/g, " ")
    .trim();
  const isSpan = next !== undefined && Number(next) === Number(year) + 1;
  if (!(pattern || year) || (next && !isSpan) || YEAR.test(rest)) return undefined;
  if (PARTS.some(([each]) => each.test(rest))) return undefined;
  const [months, lastMonth] = spanOf?.(first, second) ?? [12, 12];
  const yearIs = isSpan ? "spanning" : FINANCIAL.test(words) ? "financial" : "plain";
  return { months, lastMonth, year: year ? 2000 + Number(year) : undefined, yearIs, rest };
}

/** The last day of a month, which may be counted on past December or back past January. */
export function monthEnd(year: number, month: number): IsoDate {
  return new Date(Date.UTC(year, month, 0)).toISOString().slice(0, 10);
}

type DatedPeriod = NamedPeriod & { year: number };

interface Example<Meaning> {
  period: DatedPeriod;
  meaning: Meaning;
}

function datedPeriodIn(text: string): DatedPeriod | undefined {
  const period = periodIn(text);
  return period?.year === undefined ? undefined : { ...period, year: period.year };
}

/** Texts that differ only in which period they name have one wording. */
function wordingOf({ months, yearIs, rest }: NamedPeriod): string {
  return `${months} ${yearIs} ${rest}`;
}

/** The end of a period, if it lies as far from each example's end as its name does from that example's. */
function endBy(examples: readonly Example<string | null>[], period: DatedPeriod): IsoDate | undefined {
  const ends = examples.map(({ period: known, meaning: day }) => {
    if (!day || !isIsoDate(day)) return undefined;
    const [year, month] = [Number(day.slice(0, 4)), Number(day.slice(5, 7))];
    const later = 12 * (period.year - known.year) + period.lastMonth - known.lastMonth;
    const end = monthEnd(year, month + later);
    if (day === monthEnd(year, month)) return end;
    // A year may end on any day. Quarters that end within a month are counted in weeks, which no name shows.
    return period.months === 12 ? end.slice(0, 8) + day.slice(8) : undefined;
  });
  const [end] = ends;
  if (!end || ends.some((each) => each !== end)) return undefined;
  // Where "Q1 2025" ends in June 2025, the quarter that ends next March may be called "Q4 2025" or "Q4 2026".
  const isInItsYear = (day: string | null, { year }: DatedPeriod) => day?.startsWith(String(year));
  const mayBeYearOfEnd = examples.every((each) => isInItsYear(each.meaning, each.period));
  return period.yearIs === "plain" && mayBeYearOfEnd && !isInItsYear(end, period) ? undefined : end;
}

function byExamples<Meaning>(
  listed: Readonly<Record<string, Meaning>>,
  infer: (examples: Example<Meaning>[], period: DatedPeriod) => Meaning | undefined,
): (text: string) => Meaning | undefined {
  const examples = Object.entries(listed).flatMap(([text, meaning]) => {
    const period = datedPeriodIn(text);
    return period ? [{ period, meaning }] : [];
  });
  if (examples.length === 0) return () => undefined;
  return (text) => {
    const period = datedPeriodIn(text);
    const alike = period ? examples.filter((each) => wordingOf(each.period) === wordingOf(period)) : [];
    return period && infer(alike, period);
  };
}

/**
 * Finds the last day of a period that a layout does not list, from those that it lists in the same words. The
 * firm's own examples say when its year ends, so that is never assumed. If they disagree, there is no answer.
 */
export function periodEndsLike(
  listed: Readonly<Record<string, string | null>>,
): (text: string) => IsoDate | undefined {
  return byExamples(listed, endBy) as (text: string) => IsoDate | undefined;
}

/** Finds what a text stands for, such as a kind, if all that are listed in its words for other periods agree. */
export function meaningsLike<Meaning>(
  listed: Readonly<Record<string, Meaning>>,
): (text: string) => Meaning | undefined {
  return byExamples(listed, ([first, ...others]) =>
    others.every(({ meaning }) => meaning === first?.meaning) ? first?.meaning : undefined,
  );
}
