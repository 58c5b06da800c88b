import type { SourceLine } from "@attest/register";
import { CLAUSE_OPENERS, LINKING } from "./vocabulary.js";

const MONTH =
  "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)";
const DAY = String.raw`\d\d?(?:st|nd|rd|th)?`;
const GAP = String.raw`(?:[-/.]|[.,]?\s{1,20})`;

const SHAPES = [
  String.raw`\d{4}[-/.](?:\d\d?|${MONTH})[-/.]\d\d?`,
  String.raw`\d\d?[-/.]\d\d?[-/.](?:\d{4}|\d\d)`,
  String.raw`(?:19|20)\d\d(?:0[1-9]|1[0-2])[0-3]\d`,
  String.raw`${DAY}(?:\sof)?${GAP}?${MONTH}(?:${GAP}?\d{4}|[-/. ]\d\d)?`,
  String.raw`${MONTH}${GAP}(?:\d{4}|${DAY}(?:(?:${GAP}|,)\d{4})?)`,
];

/**
 * What looks like a date, outside a longer word such as a reference. It is wider than what can be read as
 * one: "sold on 3 May" has no year, and must not be left out for that.
 */
const DATE_SHAPED = new RegExp(
  String.raw`(?<![\p{L}\p{N}][-_.]?)(?:${SHAPES.join("|")})(?=T\d|$|[^\p{L}\p{N}])`,
  "giu",
);

const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]`;
const LETTERS = String.raw`(?:(?!${UNSPACED})[\p{L}\p{N}\p{M}])+`;
/** `P-1001`, `O'Neill` and `ann@firm.example` are one word each. `Ann's` is two. */
const WORD = new RegExp(
  String.raw`\d{4}-\d\d-\d\d(?=T)|${UNSPACED}|${LETTERS}(?:(?:[-_.@]|['’](?!s\b))${LETTERS})*`,
  "gu",
);
/** An e-mail's quote marks, and the letter of an item in a list, are not part of the text. */
const MARGIN = /^(?:> ?)*(?:\s*\(?[a-z]\)(?=\s))?/;
const PHRASE_WORDS = 5;
/** How far the ends of a sentence are looked for, in words or characters. */
const REACH = 200;

export interface Word {
  /** As it is compared. */
  key: string;
  start: number;
  end: number;
  line: number;
  /** All that lies between the word before and this one. */
  gap: string;
  isCapital: boolean;
  /** Words of one sentence, or one clause, have the same number: the index of its first word. */
  sentence: number;
  clause: number;
}

/** Some words of a passage, from `from` up to but not including `to`. */
export interface Span {
  from: number;
  to: number;
}

export function indexesOf({ from, to }: Span): number[] {
  const indexes: number[] = [];
  for (let index = from; index < to; index += 1) indexes.push(index);
  return indexes;
}

export function contains(outer: Span, inner: Span): boolean {
  return outer.from <= inner.from && inner.to <= outer.to;
}

function normal(text: string): string {
  return text
    .normalize("NFKC")
    .replace(/[\u2010\u2011]/g, "-")
    .replace(/[\u00AD\u200B\uFEFF]/g, "");
}

function keyOf(word: string): string {
  return word.toLowerCase().replaceAll("’", "'");
}

export function keysOf(text: string): string[] {
  return (normal(text).match(WORD) ?? []).map(keyOf);
}

export function partsColumns(gap: string): boolean {
  return !gap.includes("\n") && /\t| {2}|\|/.test(gap);
}

/** A new line starts a sentence, unless it looks like the rest of the one above. */
function startsSentence(gap: string, word: string, previous: Word): boolean {
  const isLowerCase = /^\p{Ll}[^@\d]*$/u.test(word);
  if (gap.includes("\n\n") || (!isLowerCase && /[.!?]["”')]?\s/.test(gap))) return true;
  const [end = "", start] = gap.split("\n");
  if (start === undefined) return false;
  if (/[.!?]/.test(end)) return !LINKING.has(word);
  return !(isLowerCase || /[,;:]/.test(end) || LINKING.has(previous.key));
}

/** The lines that a model may see, as one run of words, so that a value is found wherever it is wrapped. */
export class Passage {
  readonly words: Word[] = [];
  readonly #text: string;
  readonly #wordsOn = new Map<number, Span>();
  readonly #phrases: string[] = [];
  readonly #dateAt = new Map<number, Span>();

  constructor(lines: readonly SourceLine[]) {
    // A line that is not here parts its neighbours.
    const pieces = lines.map(({ line, text }, at) => {
      const lineBreak = lines[at - 1]?.line === line - 1 ? "\n" : "\n\n";
      return { line, text: lineBreak + normal(text).replace(MARGIN, "") };
    });
    this.#text = pieces.map(({ text }) => text).join("");
    let offset = 0;
    for (const { line, text } of pieces) {
      const from = this.words.length;
      for (const { 0: word, index } of text.matchAll(WORD)) this.#add(word, offset + index, line);
      this.#wordsOn.set(line, { from, to: this.words.length });
      offset += text.length;
    }
    this.#findDates();
  }

  word(index: number): Word {
    return this.words[index] as Word;
  }

  wordsOn(line: number): number[] {
    return indexesOf(this.#wordsOn.get(line) ?? { from: 0, to: 0 });
  }

  /** A word and the next few of its clause, as they are compared. */
  phraseAt(index: number): string {
    const { clause } = this.word(index);
    this.#phrases[index] ??= this.words
      .slice(index, index + PHRASE_WORDS)
      .filter((word) => word.clause === clause)
      .map(({ key }) => key)
      .join(" ");
    return this.#phrases[index];
  }

  sentenceOf(index: number): Span {
    const { sentence } = this.word(index);
    let to = index + 1;
    while (to < index + REACH && this.words[to]?.sentence === sentence) to += 1;
    return { from: Math.max(sentence, index - REACH), to };
  }

  /** Whether a word's clause ends in a question mark. */
  isInQuestion(index: number): boolean {
    const { end } = this.word(index);
    return /^[^.,;:!?|\t\n]*\?/.test(this.#text.slice(end, end + REACH));
  }

  /** The date that a word is part of. */
  dateAt(index: number): Span | undefined {
    return this.#dateAt.get(index);
  }

  datesOn(line: number): Span[] {
    return [...new Set(this.wordsOn(line).flatMap((index) => this.#dateAt.get(index) ?? []))];
  }

  /** Every place where a value stands in whole words, within these lines and without cutting a date. */
  find(value: string, lines: readonly number[]): Span[] {
    const keys = keysOf(value);
    const cited = new Set(lines);
    const fits = (index: number, offset: number) => {
      const word = this.words[index];
      return (
        word &&
        word.key === keys[offset] &&
        cited.has(word.line) &&
        !(offset > 0 && word.gap.includes("\n\n"))
      );
    };
    return lines
      .flatMap((line) => this.wordsOn(line))
      .filter((from) => keys.length > 0 && keys.every((_, offset) => fits(from + offset, offset)))
      .map((from) => ({ from, to: from + keys.length }))
      .filter((span) => indexesOf(span).every((index) => contains(span, this.dateAt(index) ?? span)));
  }

  /** The source's own text for some words, with a bracket or a sign that belongs to them. */
  textOf({ from, to }: Span): string {
    let [start, end] = [this.word(from).start, this.word(to - 1).end];
    const inner = this.#text.slice(start, end);
    const unclosed = inner.split("(").length - inner.split(")").length;
    const [before, after] = [this.#text.charAt(start - 1), this.#text.charAt(end)];
    if (/[\p{Sc}#]/u.test(before) || (before === "(" && unclosed < 0)) start -= 1;
    if (after === "%" || (after === ")" && unclosed > 0)) end += 1;
    return this.#text.slice(start, end).replace(/\s+/g, " ");
  }

  #add(text: string, start: number, line: number): void {
    const key = keyOf(text);
    const previous = this.words.at(-1);
    const index = this.words.length;
    const gap = this.#text.slice(previous?.end ?? 0, start);
    const sentence = !previous || startsSentence(gap, text, previous) ? index : previous.sentence;
    const startsClause =
      sentence === index || /[,;]/.test(gap) || partsColumns(gap) || CLAUSE_OPENERS.has(key);
    const clause = startsClause || !previous ? index : previous.clause;
    const isCapital = /^\p{Lu}/u.test(text);
    this.words.push({ key, start, end: start + text.length, line, gap, isCapital, sentence, clause });
  }

  #findDates(): void {
    let next = 0;
    for (const { 0: date, index: start } of this.#text.matchAll(DATE_SHAPED)) {
      // In "2 may", it is the verb.
      if (/^\d+\smay$/.test(date) || date.includes("\n\n")) continue;
      while (this.word(next).end <= start) next += 1;
      const span = { from: next, to: next + 1 };
      while ((this.words[span.to]?.start ?? Number.POSITIVE_INFINITY) < start + date.length) span.to += 1;
      for (const index of indexesOf(span)) this.#dateAt.set(index, span);
    }
  }
}
