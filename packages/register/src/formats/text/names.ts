import { LONGEST_REFERENCE, likeness, referenceKey } from "../../model/references.js";
import { ListedRefs } from "../../read/listed-refs.js";
import { GAP, hasLetterOrDigit } from "./phrases.js";

/** A small number for the two characters at a place, so that looking them up makes no string. */
function pairAt(text: string, at: number): number {
  return (text.charCodeAt(at) << 14) ^ text.charCodeAt(at + 1);
}

/** What it takes to look for references inside a line. A file with gaps and no bad line never needs it. */
interface ReferenceIndex {
  keys: Set<string>;
  /** The lengths of the keys that open with the same characters, the longest first. */
  lengths: Map<number, number[]>;
  mostWords: number;
}

function searchFor(refs: readonly string[]): ReferenceIndex {
  const search: ReferenceIndex = { keys: new Set(refs.map(referenceKey)), lengths: new Map(), mostWords: 0 };
  for (const key of search.keys) {
    const opening = pairAt(key, 0);
    const lengths = search.lengths.get(opening) ?? [];
    if (!lengths.includes(key.length))
      search.lengths.set(
        opening,
        [...lengths, key.length].sort((a, b) => b - a),
      );
    search.mostWords = Math.max(search.mostWords, key.split(" ").length);
  }
  return search;
}

/** The first word of a line, its first two words, and so on, less a colon or comma after them. */
function openings(content: string, mostWords: number): string[] {
  const found: string[] = [];
  const word = /\S+/g;
  while (found.length < mostWords && word.test(content) && word.lastIndex <= LONGEST_REFERENCE + 1) {
    const end = word.lastIndex;
    found.push(content.slice(0, ":,".includes(content.charAt(end - 1)) ? end - 1 : end));
  }
  return found;
}

/** A lost line break joins a reference to the word before it, but a short one may just be that word's end. */
function isDistinctive(key: string): boolean {
  return key.length > 4 || /^\D.*\d/.test(key);
}

/** Finds the people of a finished roster in the lines of its register. */
export class Names {
  private searchable: ReferenceIndex | undefined;
  private looks: Set<string> | undefined;
  private readonly listed: ListedRefs;

  constructor(private readonly refs: readonly string[]) {
    this.listed = new ListedRefs(refs);
  }

  private get search(): ReferenceIndex {
    this.searchable ??= searchFor(this.refs);
    return this.searchable;
  }

  has(ref: string): boolean {
    return this.listed.has(ref);
  }

  /** The text before the first gap if that is a reference, or else every reference that opens the line. */
  opening(content: string): string[] {
    const gap = content.search(GAP);
    const beforeGap = gap < 0 ? content : content.slice(0, gap);
    if (beforeGap.length <= LONGEST_REFERENCE && this.listed.has(beforeGap)) return [beforeGap];
    return openings(content, this.search.mostWords).filter((words) => this.listed.has(words));
  }

  /** Those whom a line opens with or, if there are none, those whom it seems to. */
  openingOrAlike(content: string): string[] {
    const fitting = this.opening(content);
    return fitting.length > 0 ? fitting : this.openingLookAlikes(content);
  }

  /** Everybody whom a line names, or seems to. */
  anywhere(content: string): string[] {
    return [...this.openingOrAlike(content), ...this.within(content)];
  }

  /** The words that open a line and look like a reference. A slip may have split one word in two. */
  private openingLookAlikes(content: string): string[] {
    this.looks ??= new Set([...this.search.keys].map(likeness));
    const { looks } = this;
    return openings(content, this.search.mostWords + 1).filter((words) =>
      looks.has(likeness(words.toLowerCase())),
    );
  }

  /** Everybody who is named anywhere in some text. */
  within(content: string): string[] {
    const text = referenceKey(content);
    const found: string[] = [];
    for (let at = 0; at < text.length; at++) {
      const key = this.keyAt(text, at);
      if (!key) continue;
      found.push(key);
      at += key.length - 1;
    }
    return found;
  }

  endsWithSomebody(content: string): boolean {
    const end = content.slice(-LONGEST_REFERENCE);
    const last = this.within(end).at(-1);
    return last !== undefined && referenceKey(end).endsWith(last);
  }

  private keyAt(text: string, at: number): string | undefined {
    const { keys, lengths } = this.search;
    const candidates = lengths.get(pairAt(text, at));
    if (!candidates) return undefined;
    for (const length of candidates) {
      const key = text.slice(at, at + length);
      if (!keys.has(key) || hasLetterOrDigit(text.charAt(at + length))) continue;
      // A short number is more likely a part of a date.
      if (/^\d\d?$/.test(key)) continue;
      if (isDistinctive(key) || !hasLetterOrDigit(text.charAt(at - 1))) return key;
    }
    return undefined;
  }
}
