// Finding the restricted entities that a text names.
import { LAST_DAY, toDay } from "../dates/day.js";
import { comparable } from "../facts/text.js";
import type { Entity, Match, Matcher, RestrictedEntity } from "./restricted.js";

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
function addNamed(root: WordTree, text: string, found: Map<Entity, Match>): void {
  const words = wordsOf(text);
  for (let first = 0; first < words.length; first++) {
    let tree = root.next.get(words[first] as string);
    for (let next = first + 1; tree; next++) {
      for (const entity of tree.entities)
        found.set(entity, { entity, words: words.slice(first, next).join(" "), loose: false });
      tree = tree.next.get(words[next] as string);
    }
  }
}

export function matcherOf(entities: readonly RestrictedEntity[]): Matcher {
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
  return (text) => {
    const found = new Map<Entity, Match>();
    addNamed(byName, comparable(text), found);
    // A symbol is matched in its own letter case, so that ALL is not "all".
    addNamed(bySymbol, text, found);
    return [...found.values()];
  };
}
