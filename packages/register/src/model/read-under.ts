// A reader takes a rulebook, and decides nothing by it. This lets `assess` notice that only the reader was given one.
import type { Attester } from "@attest/rulebook";
import type { ReadOptions } from "./options.js";

/** The options that a register was read with, by its list of people, which a copy of the register shares. */
export const readUnder = new WeakMap<readonly Attester[], ReadOptions & { restricted?: unknown }>();
