// docs/rules.md, "Restricted entities".
import { earliest, latest } from "./days.ts";
import { comparable } from "./text.ts";

export const ENDINGS = "inc ltd limited plc llc llp lp corp corporation co sa ag gmbh nv bv".split(" ");

const wordsOf = (text) => text.normalize("NFKC").match(/[\p{L}\p{N}]+/gu) ?? [];
const holdsInARow = (words, sought) => ` ${words.join(" ")} `.includes(` ${sought.join(" ")} `);

function wordsOfName(name) {
  const words = wordsOf(comparable(name));
  while (words.length > 1 && ENDINGS.includes(words.at(-1))) words.pop();
  return words;
}

const names = (item, { name, aliases = [], symbols = [] }) =>
  [name, ...aliases].some((one) => holdsInARow(wordsOf(comparable(item)), wordsOfName(one))) ||
  symbols.some((symbol) => holdsInARow(wordsOf(item), wordsOf(symbol)));

/** A `from` or a `to` that is null is no limit. */
function spansOf({ holdings, returns, asAt }) {
  const lastFiling = latest(returns.map((one) => one.filedOn));
  return [
    ...holdings.map((one) => ({ items: [one.item], from: one.acquiredOn, to: one.disposedOn })),
    ...returns.map((one) => ({
      items: one.items,
      from: earliest([one.coversTo, one.filedOn]),
      to: one.filedOn === lastFiling ? asAt : one.filedOn,
    })),
  ];
}

export function restrictedInterests(facts, reason, entities) {
  if (reason === "role_exempt" || reason === "not_yet_joined") return [];
  const start = facts.rulebook.recurring ? facts.trackedFrom : facts.openedOn;
  const end = (reason === "role_vacated" ? facts.latestMovement.on : null) ?? facts.asAt;
  return entities.flatMap((entity) =>
    spansOf(facts)
      .filter(({ items }) => items.some((item) => names(item, entity)))
      .map(({ from, to }) => ({
        first: latest([from, entity.from, start]),
        last: earliest([to, entity.until, end]),
      }))
      .filter(({ first, last }) => first === null || first <= last)
      .map(({ first }) => ({ code: "restricted_interest", about: entity.name, since: first })),
  );
}
