import { shortened } from "../../../model/characters.js";
import type { Section } from "../../../model/layout.js";
import { addUnread, type FactContext, unreadable, unreliable } from "../context.js";
import { HEADINGS } from "../headings.js";
import type { TextPart } from "../outline.js";
import { fieldSuggestedBy, GAP } from "../phrases.js";

// No facts are read from these parts of a file, so none may be lost in them unnoticed.

const MAIL_HEADER = /^\w+:/;

/** A title or a preparer may well name somebody, so only a line in the form of a fact is an error. */
export function checkForMisplacedFacts({ section, first, last }: TextPart, context: FactContext): void {
  const { lines, names } = context;
  const where = section === "preamble" ? "above the first heading" : `under "${HEADINGS.preparedBy}"`;
  for (let line = first; line <= last; line++) {
    const content = lines.content(line);
    const field = fieldSuggestedBy(content);
    const hasGap = GAP.test(content) && !MAIL_HEADER.test(content);
    // Under a title, a row of somebody's may belong to a section that is not known.
    const needsSomebody = field ? !hasGap : hasGap && section === "preamble";
    const isFact = needsSomebody ? names.opening(content).length > 0 : field !== null;
    if (!isFact) continue;
    const why = unreadable(`This looks like a fact, and none is read ${where}. Move it to its section.`);
    addUnread(why, lines.place(line), names.anywhere(content), field ?? "returns", context);
  }
}

/** States each line that starts with somebody as one that may hold their return, and says whether there was any. */
function markListed({ heading, last }: TextPart, { lines, names, out }: FactContext): boolean {
  let hasSomebody = false;
  for (let line = heading as number; line <= last; line++) {
    const refs = names.opening(lines.content(line));
    if (refs.length === 0) continue;
    const place = lines.place(line);
    out.push(unreliable(place, refs, "returns", `line ${place.line} is in a section that was not read`));
    hasSomebody = true;
  }
  return hasSomebody;
}

/** A subheading may have cut the roster in two, and those below it would never be chased. */
function holdsRosterEntry({ first, last }: TextPart, { lines }: FactContext): boolean {
  for (let line = first; line <= last; line++) {
    const content = lines.content(line);
    if (GAP.test(content) && fieldSuggestedBy(content) === "role") return true;
  }
  return false;
}

/** Reports a section with an unknown heading. `meant` is the absent section that it is a slip or two from. */
export function reportUnknownSection(part: TextPart, meant: Section | undefined, context: FactContext): void {
  const { lines, out } = context;
  const heading = part.heading as number;
  const hasSomebody = markListed(part, context) || holdsRosterEntry(part, context);
  const cause = `The section "${shortened(lines.content(heading).replace(/^#+\s*/, ""))}" is not known, and was not read`;
  const fix = meant
    ? `If it is "${HEADINGS[meant]}", correct its heading.`
    : `Give it a known heading, or move it under "${HEADINGS.notes}". In the layout: name your own headings.`;
  const message = `${cause}${hasSomebody ? ", though it lists attesters" : ""}. ${fix}`;
  // With its rulebook unread, a register would be checked under another.
  const severity = hasSomebody || meant === "rulebook" ? "error" : "warning";
  out.report({ code: "unknown_section", severity, message }, lines.placeOf(heading));
}
