// The entities that nobody may have an interest in.
import type { Day, IsoDate } from "../dates/day.js";
import type { Item } from "../facts/items.js";
import type { Person } from "../facts/person.js";
import type { Owed } from "../schedule/schedule.js";
import type { Mention } from "./mentions.js";

/** A client or a security that nobody may have an interest in. */
export interface RestrictedEntity {
  /** Its name. It is found as people write it: without its legal form, abbreviated, shortened or with one slip. */
  readonly name: string;
  /** Other names that it goes by. */
  readonly aliases?: readonly string[] | null;
  /**
   * Its ticker symbols and other codes. They match only in the same letter case, and one of one or two letters
   * only where it stands as a symbol.
   */
  readonly symbols?: readonly string[] | null;
  /** The first day on which it is restricted. By default it always has been. */
  readonly from?: IsoDate | null;
  /** The last day on which it is restricted. By default it still is. */
  readonly until?: IsoDate | null;
}

/** A list that {@link parseRestricted} has checked. It is frozen, and `JSON.stringify` gives the list back. */
export interface Restricted extends ReadonlyArray<RestrictedEntity> {
  /** Marks the list as checked. A copy or a hand-made list lacks it, and must be parsed again. */
  readonly [Symbol.toStringTag]: "Restricted";
}

/** An entity, with an open bound as the first or last day that there is. */
export interface Entity {
  name: Item;
  from: Day;
  until: Day;
}

/** An entity that a text names. Its days are those on which the match counts, which may be fewer than the list gives. */
export interface Match {
  entity: Entity;
  /** The words of the text that name it, as they were written. */
  words: string;
  /** Whether the words only resemble a listed name, as a short form or a slip does. */
  loose: boolean;
}

/** Gives the entities that one item of a declaration or a holding names. */
export type Matcher = (text: string) => readonly Match[];

export interface Search {
  matcher: Matcher;
  /** Gives each place where somebody's facts name an entity. */
  mentionsOf(person: Person, owed: Owed): Mention[];
}

/**
 * A parsed list carries its own search, so a program that has no list bundles none. The key is a registered
 * symbol, so that the ESM and CommonJS builds accept each other's lists. Change it if `Search` changes.
 */
export const SEARCH = /* @__PURE__ */ Symbol.for("attest.search.2");

export function searchIn(restricted: Restricted): Search {
  const search = Object(restricted)[SEARCH];
  if (!search) throw new TypeError("restricted is not parsed: pass defineRestricted(entities)");
  return search;
}

/** The names of the listed entities that some text names, on whatever days they are restricted. */
export function entitiesNamedIn(text: string, restricted: Restricted): string[] {
  return searchIn(restricted)
    .matcher(text)
    .map(({ entity }) => entity.name.text);
}
