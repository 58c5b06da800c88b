import { assemble } from "../assemble/assemble.js";
import type { DiagnosticCode } from "../model/diagnostics.js";
import { MAX_FILE_BYTES, tooLarge } from "../model/limits.js";
import type { ReadOptions } from "../model/options.js";
import type { ParseResult } from "../model/register.js";
import { refusal } from "../model/results.js";
import { checkBytes, checkOptions } from "../read/arguments.js";
import { adviceOnEncoding, decodeText } from "../read/decode.js";
import { adviceOnForeignFile, isZip } from "../read/signatures.js";
import { parseRegisters } from "./text.js";

const JSON_OPENING = /^\s*(?:\[\s*)?(?:\{\s*["}]|\]\s*$)/;
const NAMED_AS_TABLE = /\.(?:csv|tsv|xlsx?)$/i;

function refused(options: ReadOptions, code: DiagnosticCode, message: string): ParseResult {
  return assemble(refusal(options, { code, severity: "error", message }), options);
}

/** Whether a reader found nothing of its own format, as opposed to a register that is at fault. */
function foundNothing({ registers, failures }: ParseResult): boolean {
  const codes: unknown[] = ["not_a_register", "no_roster", "missing_column"];
  return registers.length === 0 && failures.every(({ diagnostics }) => codes.includes(diagnostics[0]?.code));
}

/** The name says which reader goes first. The other has its turn if that one finds nothing. */
async function readTextOrTable(text: string, options: ReadOptions): Promise<ParseResult> {
  const asText = NAMED_AS_TABLE.test(options.name ?? "") ? undefined : parseRegisters(text, options);
  if (asText && !foundNothing(asText)) return asText;
  const { hasHeader, parseCsv } = await import("./table.js");
  if (hasHeader(text, options)) return parseCsv(text, options);
  const result = asText ?? parseRegisters(text, options);
  return asText || !foundNothing(result) ? result : parseCsv(text, options);
}

/**
 * Reads the registers in a file of any format: text, CSV, TSV, XLSX or JSON.
 *
 * @remarks
 * The content decides the format, so a file with the wrong extension or with none is read all the same. A PDF,
 * a Word document or an `.xls` workbook is a failure that says what to save it as.
 *
 * @param bytes - The file.
 * @param options - The file's name, and how to read it.
 * @returns The file's registers and failures: always at least one. No bytes make it reject.
 *
 * @example
 * ```ts
 * const bytes = new TextEncoder().encode("person,role,filed\nP-1,senior_manager,\n");
 * const { registers } = await readRegisters(bytes, { name: "eng-7.txt" });
 * registers[0]?.engagementRef; // => "eng-7"
 * ```
 */
export async function readRegisters(bytes: Uint8Array, options: ReadOptions = {}): Promise<ParseResult> {
  checkOptions(options);
  checkBytes(bytes, options.name ?? "the file");
  if (!ArrayBuffer.isView(bytes))
    return readRegisters(new Uint8Array(await new Blob([bytes]).arrayBuffer()), options);
  if (bytes.length > MAX_FILE_BYTES) return assemble(refusal(options, tooLarge("file")), options);
  if (isZip(bytes)) return (await import("./table.js")).parseWorkbook(bytes, options);
  const advice = adviceOnForeignFile(bytes);
  if (advice) return refused(options, "not_a_register", advice);

  const text = decodeText(bytes, options.encoding ?? options.layout?.encoding);
  if (!/\S/.test(text))
    return refused(
      options,
      "cannot_read",
      "The input is empty. Check that the register was saved, or piped in.",
    );
  const isJson = JSON_OPENING.test(text) || (/\.json$/i.test(options.name ?? "") && /^\s*[[{/`]/.test(text));
  if (isJson) return (await import("./json.js")).parseJsonRegisters(text, options);
  const result = await readTextOrTable(text, options);
  const cause = foundNothing(result) && result.failures[0]?.diagnostics[0];
  if (cause) cause.message += adviceOnEncoding(text);
  return result;
}
