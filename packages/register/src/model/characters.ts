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
