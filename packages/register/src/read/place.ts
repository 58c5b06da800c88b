import type { Diagnostic } from "../model/diagnostics.js";
import type { SourceLine } from "../model/register.js";
import { shortened } from "./characters.js";

const LONGEST_QUOTE = 300;

/**
 * Where something was read: a line or row, and perhaps the character or cell in it.
 *
 * @public
 */
export interface Place extends SourceLine {
  /** The character or cell, counted from 1. By default, the first. */
  column?: number;
}

/**
 * The line that a fact was read from, or its several lines, the first of which stands for them all.
 *
 * @public
 */
export type Origin = Place | readonly [Place, ...Place[]];

export function firstPlace(origin: Origin): Place {
  return "line" in origin ? origin : origin[0];
}

/** A place as a sentence names it. */
export function placeName({ line, sheet }: SourceLine): string {
  return sheet === undefined ? `line ${line}` : `row ${line} of sheet "${sheet}"`;
}

export function located({ code, severity, message }: Diagnostic, place: Place): Diagnostic {
  const { line, column = 1, sheet } = place;
  const text = shortened(place.text, LONGEST_QUOTE);
  return { code, severity, message, line, column, ...(sheet !== undefined && { sheet }), text };
}

/** In the order of the file, sheet by sheet. Those about no line in particular come last. */
export function inFileOrder(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const sheets = [...new Set(diagnostics.map(({ sheet }) => sheet))];
  const placed = diagnostics.filter(({ line }) => line !== undefined);
  placed.sort((a, b) => sheets.indexOf(a.sheet) - sheets.indexOf(b.sheet) || Number(a.line) - Number(b.line));
  return [...placed, ...diagnostics.filter(({ line }) => line === undefined)];
}
