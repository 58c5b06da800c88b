import type { Day } from "../dates/day.js";
import type { Filing } from "../facts/entries.js";
import { asSet, type Item } from "../facts/items.js";

/** The return that speaks for the current cycle, and how it is tested against the rest of the register. */
export interface Governing {
  filing: Filing;
  /** Its items, with those of any return that is tied with it. */
  items: readonly Item[];
  /** The returns that must have the same items as it has. */
  comparedWith: readonly Filing[];
  /** The day on which holdings are tested. */
  speaksOf: Day;
  /** A holding is gone if it was disposed of before this day. */
  goneBefore: Day;
}

/** Above zero if `a` outranks `b`: filed later or, on one day, covering further. Not stated ranks lowest. */
export function rank(a: Filing, b: Filing): number {
  return a.filedOn - b.filedOn || (a.coversTo ?? 0) - (b.coversTo ?? 0);
}

function higher(a: Filing, b: Filing): Filing {
  return rank(b, a) > 0 ? b : a;
}

export function governingReturn(answers: readonly Filing[]): Filing {
  return answers.reduce(higher);
}

/** Returns that are still tied govern together, with all their items. */
export function governingItems(governing: Filing, answers: readonly Filing[]): readonly Item[] {
  const tied = answers.length === 1 ? answers : answers.filter((answer) => rank(answer, governing) === 0);
  return tied.length === 1 ? governing.items : asSet(tied.flatMap(({ items }) => items));
}
