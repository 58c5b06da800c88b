// What a cell seems to hold. These tests give no fact: they say what a column may be, and when to look twice.
import { couldBeSerial } from "../formats/xlsx/cells.js";
import type { UnexplainedColumn } from "../model/diagnostics.js";
import { cellKey } from "../model/layout-sources.js";
import { spelledDate } from "../read/date-spellings.js";

const EMAIL = /^[^\s@]+@[^\s@]+$/;
const YES_OR_NO = /^(?:y|n|yes|no|true|false|x|ok|done|[✓✔✗✘])$/i;
const DATE_SHAPE = /^\d{1,4}[-/. ](?:\d\d?|[a-z]{3,9})[-/. ]\d{2,5}(?:[T ][\d:.]+Z?)?$/i;

/** Whether text is meant for a date, be it a real day or not. */
export function looksLikeDate(text: string): boolean {
  return DATE_SHAPE.test(text) || (/\d/.test(text) && spelledDate(text) !== null);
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
