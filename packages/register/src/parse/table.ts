import { assemble } from "../assemble/assemble.js";
import { joinSources } from "../assemble/sources/join.js";
import type { ReadOptions } from "../model/options.js";
import type { ParseResult } from "../model/register.js";
import { refusal } from "../model/results.js";
import { type Sheet, unlessRefused } from "../model/sheet.js";
import type { StatedFile } from "../model/statement.js";
import { checkBytes, checkOptions } from "../read/arguments.js";
import { csvSheets, readPlain, xlsxSheets } from "../table/plain.js";

export { hasHeader } from "../table/plain.js";

function parseSheets(sheetsOf: () => Sheet[], options: ReadOptions): ParseResult {
  checkOptions(options);
  const stated = (): StatedFile => {
    const joined = readPlain(sheetsOf(), options).map((each) => joinSources(each, each.name));
    // The tables of a file share what its dates show of their order.
    return {
      registers: joined.flatMap(({ registers }) => registers),
      dates: joined[0]?.dates.slice(0, 1) ?? [],
    };
  };
  return assemble(
    unlessRefused(stated, (diagnostic) => refusal(options, diagnostic)),
    options,
  );
}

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
 */
export function parseCsv(text: string, options: ReadOptions = {}): ParseResult {
  if (typeof text !== "string") throw new TypeError("text: must be a string: pass decodeText(bytes)");
  return parseSheets(() => csvSheets(text, options), options);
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
 */
export function parseWorkbook(bytes: Uint8Array, options: ReadOptions = {}): ParseResult {
  checkBytes(bytes, options.name ?? "the workbook");
  return parseSheets(() => xlsxSheets(bytes), options);
}
