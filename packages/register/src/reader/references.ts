import { plain } from "./characters.js";
import { isWithinSlips, sharedStart } from "./spelling.js";

export const LONGEST_REFERENCE = 256;

/**
 * The form in which two references are equal exactly when they mean one person. Case, runs of white space,
 * Unicode forms and the kinds of quote and dash make no difference.
 *
 * @example
 * ```ts
 * referenceKey(" Zoë  O’Neill"); // => "zoë o'neill"
 * ```
 *
 * @public
 */
export function referenceKey(ref: string): string {
  return plain(ref).toLowerCase();
}

/** Equal for references that look alike: with no punctuation, spaces or accents, O as 0, and I or l as 1. */
export function likeness(key: string): string {
  return key
    .normalize("NFD")
    .replace(/[^\p{L}\p{N}]/gu, "")
    .replaceAll("o", "0")
    .replace(/[il]/g, "1");
}

/** The one of some keys that is fewest slips from another, or failing that starts most like it. */
export function nearestKey(key: string, keys: readonly string[]): string {
  return (
    keys.find((other) => isWithinSlips(key, other, 1)) ??
    keys.find((other) => isWithinSlips(key, other, 2)) ??
    keys.reduce((best, other) => (sharedStart(key, other) > sharedStart(key, best) ? other : best))
  );
}
