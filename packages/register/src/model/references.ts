import { isWithinSlips, plain, sharedStart } from "./characters.js";

export const LONGEST_REFERENCE = 256;

const NOT_ASCII = /[^ -~]/;
const NOT_WORD = /[^\p{L}\p{N}]/gu;

/**
 * The form in which two references are equal exactly when they mean one person. Case, runs of white space,
 * Unicode forms and the kinds of quote and dash make no difference.
 *
 * @example
 * ```ts
 * referenceKey(" Zoë  O’Neill"); // => "zoë o'neill"
 * ```
 */
export function referenceKey(ref: string): string {
  return plain(ref).toLowerCase();
}

/** Equal for `Sam Reed`, `REED, Sam` and `sam.reed@firm.example`. */
export function wordsKey(text: string): string {
  const unaccented = referenceKey(text)
    .normalize("NFD")
    .replace(/\p{M}|@.*/gu, "");
  return unaccented.split(NOT_WORD).filter(Boolean).sort().join(" ");
}

/** Whether each word of a text is one of a name's, or the initial of one, as in `Pell` and `B. Pell`. */
export function isFormOf(text: string, name: string): boolean {
  const own = wordsKey(name).split(" ");
  const isOwn = (word: string) => own.some((each) => each === word || each[0] === word);
  return wordsKey(text).split(" ").every(isOwn);
}

/** Equal for references that look alike: with no punctuation, spaces or accents, O as 0, and I or l as 1. */
export function likeness(key: string): string {
  let look = "";
  for (const character of NOT_ASCII.test(key) ? key.normalize("NFD").replace(NOT_WORD, "") : key) {
    const isKept =
      character > "~" || (character >= "a" && character <= "z") || (character >= "0" && character <= "9");
    if (isKept) look += character === "o" ? "0" : character === "i" || character === "l" ? "1" : character;
  }
  return look;
}

/** The looks that a reference may be taken for: its own, without leading zeros, and `Last, First` turned round. */
export function looksOf(key: string): string[] {
  const unpadded = key.replace(/(?<!\d)0+(?=\d)/g, "");
  const names = key.split(",");
  const turned = names.length === 2 ? `${names[1]} ${names[0]}` : key;
  return [...new Set([key, unpadded, turned])].map(likeness);
}

/** Finds those who have a reference that looks like a given one. */
export class LookAlikes<Person> {
  private readonly byLook = new Map<string, Person[]>();

  add(key: string, person: Person): void {
    for (const look of looksOf(key)) {
      if (!this.byLook.get(look)?.push(person)) this.byLook.set(look, [person]);
    }
  }

  of(key: string): readonly Person[] {
    return looksOf(key).flatMap((look) => this.byLook.get(look) ?? []);
  }
}

/** The one of some keys that is fewest slips from another, or failing that starts most like it. */
export function nearestKey(key: string, keys: readonly string[]): string {
  return (
    keys.find((other) => isWithinSlips(key, other, 1)) ??
    keys.find((other) => isWithinSlips(key, other, 2)) ??
    keys.reduce((best, other) => (sharedStart(key, other) > sharedStart(key, best) ? other : best))
  );
}
