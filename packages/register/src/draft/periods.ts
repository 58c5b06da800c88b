// The periods that headers and subject lines name, and the grid that has a column for each.
import { type IsoDate, isIsoDate } from "@attest/rulebook";
import { groupBy } from "@attest/rulebook/internal";
import { saysNothing, WORDS, wordsOf } from "../table/vocabulary.js";
import { headersOf, labelOf, type Proposal, quoted } from "./proposal.js";
import { daysOf, type ExportTable, type TableColumn } from "./tables.js";

/** A period that some text names. */
export interface NamedPeriod {
  /** Its last day by the calendar year, or `null` if the text gives no year or a financial one. */
  endsOn: IsoDate | null;
  /** The text's other words. */
  rest: string;
}

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const ORDINALS = ["first", "second", "third", "fourth"];
const YEAR = /\b20\d\d\b/g;
const DAY_MS = 86_400_000;
/** People sign a little ahead of a period's end, but not by more than this. */
const EARLY_DAYS = 21;

/** Each way to name a part of a year, and the month in which that part ends. */
const PARTS: [RegExp, (part: string) => number][] = [
  [/\b(?:q|qtr|quarter) ?([1-4])\b/, (part) => 3 * Number(part)],
  [/\b([1-4])(?:st|nd|rd|th)? ?(?:q|qtr|quarter)\b/, (part) => 3 * Number(part)],
  [/\b(first|second|third|fourth) quarter\b/, (part) => 3 * (ORDINALS.indexOf(part) + 1)],
  [/\bh([12])\b/, (part) => 6 * Number(part)],
  [
    /\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b(?!.*\b(?:mar|jun|sep|dec))/,
    (part) => MONTHS.indexOf(part) + 1,
  ],
];

function monthEnd(year: string | undefined, month: number): IsoDate | null {
  return year ? new Date(Date.UTC(Number(year), month, 0)).toISOString().slice(0, 10) : null;
}

/** The period that text names. `usualYear` serves where it gives a quarter or a month alone. */
export function periodIn(text: string, usualYear?: string): NamedPeriod | undefined {
  const [day, ...otherDays] = new Set(daysOf(text));
  if (day) return { endsOn: otherDays.length === 0 ? day : null, rest: "" };
  const words = wordsOf(text)
    .replace(/(\d)(q|h)(?=[1-4]\b)/, "$1 $2")
    .replace(/\b([1-4]q|fy)(?=\d)/, "$1 ");
  const years = words.match(YEAR) ?? [];
  const isUnclear = years.length > 1 || /\b(?:fy|fiscal|financial year|20\d\d \d\d)\b/.test(words);
  const without = (rest: string) =>
    rest
      .replace(YEAR, "")
      .replace(/\bfy(?: \d\d)?\b/, "")
      .replace(/ +/g, " ")
      .trim();
  for (const [pattern, monthOf] of PARTS) {
    const [named, part] = pattern.exec(words) ?? [];
    if (!named || !part) continue;
    const shortYear = years[0] ? undefined : new RegExp(`${named} (?:fy )?(\\d\\d)\\b`).exec(words);
    const year = years[0] ?? (shortYear ? `20${shortYear[1]}` : usualYear);
    const rest = without(words.replace(shortYear?.[0] ?? named, ""));
    return { endsOn: isUnclear ? null : monthEnd(year, monthOf(part)), rest };
  }
  if (!years[0] && !isUnclear) return undefined;
  return { endsOn: isUnclear ? null : monthEnd(years[0], 12), rest: without(words.replace(/\b\d\d\b/, "")) };
}

/**
 * Whether returns that were filed on these days can cover to the end of a period. If most came well before it,
 * the firm's year is not the calendar's, or the name is that of the year of filing.
 */
export function fitsFilings(endsOn: IsoDate, filings: readonly string[]): boolean {
  const earliest = new Date(Date.parse(endsOn) - EARLY_DAYS * DAY_MS).toISOString().slice(0, 10);
  const days = filings
    .filter(Boolean)
    .slice(0, 200)
    .map(daysOf)
    .filter((each) => each.length > 0);
  return 2 * days.filter((each) => each.some((day) => day >= earliest)).length >= days.length;
}

const GRID_WORDS =
  /^(?:(?:date|on|filed|received|signed|submitted|completed|return|report|attestation|certification|confirmation|declaration|annual|quarter|period|ended|ending|end|jan|apr|jul|oct)(?: |$))*$/;

/** The columns whose headers name a period and nothing else, each with the last day of that period. */
export function gridIn(table: ExportTable): { column: TableColumn; endsOn: IsoDate | null }[] {
  const named = wordsOf(`${table.sheet ?? ""} ${table.title}`);
  // A file's name may hold the day of its download, whose year need not be the grid's.
  const label = named.match(YEAR)
    ? named
    : labelOf(table).replace(/\b20\d\d \d\d \d\d\b|\b\d\d \d\d 20\d\d\b/g, "");
  const [year, ...otherYears] = new Set(label.match(YEAR));
  const isPlainYear = otherYears.length === 0 && !/\b(?:fy\d*|fiscal|20\d\d \d\d)\b/.test(label);
  return table.columns.flatMap((column) => {
    const period = periodIn(column.header, isPlainYear ? year : undefined);
    const hasDates = column.mayHoldDates || column.values.some(({ value }) => daysOf(value).length > 0);
    return period && hasDates && GRID_WORDS.test(period.rest) ? [{ column, endsOn: period.endsOn }] : [];
  });
}

/** Takes the words that trackers write for a return that has not come as blanks, and asks about any others. */
export function takeBlanks(proposal: Proposal, columns: readonly TableColumn[]): void {
  const texts = columns
    .filter(({ shape }) => shape !== "numbers")
    .flatMap(({ values }) => values.slice(0, 500).map(({ value }) => value))
    .filter((value) => !isIsoDate(value) && daysOf(value).length === 0 && !saysNothing(value));
  proposal.blank(texts.filter((text) => WORDS.awaited.test(wordsOf(text))));
  const unclear = [...new Set(texts.filter((text) => !WORDS.awaited.test(wordsOf(text))))];
  if (unclear.length === 0) return;
  proposal.ask(
    null,
    "blank",
    `Among the filing dates stands ${quoted(unclear)}. Which of these mean that no return has come? Any other needs its date.`,
  );
}

export function takeGrid(proposal: Proposal): void {
  const grid = gridIn(proposal.table);
  const byDay = groupBy(grid, ({ endsOn }) => endsOn ?? "");
  const isClear = grid.every(
    ({ column, endsOn }) => endsOn && byDay.get(endsOn)?.length === 1 && fitsFilings(endsOn, column.cells),
  );
  const columns = grid.map(({ column }) => column);
  if (!isClear) {
    const message = `The headers ${quoted(headersOf(columns))} seem to be periods, but do not show when each ends. What day does each column's return cover to?`;
    for (const column of columns)
      proposal.reasons.set(column, "It seems to be a period, whose last day is not clear.");
    proposal.ask(columns[0] ?? null, "periods", message);
    return;
  }
  for (const { column, endsOn } of grid) {
    proposal.source.periods = { ...proposal.source.periods, [column.header]: endsOn as IsoDate };
    proposal.reasons.set(
      column,
      `Its header names the period that ends on ${endsOn}, and it holds filing dates.`,
    );
  }
  takeBlanks(proposal, columns);
}
