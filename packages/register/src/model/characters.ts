const UNUSUAL = /[^ -~À-ÿ]/;
/** Most unusual text has only a word processor's quotes and dashes, which need no Unicode tables. */
const BEYOND_MARKS = /[^ -~À-ÿ‘-‟–—]/;
const NOT_ASCII = /[^\t\n\r -~]/;
/** A terminal's colour codes, and the control characters that fixed-width exports pad with. */
const CONTROL = /[^\P{Cc}\s](?:\[[\d;]*m)?/gu;
/** Joiners count only beside ASCII: elsewhere they are a part of an emoji, or of a word in Persian. */
const INVISIBLE =
  /[\u00AD\u200B\u200E\u200F\u202A-\u202E\u2060-\u2069\uFEFF]|(?<![^ -~])(?:\u200C|\u200D)|(?:\u200C|\u200D)(?![^ -~])/g;

/** Text without the characters that nobody sees. Every reader drops them, so that they decide nothing. */
export function visible(text: string): string {
  return NOT_ASCII.test(text) ? text.replace(CONTROL, "").replace(INVISIBLE, "") : text;
}

function inPlainForms(text: string): string {
  const dashed = BEYOND_MARKS.test(text)
    ? visible(text)
        .normalize("NFKC")
        .replace(/[\p{Pd}−]/gu, "-")
        .replace(/[^\S ]/g, " ")
    : text.replace(/[–—]/g, "-");
  return dashed.replace(/[‘’‚‛]/g, "'").replace(/[“”„‟]/g, '"');
}

/** Undoes what a word processor does to characters: their widths and forms, quotes, dashes and spacing. */
export function plain(text: string): string {
  const spaced = UNUSUAL.test(text) ? inPlainForms(text) : text;
  return (spaced.includes("  ") ? spaced.replace(/ {2,}/g, " ") : spaced).trim();
}

/** Text that is short enough to quote in a message. It is never cut inside a character. */
export function shortened(text: string, most = 60): string {
  return text.length <= most ? text : `${text.slice(0, most - 1).replace(/[\uD800-\uDBFF]$/, "")}…`;
}

const LONGEST_NAME = 200;
const FORMAT_HINT = /\((?:[dmy]{1,4}[-/. ]?){3}\)|\((?:optional|required)\)/g;

/** Equal for names that differ only in case, in separators, or by a hint such as `(dd/mm/yyyy)`. */
export function nameKey(name: string): string {
  const folded = name.slice(0, LONGEST_NAME).normalize("NFKC").toLowerCase();
  return folded.replace(FORMAT_HINT, "").replace(/[^\p{L}\p{N}]/gu, "");
}

/** Whether so many slips turn one text into the other: a character added, lost or changed, or two swapped. */
export function isWithinSlips(a: string, b: string, slips: number): boolean {
  if (Math.abs(a.length - b.length) > slips) return false;
  if (a === b) return true;
  if (slips === 0) return false;
  const at = sharedStart(a, b);
  const restFits = (fromA: number, fromB: number) =>
    isWithinSlips(a.slice(at + fromA), b.slice(at + fromB), slips - 1);
  const isSwap = a[at] === b[at + 1] && a[at + 1] === b[at];
  return restFits(1, 1) || restFits(1, 0) || restFits(0, 1) || (isSwap && restFits(2, 2));
}

/** How many characters two texts have in common at their start. */
export function sharedStart(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length += 1;
  return length;
}

const SHORTEST_GUESSED = 6;

/** Whether a name is at most one slip from another, which is long enough for that to be no chance. */
export function isSlipFor(written: string, name: string): boolean {
  return name.length >= SHORTEST_GUESSED && isWithinSlips(written, name, 1);
}
