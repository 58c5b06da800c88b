// docs/comparing-text.md.
import { remembered } from "./days.ts";

const DEFAULT_NILS = [
  "no interests to report",
  "no reportable interests",
  "no interests",
  "nothing to declare",
  "nothing to report",
  "none",
  "nil",
  "n/a",
];
const PLACEHOLDERS = [
  "tbc",
  "tbd",
  "tba",
  "t.b.c",
  "t.b.a",
  "to follow",
  "not yet received",
  "pending",
  "unknown",
  "not stated",
];

export const hasLetterOrDigit = (text) => /[\p{L}\p{N}]/u.test(text.normalize("NFKC"));

const foldCharacters = (text) =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[‘’‚‛]/g, "'")
    .replace(/[“”„‟]/g, '"')
    .replace(/[\p{Pd}\u2212]/gu, "-");

const tidy = (text) =>
  text
    .replace(/\s+/g, " ")
    .replace(/^ +/, "")
    .replace(/[ .,;:]+$/, "");

export const comparable = remembered((text) => tidy(foldCharacters(text)));
/** For a role, a kind, or the name of an event. */
export const comparableName = remembered((text) => tidy(foldCharacters(text).replace(/[-_]/g, " ")));

/** The name under which the rulebook lists a role, or undefined. */
export function listedName(text, { roles }) {
  if (text === null) return undefined;
  return Object.keys(roles).find((name) =>
    [name, ...(roles[name].aliases ?? [])].map(comparableName).includes(comparableName(text)),
  );
}

const nilsOf = (rulebook) => (rulebook.nilDeclarations ?? DEFAULT_NILS).map(comparable);
const joined = (declared) => (Array.isArray(declared) ? declared.join(";") : (declared ?? ""));

/** The items of a declaration or a relationship, as they were written. */
export const itemsOf = (declared, rulebook) =>
  joined(declared)
    .normalize("NFKC")
    .split(";")
    .filter((part) => hasLetterOrDigit(part) && !nilsOf(rulebook).includes(comparable(part)))
    .map((part) => part.trim());

export const isSame = (a, b) => comparable(a) === comparable(b);
export const isAmong = (text, texts) => texts.some((other) => isSame(text, other));

export function isStated(declared, rulebook) {
  if (Array.isArray(declared) && declared.length === 0) return true;
  if (!hasLetterOrDigit(joined(declared))) return nilsOf(rulebook).includes("");
  return !itemsOf(declared, rulebook).some((item) => isAmong(item, PLACEHOLDERS));
}
