// Looking at plain values and lists, and putting them into messages.

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A short name for a value in a message. It never throws, and never quotes much. */
export function describeValue(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);
  if (Object(value) !== value) return String(value);
  if (Array.isArray(value)) return "a list";
  return (value as { getTime?: unknown }).getTime ? "a Date" : "an object";
}

/** How many letters must be added, dropped or changed to turn one word into the other. */
export function editDistance(a: string, b: string): number {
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

/** The known word that this one may be a slip for: the nearest, if at most half of its letters differ. */
export function nearestWord(word: string, known: readonly string[]): string | undefined {
  const distances = known.map((candidate) => editDistance(word.toLowerCase(), candidate.toLowerCase()));
  const least = Math.min(...distances);
  return least * 2 <= word.length ? known[distances.indexOf(least)] : undefined;
}

/** `1,200`, in any locale. */
export function inFigures(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** `1 register`, `1,200 registers`. */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${inFigures(count)} ${count === 1 ? one : many}`;
}

/** As `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key = string>(
  items: readonly Item[],
  keyOf: (item: Item) => Key,
): Map<Key, [Item, ...Item[]]> {
  const groups = new Map<Key, [Item, ...Item[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/**
 * The index of the first entry that has reached some point, or the list's length if none has.
 * The list must be sorted so that every later entry has reached it too.
 */
export function firstIndex<T>(sorted: readonly T[], hasReached: (entry: T) => boolean): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (hasReached(sorted[middle] as T)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The last entry that has not reached that point, if there is one. */
export function lastShortOf<T>(sorted: readonly T[], hasReached: (entry: T) => boolean): T | undefined {
  const index = firstIndex(sorted, hasReached);
  return index > 0 ? sorted[index - 1] : undefined;
}

/** Orders texts by their code units, and so alike in every locale. */
export function compareText(a: string, b: string): number {
  if (a === b) return 0;
  return a < b ? -1 : 1;
}
