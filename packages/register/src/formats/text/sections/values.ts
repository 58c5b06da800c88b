import { addUnread, type FactContext, unreadable, whyNoDate } from "../context.js";
import { HEADINGS } from "../headings.js";
import type { TextPart } from "../outline.js";
import {
  ESCAPE,
  fieldSuggestedBy,
  isFiller,
  isNotStated,
  singleSpaced,
  splitAt,
  splitRemark,
} from "../phrases.js";

// Engagement, Register As At and Cycle Rulebook each hold one value. The last two may add "-- REMARK".

type ValueSection = "engagement" | "asAt" | "rulebook";

/** A rulebook's name may hold a lone hyphen, so that opens no remark here. */
const REMARK = /\s(?:--|[–—―])|—/;

/** The lines that hold something, less the deeper ones that a remark was wrapped onto. */
function valueLines({ first, last }: TextPart, { lines, names }: FactContext): number[] {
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

function reportExtra(section: ValueSection, line: number, context: FactContext): void {
  const content = context.lines.content(line);
  const message = `"${HEADINGS[section]}" holds one value, and this line is more. Move it to its own section, or to "${HEADINGS.notes}".`;
  const field = fieldSuggestedBy(content) ?? "returns";
  addUnread(unreadable(message), context.lines.place(line), context.names.anywhere(content), field, context);
}

/** Reads the engagement or the rulebook. After a backslash, the whole line is the value. */
export function readName(part: TextPart, section: "engagement" | "rulebook", context: FactContext): void {
  const { out, lines, names, named } = context;
  for (const line of valueLines(part, context)) {
    const content = singleSpaced(lines.content(line));
    const written = section === "rulebook" ? splitAt(content, REMARK)[0] : content;
    const text = content.startsWith(ESCAPE) ? content.slice(ESCAPE.length) : written;
    const isFact = fieldSuggestedBy(content) && names.opening(content).length > 0;
    if (!isFact) named[section] ??= text;
    if (named[section] === text) out.push({ type: section, text, origin: lines.placeOf(line) });
    else reportExtra(section, line, context);
  }
}

export function readAsAt(part: TextPart, context: FactContext): void {
  const { out, dates, lines } = context;
  for (const [at, line] of valueLines(part, context).entries()) {
    const [written] = splitRemark(lines.content(line));
    const origin = lines.placeOf(line, written);
    const day = dates.read(written, origin);
    if (day) out.push({ type: "asAt", day, origin });
    else if (at > 0 || fieldSuggestedBy(lines.content(line))) reportExtra("asAt", line, context);
    else {
      const fault = { code: "invalid_date", message: whyNoDate(written, dates), place: origin } as const;
      out.push({ type: "unread", origin, fault, refs: [], fields: [] });
    }
  }
}
