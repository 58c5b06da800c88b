import { RegisterDraft } from "../../assemble/draft.js";
import type { Section } from "../../model/layout.js";
import { isLongerThan, MOST_LINE_BYTES, tooLarge } from "../../model/limits.js";
import type { ReadOptions } from "../../model/options.js";
import type { Failure, Register } from "../../model/register.js";
import type { DateReader } from "../dates.js";
import { HEADINGS, type Headings } from "./headings.js";
import type { Lines } from "./lines.js";
import { Names } from "./names.js";
import type { TextPart } from "./outline.js";
import type { Reading, RosterReading } from "./reading.js";
import { readFacts } from "./sections/facts.js";
import { HOLDINGS } from "./sections/holdings.js";
import { noteIn } from "./sections/notes.js";
import { RETURNS } from "./sections/returns.js";
import { readRoster } from "./sections/roster.js";
import { ROSTER_CHANGES } from "./sections/roster-changes.js";
import { checkForStrayFacts, reportUnknownSection } from "./sections/unread.js";
import { readAsAt, readName } from "./sections/values.js";
import { checkRepeats, failAsMixed, reportMissing } from "./structure.js";

/** What all the registers of a file are read from. */
export interface TextFile {
  lines: Lines;
  headings: Headings;
  options: ReadOptions;
}

function firstLongLine(parts: readonly TextPart[], lines: Lines): number | null {
  for (const { first, last } of parts) {
    for (let line = first; line <= last; line++)
      if (isLongerThan(lines.text(line), MOST_LINE_BYTES)) return line;
  }
  return null;
}

function readPart(part: TextPart, reading: Reading, doubt: string | undefined): void {
  const { section } = part;
  if (section === "engagement" || section === "rulebook") readName(part, section, reading);
  else if (section === "asAt") readAsAt(part, reading);
  else if (section === "returns") readFacts(part, RETURNS, reading, doubt);
  else if (section === "holdings") readFacts(part, HOLDINGS, reading, doubt);
  else if (section === "rosterChanges") readFacts(part, ROSTER_CHANGES, reading, doubt);
  else if (section === "preamble" || section === "preparedBy") checkForStrayFacts(part, reading);
}

function readParts(parts: readonly TextPart[], file: TextFile, start: RosterReading): void {
  const { lines, draft } = start;
  const present = new Set(parts.map(({ section }) => section));
  const partsIn = (wanted: TextPart["section"]) => parts.filter(({ section }) => section === wanted);
  const doubts = checkRepeats(parts, start);

  // The roster comes first, wherever it stands: it says where the references on other lines end.
  const rosters = partsIn("roster").map((part) => readRoster(part, start, doubts.get(part)));
  const reading = { ...start, names: new Names(draft, rosters) };
  if (rosters.every((refs) => refs.length === 0)) {
    const message = `Nobody is on the roster. List each person with their role under "${HEADINGS.roster}", or name your own heading in a layout.`;
    draft.fail({ code: "no_roster", severity: "error", message });
  }
  for (const part of parts) readPart(part, reading, doubts.get(part));

  for (const part of partsIn("unknown")) {
    const like = file.headings.sectionLike(lines.content(part.heading as number));
    reportUnknownSection(part, present.has(like as Section) ? undefined : like, reading);
  }
  reportMissing(present, file.options.layout, draft);
  const notes = partsIn("notes").flatMap((part) => noteIn(part, lines) ?? []);
  draft.note = notes.join("\n\n") || null;
}

/** Reads the parts of one register. It fails if it may have gained or lost a `misplaced` section. */
export function readRegister(
  parts: readonly TextPart[],
  file: TextFile,
  dates: DateReader,
  misplaced: TextPart | undefined,
): Register | Failure {
  const { lines, options } = file;
  const draft = new RegisterDraft(options);
  if (misplaced) failAsMixed(misplaced, lines, draft);
  const longLine = firstLongLine(parts, lines);
  if (longLine) draft.fail(tooLarge("line"), lines.place(longLine));
  else readParts(parts, file, { lines, draft, dates, rulebook: options.rulebook });
  return draft.finish();
}
