// docs/rules.md, "Which returns are tested", and the matters about what a return declares.
import { governingOf, together } from "./cycles.ts";
import { distinct, earliest, latest } from "./days.ts";
import { firstDayOf } from "./owed.ts";
import { isAmong, isSame } from "./text.ts";

const isTiedWith = (a) => (b) => a.filedOn === b.filedOn && a.coversTo === b.coversTo;

function testedReturns({ rulebook, returns, trackedFrom }, cycles) {
  const isTested = (one) =>
    rulebook.recurring
      ? one.filedOn >= trackedFrom || cycles.some((cycle) => cycle.returns.includes(one))
      : isTiedWith(governingOf({ returns }))(one);
  return returns.filter((one) => one.stated && isTested(one));
}

const speaksOf = (one, { rulebook }) => (rulebook.recurring ? (one.coversTo ?? one.filedOn) : one.filedOn);

/** A holding is gone, for this return, if it was disposed of before the day that this gives. */
function goneBefore(one, facts, cycles) {
  if (facts.rulebook.recurring?.periodsEnd === undefined) return speaksOf(one, facts);
  const last = cycles.findLast(
    ({ kind, returns }) => ["joining", "period", "leaving"].includes(kind) && returns.some(isTiedWith(one)),
  );
  return firstDayOf(last?.endsOn ?? speaksOf(one, facts), facts);
}

const disposedBefore = (holding, day) => holding.disposedOn !== null && holding.disposedOn < day;

/** What one tested return raises against the holdings. */
export function raisedBy(one, facts, cycles) {
  const tested = testedReturns(facts, cycles);
  const { items, filedOn } = together(tested, one);
  const day = speaksOf(one, facts);
  const isGone = (holding) => disposedBefore(holding, goneBefore(one, facts, cycles));
  const holdingsOf = (item) => facts.holdings.filter((holding) => isSame(holding.item, item));
  const firstDeclared = (item) =>
    earliest(tested.filter((other) => isAmong(item, other.items)).map((other) => other.filedOn));
  const cameLater = ({ item, acquiredOn }) =>
    acquiredOn === null ? filedOn < (firstDeclared(item) ?? filedOn) : day < acquiredOn;
  const leftOut = (test) =>
    facts.holdings
      .filter((holding) => !isAmong(holding.item, items) && test(holding))
      .map(({ item }) => item);

  return Object.entries({
    declared_after_disposal: items.filter(
      (item) => holdingsOf(item).length > 0 && holdingsOf(item).every(isGone),
    ),
    undeclared_holding: leftOut((holding) => !cameLater(holding) && !disposedBefore(holding, day)),
    unmatched_disposal: items.some((item) => holdingsOf(item).length === 0) ? leftOut(isGone) : [],
    declares_interest: items,
  }).flatMap(([code, found]) => found.map((about) => ({ code, about, since: filedOn })));
}

const disagree = (group) =>
  group.some((a) => group.some((b) => a.items.some((item) => !isAmong(item, b.items))));

function disagreements({ rulebook, returns }, tested) {
  if (tested.length === 0) return [];
  const groups = rulebook.recurring
    ? distinct(tested.map((one) => one.coversTo)).map((day) => tested.filter((one) => one.coversTo === day))
    : [returns];
  return groups.filter(disagree).map((group) => ({
    code: "returns_disagree",
    endsOn: rulebook.recurring ? group[0].coversTo : null,
    since: latest(group.map((one) => one.filedOn)),
  }));
}

function withdrawals(period, facts) {
  const { items, coversTo, filedOn } = governingOf(period);
  const firstDay = firstDayOf(period.endsOn, facts);
  const wasSold = (item) =>
    facts.holdings.some(
      (one) => isSame(one.item, item) && one.disposedOn !== null && one.disposedOn >= firstDay,
    );
  return period.returns
    .filter((one) => one.coversTo !== coversTo)
    .flatMap((one) => one.items)
    .filter((item) => !isAmong(item, items) && !wasSold(item))
    .map((about) => ({ code: "declaration_withdrawn", about, since: filedOn }));
}

export function declarationMatters(facts, cycles) {
  const tested = testedReturns(facts, cycles);
  const periods = cycles
    .filter((cycle) => cycle.kind === "period" && cycle.returns.length > 0)
    .filter((period) => tested.some(isTiedWith(governingOf(period))))
    .map((period) => ({ ...period, returns: period.returns.filter((one) => tested.includes(one)) }));
  return [
    ...tested.flatMap((one) => raisedBy(one, facts, cycles)),
    ...disagreements(facts, tested),
    ...periods.flatMap((period) => withdrawals(period, facts)),
  ];
}
