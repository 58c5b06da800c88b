// The forms that each listed name may take, kept so that a longer list takes no longer to search.
import type { Entity } from "./restricted.js";
import { AND, ENDINGS, FIRST_WORDS, LEGAL_FORMS, OPENINGS, SMALL_WORDS } from "./vocabulary.js";
import { slipKeys, wordsOf } from "./words.js";

/** `whole` lacks at most tags and legal forms, `bare` also "The" and "Company", and `stem` also "Holdings". */
type Extent = "whole" | "bare" | "stem" | "leading";
export type Form = { extent: Extent; words: string[]; entities: Entity[] };

/** The most words in a short form, or in a name that is out of order. */
export const LONGEST_PHRASE = 6;
/** "(The)", "[UK]", "Corp /DE/", "/ADR", ", The" and "Class A Common Stock". */
const TAGS =
  /[([][^()[\]]*[)\]]|(?<=[ .]|corp|inc|co|ltd|plc)[/\\].*|, the$|(?<=.)\b(?:(?:class|cl) [a-z]|common stock|ordinary shares|adr)\b.*/gi;

export function addTo<Value>(map: Map<string, Value[]>, key: string, value: Value): void {
  const values = map.get(key);
  if (!values) map.set(key, [value]);
  else if (values.at(-1) !== value) values.push(value);
}

export function inAnyOrder(words: readonly string[]): string {
  return `${words.filter((word) => word !== "of").sort()}`;
}

/** An ending may be several words, as "S.A." is. The first word is never dropped. */
function withoutEndings(words: string[], isEnding: (letters: string) => boolean): string[] {
  for (let start = Math.max(1, words.length - 6); start < words.length; start++)
    if (isEnding(words.slice(start).join(""))) return withoutEndings(words.slice(0, start), isEnding);
  return words;
}

/** The words of a name, with fewer of them each time. */
function trimmings(name: string): [Extent, string[]][] {
  const all = wordsOf(name).flatMap(({ key }, at) => (at > 0 && AND.has(key) ? [] : key));
  // "Spa" is a word as well as a legal form, and so is taken as "Company" is.
  const whole = all.at(-1) === "spa" ? all : withoutEndings(all, (end) => LEGAL_FORMS.has(end));
  const opening = [1, 4].find((n) => n < whole.length && OPENINGS.has(whole.slice(0, n).join("")));
  const opened = whole.slice(opening);
  const bare = withoutEndings(opened, (end) => LEGAL_FORMS.has(end) || end === "company");
  const stem = withoutEndings(bare, (end) => LEGAL_FORMS.has(end) || ENDINGS.has(end));
  // biome-ignore format: a table
  const forms: [Extent, string[]][] = [["whole", whole], ["bare", opened], ["bare", bare], ["stem", stem]];
  return forms.filter(([, words], at) => words.length !== (forms[at - 1]?.[1].length ?? 0));
}

export class Names {
  /** By their words run together, so that spacing does not matter. The start of any name is a key. */
  readonly forms = new Map<string, Form[]>();
  /** The words that follow the start of a name, by that start and their first letter. */
  readonly following = new Map<string, string[]>();
  readonly unordered = new Map<string, Entity[]>();
  readonly bySlip = new Map<string, string[]>();

  add(name: string, entity: Entity): void {
    const untagged = name.replace(TAGS, " ");
    const spellings = new Set([name, untagged, untagged.replace(/[äöü]/gi, "$&e")]);
    for (const [extent, words] of [...spellings].flatMap(trimmings)) {
      if (words.length > 1) addTo(this.unordered, inAnyOrder(words), entity);
      let letters = "";
      for (const [at, word] of words.entries()) {
        if (!this.forms.has(letters + word)) this.#addWord(letters, word);
        letters += word;
        if (at === words.length - 1) this.#addForm(letters, extent, words, entity);
        else if (at < LONGEST_PHRASE && !SMALL_WORDS.has(word) && !(at > 0 && LEGAL_FORMS.has(word)))
          this.#addForm(letters, "leading", words.slice(0, at + 1), entity);
      }
    }
  }

  #addWord(before: string, word: string): void {
    this.forms.set(before + word, []);
    if (before || FIRST_WORDS.has(word)) addTo(this.following, before + word.charAt(0), word);
    if (this.bySlip.get(word)?.includes(word)) return;
    for (const key of slipKeys(word)) addTo(this.bySlip, key, word);
  }

  #addForm(letters: string, extent: Extent, words: string[], entity: Entity): void {
    const isSame = (form: Form) => form.extent === extent && `${form.words}` === `${words}`;
    const same = this.forms.get(letters)?.find(isSame);
    if (!same) addTo(this.forms, letters, { extent, words, entities: [entity] });
    else if (same.entities.at(-1) !== entity) same.entities.push(entity);
  }
}
