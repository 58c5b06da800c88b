const PAGE_SIZE = 50;

export interface Page<Item> {
  items: Item[];
  /** Counted from 0. */
  number: number;
  /** How many items come before this page. */
  offset: number;
  total: number;
}

/** The page of that number, or the last one if the list has become shorter. */
export function pageOf<From, Item>(
  all: readonly From[],
  wanted: number,
  show: (from: From) => Item,
): Page<Item> {
  const number = Math.max(0, Math.min(wanted, Math.ceil(all.length / PAGE_SIZE) - 1));
  const offset = number * PAGE_SIZE;
  return { items: all.slice(offset, offset + PAGE_SIZE).map(show), number, offset, total: all.length };
}
