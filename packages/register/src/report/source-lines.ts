import type { Register, SourceLine } from "../model/register.js";

/**
 * The lines that one person's facts came from: each once, sheet by sheet, in order.
 *
 * @param register - A register from any reader.
 * @param index - The person's place on the roster, counted from 0.
 *
 * @example
 * ```ts
 * const { registers } = parseRegisters("Attesters On Record\nP-1  engagement_lead  cycle opened 2025-11-03");
 * registers.flatMap((register) => sourceLinesOf(register, 0))[0]?.line; // => 2
 * ```
 *
 * @public
 */
export function sourceLinesOf(register: Register, index: number): SourceLine[] {
  return (register.factLines[index] ?? [])
    .toSorted(byPlace)
    .filter((line, at, lines) => at === 0 || byPlace(line, lines[at - 1] as SourceLine) !== 0)
    .map(({ line, sheet, text }) => (sheet === undefined ? { line, text } : { line, sheet, text }));
}

/** The file that a register's line numbers are in. Where a model read the facts, it is the one that the model read. */
export function quotedFileOf({ extraction, source }: Register): string {
  return extraction?.source ?? source;
}

function byPlace(a: SourceLine, b: SourceLine): number {
  if (a.sheet === b.sheet) return a.line - b.line;
  return (a.sheet ?? "") < (b.sheet ?? "") ? -1 : 1;
}
