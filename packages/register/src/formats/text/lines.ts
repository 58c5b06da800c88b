import { visible } from "../../model/characters.js";
import type { Place } from "../../model/place.js";

export const LINE_BREAK = /\r\n|[\n\r\v\u0085\u2028\u2029]/g;
const OTHER_BREAK = /[\r\v\u0085\u2028\u2029]/;
/** A word processor's breaks within a paragraph. They end a fact, but an editor does not count them as lines. */
const SOFT_BREAK = /[\v\u0085\u2028\u2029]/;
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

/** The last of the numbers from 0 to `most` that passes a test, which every smaller one passes too. */
function lastPassing(most: number, passes: (number: number) => boolean): number {
  let [low, high] = [0, most];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (passes(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Where the last so many characters of a tidied line begin in the line as it was written. */
function writtenStart(text: string, remaining: number): number {
  if (!MAY_BE_UNTIDY.test(text)) return text.trimEnd().length - remaining;
  // The full stop keeps white space from being trimmed.
  const lengthFrom = (at: number) => tidied(`.${text.slice(at)}`).length - 1;
  return remaining === 0
    ? text.trimEnd().length
    : lastPassing(text.length, (at) => lengthFrom(at) >= remaining);
}

/**
 * The range of some characters in a line. They are counted back from the end of the tidied line, because
 * tidying takes more from its start.
 */
function rangeIn({ line, column = 1, text }: Place, fromEnd: number, length: number): Place {
  const start = column + writtenStart(text, fromEnd);
  const end = column + writtenStart(text, Math.max(fromEnd - length, 0));
  return { line, text, column: start, endLine: line, endColumn: end };
}

/** The range of the first such words in a line, or else of all that the line says. */
export function rangeOf(place: Place, words = ""): Place {
  const content = withoutBullet(tidied(place.text));
  const at = words === "" ? -1 : content.indexOf(words);
  return at < 0
    ? rangeIn(place, content.length, content.length)
    : rangeIn(place, content.length - at, words.length);
}

/** Where each line starts as an editor shows it, if a soft break makes that differ from our own count. */
function editorStarts(text: string): { line: number; column: number }[] | null {
  // In a file with no other kind of break, they are its line endings.
  if (!SOFT_BREAK.test(text) || !/[\n\r]/.test(text.trim())) return null;
  return text.split(/\r\n?|\n/).flatMap((whole, at) => {
    let next = 1;
    return whole.split(SOFT_BREAK).map(({ length }) => {
      next += length + 1;
      return { line: at + 1, column: next - length - 1 };
    });
  });
}

/** The lines of a file, counted from 1. A place gives the number and the column that an editor shows. */
export class Lines {
  readonly written: string[];
  private readonly contents: string[];
  private readonly starts: ReturnType<typeof editorStarts>;

  constructor(text: string) {
    // Old Windows tools end a file with Ctrl-Z.
    const end = text.endsWith("\x1A") ? -1 : undefined;
    const body = text.slice(text.startsWith("\uFEFF") ? 1 : 0, end);
    this.written = splitLines(body);
    this.starts = editorStarts(body);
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

  /** The number that an editor shows for a line. */
  number(line: number): number {
    return this.starts?.[line - 1]?.line ?? line;
  }

  place(line: number): Place {
    const text = this.text(line);
    return this.starts ? { line, text, ...this.starts[line - 1] } : { line, text };
  }

  /** The range of the first such words in a line, or else of all that the line says. */
  placeOf(line: number, words?: string): Place {
    return rangeOf(this.place(line), words);
  }
}

/**
 * The range of some words in a fact, whose lines were tidied and joined by spaces.
 *
 * @param fromEnd - How far before the end of the fact the words begin.
 */
export function rangeInFact(places: readonly Place[], fromEnd: number, length: number): Place {
  /** The range from a point to the end of the words, on the line that holds that point. */
  const from = (point: number, count: number): Place => {
    let remaining = point;
    for (const place of places.slice(1).reverse()) {
      const onLine = tidied(place.text).length;
      if (remaining <= onLine) return rangeIn(place, remaining, count);
      remaining -= onLine + 1;
    }
    return rangeIn(places[0] as Place, remaining, count);
  };
  const { endLine, endColumn } = from(fromEnd - length + 1, 1);
  return { ...from(fromEnd, length), endLine, endColumn };
}
