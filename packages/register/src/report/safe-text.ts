const LINE_BREAKS = /\r\n|[\t-\r\u0085\u2028\u2029]/g;
/** Escape codes and other controls, and the marks that make text display in another order than it is written. */
const CONTROLS = /[\p{Cc}\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]/gu;
/**
 * Where a spreadsheet may see a formula begin: at the start of a cell, or after a semicolon, which in much of
 * Europe starts one. East Asian versions also take the full-width signs.
 */
const BEFORE_FORMULA = /^(?=\s*[=+\-@＝＋－＠])|;(?="?[=+\-@＝＋－＠])/g;
/** Nearly every cell: it starts with a letter or digit, and is visible ASCII with no semicolon. */
const PLAIN = /^\w[ -:<-~]*$/;
/** The most characters that a cell of Excel holds. It spills the rest of a longer one into the next row. */
const LONGEST_CELL = 32_767;
const CUT = " … (cut short)";

/**
 * Makes somebody else's text safe to print: one line, on which nothing can move the cursor, change a colour
 * or reverse what follows. Tabs and line breaks become spaces, and other controls are spelt out.
 *
 * @example
 * ```ts
 * printable("P-1\n\u001b[2J"); // => "P-1 \\u001b[2J"
 * ```
 */
export function printable(text: string): string {
  return text.replace(LINE_BREAKS, " ").replace(CONTROLS, spellOut);
}

function spellOut(control: string): string {
  return `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** Text that fits a spreadsheet's cell, and says so if it had to be cut. */
export function fitToCell(text: string): string {
  if (text.length <= LONGEST_CELL) return text;
  return text.slice(0, LONGEST_CELL - CUT.length).replace(/[\ud800-\udbff]$/, "") + CUT;
}

/** Printable text that a spreadsheet shows and never runs. The apostrophe is the spreadsheets' own mark for text. */
export function csvText(text: string): string {
  return fitToCell(PLAIN.test(text) ? text : printable(text).replace(BEFORE_FORMULA, "$&'"));
}

/** Some spreadsheets split at semicolons as well as at commas, and some trim a cell, unless it is quoted. */
const NEEDS_QUOTES = /[",;\ufeff]|^ | $/;

/** One cell of a CSV file, safe and quoted. A cell that every row repeats can be made once. */
export function csvCell(value: string | number | null | undefined): string {
  if (typeof value !== "string") return String(value ?? "");
  const text = value && csvText(value);
  return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export function csvLine(values: readonly (string | number | null | undefined)[]): string {
  return `${values.map(csvCell).join(",")}\r\n`;
}

/** The first line of a CSV file. Without the byte-order mark, Excel spoils every accent. */
export function csvHeader(columns: readonly string[]): string {
  return `\ufeff${csvLine(columns)}`;
}

/** `JSON.stringify` escapes only the first 32 controls. The rest are escaped too, which changes no value. */
export function printableJson(value: unknown, indent?: number): string {
  return JSON.stringify(value, null, indent).replace(
    /[\u007f-\u009f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g,
    spellOut,
  );
}
