import { shortened } from "../../../model/characters.js";
import type { Section } from "../../../model/layout.js";
import { HEADINGS } from "../headings.js";
import type { TextPart } from "../outline.js";
import { fieldSuggestedBy, GAP } from "../phrases.js";
import { doubtNamed, type Reading, reportFault, unreadable } from "../reading.js";

// No facts are read from these parts of a file, so none may be lost in them unnoticed.

const MAIL_HEADER = /^\w+:/;

/** A title or a preparer may well name somebody, so only a line in the form of a fact is an error. */
export function checkForStrayFacts({ section, first, last }: TextPart, reading: Reading): void {
  const { lines, names } = reading;
  const where = section === "preamble" ? "above the first heading" : `under "${HEADINGS.preparedBy}"`;
  for (let line = first; line <= last; line++) {
    const content = lines.content(line);
    const field = fieldSuggestedBy(content);
    const hasGap = GAP.test(content) && !MAIL_HEADER.test(content);
    // Under a title, a row of somebody's may belong to a section that is not known.
    const needsSomebody = field ? !hasGap : hasGap && section === "preamble";
    const isFact = needsSomebody ? names.opening(content).length > 0 : field !== null;
    if (!isFact) continue;
    reportFault(
      unreadable(`This looks like a fact, and none is read ${where}. Move it to its section.`),
      line,
      reading,
    );
    doubtNamed(content, field ?? "returns", lines.place(line), reading);
  }
}

/** Makes the returns unreadable of everybody whom a line starts with, and says whether there was anybody. */
function doubtListed({ heading, last }: TextPart, { lines, names, draft }: Reading): boolean {
  let hasSomebody = false;
  for (let line = heading as number; line <= last; line++) {
    for (const ref of names.opening(lines.content(line))) {
      draft.markUnreadable(
        ref,
        "returns",
        lines.place(line),
        `line ${line} is in a section that was not read`,
      );
      hasSomebody = true;
    }
  }
  return hasSomebody;
}

/** A subheading may have cut the roster in two, and those below it would never be chased. */
function holdsRosterEntry({ first, last }: TextPart, { lines }: Reading): boolean {
  for (let line = first; line <= last; line++) {
    const content = lines.content(line);
    if (GAP.test(content) && fieldSuggestedBy(content) === "role") return true;
  }
  return false;
}

/** Reports a section with an unknown heading. `meant` is the absent section that it is a slip or two from. */
export function reportUnknownSection(part: TextPart, meant: Section | undefined, reading: Reading): void {
  const { lines, draft } = reading;
  const heading = part.heading as number;
  const hasSomebody = doubtListed(part, reading) || holdsRosterEntry(part, reading);
  const cause = `The section "${shortened(lines.content(heading).replace(/^#+\s*/, ""))}" is not known, and was not read`;
  const fix = meant
    ? `If it is "${HEADINGS[meant]}", correct its heading.`
    : `Give it a known heading, name it in a layout, or move it under "${HEADINGS.notes}".`;
  const message = `${cause}${hasSomebody ? ", though it lists attesters" : ""}. ${fix}`;
  // With its rulebook unread, a register would be checked under another.
  const severity = hasSomebody || meant === "rulebook" ? "error" : "warning";
  draft.report({ code: "unknown_section", severity, message }, lines.placeOf(heading));
}
