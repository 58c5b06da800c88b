import { MARKED } from "./headings.js";
import { tidied, withoutBullet } from "./lines.js";
import { RULE, saysNothing, UNDERLINE } from "./phrases.js";

// As in Markdown, a backslash before a line of the notes keeps it from being read as a part of the format.
// Before any other line it is an ordinary character, as in `\\server\share`.

export const ESCAPE = "\\";

function needsEscape(line: string): boolean {
  const content = withoutBullet(tidied(line.replace(/^\\+/, "")));
  return MARKED.test(content) || RULE.test(content) || UNDERLINE.test(content) || saysNothing(content);
}

export function escaped(line: string): string {
  return needsEscape(line) ? `${ESCAPE}${line}` : line;
}

export function unescaped(line: string): string {
  return line.startsWith(ESCAPE) && needsEscape(line) ? line.slice(ESCAPE.length) : line;
}
