import type { Diagnostic } from "./diagnostics.js";

export const MAX_FILE_BYTES = 128 * 1024 * 1024;
export const MAX_WORKBOOK_BYTES = 512 * 1024 * 1024;
export const MAX_LINE_BYTES = 64 * 1024;
// Any stray line can pass for a person, an engagement or a header, each of which costs far more than a line.
export const MAX_UNREADABLE_ROLES = 100_000;
export const MAX_ROSTERLESS = 10_000;
export const MAX_HEADERS = 100_000;

/** Whether text takes more than so many bytes as UTF-8. Most text is settled by its length alone. */
export function isLongerThan(text: string, bytes: number): boolean {
  if (text.length * 3 <= bytes) return false;
  return text.length > bytes || new TextEncoder().encode(text).length > bytes;
}

const TOO_LARGE = {
  file: "The file is over the limit of 128 MiB. Split it into smaller files, by engagement.",
  workbook: "The workbook is over the limit of 512 MiB when unpacked. Split it, or save its sheets as CSV.",
  line: "This line is over the limit of 64 KiB, with its continuations. Shorten it, or restore its line breaks.",
  roster:
    "Over 100,000 people on the roster have a role that cannot be read. Remove the lines that are not people, or correct them as the other errors say.",
  headers:
    "The sheet changes its header over 100,000 times. Remove the lines that are not rows of the register, or put the rows under one header.",
};

export function tooManyRosterless(): Diagnostic {
  const message =
    "Over 10,000 of the file's engagements have nobody on their roster, and this is the first. Remove the lines that are no part of a register, or list each person with their role.";
  return { code: "no_roster", severity: "error", message };
}

export function tooLarge(what: keyof typeof TOO_LARGE): Diagnostic {
  return { code: "too_large", severity: "error", message: TOO_LARGE[what] };
}
