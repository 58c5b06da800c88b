import { findRole, type Rulebook } from "@attest/rulebook";
import type { Meaning } from "../ask/claims.js";
import type { Passage, Span } from "../passage/passage.js";
import type { Fact } from "./facts.js";
import type { Names } from "./names.js";

const MOST_ROLE_WORDS = 6;

/** A whole register's text and facts, for the checks that one chunk is too little for. */
export interface Evidence {
  passage: Passage;
  names: Names;
  meaningAt: ReadonlyMap<number, Meaning>;
  /** The facts that draw on each line. */
  factsOn: ReadonlyMap<number, Fact[]>;
  rulebook: Rulebook | undefined;
}

/** The rulebook's roles that begin on a line. */
export function rolesOn(line: number, { passage, rulebook }: Evidence): Span[] {
  return passage.wordsOn(line).flatMap((from) => {
    const keys = passage.words.slice(from, from + MOST_ROLE_WORDS).map(({ key }) => key);
    const last = keys.findLastIndex((_, at) => findRole(keys.slice(0, at + 1).join(" "), rulebook));
    return last < 0 ? [] : [{ from, to: from + last + 1 }];
  });
}

export function namedOn(line: number, { names }: Evidence): string[] {
  return [...new Set(names.on(line).flatMap(({ refs }) => refs))];
}

/** Those whom a line names, and whoever was named last if it does not begin with a name: it may go on about them. */
export function concernedBy(line: number, evidence: Evidence): string[] {
  const { passage, names } = evidence;
  const [first = 0] = passage.wordsOn(line);
  const named = namedOn(line, evidence);
  const goesOn = named.length === 0 || (passage.word(first).sentence < first && !names.at(first));
  return [...new Set([...named, ...((goesOn && names.before(first)?.refs) || [])])];
}
