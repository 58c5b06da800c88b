/** Letters that Unicode does not take apart into a plain letter and a mark. */
const PLAIN_LETTERS: Record<string, string> = {
  æ: "ae",
  ð: "d",
  đ: "d",
  ħ: "h",
  ı: "i",
  ł: "l",
  ø: "o",
  œ: "oe",
  ß: "ss",
  þ: "th",
};

/** Case, accents, apostrophes, punctuation and leading zeros make no difference to a search. */
function wordsOf(text: string): string[] {
  const plain = text
    .replace(/['‘’ʼʻ`´]/g, "")
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .replace(/[^\0-~]/g, (letter) => PLAIN_LETTERS[letter] ?? letter);
  return plain.match(/\p{L}+|\p{N}+/gu)?.map((word) => word.replace(/^0+(?=.)/, "")) ?? [];
}

/** What a search looks in: each word between spaces, and each field between bars, so that no phrase spans two. */
export function searchTextOf(fields: readonly (string | null | undefined)[]): string {
  return ` ${fields.map((field) => wordsOf(field ?? "").join(" ")).join(" | ")} `;
}

/**
 * The items that fit a query best: those with the whole phrase, or else with its start, or else with each of its
 * words somewhere. So `desk 3` finds neither desk 30 nor P-3 on desk 1, as long as there is a desk 3.
 */
export function search<Item>(items: readonly Item[], textOf: (item: Item) => string, query: string) {
  const words = wordsOf(query);
  if (words.length === 0) return items;
  const endsInNumber = (text: string) => /\p{N}$/u.test(text);
  const phrase = ` ${words.join(" ")}`;
  const attempts = [
    [endsInNumber(phrase) ? `${phrase} ` : phrase],
    [phrase],
    words.map((word) => (endsInNumber(word) ? ` ${word} ` : word)),
  ];
  for (const wanted of attempts) {
    const found = items.filter((item) => wanted.every((part) => textOf(item).includes(part)));
    if (found.length > 0) return found;
  }
  return [];
}
