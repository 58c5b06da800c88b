import { shortened } from "./characters.js";
import type { Diagnostic } from "./diagnostics.js";
import type { SourceLine } from "./register.js";

const LONGEST_QUOTE = 300;

/**
 * Where something was read: a line or row, and perhaps the character or cell in it.
 */
export interface Place extends SourceLine {
  /** The character or cell, counted from 1. By default, the first. */
  column?: number;
  /** The last line of the span, where its end is known. */
  endLine?: number;
  /** The character just after the span, on `endLine`, counted from 1. */
  endColumn?: number;
}

/**
 * The line that a fact was read from, or its several lines, the first of which stands for them all.
 */
export type Origin = Place | readonly [Place, ...Place[]];

export function isWrapped(origin: Origin): origin is readonly [Place, ...Place[]] {
  return Array.isArray(origin);
}

export function firstPlace(origin: Origin): Place {
  return isWrapped(origin) ? origin[0] : origin;
}

/** A place as a sentence names it. */
export function placeName({ line, file, sheet }: SourceLine): string {
  const inFile = sheet === undefined ? `line ${line}` : `row ${line} of sheet "${sheet}"`;
  return file === undefined ? inFile : `${inFile} of ${file}`;
}

export function located({ code, severity, message, ref, unexplained }: Diagnostic, place: Place): Diagnostic {
  const { line, column = 1, endLine, endColumn, file, sheet } = place;
  return {
    code,
    severity,
    message,
    line,
    column,
    ...(endLine !== undefined && { endLine, endColumn }),
    ...(file !== undefined && { file }),
    ...(sheet !== undefined && { sheet }),
    text: shortened(place.text, LONGEST_QUOTE),
    ...(ref !== undefined && { ref }),
    ...(unexplained && { unexplained }),
  };
}

/** In the order of the lines, file by file and sheet by sheet. Those about no line in particular come last. */
export function inFileOrder(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const files = [...new Set(diagnostics.map(({ file }) => file))];
  const sheets = [...new Set(diagnostics.map(({ sheet }) => sheet))];
  const placed = diagnostics.filter(({ line }) => line !== undefined);
  placed.sort(
    (a, b) =>
      files.indexOf(a.file) - files.indexOf(b.file) ||
      sheets.indexOf(a.sheet) - sheets.indexOf(b.sheet) ||
      Number(a.line) - Number(b.line),
  );
  return [...placed, ...diagnostics.filter(({ line }) => line === undefined)];
}
