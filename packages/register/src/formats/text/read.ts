import type { Diagnostic } from "../../model/diagnostics.js";
import type { Section } from "../../model/layout.js";
import {
  isLongerThan,
  MAX_FILE_BYTES,
  MAX_LINE_BYTES,
  MAX_ROSTERLESS,
  tooLarge,
  tooManyRosterless,
} from "../../model/limits.js";
import type { ReadOptions } from "../../model/options.js";
import { located } from "../../model/place.js";
import { refusal } from "../../model/results.js";
import type { StatedFile, StatedRegister } from "../../model/statement.js";
import { FileDates } from "../../read/dates.js";
import { type FactContext, type RosterContext, StatementList } from "./context.js";
import { HEADINGS, Headings } from "./headings.js";
import { Lines } from "./lines.js";
import { Names } from "./names.js";
import { noteIn } from "./notes.js";
import { partsOf, type TextPart } from "./outline.js";
import { readFacts } from "./sections/facts.js";
import { HOLDINGS } from "./sections/holdings.js";
import { RETURNS } from "./sections/returns.js";
import { readRoster } from "./sections/roster.js";
import { ROSTER_CHANGES } from "./sections/roster-changes.js";
import { checkForMisplacedFacts, reportUnknownSection } from "./sections/unread.js";
import { readAsAt, readName } from "./sections/values.js";
import { checkRepeats, failAsMixed, misplacedSections, reportMissing } from "./structure.js";

/** What all the registers of a file are read from. */
interface TextFile {
  lines: Lines;
  headings: Headings;
  dates: FileDates;
  options: ReadOptions;
}

function whyNoRegister(text: string): Diagnostic {
  if (text.trim() === "") {
    return { code: "cannot_read", severity: "error", message: "The file is empty. Save the register again." };
  }
  const message = `The text has none of a register's headings, such as "${HEADINGS.roster}". Start from a template. In the layout: name your own headings.`;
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
  if (rosterless.length <= MAX_ROSTERLESS) return null;
  return rosterless[0]?.find(({ section }) => section === "engagement")?.heading ?? null;
}

function firstLongLine(parts: readonly TextPart[], lines: Lines): number | null {
  for (const { first, last } of parts) {
    for (let line = first; line <= last; line++)
      if (isLongerThan(lines.text(line), MAX_LINE_BYTES)) return line;
  }
  return null;
}

function readPart(part: TextPart, context: FactContext, whyUnreliable: string | undefined): void {
  const { section } = part;
  if (section === "engagement" || section === "rulebook") readName(part, section, context);
  else if (section === "asAt") readAsAt(part, context);
  else if (section === "returns") readFacts(part, RETURNS, context, whyUnreliable);
  else if (section === "holdings") readFacts(part, HOLDINGS, context, whyUnreliable);
  else if (section === "rosterChanges") readFacts(part, ROSTER_CHANGES, context, whyUnreliable);
  else if (section === "preamble" || section === "preparedBy") checkForMisplacedFacts(part, context);
}

function readParts(parts: readonly TextPart[], file: TextFile, start: RosterContext): void {
  const { lines, out, dates, rulebook } = start;
  const present = new Set(parts.map(({ section }) => section));
  const partsIn = (wanted: TextPart["section"]) => parts.filter(({ section }) => section === wanted);
  const unreliable = checkRepeats(parts, start);

  // The roster comes first, wherever it stands: it says where the references on other lines end.
  const refs: string[] = [];
  for (const part of partsIn("roster")) readRoster(part, refs, start, unreliable.get(part));
  const context: FactContext = { lines, out, dates, rulebook, names: new Names(refs), named: {} };
  if (refs.length === 0) {
    const message = `Nobody is on the roster. List each person with their role under "${HEADINGS.roster}". In the layout: name your own heading.`;
    out.fail("no_roster", message);
  }
  for (const part of parts) readPart(part, context, unreliable.get(part));

  for (const part of partsIn("unknown")) {
    const like = file.headings.sectionLike(lines.content(part.heading as number));
    reportUnknownSection(part, present.has(like as Section) ? undefined : like, context);
  }
  reportMissing(present, file.options.layout, out);
  const notes = partsIn("notes").flatMap((part) => noteIn(part, lines) ?? []);
  if (notes.length > 0) out.push({ type: "note", text: notes.join("\n\n") });
}

/** Reads the parts of one register. It fails if it may have gained or lost a `misplaced` section. */
function readRegister(
  parts: readonly TextPart[],
  file: TextFile,
  misplaced: TextPart | undefined,
): StatedRegister {
  const { lines, dates, options } = file;
  const out = new StatementList();
  if (misplaced) failAsMixed(misplaced, lines, out);
  const longLine = firstLongLine(parts, lines);
  if (longLine) out.push({ type: "fatal", diagnostic: tooLarge("line"), place: lines.place(longLine) });
  else readParts(parts, file, { lines, out, dates, rulebook: options.rulebook });
  return { ok: true, statements: out.statements, omitted: out.omitted };
}

/** What a text states. Each `Engagement` heading after the first starts another register. */
export function readText(text: string, options: ReadOptions): StatedFile {
  if (typeof text !== "string") throw new TypeError("text must be a string: pass bytes through decodeText()");
  if (isLongerThan(text, MAX_FILE_BYTES)) return refusal(options, tooLarge("file"));

  const lines = new Lines(text);
  const headings = new Headings(options.layout);
  const parts = partsOf(lines, headings);
  if (parts.every(({ section }) => section === "preamble" || section === "unknown")) {
    return refusal(options, whyNoRegister(text));
  }
  const registers = byRegister(parts);
  const rosterless = firstOfManyRosterless(registers);
  if (rosterless) return refusal(options, located(tooManyRosterless(), lines.placeOf(rosterless)));

  const misplaced = misplacedSections(registers);
  const file = { lines, headings, dates: new FileDates(options), options };
  return {
    registers: registers.map((each, at) => readRegister(each, file, misplaced[at - 1] ?? misplaced[at])),
    dates: [file.dates.evidence],
  };
}
