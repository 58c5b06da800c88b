const LETTER_OR_DIGIT = /[\p{L}\p{N}]/u;
/** Curly quotes, dashes, and any white space but a single space. */
const MARKS = /[‘-‟−\p{Pd}]|\s\s+|[^\S ]/gu;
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

function plainMark(mark: string): string {
  if ("‘’‚‛".includes(mark)) return "'";
  if ("“”„‟".includes(mark)) return '"';
  return mark.trim() === "" ? " " : "-";
}

/** {@link comparable}, for text that is in NFKC already. */
export function comparableNormal(text: string): string {
  const lower = text.toLowerCase();
  return withoutTrailingStops(lower.search(MARKS) < 0 ? lower : lower.replace(MARKS, plainMark)).trimStart();
}

/** The form in which two texts are equal exactly when the rules take them to be the same. */
export function comparable(text: string): string {
  return comparableNormal(text.normalize("NFKC"));
}

/** In a role, space, hyphen and underscore are also alike. */
export function comparableRole(text: string): string {
  return comparableNormal(comparable(text).replace(/[-_]/g, " "));
}
