// The words of a text, and the ways in which two words are alike.
export interface Word {
  text: string;
  /** Its letters in lower case, without accents. */
  key: string;
  /** The spaces and marks that come before it. */
  gap: string;
}

/** The words from `start` up to, but without, `end`. */
export type Span = { start: number; end: number };

/** In a script that has no spaces, or that joins particles to a name, each character is a word. "Int'l" is one. */
const WORD =
  /([\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}]\p{M}*|(?:(?![\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}ʼ])[\p{L}\p{N}]\p{M}*|(?<=[tT])['’](?=[lL]\b))+)/u;
const ACCENTS = /(?=\p{M})[\p{sc=Zinh}\p{sc=Arab}\p{sc=Hebr}](?<![\u3099\u309a])/gu;
// biome-ignore format: a table
const PLAIN: Record<string, string> = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ı: "i", ς: "σ", "'": "", "’": "" };

function keyOf(word: string): string {
  const lower = word.toLowerCase();
  if (/^\w+$/.test(lower)) return lower;
  const bare = lower.normalize("NFD").replace(ACCENTS, "").normalize("NFC");
  return bare.replace(/./gu, (letter) => PLAIN[letter] ?? letter);
}

export function wordsOf(whole: string): Word[] {
  const pieces = whole.normalize("NFKC").split(WORD);
  const words: Word[] = [];
  for (let at = 1; at < pieces.length; at += 2) {
    const text = pieces[at] as string;
    words.push({ key: keyOf(text), text, gap: pieces[at - 1] as string });
  }
  return words;
}

/** A long word, and that word without each letter. Two words that are one slip apart share one of these. */
export function slipKeys(word: string): string[] {
  if (!/^\p{L}{5,30}$/u.test(word)) return [];
  return [word, ...word.split("").map((_, at) => word.slice(0, at) + word.slice(at + 1))];
}

/** Whether, in six letters or more, one was added, dropped or changed, or two were swapped. */
export function isSlip(a: string, b: string): boolean {
  if (a === b || Math.max(a.length, b.length) < 6) return false;
  let at = 0;
  while (a[at] === b[at]) at++;
  const agree = (skipA: number, skipB: number) => a.slice(at + skipA) === b.slice(at + skipB);
  const isSwap = a[at] === b[at + 1] && a[at + 1] === b[at] && agree(2, 2);
  return isSwap || agree(1, 0) || agree(0, 1) || agree(1, 1);
}

/** Whether `short` is the singular of `long`, or its first letters and then some of its consonants: "Finl". */
export function abbreviates(short: string, long: string): boolean {
  if (short.length < 2 || short.length >= long.length || /\d/.test(long)) return false;
  if (long === `${short}s` || long === `${short.slice(0, -1)}ies`) return true;
  let at = 0;
  while (short[at] === long[at]) at++;
  for (const letter of short.slice(at)) {
    at = long.indexOf(letter, at) + 1;
    if (at === 0 || "aeiou".includes(letter)) return false;
  }
  return long.length > short.length + 1;
}
