// What a CSV file and a workbook have in common: rows of cells, before any column has a meaning.
import type { IsoDate } from "@attest/rulebook";
import type { Diagnostic, DiagnosticCode } from "./diagnostics.js";
import { located, type Place } from "./place.js";

export interface Cell {
  /** Counted from 1. */
  column: number;
  /** Trimmed, and never empty. A date cell is written `yyyy-mm-dd`. */
  text: string;
  /** The day that a plain number in a workbook stands for, should its column hold dates. */
  day?: IsoDate;
  /** The time of day of a date cell, as `hh:mm`, unless it is midnight. */
  time?: string;
  /** In a header of several rows, the column's other name. */
  alias?: string;
  /** In a header, the zone that a survey tool gives for the column's time stamps. */
  zone?: string;
  /** A formula that failed, or whose result was not saved. It is not a blank. */
  isBroken?: true;
  /** The value is that of a merged cell which starts in a row above. */
  isMerged?: true;
  /** What the rows of a cell that is merged downwards share: the first person whose fact it was read as. */
  merge?: { owner?: string };
  /** Some or all of it is struck through. */
  isStruck?: true;
  /** Its sheet is hidden. */
  isHidden?: true;
  /** The number as it is stored, where its format adds zeros. */
  unformatted?: string;
}

/** What only a row of delimited text has. */
export interface Delimited {
  text: string;
  /** How many cells it has, blank ones included. */
  width: number;
  /** A space follows a delimiter, as it does a comma in a sentence. */
  isSpaced: boolean;
  hasStrayQuote: boolean;
  /** The file ends here, with no line break. */
  isUnfinished: boolean;
}

export interface Row {
  /** The row of a sheet, or the line of a file on which it starts, counted from 1. */
  line: number;
  /** Those that are not blank, from left to right. There is at least one. */
  cells: Cell[];
  delimited?: Delimited;
}

/** How well a row would serve as a header, or 0 if not at all. It also picks the separator of a CSV file. */
export type Scorer = (row: Row) => number;

export interface Sheet {
  /** Absent for CSV. */
  name?: string;
  rows: { forEach(visit: (row: Row) => void): void };
}

/** Stops the reading of a whole file. The table readers catch it, and return it as a failure. */
export class Refusal extends Error {
  constructor(readonly diagnostic: Diagnostic) {
    super(diagnostic.message);
  }
}

/** Runs a step, and hands over the diagnostic of a `Refusal` that stops it. */
export function unlessRefused<Result>(
  step: () => Result,
  onRefusal: (diagnostic: Diagnostic) => Result,
): Result {
  try {
    return step();
  } catch (error) {
    if (error instanceof Refusal) return onRefusal(error.diagnostic);
    throw error;
  }
}

export function refused(code: DiagnosticCode, message: string, place?: Place): Refusal {
  const diagnostic: Diagnostic = { code, severity: "error", message };
  return new Refusal(place ? located(diagnostic, place) : diagnostic);
}

export function allRows(sheet: Sheet): Row[] {
  const rows: Row[] = [];
  sheet.rows.forEach((row) => void rows.push(row));
  return rows;
}

/** The apostrophe by which a CSV file keeps a spreadsheet from running text, where `csvText` would put one. */
const FORMULA_GUARD = /^'(?=\s*[=+\-@＝＋－＠])|(?<=;)'(?="?[=+\-@＝＋－＠])/g;

/** A cell's text without such apostrophes. A workbook that was saved from the CSV file has them too. */
export function unguarded(text: string): string {
  return text.includes("'") ? text.replace(FORMULA_GUARD, "").trim() : text;
}

export function cellAt({ cells }: Row, column: number | undefined): Cell | undefined {
  if (column === undefined) return undefined;
  // No cell stands further along the list than its column, and in a full row each stands just there.
  let at = Math.min(column, cells.length) - 1;
  while (at > 0 && (cells[at] as Cell).column > column) at -= 1;
  return cells[at]?.column === column ? cells[at] : undefined;
}

/** A spreadsheet's own name for a column: `A`, `Z`, `AA`. */
export function columnLetters(column: number): string {
  const letter = String.fromCharCode(65 + ((column - 1) % 26));
  return column > 26 ? columnLetters(Math.floor((column - 1) / 26)) + letter : letter;
}
