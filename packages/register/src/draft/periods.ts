// Drafts the period that each return is for: from a column of dates, from subject lines, or from a grid's headers.

import type { IsoDate, Rulebook } from "@attest/rulebook";
import { groupBy } from "@attest/rulebook/internal";
import { cellKey } from "../model/layout-sources.js";
import { daysOf } from "../table/cell-kinds.js";
import { saysNothing } from "../table/entry.js";
import { quoted } from "../table/header.js";
import { monthEnd, periodIn } from "../table/named-periods.js";
import { holdsName, WORDS, wordsOf } from "../table/vocabulary.js";
import { choice, typedChoice } from "./edits.js";
import type { Proposal } from "./proposal.js";
import { type ExportTable, mayHoldDates, ranked, type TableColumn } from "./tables.js";

const DAY_MS = 86_400_000;
/** People sign a little ahead of a period's end, but not by more than this. */
const EARLY_DAYS = 21;
const YEAR = /\b20\d\d\b/g;
const GRID_WORDS =
  /^(?:(?:date|on|filed|received|signed|submitted|completed|return|report|attestation|certification|confirmation|declaration|annual|quarter|period|ended|ending|end)(?: |$))*$/;

/**
 * The last day of the period that a text names, if the firm's year is plainly the calendar's. It is not if the
 * name says so, if the rulebook's quarters end on other days, or if most returns were not filed in the next period.
 */
function calendarEnd(
  text: string,
  filings: readonly string[],
  rulebooks: readonly Rulebook[],
  usualYear?: number,
): IsoDate | undefined {
  const [day, otherDay] = new Set(daysOf(text));
  if (day) return otherDay ? undefined : day;
  const { year = usualYear, yearIs, months = 0, lastMonth = 0 } = periodIn(text) ?? {};
  if (!year || yearIs !== "plain") return undefined;
  const end = monthEnd(year, lastMonth);
  const quarters = rulebooks
    .map((each) => each.recurring?.periodsEnd ?? [])
    .filter(({ length }) => length === 4);
  if (months === 3 && quarters.length > 0 && !quarters.flat().some((each) => end.endsWith(each)))
    return undefined;
  const first = new Date(Date.parse(end) - EARLY_DAYS * DAY_MS).toISOString().slice(0, 10);
  const last = monthEnd(year, lastMonth + Math.max(months, 3));
  const sample = filings.filter(Boolean).slice(0, 200);
  const days = sample.map(daysOf).filter(({ length }) => length > 0);
  const fitting = days.filter((each) => each.some((filed) => filed >= first && filed <= last));
  return 2 * fitting.length >= days.length ? end : undefined;
}

export function isAttestation(text: string): boolean {
  const words = wordsOf(text);
  return periodIn(text)?.rest === "" || (WORDS.attestation.test(words) && !WORDS.otherBusiness.test(words));
}

/** The one kind of those listed that some words hold. */
export function kindIn(words: string, kinds: readonly string[]): string | undefined {
  const held = [...new Set(kinds)].filter((kind) => holdsName(words, kind));
  return held.length === 1 ? held[0] : undefined;
}

/** Takes a column that names periods. Returns of several sorts count only if each is of a kind of its own. */
function takeNamedPeriods(proposal: Proposal, column: TableColumn, filed: TableColumn): void {
  const { rulebooks } = proposal;
  const rows = groupBy([...column.cells.keys()], (row) => cellKey(column.cells[row] as string));
  const endOf = (text: string) =>
    calendarEnd(text, rows.get(cellKey(text))?.map((row) => filed.cells[row] as string) ?? [], rulebooks);
  const texts = column.texts.filter(isAttestation).sort();
  // One title with a year in it, such as that of this year's form, need not name a period at all.
  const isOneTitle = column.texts.length === 1 && !column.means("coversTo");
  if (isOneTitle && periodIn(texts[0] ?? "")?.months === 12 && !texts.some(endOf)) return;
  const kinds = rulebooks.flatMap(({ kinds = [] }) => kinds);
  const sortOf = (text: string) => periodIn(text)?.rest ?? wordsOf(text);
  const kindOf = (text: string) => kindIn(sortOf(text), kinds);
  const sorts = new Set(texts.map(sortOf)).size;
  const areKinds = sorts > 1 && new Set(texts.map(kindOf).filter(Boolean)).size === sorts;
  proposal.take("covers to", column, "It names the period that each return is for.");
  if (sorts === 1 || areKinds) proposal.translate("covers to", texts, endOf);
  if (!areKinds) return;
  proposal.take("kind", column, "");
  proposal.translate("kind", texts, kindOf);
}

export function takePeriod(proposal: Proposal, filed: TableColumn, subjects: readonly TableColumn[]): void {
  const asOf = proposal.best("coversTo", mayHoldDates);
  // One date on every row, under a bare "As of", may be the day of the download, which covers every period.
  if (asOf?.values.length === 1 && /^as (?:of|at)/.test(asOf.words))
    proposal.offer(asOf, "covers to", "It may be the day of the export.");
  if (proposal.find("covers to", "coversTo")) return;
  const named = [...ranked("coversTo", proposal.free), ...subjects]
    .filter(({ shape }) => shape === "text" || shape === "numbers")
    .find((column) => column.means("coversTo") || column.texts.some(periodIn));
  if (named) takeNamedPeriods(proposal, named, filed);
}

/** The columns whose headers name a period and nothing else. */
export function gridIn({ columns }: ExportTable): TableColumn[] {
  return columns.filter(
    (column) =>
      (daysOf(column.header).length > 0 || GRID_WORDS.test(periodIn(column.header)?.rest ?? "?")) &&
      (mayHoldDates(column) || column.texts.some((text) => daysOf(text).length > 0)),
  );
}

/** The one calendar year that a table's title gives, or else the name of its file. */
function yearOf(table: ExportTable): number | undefined {
  const named = wordsOf(`${table.sheet ?? ""} ${table.title}`);
  // A file's name may hold the day of its download, whose year need not be the grid's.
  const label = named.match(YEAR)
    ? named
    : table.label.replace(/\b20\d\d \d\d \d\d\b|\b\d\d \d\d 20\d\d\b/g, "");
  const [year, otherYear] = new Set(label.match(YEAR));
  return year && !otherYear && !/\b(?:fy\d*|fiscal|20\d\d \d\d)\b/.test(label) ? Number(year) : undefined;
}

/** Takes the words that trackers write for a return that has not come as blanks, and asks about any others. */
export function takeBlanks(proposal: Proposal, columns: readonly TableColumn[]): void {
  const texts = columns
    .filter(({ shape }) => shape !== "numbers")
    .flatMap((column) => column.texts.slice(0, 500))
    .filter((value) => daysOf(value).length === 0 && !saysNothing(value));
  const awaited = texts.filter((text) => WORDS.awaited.test(wordsOf(text)));
  if (awaited.length > 0) proposal.edit({ path: ["blank"], add: awaited });
  const unclear = [...new Set(texts.filter((text) => !awaited.includes(text)))];
  if (unclear.length === 0) return;
  const message = `Among the filing dates stands ${quoted(unclear)}. Which of these mean that no return has come? Any other needs its date.`;
  const blanking = (text: string) =>
    choice(`${quoted(text)} means no return`, { path: ["blank"], add: [text] });
  proposal.ask(undefined, "blank", message, ...unclear.slice(0, 5).map(blanking));
}

export function takeGrid(proposal: Proposal): void {
  const grid = gridIn(proposal.table);
  const year = yearOf(proposal.table);
  const ends = grid.map(({ header, cells }) => calendarEnd(header, cells, proposal.rulebooks, year));
  const isClear = new Set(ends.filter(Boolean)).size === grid.length;
  for (const [at, column] of grid.entries()) {
    const path = ["periods", column.header];
    if (isClear) {
      const why = `It holds filing dates for the period that ends on ${ends[at]}.`;
      proposal.use(column, why, { path, set: ends[at] });
      continue;
    }
    const message = `${quoted(column.header)} seems to be a period, but it is not clear when it ends. What day do its returns cover to?`;
    proposal.ask(column, "periods", message, typedChoice("The period ends on", "date", ...path));
    proposal.use(column, "It seems to be a period, whose last day is not clear.");
  }
  takeBlanks(proposal, grid);
}
