// Who is one person, across the registers of a check.
import { groupBy } from "@attest/rulebook/internal";
import { likeness, referenceKey } from "../model/references.js";

export interface Named {
  ref: string;
  name: string | null;
}

/** Equal for `Zoë Ash` and `ASH, Zoe`. */
function nameKey(name: string | null): string {
  return referenceKey(name ?? "")
    .split(/[ ,]+/)
    .map(likeness)
    .sort()
    .join(" ")
    .trim();
}

/**
 * Gathers what is about one person: that has one reference, and no two names. Where a reference has several
 * names, it is not known whose the items with no name are, so they stay apart.
 */
export function byPerson<Item>(items: readonly Item[], whoOf: (item: Item) => Named): [Item, ...Item[]][] {
  return [...groupBy(items, (item) => referenceKey(whoOf(item).ref)).values()].flatMap((sameRef) => {
    if (sameRef.length === 1) return [sameRef];
    const byName = groupBy(sameRef, (item) => nameKey(whoOf(item).name));
    return byName.size - Number(byName.has("")) > 1 ? [...byName.values()] : [sameRef];
  });
}
