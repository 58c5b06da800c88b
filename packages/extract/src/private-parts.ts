// What a writer takes to be under Register Notes or Prepared By, though the parser does not.

import type { ReadOptions } from "@attest/register";
import { outlineText, type TextPart } from "@attest/register/reader";

const QUOTE_MARKS = /^(?:\s*>)+ ?/;

export function isPrivate(section: TextPart["section"]): boolean {
  return section === "notes" || section === "preparedBy";
}

/** `### Health` below `## Register Notes` is more of the notes, with its heading. */
export function subsectionsOfNotes(parts: readonly TextPart[], lines: readonly string[]): TextPart[] {
  const levelOf = ({ heading }: TextPart) =>
    /^\s*(#*)/.exec(lines[(heading ?? 0) - 1] ?? "")?.[1]?.length ?? 0;
  const found: TextPart[] = [];
  let parent: TextPart | undefined;
  for (const part of parts) {
    if (parent && part.section === "unknown" && levelOf(part) > levelOf(parent))
      found.push({ ...part, section: parent.section, heading: null, first: part.heading ?? part.first });
    else parent = isPrivate(part.section) ? part : undefined;
  }
  return found;
}

/** The notes of a register that a reply quotes. They end where the quotation does. */
export function quotedNotes(lines: readonly string[], options: ReadOptions): TextPart[] {
  const isQuoted = (line: number) => QUOTE_MARKS.test(lines[line - 1] ?? "");
  if (!lines.some((text) => QUOTE_MARKS.test(text))) return [];
  const unquoted = outlineText(lines.map((text) => text.replace(QUOTE_MARKS, "")).join("\n"), options);
  return [...unquoted.parts, ...subsectionsOfNotes(unquoted.parts, unquoted.lines)]
    .filter(({ section, heading, first }) => isPrivate(section) && isQuoted(heading ?? first))
    .map((part) => {
      let last = part.first - 1;
      while (last < part.last && (isQuoted(last + 1) || lines[last]?.trim() === "")) last += 1;
      return { ...part, last };
    });
}
