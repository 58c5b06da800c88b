import { assemble } from "../assemble/assemble.js";
import { readJson } from "../formats/json/read.js";
import type { ReadOptions } from "../model/options.js";
import type { ParseResult } from "../model/register.js";
import { checkOptions } from "../read/arguments.js";

/**
 * Reads a JSON register, a list of them, or what {@link formatJsonRegisters} and `attest-extract` write.
 *
 * @remarks
 * A bad value is a diagnostic, and makes only that field of that person unreadable.
 *
 * @param text - The file's text.
 * @param options - The file's name. Dates in JSON are always `yyyy-mm-dd`.
 * @returns The file's registers and failures: always at least one. No text makes it throw.
 *
 * @example
 * ```ts
 * const lead = { ref: "P-1", role: "engagement_lead", cycleOpenedOn: "2025-02-31" };
 * const attesters = [{ ...lead, returns: [], holdings: [], rosterEvents: [] }];
 * const { registers } = parseJsonRegisters(JSON.stringify({ formatVersion: 1, attesters }));
 * registers[0]?.diagnostics[0]?.code; // => "invalid_date"
 * ```
 */
export function parseJsonRegisters(text: string, options: ReadOptions = {}): ParseResult {
  checkOptions(options);
  return assemble(readJson(text, options), options);
}

/**
 * Writes all that came of reading a file as JSON: the facts, their source lines, the diagnostics and the
 * failures. {@link parseJsonRegisters} reads it back whole.
 *
 * @example
 * ```ts
 * const result = await readRegisters(new TextEncoder().encode("person,role,filed\nP-1,senior_manager,soon\n"));
 * const again = parseJsonRegisters(formatJsonRegisters(result));
 * again.registers[0]?.diagnostics[0]?.code; // => "invalid_date"
 * ```
 */
export function formatJsonRegisters({ registers, failures }: ParseResult): string {
  return `${JSON.stringify({ formatVersion: 1, registers, failures }, null, 2)}\n`;
}
