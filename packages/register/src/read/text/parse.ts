import { refusal, toParseResult } from "../../assemble/results.js";
import type { Diagnostic } from "../../model/diagnostics.js";
import {
  isLongerThan,
  MOST_FILE_BYTES,
  MOST_ROSTERLESS,
  tooLarge,
  tooManyRosterless,
} from "../../model/limits.js";
import type { ReadOptions } from "../../model/options.js";
import { located } from "../../model/place.js";
import type { ParseResult } from "../../model/register.js";
import { withDates } from "../dates.js";
import { misplacedSections } from "./boundaries.js";
import { HEADINGS, Headings } from "./headings.js";
import { Lines } from "./lines.js";
import { partsOf, type TextPart } from "./outline.js";
import { readRegister } from "./read-register.js";

function whyNoRegister(text: string): Diagnostic {
  if (text.trim() === "") {
    return { code: "cannot_read", severity: "error", message: "The file is empty. Save the register again." };
  }
  const message = `The text has none of a register's headings, such as "${HEADINGS.roster}". Start from "attest template", or name your own headings in a layout.`;
  return { code: "not_a_register", severity: "error", message };
}

function byRegister(parts: readonly TextPart[]): TextPart[][] {
  const registers: TextPart[][] = [];
  for (const part of parts) {
    registers[part.register] ??= [];
    registers[part.register]?.push(part);
  }
  return registers;
}

/** The heading of the first register with no roster, if there are too many of them to report one by one. */
function firstOfManyRosterless(registers: readonly TextPart[][]): number | null {
  const isRoster = ({ section, first, last }: TextPart) => section === "roster" && first <= last;
  const rosterless = registers.filter((parts) => !parts.some(isRoster));
  if (rosterless.length <= MOST_ROSTERLESS) return null;
  return rosterless[0]?.find(({ section }) => section === "engagement")?.heading ?? null;
}

/**
 * Reads the registers in a text. No text makes it throw.
 *
 * @remarks
 * A line that is not understood becomes a diagnostic, and makes that field of its person unreadable, so that
 * {@link assess} calls nobody `satisfied` on the strength of it. A register that cannot be checked at all is
 * among the `failures`. There is always at least one register or failure.
 *
 * @param text - The contents of a file. {@link decodeText} makes them from its bytes.
 * @param options - The file's name, the order of day and month, and the firm's rulebook and layout.
 * @throws TypeError if `text` is not a string, or an option is not what its type says.
 *
 * @example
 * ```ts
 * const text = "Attesters On Record\nP-1   senior_manager   cycle opened 5 Jan 2026";
 * const [register] = parseRegisters(text, { name: "eng-1.txt" }).registers;
 * register?.attesters[0]?.cycleOpenedOn; // => "2026-01-05"
 * register?.diagnostics[0]?.code; // => "missing_section"
 * ```
 *
 * @public
 */
export function parseRegisters(text: string, options: ReadOptions = {}): ParseResult {
  if (typeof text !== "string") throw new TypeError("text must be a string: pass bytes through decodeText()");
  if (isLongerThan(text, MOST_FILE_BYTES)) return refusal(options, tooLarge("file"));

  const file = { lines: new Lines(text), headings: new Headings(options.layout), options };
  const parts = partsOf(file.lines, file.headings);
  if (parts.every(({ section }) => section === "preamble" || section === "unknown")) {
    return refusal(options, whyNoRegister(text));
  }
  const registers = byRegister(parts);
  const rosterless = firstOfManyRosterless(registers);
  if (rosterless) return refusal(options, located(tooManyRosterless(), file.lines.placeOf(rosterless)));
  const misplaced = misplacedSections(registers);
  return withDates(options, (dates) =>
    toParseResult(
      registers.map((each, at) => readRegister(each, file, dates, misplaced[at - 1] ?? misplaced[at])),
    ),
  );
}
