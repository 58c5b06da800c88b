/** Whether so many slips turn one text into the other: a character added, lost or changed, or two swapped. */
export function isWithinSlips(a: string, b: string, slips: number): boolean {
  if (Math.abs(a.length - b.length) > slips) return false;
  if (a === b) return true;
  if (slips === 0) return false;
  const at = sharedStart(a, b);
  const restFits = (fromA: number, fromB: number) =>
    isWithinSlips(a.slice(at + fromA), b.slice(at + fromB), slips - 1);
  const isSwap = a[at] === b[at + 1] && a[at + 1] === b[at];
  return restFits(1, 1) || restFits(1, 0) || restFits(0, 1) || (isSwap && restFits(2, 2));
}

/** How many characters two texts have in common at their start. */
export function sharedStart(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length += 1;
  return length;
}

const SHORTEST_GUESSED = 6;

/** Whether a name is at most one slip from another, which is long enough for that to be no chance. */
export function isSlipFor(written: string, name: string): boolean {
  return name.length >= SHORTEST_GUESSED && isWithinSlips(written, name, 1);
}
