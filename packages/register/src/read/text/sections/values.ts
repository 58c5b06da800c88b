import { ESCAPE } from "../escapes.js";
import { HEADINGS } from "../headings.js";
import type { TextPart } from "../outline.js";
import { fieldSuggestedBy, isFiller, isNotStated, singleSpaced, splitAt, splitRemark } from "../phrases.js";
import { doubtNamed, invalidDate, type Reading, reportFault, unreadable } from "../reading.js";

// Engagement, Register As At and Cycle Rulebook each hold one value. The last two may add "-- REMARK".

type ValueSection = "engagement" | "asAt" | "rulebook";

/** A rulebook's name may hold a lone hyphen, so that opens no remark here. */
const REMARK = /\s(?:--|[–—―])|—/;

/** The lines that hold something, less the deeper ones that a remark was wrapped onto. */
function valueLines({ first, last }: TextPart, { lines, names }: Reading): number[] {
  const found: number[] = [];
  let remarkDepth = Infinity;
  for (let line = first; line <= last; line++) {
    const content = lines.content(line);
    if (isFiller(content) || isNotStated(content) || isNotStated(`--${content}`)) continue;
    const isDeeper = lines.depth(line) > remarkDepth;
    if (isDeeper && !fieldSuggestedBy(content) && names.opening(content).length === 0) continue;
    found.push(line);
    remarkDepth = REMARK.test(content) ? lines.depth(line) : Infinity;
  }
  return found;
}

function reportExtra(section: ValueSection, line: number, reading: Reading): void {
  const content = reading.lines.content(line);
  const message = `"${HEADINGS[section]}" holds one value, and this line is more. Move it to its own section, or to "${HEADINGS.notes}".`;
  reportFault(unreadable(message), line, reading);
  doubtNamed(content, fieldSuggestedBy(content) ?? "returns", reading.lines.place(line), reading);
}

/** Reads the engagement or the rulebook. After a backslash, the whole line is the value. */
export function readName(part: TextPart, section: "engagement" | "rulebook", reading: Reading): void {
  const { draft, lines } = reading;
  const key = section === "engagement" ? "engagementRef" : "rulebookId";
  for (const line of valueLines(part, reading)) {
    const content = singleSpaced(lines.content(line));
    const written = section === "rulebook" ? splitAt(content, REMARK)[0] : content;
    const name = content.startsWith(ESCAPE) ? content.slice(ESCAPE.length) : written;
    const isFact = fieldSuggestedBy(content) && reading.names.opening(content).length > 0;
    if (!isFact) draft[key] ??= name;
    if (draft[key] !== name) reportExtra(section, line, reading);
  }
}

export function readAsAt(part: TextPart, reading: Reading): void {
  const { draft, dates, lines } = reading;
  for (const [at, line] of valueLines(part, reading).entries()) {
    const [written] = splitRemark(lines.content(line));
    const day = dates.read(written, lines.placeOf(line));
    draft.asAt ??= day;
    if (day && day !== draft.asAt) {
      const message = `The register is dated both ${draft.asAt} and ${day}. Keep one date, or start each register with an "${HEADINGS.engagement}" heading.`;
      draft.fail({ code: "mixed_registers", severity: "error", message }, lines.placeOf(line));
    }
    if (day) continue;
    if (at === 0 && !fieldSuggestedBy(lines.content(line)))
      reportFault(invalidDate(written, dates), line, reading);
    else reportExtra("asAt", line, reading);
  }
}
