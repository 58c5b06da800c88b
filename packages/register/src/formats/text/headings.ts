import { isWithinSlips, plain } from "../../model/characters.js";
import { type Layout, SECTIONS, type Section } from "../../model/layout.js";

export const HEADINGS: Readonly<Record<Section, string>> = {
  engagement: "Engagement",
  asAt: "Register As At",
  rulebook: "Cycle Rulebook",
  roster: "Attesters On Record",
  returns: "Returns Filed",
  holdings: "Holdings And Relationships On File",
  rosterChanges: "Roster Changes",
  notes: "Register Notes",
  preparedBy: "Prepared By",
};

export const LONGEST_HEADING = 200;

/** Markdown's ways to mark a heading on its own line. */
export const MARKED = /^(?:#{1,6}\s|\*\*.*\*\*:?$)/;

/** The form in which two headings are equal: without marks, a number, a colon or case, and `&` as "and". */
export function headingKey(text: string): string {
  const words = plain(text.replace(/[#*]/g, " ").replaceAll("&", " and "));
  return words.replace(/^\d{1,3}[.)] | ?:$/g, "").toLowerCase();
}

/** The headings that a file may use: the usual ones, and those of the firm's layout. */
export class Headings {
  private readonly byKey = new Map<string, Section>();
  /** Rules out nearly every line by how it starts, before its key is worked out. */
  private readonly opening: RegExp;

  constructor(layout?: Layout) {
    for (const section of SECTIONS) {
      for (const heading of [HEADINGS[section], ...(layout?.headings?.[section] ?? [])]) {
        this.byKey.set(headingKey(heading), section);
      }
    }
    const starts = [...this.byKey.keys()].map((key) => /^[a-z0-9]{0,3}/.exec(key)?.[0] || "[^a-z0-9]");
    this.opening = new RegExp(`^(?:[#*]|${starts.join("|")})`, "i");
  }

  sectionOf(content: string): Section | undefined {
    if (content.length > LONGEST_HEADING || !this.opening.test(content)) return undefined;
    return this.byKey.get(content.toLowerCase()) ?? this.byKey.get(headingKey(content));
  }

  /** The section whose heading this would be, but for a slip or two. */
  sectionLike(content: string): Section | undefined {
    const key = headingKey(content);
    return [...this.byKey].find(([known]) => isWithinSlips(key, known, known.length > 8 ? 2 : 1))?.[1];
  }
}
