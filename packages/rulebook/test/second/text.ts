// docs/rules.md, "Comparing text".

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
const PLACEHOLDERS = ["tbc", "tbd", "pending", "unknown", "not stated"];

// Asked after NFKC, as the product does, so "№" has letters. The page can be read either way.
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

const comparable = (text) => tidy(foldCharacters(text));
const comparableRole = (text) => tidy(foldCharacters(text).replace(/[-_]/g, " "));

/** The rulebook's entry for a role, or undefined. */
export function findRole(text, rulebook) {
  if (text === null) return undefined;
  for (const [name, role] of Object.entries(rulebook.roles)) {
    const names = [name, ...(role.aliases ?? [])];
    if (names.map(comparableRole).includes(comparableRole(text))) return role;
  }
  return undefined;
}

const nilsOf = (rulebook) => (rulebook.nilDeclarations ?? DEFAULT_NILS).map(comparable);
const joined = (declared) => (Array.isArray(declared) ? declared.join(";") : (declared ?? ""));

/** The items of a declaration or a relationship, sorted, each once. */
export function itemsOf(declared, rulebook) {
  const items = joined(declared)
    .normalize("NFKC")
    .split(";")
    .filter(hasLetterOrDigit)
    .map(comparable)
    .filter((part) => !nilsOf(rulebook).includes(part));
  return [...new Set(items)].sort();
}

export function isStated(declared, rulebook) {
  if (Array.isArray(declared) && declared.length === 0) return true;
  if (!hasLetterOrDigit(joined(declared))) return nilsOf(rulebook).includes("");
  return !itemsOf(declared, rulebook).some((item) => PLACEHOLDERS.includes(item));
}
