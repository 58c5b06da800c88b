import { assemble } from "../assemble/assemble.js";
import { rangeOf } from "../formats/text/lines.js";
import { readText } from "../formats/text/read.js";
import type { Diagnostic } from "../model/diagnostics.js";
import type { ReadOptions } from "../model/options.js";
import { firstPlace, located, type Place } from "../model/place.js";
import type { ParseResult } from "../model/register.js";
import type { StatedFile } from "../model/statement.js";
import { checkOptions } from "../read/arguments.js";

/** For each of these lines, the range of the reference that opens it. */
function referenceRanges(
  { registers }: StatedFile,
  lines: ReadonlySet<number | undefined>,
): Map<number, Place> {
  const ranges = new Map<number, Place>();
  for (const statement of registers.flatMap((register) => (register.ok ? register.statements : []))) {
    if (!("ref" in statement)) continue;
    const place = firstPlace(statement.origin);
    if (lines.has(place.line)) ranges.set(place.line, rangeOf(place, statement.ref));
  }
  return ranges;
}

/** What `assemble` finds is about a person or a date, and only the text can say where on its line that stands. */
function addRanges(results: readonly { diagnostics: Diagnostic[] }[], stated: StatedFile): void {
  const lacking = results.flatMap(({ diagnostics }) =>
    diagnostics.filter(({ line, endLine }) => line && !endLine),
  );
  if (lacking.length === 0) return;
  const references = referenceRanges(stated, new Set(lacking.map(({ line }) => line)));
  const date = stated.dates[0]?.either;
  for (const diagnostic of lacking) {
    const isDate = date && diagnostic.code === "ambiguous_date";
    const range = isDate ? rangeOf(date.place, date.text) : references.get(diagnostic.line as number);
    if (range) Object.assign(diagnostic, located(diagnostic, range));
  }
}

/**
 * Reads the registers in a text. No text makes it throw.
 *
 * @remarks
 * A line that is not understood becomes a diagnostic, and makes that field of its person unreadable, so that
 * {@link assess} calls nobody `satisfied` on the strength of it. A register that cannot be checked at all is
 * among the `failures`. There is always at least one register or failure.
 *
 * @param text - The contents of a file. {@link decodeText} makes them from its bytes.
 * @param options - The file's name, the order of day and month, and the firm's rulebook and layout.
 * @throws TypeError if `text` is not a string, or an option is not what its type says.
 *
 * @example
 * ```ts
 * const text = "Attesters On Record\nP-1   senior_manager   cycle opened 5 Jan 2026";
 * const [register] = parseRegisters(text, { name: "eng-1.txt" }).registers;
 * register?.attesters[0]?.cycleOpenedOn; // => "2026-01-05"
 * register?.diagnostics[0]?.code; // => "missing_section"
 * ```
 */
export function parseRegisters(text: string, options: ReadOptions = {}): ParseResult {
  checkOptions(options);
  const stated = readText(text, options);
  const result = assemble(stated, options);
  addRanges([...result.registers, ...result.failures], stated);
  return result;
}
