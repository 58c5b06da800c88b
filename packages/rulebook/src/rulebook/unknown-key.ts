import { listed } from "../explain/phrases.js";

/** How many letters must be added, dropped or changed to turn one word into the other. */
function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) {
      const change = (row[j] as number) + (a[i] === b[j] ? 0 : 1);
      next.push(Math.min(change, (row[j + 1] as number) + 1, (next[j] as number) + 1));
    }
    row = next;
  }
  return row[b.length] as number;
}

/** What to do about a key. Where nothing is like it, the nearest key may well mean something else. */
export function unknownKeyFix(key: string, known: readonly string[]): string {
  const distance = (candidate: string) => editDistance(key.toLowerCase(), candidate.toLowerCase());
  const nearest = known.reduce((best, candidate) =>
    distance(candidate) < distance(best) ? candidate : best,
  );
  return distance(nearest) * 2 <= key.length
    ? `is not a known key: remove it, or write "${nearest}" if that is meant`
    : `is not a known key: remove it. The keys here are ${listed(known)}, and the nearest is "${nearest}"`;
}
