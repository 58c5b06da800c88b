import type { Section } from "../../model/layout.js";
import type { ReadOptions } from "../../model/options.js";
import { Headings, LONGEST_HEADING, MARKED } from "./headings.js";
import { Lines } from "./lines.js";
import { ESCAPE, fieldSuggestedBy, isFiller, RULE, UNDERLINE } from "./phrases.js";

/** A heading and the lines under it. Lines are counted from 1. */
export interface TextPart {
  /** Its section. A `preamble` is a title, or whatever else stands above a register's first heading. */
  section: Section | "unknown" | "preamble";
  /** Which register of the file it belongs to, counted from 0. */
  register: number;
  /** The line of its heading, or `null` for the lines that open the file. */
  heading: number | null;
  /** The first line under the heading and its underline. */
  first: number;
  /** Its last line, which is before `first` if it has none. */
  last: number;
}

/** A text, cut into lines and sections as the parser cuts it. */
export interface TextOutline {
  /** The lines as they were written: line 1 is at index 0. */
  lines: string[];
  /** Its parts in order, of which the first is a `preamble`. */
  parts: TextPart[];
}

/** Tells headings from other lines, which depends on the part that they stand in. */
class HeadingFinder {
  /** How many more of the headings so far were marked than bare. */
  private markedLead = 0;
  private lastWasMarked = false;

  constructor(
    private readonly lines: Lines,
    private readonly headings: Headings,
  ) {}

  sectionAt(line: number, part: TextPart): Section | "unknown" | null {
    const content = this.lines.content(line);
    const section = this.headings.sectionOf(content);
    if (!section) return this.isUnknownHeading(line, part) ? "unknown" : null;

    const below = this.lines.content(line + 1);
    const isMarked = MARKED.test(content) || RULE.test(below) || UNDERLINE.test(below);
    if (this.mayBeWrapped(line, part, isMarked) || (!isMarked && this.isInFreeText(part))) return null;
    this.markedLead += isMarked ? 1 : -1;
    this.lastWasMarked = isMarked;
    return section;
  }

  /** Where headings are marked, a bare word in free text is no heading. */
  private isInFreeText({ section }: TextPart): boolean {
    return (section === "notes" || section === "preparedBy") && (this.lastWasMarked || this.markedLead > 0);
  }

  /** The rest of a wrapped declaration may be any word, such as "engagement". */
  private mayBeWrapped(line: number, { section, first }: TextPart, isMarked: boolean): boolean {
    const { lines } = this;
    if (section !== "returns" || line === first || lines.content(line - 1) === "") return false;
    return lines.depth(line) > lines.depth(line - 1) || (!isMarked && this.markedLead > 0);
  }

  /** A rule may also close a section, and the line above it must not be lost as a heading. */
  private isUnknownHeading(line: number, { section, first }: TextPart): boolean {
    const { lines } = this;
    const content = lines.content(line);
    const isMarked = MARKED.test(content);
    if (!isMarked && !RULE.test(lines.content(line + 1))) return false;
    if (content.startsWith(ESCAPE)) return false;
    if (content.length > LONGEST_HEADING || isFiller(content) || fieldSuggestedBy(content)) return false;
    if (content.startsWith("#") || lines.content(line - 1) === "") return true;
    if (line === first && section !== "preamble") return false;
    return /^[*\p{Lu}]/u.test(content) && lines.depth(line) <= lines.depth(line + 1);
  }
}

function isEmpty({ first, last }: TextPart, lines: Lines): boolean {
  for (let line = first; line <= last; line++) if (!isFiller(lines.content(line))) return false;
  return true;
}

/** An unknown heading is a title if it opens the file, or stands alone above a register's first section. */
function markTitles(parts: readonly TextPart[], lines: Lines, headings: Headings): void {
  const firstKnown = parts.findIndex(({ section }) => section !== "preamble" && section !== "unknown");
  for (const [at, part] of parts.entries()) {
    if (part.section !== "unknown") continue;
    const isAbove = at < firstKnown || parts[at + 1]?.section === "engagement";
    const isTitle = at === 1 || (isAbove && isEmpty(part, lines));
    if (isTitle && !headings.sectionLike(lines.content(part.heading as number))) part.section = "preamble";
  }
}

export function partsOf(lines: Lines, headings: Headings): TextPart[] {
  const finder = new HeadingFinder(lines, headings);
  const last = lines.written.length;
  let part: TextPart = { section: "preamble", register: 0, heading: null, first: 1, last };
  const parts = [part];
  let engagements = 0;
  for (let line = 1; line <= last; line++) {
    const section = finder.sectionAt(line, part);
    if (!section) continue;
    if (section === "engagement") engagements += 1;
    part.last = line - 1;
    const heading = line;
    if (RULE.test(lines.content(line + 1))) line += 1;
    part = { section, register: Math.max(engagements - 1, 0), heading, first: line + 1, last };
    parts.push(part);
  }
  markTitles(parts, lines, headings);
  return parts;
}

/**
 * Cuts any text into lines and sections, just as `parseRegisters` does, and reads no facts.
 *
 * @param options - Only its `layout` is used.
 *
 * @example
 * ```ts
 * const { parts } = outlineText("Dear all,\n## Register Notes\nPrivate.");
 * parts[1]; // => { section: "notes", register: 0, heading: 2, first: 3, last: 3 }
 * ```
 */
export function outlineText(text: string, options: ReadOptions = {}): TextOutline {
  const lines = new Lines(text);
  const parts = partsOf(lines, new Headings(options.layout));
  const count = lines.written.length;
  if (lines.number(count) === count) return { lines: lines.written, parts };

  // A word processor's soft breaks start no line of their own.
  const number = (line: number) => (line > count ? lines.number(count) + 1 : lines.number(line));
  return {
    lines: text.replace(/^\uFEFF/, "").split(/\r\n?|\n/, lines.number(count)),
    parts: parts.map(({ heading, first, last, ...part }) => ({
      ...part,
      heading: heading && number(heading),
      first: number(first),
      last: last < first ? number(first) - 1 : number(last),
    })),
  };
}
