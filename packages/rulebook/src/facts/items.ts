import type { Policy } from "../rulebook/policy.js";
import { compareText, firstIndex } from "../values.js";
import { comparableNormal, hasLetterOrDigit } from "./text.js";

/** One thing declared or held: how it compares, and how it was written. */
export interface Item {
  key: string;
  text: string;
}

/**
 * Words in ASCII, or in the part of Latin-1 that NFKC leaves alone, singly spaced, with no `;` or last stop.
 * That is one item, which only case can change.
 */
const PLAIN_WORDS = /^[a-zA-Z\d][!-:<-~¡-§À-ÿ]*(?: [!-:<-~¡-§À-ÿ]+)*(?<![.,:])$/;
export const PLACEHOLDERS = [
  "tbc",
  "tbd",
  "pending",
  "unknown",
  "not stated",
  "tba",
  "t.b.c",
  "t.b.a",
  "to follow",
  "not yet received",
];

/** Each `;` part of a text that has a letter or digit, in the order written. */
export function partsOf(whole: string): Item[] {
  if (PLAIN_WORDS.test(whole)) return [{ key: whole.toLowerCase(), text: whole }];
  const parts = whole.normalize("NFKC").split(";").filter(hasLetterOrDigit);
  return parts.map((part) => ({ key: comparableNormal(part), text: part.trim() }));
}

/** A set of items is a list sorted by key, with no key twice. */
export function asSet(items: Item[]): Item[] {
  if (items.length < 2) return items;
  items.sort((a, b) => compareText(a.key, b.key));
  return items.filter(({ key }, index) => key !== items[index + 1]?.key);
}

/** The set of items in a text, or `null` if it has no letter or digit. */
export function itemsIn(text: string, { nilDeclarations }: Policy): Item[] | null {
  const parts = partsOf(text);
  return parts.length === 0 ? null : asSet(parts.filter(({ key }) => !nilDeclarations.has(key)));
}

export function hasItem(items: readonly Item[], key: string): boolean {
  return items[firstIndex(items, (item) => item.key >= key)]?.key === key;
}

export function sameItems(a: readonly Item[], b: readonly Item[]): boolean {
  return a.length === b.length && a.every(({ key }, index) => key === (b[index] as Item).key);
}

export interface Declaration {
  items: Item[];
  stated: boolean;
}

export function readDeclaration(declared: string | string[] | null, policy: Policy): Declaration {
  if (Array.isArray(declared)) {
    return declared.length === 0 ? { items: [], stated: true } : readDeclaration(declared.join(";"), policy);
  }
  const items = declared === null ? null : itemsIn(declared, policy);
  if (items === null) return { items: [], stated: policy.nilDeclarations.has("") };
  return { items, stated: !items.some(({ key }) => PLACEHOLDERS.includes(key)) };
}
