// The entities that nobody may have an interest in, and where somebody's declarations and holdings name them.
import { type Day, type IsoDate, LAST_DAY } from "../dates/day.js";
import type { Ground } from "../evidence.js";
import { type Item, partsOf } from "../facts/items.js";
import type { Person } from "../facts/person.js";

/**
 * A client or a security that nobody may have an interest in.
 *
 * @public
 */
export interface RestrictedEntity {
  /** Its name. A trailing legal form, such as `Ltd` or `plc`, need not be in a declaration for it to match. */
  readonly name: string;
  /** Other names that it goes by. */
  readonly aliases?: readonly string[] | null;
  /** Its ticker symbols and other codes. They match only in the same letter case. */
  readonly symbols?: readonly string[] | null;
  /** The first day on which it is restricted. By default it always has been. */
  readonly from?: IsoDate | null;
  /** The last day on which it is restricted. By default it still is. */
  readonly until?: IsoDate | null;
}

/**
 * A list that {@link parseRestricted} has checked. It is frozen, and `JSON.stringify` gives the list back.
 *
 * @public
 */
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

/** Gives the entities that one part of a text names. */
export type Search = (part: Item) => Iterable<Entity>;

/** A part of a declaration or a holding that names an entity, and the days that it spans. */
export interface Mention {
  entity: Entity;
  from: Day;
  until: Day;
  ground: Ground;
}

/**
 * A parsed list carries its own search, so a program that has no list bundles none. The key is a registered
 * symbol, so that the ESM and CommonJS builds accept each other's lists.
 */
export const SEARCH = /* @__PURE__ */ Symbol.for("attest.search");

export function searchIn(restricted: Restricted): Search {
  const search = Object(restricted)[SEARCH];
  if (!search) throw new TypeError("restricted is not parsed: pass defineRestricted(entities)");
  return search;
}

/** Each place where somebody's facts name an entity, on whatever days it is restricted. */
export function mentionsOf({ restricted, policy, facts, returns }: Person): Mention[] {
  const mentions: Mention[] = [];
  if (!restricted) return mentions;

  const lookIn = (whole: string, from: Day, until: Day, source: Ground) => {
    for (const part of partsOf(whole)) {
      // "N/A" declares nothing, and so does not name the entity whose symbol is "A".
      if (policy.nilDeclarations.has(part.key)) continue;
      for (const entity of restricted(part))
        mentions.push({ entity, from, until, ground: { ...source, text: part.text } });
    }
  };

  for (const { relationship, acquiredOn, disposedOn } of facts.holdings) {
    lookIn(relationship, acquiredOn ?? 0, disposedOn ?? LAST_DAY, {});
  }
  // What was declared last is taken to be held still.
  const lastFiledOn = returns.reduce((last, { filedOn }) => Math.max(last, filedOn), 0);
  for (const { filedOn, coversTo, asWritten } of returns) {
    const from = Math.min(coversTo ?? filedOn, filedOn);
    const declared = [asWritten.declared ?? []].flat().join(";");
    lookIn(declared, from, filedOn === lastFiledOn ? LAST_DAY : filedOn, { filedOn: asWritten.filedOn });
  }
  return mentions;
}
