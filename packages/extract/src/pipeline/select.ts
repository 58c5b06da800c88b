import type { ReadOptions, SourceLine } from "@attest/register";
import { outlineText, type TextPart } from "@attest/register/stages";
import type { Field } from "@attest/rulebook";

/** A line that a model may be shown. */
export interface Line extends SourceLine {
  section: TextPart["section"];
  /** A heading that the parser knows. It is shown as context, and holds no fact. */
  isHeading: boolean;
}

/** One register of a file, less what is never sent. */
export interface Selection {
  lines: Line[];
  /** Every section that it has, sent or not. */
  sections: Line["section"][];
  /** The text under Register Notes, copied by code. */
  note: string | null;
}

/** The field that each section of facts holds. */
export const FIELD_OF: Partial<Record<Line["section"], Field>> = {
  roster: "role",
  returns: "returns",
  holdings: "holdings",
  rosterChanges: "rosterEvents",
};

function linesOf({ section, heading, first, last }: TextPart, texts: readonly string[]): Line[] {
  const body = Array.from({ length: last - first + 1 }, (_, offset) => first + offset);
  return [...(heading === null ? [] : [heading]), ...body].map((line) => ({
    line,
    text: texts[line - 1] ?? "",
    section,
    isHeading: line === heading && section !== "unknown",
  }));
}

/** A section that comes again after the notes may be text that was pasted into them. */
function sendable(parts: readonly TextPart[]): TextPart[] {
  const seen = new Set<TextPart["section"]>();
  return parts.filter(({ section }) => {
    const isPasted = seen.has("notes") && seen.has(section) && section !== "unknown";
    seen.add(section);
    return !isPasted && !isPrivate(section);
  });
}

function selection(
  parts: readonly TextPart[],
  texts: readonly string[],
  end: number,
  hidden: readonly TextPart[],
): Selection {
  const start = parts[0]?.heading ?? parts[0]?.first ?? 1;
  const withheld = hidden.filter(({ first }) => first > start && first <= end + 1);
  const withheldLines = new Set(withheld.flatMap((part) => linesOf(part, texts)).map(({ line }) => line));
  const notes = [...parts, ...withheld]
    .filter(({ section }) => section === "notes")
    .sort((a, b) => a.first - b.first);
  const note = notes.flatMap(({ first, last }) => texts.slice(first - 1, last)).join("\n");
  return {
    lines: sendable(parts)
      .flatMap((part) => linesOf(part, texts))
      .filter(({ line, text }) => !withheldLines.has(line) && /[\p{L}\p{N}]/u.test(text)),
    sections: parts.map(({ section }) => section),
    note: note.trim() || null,
  };
}

/** Parts a file into its registers, and keeps back what is under Register Notes or Prepared By. */
export function select(text: string, options: ReadOptions): Selection[] {
  const { lines, parts } = outlineText(text, options);
  const hidden = [...subsectionsOfNotes(parts, lines), ...quotedNotes(lines, options)];
  const registers: TextPart[][] = [[]];
  for (const part of parts) {
    registers[part.register] ??= [];
    registers[part.register]?.push(part);
  }
  return registers.map((own, at) =>
    selection(own, lines, (registers[at + 1]?.[0]?.heading ?? lines.length + 1) - 1, hidden),
  );
}

// What a writer takes to be under Register Notes or Prepared By, though the parser does not.

const QUOTE_MARKS = /^(?:\s*>)+ ?/;

function isPrivate(section: TextPart["section"]): boolean {
  return section === "notes" || section === "preparedBy";
}

/** `### Health` below `## Register Notes` is more of the notes, with its heading. */
function subsectionsOfNotes(parts: readonly TextPart[], lines: readonly string[]): TextPart[] {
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
function quotedNotes(lines: readonly string[], options: ReadOptions): TextPart[] {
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
