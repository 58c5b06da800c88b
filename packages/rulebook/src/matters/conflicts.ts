// Where the governing return and the rest of the register differ.
import type { Governing, Owed } from "../cycles/owed.js";
import type { Day } from "../dates/day.js";
import type { Filing, Interest } from "../facts/entries.js";
import { type Item, sameItems } from "../facts/items.js";
import type { Person } from "../facts/person.js";
import { firstIndex, groupBy } from "../values.js";

/** One item of a holding on file. */
export interface Held {
  item: Item;
  holding: Interest;
}

export interface Conflicts {
  /** Each group of returns that should have the same items, and do not. The governing return's is first. */
  disagreements: (readonly Filing[])[];
  /** Each holding that is declared, though every holding of that name is gone. */
  declaredAfterDisposal: Held[];
  /** Each holding that was held on the day that the return speaks of, and is not declared. */
  undeclared: Held[];
  /** Each declared item that names none of the holdings. */
  unmatchedItems: Item[];
  /** Each holding that is gone and is not declared, where there is also an unmatched item. */
  unmatchedDisposals: Held[];
}

export function disposedBefore({ disposedOn }: Interest, day: Day): boolean {
  return disposedOn !== null && disposedOn < day;
}

function acquiredAfter({ acquiredOn }: Interest, day: Day): boolean {
  return acquiredOn !== null && acquiredOn > day;
}

function disagrees(group: readonly Filing[]): boolean {
  return group.some(({ items }) => !sameItems(items, (group[0] as Filing).items));
}

/** Under `recurring`, the answers that cover to one day are a group. Without it, all the returns are. */
function disagreementsOf(
  { filing, comparedWith }: Governing,
  { answers }: Owed,
  { policy }: Person,
): Conflicts["disagreements"] {
  const own = disagrees(comparedWith) ? [comparedWith] : [];
  if (!policy.recurring) return own;
  const others = answers.filter(({ coversTo }) => coversTo !== filing.coversTo);
  return [...own, ...groupBy(others, ({ coversTo }) => coversTo).values()].filter(disagrees);
}

/** Sorts the holdings under the declared items that name them, and gives the rest apart. */
function matchHoldings(items: readonly Item[], holdings: readonly Interest[]) {
  const namedBy = items.map((): Held[] => []);
  const unnamed: Held[] = [];
  for (const holding of holdings) {
    for (const item of holding.items) {
      const index = firstIndex(items, ({ key }) => key >= item.key);
      const group = items[index]?.key === item.key ? (namedBy[index] as Held[]) : unnamed;
      group.push({ item, holding });
    }
  }
  return { namedBy, unnamed };
}

export function findConflicts(governing: Governing, owed: Owed, person: Person): Conflicts {
  const { items, speaksOf, goneBefore } = governing;
  const { namedBy, unnamed } = matchHoldings(items, person.facts.holdings);
  const isGone = ({ holding }: Held) => disposedBefore(holding, goneBefore);
  const wasHeld = ({ holding }: Held) =>
    !acquiredAfter(holding, speaksOf) && !disposedBefore(holding, speaksOf);

  const declaredAfterDisposal: Held[] = [];
  for (const named of namedBy)
    if (named.every(isGone)) for (const held of named) declaredAfterDisposal.push(held);
  const unmatchedItems = items.filter((_, index) => namedBy[index]?.length === 0);
  return {
    disagreements: disagreementsOf(governing, owed, person),
    declaredAfterDisposal,
    undeclared: unnamed.filter(wasHeld),
    unmatchedItems,
    unmatchedDisposals: unmatchedItems.length > 0 ? unnamed.filter(isGone) : [],
  };
}
