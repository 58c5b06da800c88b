import { assemble } from "../assemble/assemble.js";
import type { ReadOptions } from "../model/options.js";
import type { ParseResult } from "../model/register.js";
import { readText } from "../read/text/read.js";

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
 *
 * @public
 */
export function parseRegisters(text: string, options: ReadOptions = {}): ParseResult {
  return assemble(readText(text, options), options);
}
