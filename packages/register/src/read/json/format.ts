import type { ParseResult } from "../../model/register.js";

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
 *
 * @public
 */
export function formatJsonRegisters({ registers, failures }: ParseResult): string {
  return `${JSON.stringify({ formatVersion: 1, registers, failures }, null, 2)}\n`;
}
