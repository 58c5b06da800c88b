// What a cell seems to hold. These tests give no fact: they say what a column may be, and when to look twice.
import type { IsoDate } from "@attest/rulebook";
import { couldBeSerial } from "../formats/xlsx/cells.js";
import type { UnexplainedColumn } from "../model/diagnostics.js";
import { cellKey } from "../model/layout-sources.js";
import type { DateOrder } from "../model/options.js";
import { spelledDate } from "../read/date-spellings.js";

const EMAIL = /^[^\s@]+@[^\s@]+$/;
const YES_OR_NO = /^(?:y|n|yes|no|true|false|x|ok|done|[✓✔✗✘])$/i;
const DATE_SHAPE = /^\d{1,4}[-/. ](?:\d\d?|[a-z]{3,9})[-/. ]\d{2,5}(?:[T ][\d:.]+Z?)?$/i;

/** Whether text is meant for a date, be it a real day or not. */
export function looksLikeDate(text: string): boolean {
  return DATE_SHAPE.test(text) || (/\d/.test(text) && spelledDate(text) !== null);
}

/** The days that a cell may be: two, if the order of its day and month is open. */
export function daysOf(text: string): IsoDate[] {
  const spelled = spelledDate(text);
  if (spelled === null) return [];
  return typeof spelled === "string" ? [spelled] : [spelled.dmy, spelled.mdy].filter((day) => day !== null);
}

/** The one order of day and month that some of these cells can only have. A year of two figures may come first. */
export function orderShown(cells: readonly string[]): DateOrder | undefined {
  const shown = new Set<DateOrder>();
  for (const cell of cells) {
    const date = spelledDate(cell);
    if (date && typeof date === "object" && !date.hasShortYear && !date.dmy !== !date.mdy)
      shown.add(date.dmy ? "dmy" : "mdy");
  }
  return shown.size === 1 ? [...shown][0] : undefined;
}

/** Whether text could be a spreadsheet's number for a date. Only its column's name can say that it is. */
export function looksLikeSerial(text: string): boolean {
  return couldBeSerial(Number(text.replace(",", ".")));
}

export function isYesOrNo(text: string): boolean {
  return YES_OR_NO.test(text);
}

export function hasTimeOfDay(text: string): boolean {
  return /(?<![\d:])(?!0?0:00(?::00)?(?![\d:]))\d\d?:\d\d/.test(text);
}

export function isEmail(text: string): boolean {
  return EMAIL.test(text);
}

/** Equal for references of one style: addresses, numbers, IDs, single words, or names of several words. */
export function styleOf(ref: string): "address" | "number" | "id" | "name" | "word" {
  if (isEmail(ref)) return "address";
  if (/\d/.test(ref)) return /^\d+$/.test(ref) ? "number" : "id";
  return /^\p{Lu}.*\s\p{Lu}/u.test(ref) ? "name" : "word";
}

/** The different cells of a column, the commonest first. Case and white space make no difference. */
export function countValues(cells: Iterable<string>): UnexplainedColumn["values"] {
  const written = new Map<string, number>();
  for (const cell of cells) written.set(cell, (written.get(cell) ?? 0) + 1);
  const counts = new Map<string, UnexplainedColumn["values"][number]>();
  for (const [value, count] of written) {
    const key = cellKey(value);
    const first = counts.get(key);
    if (first) first.count += count;
    else counts.set(key, { value, count });
  }
  return [...counts.values()].sort((a, b) => b.count - a.count);
}
