import type { Field } from "@attest/rulebook";
import type { Span } from "../passage/passage.js";
import type { Claim, ValueMeaning } from "../reply.js";

/** A value at its one place in the source. */
export interface Value extends Span {
  meaning: ValueMeaning;
}

/** A verified fact, with each of its values tied to a place where it is this person's. */
export interface Fact {
  kind: Claim["kind"];
  /** Empty for a fact about the register. */
  ref: string;
  values: Value[];
  /** The lines that it draws on. Citing a line that gives it nothing does not count. */
  lines: number[];
}

/** An error about a line, and whose fields it makes unreadable. */
export interface LineError {
  code: "unreadable_line" | "line_dismissed";
  line: number;
  /** The cause, as a sentence. */
  cause: string;
  refs: readonly string[];
  fields: readonly Field[];
}

export function fieldOf({ kind }: Pick<Fact, "kind">): Field {
  if (kind === "person" || kind === "register") return "role";
  if (kind === "return") return "returns";
  return kind === "holding" ? "holdings" : "rosterEvents";
}

export function valueFor(fact: Fact, wanted: ValueMeaning): Value | undefined {
  return fact.values.find(({ meaning }) => meaning === wanted);
}

export function errorAbout(fact: Fact, line: number, cause: string): LineError {
  return { code: "unreadable_line", line, cause, refs: fact.ref ? [fact.ref] : [], fields: [fieldOf(fact)] };
}
