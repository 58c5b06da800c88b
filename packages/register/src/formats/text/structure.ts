// Which sections a register has, which it has twice, and which may belong to the next register.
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
    const message = `The register ${cause}. Add it, with "none" if it is empty. In the layout: list it under absentSections, if your registers never have it.`;
    out.report({ code: "missing_section", severity: "error", message });
    out.push({ type: "gap", field, detail: `the register ${cause}` });
  }
}

// An Engagement heading starts the next register, so a section that is written above it joins the register
// before. There it could clear somebody who is on both rosters.

type Parts = readonly TextPart[];

const DECIDING: ReadonlySet<TextPart["section"]> = new Set([
  "asAt",
  "rulebook",
  "roster",
  "returns",
  "holdings",
  "rosterChanges",
] as const);

function has(parts: Parts, wanted: TextPart["section"]): boolean {
  return parts.some(({ section }) => section === wanted);
}

/** The sections at a register's end that it has already: in itself, or `above` its Engagement heading. */
function spareAtEnd(parts: Parts, above: Parts, next: Parts): TextPart[] {
  const firsts = new Map([...above, ...parts].reverse().map((part) => [part.section, part]));
  const inNext = new Set(next.map(({ section }) => section));
  const spare: TextPart[] = [];
  for (const part of parts.toReversed()) {
    const { section } = part;
    if (section === "engagement") break;
    if (!DECIDING.has(section)) continue;
    if (firsts.get(section) === part) {
      if (inNext.has(section)) break;
    } else if (!has(spare, section)) spare.push(part);
  }
  return spare;
}

/**
 * For each register, a section at its end that seems to be the next one's: this register has one to spare, and
 * the next has none, or only one that seems in turn to be its successor's.
 */
export function misplacedSections(registers: readonly Parts[]): (TextPart | undefined)[] {
  const spare: Parts[] = [];
  for (let at = 0; at < registers.length - 1; at++) {
    spare.push(spareAtEnd(registers[at] as Parts, spare[at - 1] ?? [], registers[at + 1] as Parts));
  }
  for (let at = spare.length - 1; at >= 0; at--) {
    const own = (registers[at + 1] as Parts).filter((part) => !spare[at + 1]?.includes(part));
    spare[at] = (spare[at] as Parts).filter(({ section }) => !has(own, section));
  }
  return spare.map((parts) => parts.at(-1));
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
      firstLines.set(section, lines.number(heading));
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
      unreliable.set(part, `the section on line ${place.line} may be pasted text`);
    } else {
      const message = `${cause}, and both were read. Merge them.`;
      out.report({ code: "repeated_section", severity: "warning", message }, place);
    }
  }
  return unreliable;
}
