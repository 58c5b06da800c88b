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
