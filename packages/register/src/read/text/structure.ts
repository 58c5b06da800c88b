import type { Layout, Section } from "../../model/layout.js";
import type { RosterContext, StatementList } from "./context.js";
import { HEADINGS } from "./headings.js";
import type { Lines } from "./lines.js";
import type { TextPart } from "./outline.js";

const REQUIRED = [
  ["returns", "returns"],
  ["holdings", "holdings"],
  ["rosterChanges", "rosterEvents"],
] as const;

/** A section that is absent may have been cut off, so it does not say that there is nothing. */
export function reportMissing(
  present: ReadonlySet<string>,
  layout: Layout | undefined,
  out: StatementList,
): void {
  for (const [section, field] of REQUIRED) {
    if (present.has(section) || layout?.absentSections?.includes(section)) continue;
    const cause = `has no "${HEADINGS[section]}" section`;
    const message = `The register ${cause}. Add it, with "none" if it is empty, or list it under absentSections in a layout.`;
    out.report({ code: "missing_section", severity: "error", message });
    out.add({ type: "gap", field, detail: `the register ${cause}` });
  }
}

/** Neither register can be checked while a section could be either's. */
export function failAsMixed({ section, heading }: TextPart, lines: Lines, out: StatementList): void {
  const message = `This "${HEADINGS[section as Section]}" could belong to the register above it or to the one below. Start each register with its "${HEADINGS.engagement}" heading, and give it each section once.`;
  out.fail("mixed_registers", message, lines.placeOf(heading as number));
}

/** Reports each section that comes again, and gives the reason not to rely on those that may be pasted text. */
export function checkRepeats(
  parts: readonly TextPart[],
  { lines, out }: RosterContext,
): Map<TextPart, string> {
  const firstLines = new Map<Section, number>();
  const unreliable = new Map<TextPart, string>();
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
      out.fail("mixed_registers", message, place);
    } else if (section !== "notes" && firstLines.has("notes")) {
      const message = `${cause}, and this one follows the notes, so it may be pasted text. Move its lines to the first, or remove it.`;
      out.report({ code: "repeated_section", severity: "error", message }, place);
      unreliable.set(part, `the section on line ${heading} may be pasted text`);
    } else {
      const message = `${cause}, and both were read. Merge them.`;
      out.report({ code: "repeated_section", severity: "warning", message }, place);
    }
  }
  return unreliable;
}
