import type { Policy } from "../rulebook/policy.js";
import { comparable, hasLetterOrDigit } from "./text.js";

/** One thing declared or held: how it compares, and how it was written. */
export interface Item {
  key: string;
  text: string;
}

/** ASCII words, singly spaced, with no `;` or stop: one part, which differs from its key by case at most. */
const PLAIN_WORDS = /^[A-Za-z0-9][\w&'()/-]*(?: [\w&'()/-]+)*$/;
const PLACEHOLDERS = ["tbc", "tbd", "pending", "unknown", "not stated"];

function partsOf(text: string): Item[] {
  if (PLAIN_WORDS.test(text)) return [{ key: text.toLowerCase(), text }];
  return text
    .normalize("NFKC")
    .split(";")
    .filter(hasLetterOrDigit)
    .map((part) => ({ key: comparable(part), text: part.trim() }));
}

/** A set of items is a list sorted by key, with no key twice. */
export function asSet(items: Item[]): Item[] {
  if (items.length < 2) return items;
  const byKey = new Map(items.map((item) => [item.key, item]));
  return [...byKey.keys()].sort().map((key) => byKey.get(key) as Item);
}

/** The set of items in a text, or `null` if it has no letter or digit. */
export function itemsIn(text: string, { nilDeclarations }: Policy): Item[] | null {
  const parts = partsOf(text);
  return parts.length === 0 ? null : asSet(parts.filter(({ key }) => !nilDeclarations.has(key)));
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
