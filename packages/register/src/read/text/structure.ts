import type { RegisterDraft } from "../../assemble/draft.js";
import type { Layout, Section } from "../../model/layout.js";
import { HEADINGS } from "./headings.js";
import type { Lines } from "./lines.js";
import type { TextPart } from "./outline.js";
import type { RosterReading } from "./reading.js";

const REQUIRED = [
  ["returns", "returns"],
  ["holdings", "holdings"],
  ["rosterChanges", "rosterEvents"],
] as const;

/** A section that is absent may have been cut off, so it does not say that there is nothing. */
export function reportMissing(
  present: ReadonlySet<string>,
  layout: Layout | undefined,
  draft: RegisterDraft,
): void {
  for (const [section, field] of REQUIRED) {
    if (present.has(section) || layout?.absentSections?.includes(section)) continue;
    const cause = `has no "${HEADINGS[section]}" section`;
    const message = `The register ${cause}. Add it, with "none" if it is empty, or list it under absentSections in a layout.`;
    draft.report({ code: "missing_section", severity: "error", message });
    draft.markUnreadableForAll(field, `the register ${cause}`);
  }
}

/** Neither register can be checked while a section could be either's. */
export function failAsMixed({ section, heading }: TextPart, lines: Lines, draft: RegisterDraft): void {
  const message = `This "${HEADINGS[section as Section]}" could belong to the register above it or to the one below. Start each register with its "${HEADINGS.engagement}" heading, and give it each section once.`;
  draft.fail({ code: "mixed_registers", severity: "error", message }, lines.placeOf(heading as number));
}

/** Reports each section that comes again, and gives the reason to doubt those that may be pasted text. */
export function checkRepeats(
  parts: readonly TextPart[],
  { lines, draft }: RosterReading,
): Map<TextPart, string> {
  const firstLines = new Map<Section, number>();
  const doubts = new Map<TextPart, string>();
  for (const part of parts) {
    const { section, heading } = part;
    if (heading === null || section === "preamble" || section === "unknown") continue;
    if (!firstLines.has(section)) {
      firstLines.set(section, heading);
      continue;
    }
    const cause = `"${HEADINGS[section]}" is already on line ${firstLines.get(section)}`;
    const place = lines.placeOf(heading);
    if (section === "asAt") {
      const message = `${cause}. Start each register with an "${HEADINGS.engagement}" heading.`;
      draft.fail({ code: "mixed_registers", severity: "error", message }, place);
    } else if (section !== "notes" && firstLines.has("notes")) {
      const message = `${cause}, and this one follows the notes, so it may be pasted text. Move its lines to the first, or remove it.`;
      draft.report({ code: "repeated_section", severity: "error", message }, place);
      doubts.set(part, `the section on line ${heading} may be pasted text`);
    } else {
      const message = `${cause}, and both were read. Merge them.`;
      draft.report({ code: "repeated_section", severity: "warning", message }, place);
    }
  }
  return doubts;
}
