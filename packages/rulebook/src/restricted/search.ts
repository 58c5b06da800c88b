// Finding where somebody's declarations and holdings name a restricted entity.
import { type Day, LAST_DAY, toDay } from "../dates/day.js";
import type { Ground } from "../evidence.js";
import { type Item, partsOf } from "../facts/items.js";
import type { Person } from "../facts/person.js";
import { comparable } from "../facts/text.js";
import type { Entity, EntitySearch, Mention, RestrictedEntity } from "./restricted.js";

/** Names by their words, one word to a level, so that a longer list takes no longer to search. */
interface WordTree {
  next: Map<string, WordTree>;
  /** The entities whose names end here. */
  entities: Entity[];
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
function addNamed(root: WordTree, text: string, found: Set<Entity>): void {
  const words = wordsOf(text);
  for (let first = 0; first < words.length; first++) {
    let tree = root.next.get(words[first] as string);
    for (let next = first + 1; tree; next++) {
      for (const entity of tree.entities) found.add(entity);
      tree = tree.next.get(words[next] as string);
    }
  }
}

function mentionsOf(
  { policy, facts, returns }: Person,
  namedBy: (part: Item) => Iterable<Entity>,
): Mention[] {
  const mentions: Mention[] = [];
  const lookIn = (whole: string, from: Day, until: Day, source: Ground) => {
    for (const part of partsOf(whole)) {
      // "N/A" declares nothing, and so does not name the entity whose symbol is "A".
      if (policy.nilDeclarations.has(part.key)) continue;
      for (const entity of namedBy(part))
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

export function searchOf(entities: readonly RestrictedEntity[]): EntitySearch {
  const byName = emptyTree();
  const bySymbol = emptyTree();
  for (const { name, aliases, symbols, from, until } of entities) {
    const entity = {
      name: { key: comparable(name), text: name },
      from: toDay(from) ?? 0,
      until: toDay(until) ?? LAST_DAY,
    };
    for (const each of [name, ...(aliases ?? [])]) addTo(byName, wordsOfName(each), entity);
    for (const symbol of symbols ?? []) addTo(bySymbol, wordsOf(symbol.normalize("NFKC")), entity);
  }
  const namedBy = ({ key, text }: Item) => {
    const found = new Set<Entity>();
    addNamed(byName, key, found);
    // A symbol is matched in its own letter case, so that ALL is not "all".
    addNamed(bySymbol, text, found);
    return found;
  };
  return (person) => mentionsOf(person, namedBy);
}
