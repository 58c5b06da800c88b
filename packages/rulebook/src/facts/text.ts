const LETTER_OR_DIGIT = /[\p{L}\p{N}]/u;
const TRAILING = " .,;:";

export function hasLetterOrDigit(text: string): boolean {
  return LETTER_OR_DIGIT.test(text);
}

/** A regular expression for this takes quadratic time on a long run of full stops. */
function withoutTrailingStops(text: string): string {
  let end = text.length;
  while (end > 0 && TRAILING.includes(text.charAt(end - 1))) end -= 1;
  return text.slice(0, end);
}

/** {@link comparable}, for text that is in NFKC already. */
export function comparableNormal(text: string): string {
  const plain = text
    .toLowerCase()
    .replace(/[‘-‛]/g, "'")
    .replace(/[“-‟]/g, '"')
    .replace(/(?!-)\p{Pd}|−/gu, "-")
    .replace(/\s\s+|[^\S ]/g, " ");
  return withoutTrailingStops(plain).trimStart();
}

/** The form in which two texts are equal exactly when the rules take them to be the same. */
export function comparable(text: string): string {
  return comparableNormal(text.normalize("NFKC"));
}

/** In a role, space, hyphen and underscore are also alike. */
export function comparableRole(text: string): string {
  return comparableNormal(comparable(text).replace(/[-_]/g, " "));
}
