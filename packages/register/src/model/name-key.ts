const LONGEST_NAME = 200;
const FORMAT_HINT = /\((?:[dmy]{1,4}[-/. ]?){3}\)|\((?:optional|required)\)/g;

/** Equal for names that differ only in case, in separators, or by a hint such as `(dd/mm/yyyy)`. */
export function nameKey(name: string): string {
  const folded = name.slice(0, LONGEST_NAME).normalize("NFKC").toLowerCase();
  return folded.replace(FORMAT_HINT, "").replace(/[^\p{L}\p{N}]/gu, "");
}
