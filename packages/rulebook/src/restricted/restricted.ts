// The entities that nobody may have an interest in, and where somebody's declarations and holdings name them.
import { type Day, type IsoDate, LAST_DAY, toDay } from "../dates/day.js";
import type { Ground } from "../evidence.js";
import { type Item, partsOf } from "../facts/items.js";
import type { Person } from "../facts/person.js";
import { comparable } from "../facts/text.js";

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
interface Entity {
  name: Item;
  from: Day;
  until: Day;
}

/** Names by their words, one word to a level, so that a longer list takes no longer to search. */
interface WordTree {
  next: Map<string, WordTree>;
  /** The entities whose names end here. */
  entities: Entity[];
}

export interface RestrictedIndex {
  /** Names and aliases, in lower case. */
  names: WordTree;
  symbols: WordTree;
}

/** A part of a declaration or a holding that names an entity, and the days that it spans. */
export interface Mention {
  entity: Entity;
  from: Day;
  until: Day;
  ground: Ground;
}

const LEGAL_FORM = /^(?:inc|ltd|limited|plc|llc|llp|lp|corp|corporation|co|sa|ag|gmbh|nv|bv)$/;

function wordsOf(text: string): string[] {
  return text.match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** A name loses its trailing legal forms, but never its first word. */
function wordsOfName(name: string): string[] {
  const words = wordsOf(comparable(name));
  while (words.length > 1 && LEGAL_FORM.test(words.at(-1) as string)) words.pop();
  return words;
}

function emptyTree(): WordTree {
  return { next: new Map(), entities: [] };
}

function addTo(root: WordTree, words: readonly string[], entity: Entity): void {
  let tree = root;
  for (const word of words) {
    if (!tree.next.has(word)) tree.next.set(word, emptyTree());
    tree = tree.next.get(word) as WordTree;
  }
  tree.entities.push(entity);
}

/** Adds each entity whose words stand in a row in the text. */
function search(root: WordTree, text: string, found: Set<Entity>): void {
  const words = wordsOf(text);
  for (let first = 0; first < words.length; first++) {
    let tree = root.next.get(words[first] as string);
    for (let next = first + 1; tree; next++) {
      for (const entity of tree.entities) found.add(entity);
      tree = tree.next.get(words[next] as string);
    }
  }
}

const indexes = /* @__PURE__ */ new WeakMap<Restricted, RestrictedIndex>();

export function indexOf(restricted: Restricted): RestrictedIndex {
  const known = indexes.get(restricted);
  if (known) return known;
  if (restricted?.[Symbol.toStringTag] !== "Restricted") {
    throw new TypeError("restricted is not parsed: pass defineRestricted(entities)");
  }
  const index = { names: emptyTree(), symbols: emptyTree() };
  for (const { name, aliases, symbols, from, until } of restricted) {
    const entity = {
      name: { key: comparable(name), text: name },
      from: toDay(from) ?? 0,
      until: toDay(until) ?? LAST_DAY,
    };
    for (const each of [name, ...(aliases ?? [])]) addTo(index.names, wordsOfName(each), entity);
    for (const symbol of symbols ?? []) addTo(index.symbols, wordsOf(symbol.normalize("NFKC")), entity);
  }
  indexes.set(restricted, index);
  return index;
}

/** Each place where somebody's facts name an entity, on whatever days it is restricted. */
export function mentionsOf({ restricted, policy, facts, returns }: Person): Mention[] {
  const mentions: Mention[] = [];
  if (!restricted) return mentions;

  const lookIn = (whole: string, from: Day, until: Day, source: Ground) => {
    for (const { key, text } of partsOf(whole)) {
      // "N/A" declares nothing, and so does not name the entity whose symbol is "A".
      if (policy.nilDeclarations.has(key)) continue;
      const found = new Set<Entity>();
      search(restricted.names, key, found);
      search(restricted.symbols, text, found);
      for (const entity of found) mentions.push({ entity, from, until, ground: { ...source, text } });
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
