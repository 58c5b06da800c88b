import { delimitedSheet } from "../formats/csv.js";
import { workbookSheets } from "../formats/xlsx/workbook.js";
import type { Diagnostic } from "../model/diagnostics.js";
import { MAX_FILE_BYTES, tooLarge } from "../model/limits.js";
import type { ReadOptions } from "../model/options.js";
import {
  allRows,
  Refusal,
  type Row,
  refused,
  type Scorer,
  type Sheet,
  unlessRefused,
} from "../model/sheet.js";
import { checkBytes } from "../read/arguments.js";
import { decodeText } from "../read/decode.js";
import { adviceOnForeignFile, isZip } from "../read/signatures.js";

/** A row that has something in it. */
export interface TextRow {
  /** The row of a sheet, or the line of a CSV file on which it starts, counted from 1. */
  line: number;
  /** Its cells, trimmed, up to the last that is not blank. A date cell is written `yyyy-mm-dd`. */
  cells: string[];
}

/** A sheet of a workbook, or the whole of a CSV file. */
export interface TextSheet {
  /** Absent for CSV. */
  name?: string;
  /** Its rows, less the empty ones. */
  rows: TextRow[];
}

/** The sheets of a file, or why it could not be read. */
export type SheetsResult = { ok: true; sheets: TextSheet[] } | { ok: false; diagnostic: Diagnostic };

function textRow({ line, cells, delimited }: Row): TextRow {
  if (delimited?.hasStrayQuote) {
    const message = "A quotation mark on this line is not closed where its cell ends. Close it.";
    throw refused("cannot_read", message, { line, text: delimited.text });
  }
  const texts: string[] = [];
  for (const { column, text } of cells) texts[column - 1] = text;
  return { line, cells: Array.from(texts, (text) => text ?? "") };
}

function textSheet(sheet: Sheet): TextSheet {
  return { ...(sheet.name !== undefined && { name: sheet.name }), rows: allRows(sheet).map(textRow) };
}

/** A header is the row that has the most cells that are short and plain. */
function countNames({ cells }: Row): number {
  return cells.filter(({ text }) => /^\p{L}[\p{L}\d_ ]{0,40}$/u.test(text)).length;
}

/** The sheets of a CSV file or a workbook. It throws a `Refusal` for any other file, and so may reading their rows. */
export function sheetsOf(
  bytes: Uint8Array,
  options: ReadOptions,
  scoreAsHeader: Scorer = countNames,
): Sheet[] {
  if (bytes.length > MAX_FILE_BYTES) throw new Refusal(tooLarge("file"));
  if (isZip(bytes)) return workbookSheets(bytes);
  const advice = adviceOnForeignFile(bytes);
  if (advice) throw refused("not_a_register", advice);
  return [delimitedSheet(decodeText(bytes, options.encoding ?? options.layout?.encoding), scoreAsHeader)];
}

/**
 * Reads the cells of any CSV file or XLSX workbook, such as a report that a reviewer has filled in.
 *
 * @param bytes - The file, in any encoding and with any separator that a register may have.
 *
 * @example
 * ```ts
 * const result = readSheets(new TextEncoder().encode("person;agreed\nP-1;yes\n"));
 * result.ok && result.sheets[0]?.rows[1]?.cells; // => ["P-1", "yes"]
 * ```
 */
export function readSheets(bytes: Uint8Array): SheetsResult {
  checkBytes(bytes, "the file");
  return unlessRefused<SheetsResult>(
    () => ({ ok: true, sheets: sheetsOf(bytes, {}).map(textSheet) }),
    (diagnostic) => ({ ok: false, diagnostic }),
  );
}
