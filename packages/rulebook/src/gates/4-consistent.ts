import type { Governing } from "../cycles/governing.js";
import type { Day } from "../dates/day.js";
import type { Reason } from "../decision.js";
import type { Filing, Interest } from "../facts/entries.js";
import { type Item, sameItems } from "../facts/items.js";
import type { Policy } from "../rulebook/policy.js";
import { firstIndex } from "../sorted.js";

export const CONTRADICTIONS: readonly string[] = [
  "returns_disagree",
  "declared_after_disposal",
  "undeclared_holding",
];

/** One item of a holding on file. */
export interface Held {
  item: Item;
  holding: Interest;
}

/** Where the governing return and the rest of the register differ: an example of each kind, if any. */
export interface Conflicts {
  /** A return that should have the same items, and does not. */
  disagreement?: Filing;
  /** A holding that is declared, though every holding of that name is gone. */
  declaredAfterDisposal?: Held;
  /** A holding that was held on the day that the return speaks of, and is not declared. */
  undeclaredHolding?: Held;
  /** A declared item that names none of the holdings, where there are any. */
  unmatchedItem?: Item;
  /** A holding that no item names, and that is gone. */
  unmatchedDisposal?: Held;
}

function disposedBefore({ disposedOn }: Interest, day: Day): boolean {
  return disposedOn !== null && disposedOn < day;
}

function acquiredAfter({ acquiredOn }: Interest, day: Day): boolean {
  return acquiredOn !== null && acquiredOn > day;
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

export function findConflicts(governing: Governing, holdings: readonly Interest[]): Conflicts {
  const { filing, items, comparedWith, speaksOf, goneBefore } = governing;
  const disagreement = comparedWith.find((other) => !sameItems(other.items, filing.items));
  if (holdings.length === 0) return { disagreement };

  const { namedBy, unnamed } = matchHoldings(items, holdings);
  const isGone = ({ holding }: Held) => disposedBefore(holding, goneBefore);
  const wasHeld = ({ holding }: Held) =>
    !acquiredAfter(holding, speaksOf) && !disposedBefore(holding, speaksOf);
  return {
    disagreement,
    declaredAfterDisposal: namedBy.find((named) => named.length > 0 && named.every(isGone))?.[0],
    undeclaredHolding: unnamed.find(wasHeld),
    unmatchedItem: items.find((_, index) => namedBy[index]?.length === 0),
    unmatchedDisposal: unnamed.find(isGone),
  };
}

/** Gate 4. Does the return agree with the rest of the register? Only the current cycle takes this gate. */
export function whyContradicted(conflicts: Conflicts, { treat }: Policy): Reason | null {
  const { disagreement, declaredAfterDisposal, undeclaredHolding } = conflicts;
  if (disagreement && treat.returns_disagree === "status") return "returns_disagree";
  if (declaredAfterDisposal && treat.declared_after_disposal === "status") return "declared_after_disposal";
  if (undeclaredHolding && treat.undeclared_holding === "status") return "undeclared_holding";
  return null;
}
