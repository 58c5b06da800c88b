import { type IsoDate, isIsoDate } from "@attest/rulebook";
import type { Cell } from "../sheet.js";
import { damaged } from "./archive.js";

/** What a workbook's cells refer to. */
export interface Lookups {
  strings: readonly string[];
  /** For each cell style, whether it shows a date. */
  dateStyles: readonly boolean[];
  is1904: boolean;
}

/** A `<c>` element. */
export interface StoredCell {
  column: number;
  type: string;
  style: number;
  value: string;
  /** It has a formula, and no text was saved as its result, not even an empty one. */
  awaitsResult: boolean;
}

const DAY_MS = 86_400_000;

/** A serial number counts days, in no time zone; its fraction is the time, which is dropped. */
function dayOfSerial(serial: number, is1904: boolean): IsoDate | undefined {
  // Up to 60, programs disagree: Excel counts a 29 February 1900. Zero is what a formula makes of a blank.
  if (!(serial >= 61 && serial < 500_000)) return undefined;
  const epoch = is1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 30);
  const day = new Date(epoch + Math.round(serial * DAY_MS)).toISOString().slice(0, 10);
  return isIsoDate(day) ? day : undefined;
}

export function couldBeSerial(number: number): boolean {
  return number >= 20_000 && number < 80_001;
}

function numberCell({ column, style, value }: StoredCell, { dateStyles, is1904 }: Lookups): Cell {
  const number = Number(value);
  const day = dateStyles[style] || couldBeSerial(number) ? dayOfSerial(number, is1904) : undefined;
  if (day && dateStyles[style]) return { column, text: day };
  // Some programs store 1001 as "1001.0" or "1.001E3".
  const text = Number.isSafeInteger(number) ? String(number) : value;
  return day ? { column, text, day } : { column, text };
}

/** The cell as its user sees it, or `undefined` if it is blank. */
export function cellOf(stored: StoredCell, lookups: Lookups): Cell | undefined {
  const { column, type, value } = stored;
  if (type === "e") return { column, text: value || "#ERROR", isBroken: true };
  if (value === "") {
    return stored.awaitsResult
      ? { column, text: "a formula with no saved result", isBroken: true }
      : undefined;
  }
  if (type === "n") return numberCell(stored, lookups);
  if (type === "b") return { column, text: value === "0" ? "FALSE" : "TRUE" };
  const text = type === "s" ? lookups.strings[Number(value)] : value;
  if (text === undefined) throw damaged("a cell refers to a text that is not there");
  return text ? { column, text } : undefined;
}

/** The built-in formats that show a day, among them those of East Asian and Thai editions. */
function isBuiltInDate(id: number): boolean {
  return (id >= 14 && id <= 17) || id === 22 || (id >= 27 && id <= 31) || id === 36 || (id >= 50 && id <= 58);
}

export function isDateFormat(id: number, code: string | undefined): boolean {
  if (code === undefined) return isBuiltInDate(id);
  return /[dy]/i.test(code.slice(0, 255).replace(/"[^"]*"|\[[^\]]*\]|[\\_*]./g, ""));
}
