import { unescaped } from "../escapes.js";
import type { Lines } from "../lines.js";
import type { TextPart } from "../outline.js";
import { isFiller } from "../phrases.js";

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
