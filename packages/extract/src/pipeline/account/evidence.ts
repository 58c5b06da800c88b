import { findRole, type Rulebook } from "@attest/rulebook";
import { findCues } from "../passage/cues.js";
import type { Passage, Span } from "../passage/passage.js";
import { TELLS_OF } from "../passage/vocabulary.js";
import type { ValueMeaning } from "../reply.js";
import type { Fact } from "./facts.js";
import type { Mentions } from "./mentions.js";

const MAX_ROLE_WORDS = 6;

/** A whole register's text and facts, for the checks that one chunk is too little for. */
export interface RegisterEvidence {
  passage: Passage;
  names: Mentions;
  meaningAt: ReadonlyMap<number, ValueMeaning>;
  /** The facts that draw on each line. */
  factsOn: ReadonlyMap<number, Fact[]>;
  /** The role that each person was given, as it is written. */
  roleOf: ReadonlyMap<string, string>;
  /** Everybody who has a return, from the parser or the model, by their reference as it is compared. */
  filers: ReadonlyMap<string, string>;
  /** The text of each line that may be shown. */
  textAt: ReadonlyMap<number, string>;
  rulebook: Rulebook | undefined;
}

/** "Our senior managers are Ann and Bob" gives each the role "senior manager". */
export function singular(role: string, rulebook: Rulebook | undefined): string {
  const isPlural = /s$/i.test(role) && !findRole(role, rulebook) && findRole(role.slice(0, -1), rulebook);
  return isPlural ? role.slice(0, -1) : role;
}

/** The rulebook's roles that begin on a line. */
export function rolesOn(line: number, { passage, rulebook }: RegisterEvidence): Span[] {
  return passage.wordsOn(line).flatMap((from) => {
    const keys = passage.words.slice(from, from + MAX_ROLE_WORDS).map(({ key }) => key);
    const last = keys.findLastIndex((_, at) =>
      findRole(singular(keys.slice(0, at + 1).join(" "), rulebook), rulebook),
    );
    return last < 0 ? [] : [{ from, to: from + last + 1 }];
  });
}

/** The words of a line that tell of a fact of any kind. */
export function factCuesOn(line: number, { passage }: RegisterEvidence): Span[] {
  return Object.values(TELLS_OF).flatMap((cues) => findCues(passage, cues, [line]));
}

export function namedOn(line: number, { names }: RegisterEvidence): string[] {
  return [...new Set(names.on(line).flatMap(({ refs }) => refs))];
}

/** Those whom a line names, and whoever was named last if it does not begin with a name: it may go on about them. */
export function concernedBy(line: number, evidence: RegisterEvidence): string[] {
  const { passage, names } = evidence;
  const [first = 0] = passage.wordsOn(line);
  const named = namedOn(line, evidence);
  const goesOn = named.length === 0 || (passage.word(first).sentence < first && !names.at(first));
  return [...new Set([...named, ...((goesOn && names.before(first)?.refs) || [])])];
}
