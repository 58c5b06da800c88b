import { type IsoDate, isIsoDate } from "@attest/rulebook";
import type { Cell } from "../../model/sheet.js";
import { damaged } from "./archive.js";

export interface CellStyle {
  isDate: boolean;
  /** A format that fills a whole number out with zeros, such as `00000` or `E-0000`. */
  zeros: string | undefined;
  isStruck: boolean;
}

/** What a workbook's cells refer to. */
export interface Lookups {
  strings: readonly string[];
  /** Which of them are struck through, in whole or in part. */
  struckStrings: ReadonlySet<number>;
  styles: readonly CellStyle[];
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
  /** Some of its own text is struck through. */
  isStruck: boolean;
}

const DAY_MS = 86_400_000;

/** A serial number counts days, in no time zone; its fraction is the time. */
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

/** A whole number as a format of zeros shows it. */
function withZeros(digits: string, pattern: string): string {
  const padded = [...digits.padStart(pattern.split("0").length - 1, "0")];
  const shown = [...pattern].reverse().map((mark) => (mark === "0" ? padded.pop() : mark));
  return (
    pattern.slice(0, pattern.indexOf("0")) +
    padded.join("") +
    shown.reverse().join("").slice(pattern.indexOf("0"))
  );
}

function numberCell({ column, style, value }: StoredCell, { styles, is1904 }: Lookups): Cell {
  const number = Number(value);
  const { isDate, zeros } = styles[style] ?? {};
  // The last day that a spreadsheet has is what systems write for "never".
  if (isDate && Math.floor(number) === (is1904 ? 2_957_003 : 2_958_465))
    return { column, text: "9999-12-31" };
  const day = isDate || couldBeSerial(number) ? dayOfSerial(number, is1904) : undefined;
  if (day && isDate) {
    const time = new Date(Math.round(number * DAY_MS)).toISOString().slice(11, 16);
    return time === "00:00" ? { column, text: day } : { column, text: day, time };
  }
  // Some programs store 1001 as "1001.0" or "1.001E3", and 4410.1 with more than the 15 digits that are shown.
  const isWhole = Number.isSafeInteger(number);
  const isFraction = Number.isFinite(number) && !Number.isInteger(number);
  const text = isWhole ? String(number) : isFraction ? String(Number(number.toPrecision(15))) : value;
  if (zeros && isWhole && number >= 0)
    return { column, text: withZeros(text, zeros), day, unformatted: text };
  return day ? { column, text, day } : { column, text };
}

/** The cell as its user sees it, or `undefined` if it is blank. */
export function cellOf(stored: StoredCell, lookups: Lookups): Cell | undefined {
  const cell = contentOf(stored, lookups);
  const isStruck =
    stored.isStruck ||
    lookups.styles[stored.style]?.isStruck ||
    (stored.type === "s" && lookups.struckStrings.has(Number(stored.value)));
  return cell && isStruck ? { ...cell, isStruck } : cell;
}

function contentOf(stored: StoredCell, lookups: Lookups): Cell | undefined {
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

/** A format of two or more zeros, with perhaps dashes between them and letters before, less its quoting. */
export function zerosPattern(code = ""): string | undefined {
  const isPadding = code.length <= 40 && /^(?:"[A-Za-z-]+"|\\[A-Za-z-]|-)*0(?:(?:\\?-|"-")?0)+$/.test(code);
  return isPadding ? code.replace(/["\\]/g, "") : undefined;
}
