// docs/rules.md, "Restricted entities". How a name is recognised is another page's subject: the random cases write
// each name in full, or not at all.
import { addDays, addPeriod, earliest, latest } from "./days.ts";
import { firstDayOf } from "./owed.ts";
import { isCovered, turningDays } from "./terms.ts";
import { comparable } from "./text.ts";

const DAWN = "0001-01-01";

const names = (item, { name, aliases = [], symbols = [] }) =>
  [name, ...aliases].some((one) => comparable(item).includes(comparable(one))) ||
  symbols.some((symbol) => item.split(" ").includes(symbol));

const spanOfHolding = ({ acquiredOn, disposedOn }) => ({ from: acquiredOn, until: disposedOn });

function spanOfReturn(one, facts, cycles) {
  const periods = cycles.filter(({ kind, returns }) => kind === "period" && returns.includes(one));
  const nextFiling = earliest(facts.returns.map(({ filedOn }) => filedOn).filter((day) => day > one.filedOn));
  return {
    from: earliest([one.coversTo, one.filedOn, ...periods.map(({ endsOn }) => firstDayOf(endsOn, facts))]),
    until: nextFiling === null ? facts.asAt : addDays(nextFiling, -1),
  };
}

const isWithin = (day, { from, until }) => (from ?? day) <= day && day <= (until ?? day);
const isMatchOn = (day, span, entity, facts) =>
  isWithin(day, span) && isWithin(day, entity) && day <= facts.asAt && isCovered(day, facts);

/** DAWN if nothing limits how early it is, and null if there is no match. */
const firstMatch = (span, entity, facts) =>
  earliest(
    [DAWN, span.from, entity.from, ...turningDays(facts)].filter(
      (day) => day && isMatchOn(day, span, entity, facts),
    ),
  );

function ofHolding(holding, entity, facts) {
  const { disposeWithin } = facts.rulebook;
  const span = spanOfHolding(holding);
  const first = firstMatch(span, entity, facts);
  if (first === null) return [];
  if (first === DAWN) return [{ code: "restricted_interest", since: null }];
  const tooLong = disposeWithin && addDays(addPeriod(first, disposeWithin), 1);
  return [
    { code: "restricted_interest", since: first },
    ...(tooLong && isMatchOn(tooLong, span, entity, facts) ? [{ code: "not_disposed", since: tooLong }] : []),
  ];
}

function ofReturn(one, entity, facts, cycles) {
  const first = firstMatch(spanOfReturn(one, facts, cycles), entity, facts);
  return first === null ? [] : [{ code: "restricted_interest", since: latest([first, one.filedOn]) }];
}

export const restrictedMatters = (facts, cycles, entities) =>
  entities.flatMap((entity) =>
    [
      ...facts.holdings
        .filter(({ item }) => names(item, entity))
        .flatMap((one) => ofHolding(one, entity, facts)),
      ...facts.returns
        .filter(({ items }) => items.some((item) => names(item, entity)))
        .flatMap((one) => ofReturn(one, entity, facts, cycles)),
    ].map((found) => ({ ...found, about: entity.name })),
  );
