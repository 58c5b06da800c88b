// Finding the restricted entities that a text names. docs/restricted-names.md gives the rules.
import { LAST_DAY, toDay } from "../dates/day.js";
import { comparable } from "../facts/text.js";
import { opensName, SIGN, signOfName, standsAsSymbol } from "./context.js";
import { addTo, type Form, inAnyOrder, LONGEST_PHRASE, Names } from "./names.js";
import type { Entity, Match, Matcher, RestrictedEntity } from "./restricted.js";
import { AND, DEALINGS, EVERYDAY, LEGAL_FORMS, SECURITIES, SMALL_WORDS, TIES } from "./vocabulary.js";
import { abbreviates, isSlip, type Span, slipKeys, type Word, wordsOf } from "./words.js";

/** The kinds of match, the surest first. The last two are loose. */
const KIND = { exact: 0, symbol: 1, near: 2, short: 3 };
/** Leading words that more entities share are not distinctive. */
const FEW = 8;
/** A word of a name may be written in this many pieces, as in "K.R.H.B." */
const PIECES = 4;
const MOST_RECENT = 10_000;

/** A kind of match, and the least sign that the words around it must give. */
type Weight = { kind: number; needs: number };
type Hit = Span & Weight & { entities: readonly Entity[] };
/** One way to read some words as the start of a name. The last `pieces` have not yet made a word of it. */
type Reading = { letters: string; forms?: Form[]; pieces: number; slipped: boolean; abbreviated: boolean };

const isSmall = (word = "") => SMALL_WORDS.has(word);
const isRunIn = ({ text, gap }: Word, listed?: string) => gap === " " && isSmall(text) && text !== listed;
const isEveryday = (word: string) => [EVERYDAY, TIES, SECURITIES, SMALL_WORDS].some((set) => set.has(word));

/** The less that some words say by themselves, the more they need from those around them. */
function weigh({ extent, words, entities }: Form, reading: Reading, written: string[]): Weight | null {
  const { letters, slipped, abbreviated } = reading;
  const isIntact = !slipped && !abbreviated;
  // Spacing is all that tells "met a" from Meta, or "Ms" from M&S.
  const isRespaced = letters.length < 8 && `${written}` !== `${words}`;
  const isChance = isRespaced && (letters.length < 4 || [...written, ...words].some(isSmall));
  if (extent === "whole" && isIntact) return { kind: KIND.exact, needs: isChance ? SIGN.cue : SIGN.none };
  if (written.length === 1 && written.every(isEveryday)) return null;
  const isSlight = words.length === 1 || isChance || written.every(isEveryday);
  if (extent === "bare" && isIntact) return { kind: KIND.exact, needs: isSlight ? SIGN.capitals : SIGN.none };
  if (extent !== "leading") return { kind: KIND.near, needs: isSlight ? SIGN.cue : SIGN.none };
  if (entities.length > FEW || letters.length < (slipped ? 8 : 3)) return null;
  return { kind: KIND.short, needs: isSlight ? SIGN.cue : SIGN.capitals };
}

/** Each way to go on with one more word: as it is or, if `freely`, as a slip or an abbreviation. */
function readOn(names: Names, reading: Reading, word: string, freely: boolean): Reading[] {
  const { letters, slipped, abbreviated } = reading;
  const forms = names.forms.get(letters + word);
  const pieces = forms ? 0 : reading.pieces + 1;
  const readings = pieces < PIECES ? [{ letters: letters + word, forms, pieces, slipped, abbreviated }] : [];
  if (!freely || reading.pieces > 0 || isSmall(word) || SECURITIES.has(word)) return readings;
  const add = (meant: string, how: Partial<Reading>) => {
    const next = { ...reading, ...how, letters: letters + meant, forms: names.forms.get(letters + meant) };
    if (next.forms && !readings.some((other) => other.forms === next.forms)) readings.push(next);
  };
  for (const key of slipped || (!letters && DEALINGS.has(word)) ? [] : slipKeys(word))
    for (const meant of names.bySlip.get(key) ?? []) if (isSlip(word, meant)) add(meant, { slipped: true });
  for (const meant of names.following.get(letters + word[0]) ?? []) {
    // "Inc" is not short for "Income".
    const isShort = abbreviates(word, meant) && (!LEGAL_FORMS.has(word) || meant.startsWith("compan"));
    if (isShort || abbreviates(meant, word)) add(meant, { abbreviated: true });
  }
  return readings;
}

function* namesAt(names: Names, words: Word[], start: number): Generator<Hit> {
  const first = words[start] as Word;
  if (AND.has(first.key) && AND.has(words[start - 1]?.key ?? "")) return;
  const freely = opensName(words, start);
  const written: string[] = [];
  let readings: Reading[] = [{ letters: "", forms: [], pieces: 0, slipped: false, abbreviated: false }];
  for (let end = start + 1; end <= words.length; end++) {
    const last = words[end - 1] as Word;
    if (last !== first && AND.has(last.key)) continue;
    const mayBeReordered = freely && written.length < LONGEST_PHRASE && !isSmall(first.key);
    if (readings.length === 0 && !mayBeReordered) return;
    written.push(last.key);
    readings = readings.flatMap((reading) => readOn(names, reading, last.key, freely));
    for (const reading of readings) {
      for (const form of reading.forms ?? []) {
        // "Shares in Tel" does not name Intel.
        if (isRunIn(first, form.words[0]) || isRunIn(last, form.words.at(-1))) continue;
        const weight = weigh(form, reading, written);
        if (weight) yield { start, end, entities: form.entities, ...weight };
      }
    }
    if (!mayBeReordered || last === first || isSmall(last.key)) continue;
    const entities = written.some((word) => word.length > 2) && names.unordered.get(inAnyOrder(written));
    const needs = entities && written.every(isEveryday) ? SIGN.cue : SIGN.capitals;
    if (entities) yield { start, end, entities, kind: KIND.near, needs };
  }
}

/** A symbol is matched in its own letter case, so that ALL is not "all". */
function* symbolsAt(symbols: Map<string, Entity[]>, words: Word[], start: number): Generator<Hit> {
  let [spaced, joined] = ["", ""];
  for (let end = start + 1; end <= words.length; end++) {
    const { text, gap } = words[end - 1] as Word;
    // "KRH.B" is KRHB, but "U.S.A." is not USA.
    joined = !spaced || (end === start + 2 && joined.length > 1 && !/\s/.test(gap)) ? joined + text : "";
    spaced = spaced ? `${spaced} ${text}` : text;
    const entities = symbols.get(joined) ?? symbols.get(spaced);
    if (entities && (!/^\p{LC}{1,2}$/u.test(spaced) || standsAsSymbol(words, { start, end })))
      yield { start, end, entities, kind: KIND.symbol, needs: SIGN.none };
    if (!joined && !symbols.has(`${spaced} `)) return;
  }
}

/** The longest match wins, and then the surest. But no symbol hides an exact name. */
function hides(hit: Hit, other: Hit): boolean {
  if (hit.start === other.start && hit.end === other.end)
    return hit.kind < other.kind && other.kind !== KIND.symbol;
  return hit.end >= other.end && !(hit.kind === KIND.symbol && other.kind === KIND.exact);
}

/** An entity on the days when another is not restricted. A match that does not count on a day hides nothing then. */
function apartFrom(entity: Entity, { from, until }: Entity): Entity[] {
  const before = { ...entity, until: Math.min(entity.until, from - 1) };
  const after = { ...entity, from: Math.max(entity.from, until + 1) };
  return [before, after].filter((part) => part.from <= part.until);
}

function matchesOf(words: Word[], hits: Hit[]): Match[] {
  const hitsOver: Hit[][] = words.map(() => []);
  const kept: Hit[] = [];
  // Those that need no sign come first, since they are a sign for the names beside them.
  for (const hit of hits.sort((a, b) => Math.sign(a.needs) - Math.sign(b.needs))) {
    if (hit.needs > SIGN.none && hit.needs > signOfName(words, hit, (at) => !!hitsOver[at]?.length)) continue;
    for (const over of hitsOver.slice(hit.start, hit.end)) over.push(hit);
    kept.push(hit);
  }
  const matches = new Map<string, Match>();
  for (const hit of kept.sort((a, b) => a.kind - b.kind)) {
    let { entities } = hit;
    for (const winner of hitsOver[hit.start]?.filter((other) => hides(other, hit)) ?? [])
      for (const other of winner.entities) entities = entities.flatMap((entity) => apartFrom(entity, other));
    const pieces = words.slice(hit.start, hit.end).map(({ gap, text }, at) => (at > 0 ? gap + text : text));
    const match = { words: pieces.join(""), loose: hit.kind >= KIND.near };
    for (const entity of entities) {
      const key = `${entity.from} ${entity.until} ${entity.name.text}`;
      if (!matches.has(key)) matches.set(key, { entity, ...match });
    }
  }
  return [...matches.values()];
}

export function matcherOf(list: readonly RestrictedEntity[]): Matcher {
  const names = new Names();
  const symbols = new Map<string, Entity[]>();
  for (const listed of list) {
    const name = { key: comparable(listed.name), text: listed.name };
    const entity = { name, from: toDay(listed.from) ?? 0, until: toDay(listed.until) ?? LAST_DAY };
    for (const each of [listed.name, ...(listed.aliases ?? [])]) names.add(each, entity);
    for (const symbol of listed.symbols ?? []) {
      const pieces = wordsOf(symbol).map(({ text }) => text);
      for (const gap of ["", " "]) addTo(symbols, pieces.join(gap), entity);
      // A key that ends in a space says that some symbol goes on.
      for (let count = 1; count < pieces.length; count++)
        symbols.set(`${pieces.slice(0, count).join(" ")} `, []);
    }
  }
  // People declare the same things again and again.
  const recent = new Map<string, Match[]>();
  return (text) => {
    if (recent.has(text)) return recent.get(text) as Match[];
    const words = wordsOf(text);
    const hits = words.flatMap((_, at) => [...namesAt(names, words, at), ...symbolsAt(symbols, words, at)]);
    const matches = matchesOf(words, hits);
    if (recent.size === MOST_RECENT) recent.clear();
    recent.set(text, matches);
    return matches;
  };
}
