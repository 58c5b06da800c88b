import { assemble } from "../assemble/assemble.js";
import type { ReadOptions } from "../model/options.js";
import type { ParseResult } from "../model/register.js";
import { readCsv, readWorkbook } from "../table/read.js";

export { hasHeader } from "../table/read.js";

/**
 * Reads the registers in CSV text, whose cells may be separated by commas, semicolons, tabs or bars.
 *
 * @param text - The file's text. `decodeText` makes it from bytes.
 * @param options - The file's name, and how to read it.
 * @returns A register or a failure for each engagement. No text makes it throw.
 *
 * @example
 * ```ts
 * const { registers } = parseCsv("Name,Grade,Date filed\nP-1,senior_manager,5 Jan 2026\n");
 * registers[0]?.attesters[0]?.returns[0]?.filedOn; // => "2026-01-05"
 * ```
 *
 * @public
 */
export function parseCsv(text: string, options: ReadOptions = {}): ParseResult {
  return assemble(readCsv(text, options), options);
}

/**
 * Reads the registers in an XLSX workbook, from all its sheets and rows, hidden ones included.
 *
 * @remarks
 * A formula gives the result that was saved with it. One that failed is an error, never a blank.
 *
 * @param bytes - The file.
 * @param options - The file's name, and how to read it.
 * @returns A register or a failure for each engagement. No bytes make it throw.
 *
 * @example
 * ```ts
 * const { failures } = parseWorkbook(Uint8Array.of(0x50, 0x4b, 3, 4), { name: "cut-short.xlsx" });
 * failures[0]?.diagnostics[0]?.code; // => "cannot_read"
 * ```
 *
 * @public
 */
export function parseWorkbook(bytes: Uint8Array, options: ReadOptions = {}): ParseResult {
  return assemble(readWorkbook(bytes, options), options);
}
