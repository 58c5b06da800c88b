import type { Filing } from "../facts/entries.js";
import type { Cycle } from "./cycle.js";
import type { Governing } from "./governing.js";

/** The returns that somebody owes, and what they have filed against them. */
export interface Owed {
  /** In order of their ends. Empty if the facts do not say enough to work them out. */
  cycles: readonly Cycle[];
  /** The returns that answer any cycle. */
  answers: readonly Filing[];
  /** The last cycle that is answered. */
  current: Cycle | null;
  governing: Governing | null;
}

export function unanswered(cycles: readonly Cycle[]): Owed {
  return { cycles, answers: [], current: null, governing: null };
}
