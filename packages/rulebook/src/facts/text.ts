const LETTER_OR_DIGIT = /[\p{L}\p{N}]/u;
const DASH = /(?![ -~])[\p{Pd}−]/gu;
/** Any quote, dash or space that needs changing is among these. Most text has none, and is spared the work. */
const UNUSUAL = /[^ -~¡-ÿ]| {2}/;
/** Only the first of a run is tried. Without that, a long run of full stops takes quadratic time. */
const TRAILING_STOPS = /(?<![ .,;:])[ .,;:]+$/;

export function hasLetterOrDigit(text: string): boolean {
  return LETTER_OR_DIGIT.test(text);
}

/** Whether a text has no letter or digit, even after NFKC. */
export function isBlank(text: string): boolean {
  return !hasLetterOrDigit(text.normalize("NFKC"));
}

function withPlainMarks(text: string): string {
  if (!UNUSUAL.test(text)) return text;
  return text
    .replace(/[‘-‛]/g, "'")
    .replace(/[“-‟]/g, '"')
    .replace(DASH, "-")
    .replace(/\s\s+|[^\S ]/g, " ");
}

/** {@link comparable}, for text that is in NFKC already. */
export function comparableNormal(text: string): string {
  return withPlainMarks(text.toLowerCase()).replace(TRAILING_STOPS, "").trimStart();
}

/** The form in which two texts are equal exactly when the rules take them to be the same. */
export function comparable(text: string): string {
  return comparableNormal(text.normalize("NFKC"));
}

/** In a role, space, hyphen and underscore are also alike. */
export function comparableRole(text: string): string {
  return comparableNormal(comparable(text).replace(/[-_]/g, " "));
}
