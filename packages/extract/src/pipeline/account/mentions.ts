import { indexesOf, keysOf, type Passage, type Span } from "../passage/passage.js";
import {
  DOING,
  EVERYBODY,
  FILLER,
  LINKING,
  PLURALS,
  PRONOUNS,
  SINGULAR_VERBS,
} from "../passage/vocabulary.js";

/** Where somebody is named: in full, or by a first name or surname, which may fit several people. */
interface NameMention extends Span {
  refs: string[];
}

/** How many words away the subject of a sentence is looked for. */
const REACH = 400;

/** Who is named where in a passage, and so whose a value is. */
export class Mentions {
  readonly #passage: Passage;
  readonly #inFull = new Map<string, string>();
  readonly #byPart = new Map<string, string[]>();
  readonly #mentionAt = new Map<number, NameMention>();
  readonly #inValue: ReadonlySet<number>;

  /** `inValue` holds the words of values, where a name is not the subject: "a loan from Bob Roe". */
  constructor(
    passage: Passage,
    roster: readonly string[],
    others: readonly string[],
    inValue: ReadonlySet<number>,
  ) {
    this.#passage = passage;
    this.#inValue = inValue;
    for (const ref of roster) this.#learn(ref, true);
    for (const ref of others) this.#learn(this.resolve(ref), false);
    const lengths = [...new Set([...this.#inFull.keys()].map((key) => key.split(" ").length))].sort(
      (a, b) => b - a,
    );
    for (let from = 0; from < passage.words.length; from += 1) {
      const mention = this.#mentionAt.has(from)
        ? null
        : (this.#fullName(from, lengths) ?? this.#partOfName(from) ?? this.#unlistedName(from));
      if (mention) for (const index of indexesOf(mention)) this.#mentionAt.set(index, mention);
    }
  }

  /** The roster's reference for a name, or for a part of one that fits just one person. */
  resolve(written: string): string {
    const key = keysOf(written).join(" ");
    const [only, another] = this.#byPart.get(key) ?? [];
    if (this.#inFull.has(key)) return written;
    return only !== undefined && another === undefined ? only : written;
  }

  at(index: number): NameMention | undefined {
    return this.#mentionAt.get(index);
  }

  on(line: number): NameMention[] {
    return [...new Set(this.#passage.wordsOn(line).flatMap((index) => this.at(index) ?? []))];
  }

  /** The last mention before a word, as a pronoun or a wrapped line would mean it. */
  before(from: number): NameMention | undefined {
    for (let index = from - 1; index >= Math.max(from - REACH, 0); index -= 1) {
      if (this.at(index) && !this.#inValue.has(index)) return this.at(index);
    }
    return undefined;
  }

  /** The same, if no blank line stands between that mention and the word. */
  beforeInParagraph(from: number): NameMention | undefined {
    const named = this.before(from);
    const since = named ? this.#passage.words.slice(named.to, from + 1) : [];
    return since.some(({ gap }) => gap.includes("\n\n")) ? undefined : named;
  }

  /** Whose a value is: those named nearest to it, by clause and then by sentence. `null` if it may be anybody's. */
  ownersOf(span: Span): string[] | null {
    const passage = this.#passage;
    const { clause, sentence } = passage.word(span.from);
    const [before, after] = [this.before(span.from), this.#after(span.to, sentence)];
    const [earlier, later] = [this.#group(before, -1), this.#group(after, 1)];
    const since = before ? passage.words.slice(before.to, span.from) : [];
    if (before && before.to > sentence && since.some(({ key }) => PLURALS.has(key))) {
      return indexesOf({ from: sentence, to: span.from }).flatMap((index) => this.at(index)?.refs ?? []);
    }
    if (before && before.to > clause) return earlier;
    if (after && passage.word(after.from).clause === passage.word(span.to - 1).clause) return later;
    if (before && before.to > sentence) return earlier;
    const opening = passage.words
      .slice(Math.max(sentence, span.from - REACH), span.from)
      .map(({ key }) => key);
    if (opening.some((key) => PRONOUNS.has(key)) && before) return [...earlier, ...later];
    if (after) return later;
    return before && !opening.some((key) => EVERYBODY.has(key)) ? earlier : null;
  }

  #after(from: number, sentence: number): NameMention | undefined {
    for (
      let index = from;
      index < from + REACH && this.#passage.words[index]?.sentence === sentence;
      index += 1
    ) {
      if (!this.at(index) || this.#inValue.has(index)) continue;
      // A name that begins a line begins another entry, even in lower case.
      const isNextEntry =
        this.#passage.word(index).gap.includes("\n") && !LINKING.has(this.#passage.word(index - 1).key);
      return isNextEntry ? undefined : this.at(index);
    }
    return undefined;
  }

  /** Those of "Ann, Bob and Cy", from one end. In "Ann and Bob is", each has a clause of their own. */
  #group(end: NameMention | undefined, step: 1 | -1): string[] {
    const { words } = this.#passage;
    const refs: string[] = [];
    for (let mention = end; mention; ) {
      if (mention.refs.length === 1) refs.push(...mention.refs);
      const edge = step > 0 ? mention.to : mention.from - 1;
      const next = this.at(words[edge]?.key === "and" ? edge + step : edge);
      const last = step > 0 ? next : mention;
      const isListed = next && words[next.from]?.sentence === words[mention.from]?.sentence;
      mention = isListed && !SINGULAR_VERBS.has(words[last?.to ?? 0]?.key ?? "") ? next : undefined;
    }
    return refs;
  }

  #learn(ref: string, isOnRoster: boolean): void {
    const keys = keysOf(ref);
    if (keys.length === 0 || this.#inFull.has(keys.join(" "))) return;
    this.#inFull.set(keys.join(" "), ref);
    if (!isOnRoster || keys.length === 1 || /\d/.test(ref)) return;
    for (const part of new Set(keys.filter((key) => key.length > 1 && !FILLER.has(key)))) {
      const refs = this.#byPart.get(part) ?? [];
      this.#byPart.set(part, refs);
      refs.push(ref);
    }
  }

  #fullName(from: number, lengths: readonly number[]): NameMention | null {
    for (const length of lengths) {
      const words = this.#passage.words.slice(from, from + length);
      const ref =
        words.length === length ? this.#inFull.get(words.map(({ key }) => key).join(" ")) : undefined;
      if (ref !== undefined) return { from, to: from + length, refs: [ref] };
    }
    return null;
  }

  /** "Ann" may be Ann Lee, but "Ann Smith" is somebody else, and so is the "May" of a date. */
  #partOfName(from: number): NameMention | null {
    const word = this.#passage.word(from);
    const refs = word.isCapital ? this.#byPart.get(word.key) : undefined;
    const next = this.#passage.words[from + 1];
    if (!refs || this.#inValue.has(from) || this.#passage.dateAt(from)) return null;
    return next?.isCapital && next.gap === " " ? null : { from, to: from + 1, refs };
  }

  /** The "Cy Dunn" of "Cy Dunn left", whom the model passed over. His facts are not those of the last one named. */
  #unlistedName(from: number): NameMention | null {
    const [first, last, verb, next] = this.#passage.words.slice(from, from + 4);
    if (!first?.isCapital || !last?.isCapital || last.gap !== " " || !verb) return null;
    if (!DOING.has((verb.key === "has" ? next : verb)?.key ?? "") || !/^,? $/.test(verb.gap)) return null;
    const isKnown = this.#byPart.has(last.key) || this.#inFull.has(last.key);
    const isOther = (index: number) =>
      this.#inValue.has(index) || this.#passage.dateAt(index) || FILLER.has(this.#passage.word(index).key);
    const name = { from, to: from + 2 };
    return isKnown || indexesOf(name).some(isOther) ? null : { ...name, refs: [this.#passage.textOf(name)] };
  }
}
