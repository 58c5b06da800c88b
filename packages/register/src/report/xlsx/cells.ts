import type { IsoDate, Status } from "@attest/rulebook";
import type { CellObject } from "write-excel-file/universal";
import { printable } from "../safe-text.js";
import { STATUS_LABELS } from "../statuses.js";

const LONGEST_TEXT = 32_767;
const TALLEST_ROW = 409;
const CUT = " … (cut short)";

/** Excel takes 1900 for a leap year, so it shows an earlier day wrongly. */
const FIRST_DATE = "1900-03-01";

export const NAVY = "#16324F";
export const ERROR = { textColor: "#B3261E", backgroundColor: "#FCEDEB" };
export const WARNING = { textColor: "#8A4A00", backgroundColor: "#FDF3E1" };

const STATUS_COLOURS: Record<Status, CellObject> = {
  missing: ERROR,
  contradicted: { textColor: "#7B2F8E", backgroundColor: "#F6EDF9" },
  stale: WARNING,
  not_determinable: { textColor: "#1A5494", backgroundColor: "#EAF2FB" },
  not_yet_due: { textColor: "#256B76" },
  satisfied: { textColor: "#28704D" },
  not_required: { textColor: "#5D6877" },
};

const RULED = { alignVertical: "top", bottomBorderStyle: "thin", bottomBorderColor: "#DDE2E8" } as const;
const INDENTED = { align: "left", indent: 1 } as const;
export const CENTRED = { align: "center", indent: undefined } as const;

/** Text as a cell stores it, such that it comes back as it went in. */
function stored(lines: readonly string[]): string {
  // XML cannot hold a lone surrogate or a noncharacter, and the library would drop it and U+FFFD without a trace.
  const whole = lines
    .map(printable)
    .join("\n")
    .replace(/[\p{Cs}\p{NChar}\ufffd]/gu, (character) => `\\u${character.codePointAt(0)?.toString(16)}`);
  const fitted = whole.length > LONGEST_TEXT ? whole.slice(0, LONGEST_TEXT - CUT.length) + CUT : whole;
  // Excel reads `_x0041_` as the letter A.
  const literal = fitted.replace(/_(?=x[0-9a-f]{4}_)/gi, "_x005F_");
  // The library looks text up in a plain object, where it finds "constructor". It drops the NUL that hides it.
  return literal in Object.prototype ? `${literal}\0` : literal;
}

/** A cell of text, a line for each string. The `@` format keeps it from becoming a formula even when it is edited. */
export function text(value: string | readonly string[] | null | undefined, style?: CellObject): CellObject {
  const lines = typeof value === "string" ? [value] : (value ?? []);
  return { value: stored(lines), type: String, format: "@", wrap: true, ...INDENTED, ...RULED, ...style };
}

/** The height of a row that shows all of a text in this width. Not every program fits a row to its text. */
export function heightFor(words: string, width: number): number {
  const lines = words.split("\n").reduce((sum, line) => sum + (Math.ceil(line.length / (width - 2)) || 1), 0);
  return Math.min(TALLEST_ROW, 6 + 13 * lines);
}

export function date(day: IsoDate | null): CellObject {
  if (day === null || day < FIRST_DATE) return text(day);
  return { value: new Date(`${day}T00:00:00Z`), format: "yyyy-mm-dd", ...INDENTED, ...RULED };
}

export function figure(value: number | null | undefined, style?: CellObject): CellObject {
  return typeof value === "number" ? { value, format: "#,##0", ...CENTRED, ...RULED, ...style } : text(null);
}

export function status(value: Status): CellObject {
  return text(STATUS_LABELS[value], { fontWeight: "bold", ...STATUS_COLOURS[value] });
}

export function heading(title: string, style?: CellObject): CellObject {
  const colours = { textColor: "#FFFFFF", backgroundColor: NAVY };
  return text(title, { fontWeight: "bold", alignVertical: "center", height: 30, ...colours, ...style });
}
