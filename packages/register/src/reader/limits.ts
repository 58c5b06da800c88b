import type { Diagnostic } from "../diagnostics.js";

export const MOST_FILE_BYTES = 128 * 1024 * 1024;
export const MOST_WORKBOOK_BYTES = 512 * 1024 * 1024;
export const MOST_LINE_BYTES = 64 * 1024;

/** Whether text takes more than so many bytes as UTF-8. Most text is settled by its length alone. */
export function isLongerThan(text: string, bytes: number): boolean {
  if (text.length * 3 <= bytes) return false;
  return text.length > bytes || new TextEncoder().encode(text).length > bytes;
}

const TOO_LARGE = {
  file: "The file is over the limit of 128 MiB. Split it into smaller files, by engagement.",
  workbook: "The workbook is over the limit of 512 MiB when unpacked. Split it, or save its sheets as CSV.",
  line: "This line is over the limit of 64 KiB, with its continuations. Shorten it, or restore its line breaks.",
};

export function tooLarge(what: keyof typeof TOO_LARGE): Diagnostic {
  return { code: "too_large", severity: "error", message: TOO_LARGE[what] };
}
