import type { PlainFacts } from "./plan.js";

/** A register as a file, with the names of the forms that it was saved in. */
export interface Saved {
  bytes: Uint8Array;
  forms: string[];
}

/** Saves one register after another, going through all the forms of its style in turn. */
export type Writer = (facts: PlainFacts) => Saved;
