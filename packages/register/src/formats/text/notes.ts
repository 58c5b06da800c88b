// A register's notes, which are free text.
import { MARKED } from "./headings.js";
import { type Lines, tidied, withoutBullet } from "./lines.js";
import type { TextPart } from "./outline.js";
import { ESCAPE, isFiller, RULE, saysNothing, UNDERLINE } from "./phrases.js";

// As in Markdown, a backslash before a line of the notes keeps it from being read as a part of the format.
// Before any other line it is an ordinary character, as in `\\server\share`.

function needsEscape(line: string): boolean {
  const content = withoutBullet(tidied(line.replace(/^\\+/, "")));
  return MARKED.test(content) || RULE.test(content) || UNDERLINE.test(content) || saysNothing(content);
}

export function escaped(line: string): string {
  return needsEscape(line) ? `${ESCAPE}${line}` : line;
}

function unescaped(line: string): string {
  return line.startsWith(ESCAPE) && needsEscape(line) ? line.slice(ESCAPE.length) : line;
}

function indentOf(text: string): number {
  return text.length - text.trimStart().length;
}

/** The text of a notes section as it was written, less the blank lines round it and its indentation. */
export function noteIn({ first, last }: TextPart, lines: Lines): string | null {
  const written = lines.written.slice(first - 1, last).map((text) => text.trimEnd());
  if (written.every((_, at) => isFiller(lines.content(first + at)))) return null;

  const filled = written.filter((text) => text !== "");
  const indent = filled.reduce((least, text) => Math.min(least, indentOf(text)), Infinity);
  const body = written.slice(written.indexOf(filled[0] as string), written.findLastIndex(Boolean) + 1);
  return body.map((text) => unescaped(text.slice(indent))).join("\n");
}
