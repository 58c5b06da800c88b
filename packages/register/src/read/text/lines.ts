import { visible } from "../../model/characters.js";
import type { Place } from "../../model/place.js";

const LINE_BREAK = /\r\n|[\n\r\v\u0085\u2028\u2029]/;
const OTHER_BREAK = /[\r\v\u0085\u2028\u2029]/;
/** Latin letters, quotes, dashes and the signs of money need no tidying. */
const MAY_BE_UNTIDY = /[^\t -~\u00A1-\u00AC\u00AE-\u02FF\u2010-\u2027€]/;
const FULL_WIDTH = /[\uFF01-\uFF5E]/g;
const FULL_WIDTH_OFFSET = 0xfee0;
// U+F0A7 and U+F0B7 are Word's bullets, in its symbol fonts.
const BULLET = /^(?:[•·◦▪▫■●○‣⁃\uF0A7\uF0B7]\s*|(?:[-*+–—]|\d{1,3}[.)])\s+|o\t\s*)(?=\S)/;
const TAB_WIDTH = 8;

/** A line as it would be in a plain editor. Its gaps and its dashes are kept, because they carry meaning. */
export function tidied(line: string): string {
  if (!MAY_BE_UNTIDY.test(line)) return line.trim();
  return visible(line)
    .replace(FULL_WIDTH, (wide) => String.fromCharCode(wide.charCodeAt(0) - FULL_WIDTH_OFFSET))
    .replace(/[^\S\t ]/g, " ")
    .normalize()
    .trim();
}

export function withoutBullet(text: string): string {
  return BULLET.test(text) ? text.replace(BULLET, "") : text;
}

export function splitLines(text: string): string[] {
  // Splitting at a string is several times quicker than at a pattern.
  return text.split(OTHER_BREAK.test(text) ? LINE_BREAK : "\n");
}

/** The lines of a file, counted from 1. */
export class Lines {
  readonly written: string[];
  private readonly contents: string[];

  constructor(text: string) {
    // Old Windows tools end a file with Ctrl-Z.
    const end = text.endsWith("\x1A") ? -1 : undefined;
    this.written = splitLines(text.slice(text.startsWith("\uFEFF") ? 1 : 0, end));
    if (this.written.at(-1) === "") this.written.pop();
    this.contents = this.written.map((line) => line && withoutBullet(tidied(line)));
  }

  text(line: number): string {
    return this.written[line - 1] ?? "";
  }

  /** What a line says, without its indentation or bullet. */
  content(line: number): string {
    return this.contents[line - 1] ?? "";
  }

  /** How far a line is indented. */
  depth(line: number): number {
    const text = this.text(line);
    let depth = 0;
    for (const space of text.slice(0, text.length - text.trimStart().length)) {
      depth += space === "\t" ? TAB_WIDTH - (depth % TAB_WIDTH) : 1;
    }
    return depth;
  }

  place(line: number): Place {
    return { line, text: this.text(line) };
  }

  /** The place of some words in a line, or of its content if they cannot be found as they are written. */
  placeOf(line: number, words = ""): Place {
    const text = this.text(line);
    const at = words === "" ? -1 : text.indexOf(words);
    const start = at >= 0 ? at : text.indexOf(this.content(line).charAt(0));
    return { line, text, column: Math.max(start, 0) + 1 };
  }
}
