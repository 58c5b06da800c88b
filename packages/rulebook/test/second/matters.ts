// docs/rules.md, "Matters". Each function gives what it finds, and `asMatters` joins and closes those.
import { firstDayOf } from "./cycles.ts";
import { addDays, ascending, earliest, latest } from "./days.ts";
import { returnsWhileTracked } from "./facts.ts";
import { exemptSince, rulebookOn } from "./terms.ts";
import { comparable, isAmong, isSame } from "./text.ts";

/** The cycles with no answer that were due before a day. There are none if there is no such day. */
export const missedBefore = (day, cycles) =>
  cycles.filter((cycle) => day !== null && cycle.timedOn === null && cycle.dueOn < day);

export const noReturns = (missed) =>
  missed.map(({ endsOn, dueOn }) => ({ code: "no_return", endsOn, since: addDays(dueOn, 1) }));

/** The day on which the excuse that gate 1 gave began, or null. */
export function excuseBegan(facts, reason) {
  if (reason === "role_vacated") return facts.latestMovement.on;
  if (reason === "role_exempt") return exemptSince(facts);
  if (reason !== "waived") return null;
  const days = facts.waivers.filter(({ until }) => until >= facts.asAt).map(({ on }) => on);
  return days.includes(null) ? null : earliest(days);
}

export function isWrongPeriod({ rulebook, openedOn }, governing) {
  if (rulebook.recurring || governing === undefined) return false;
  const { coversTo, filedOn, cycle } = governing;
  return coversTo === null ? filedOn < openedOn : coversTo < cycle.endsOn;
}

export function lapses(facts, cycles, governing) {
  const wrongPeriod = isWrongPeriod(facts, governing);
  const isEarly = (cycle) =>
    cycle.timedOn !== null &&
    ((cycle.kind === "period" && cycle.timedOn < firstDayOf(cycle, facts)) ||
      (cycle.kind === "recorded" && cycle.timedOn < facts.openedOn && !wrongPeriod));
  const each = (code, found) => found.map(({ endsOn, timedOn }) => ({ code, endsOn, since: timedOn }));
  return [
    ...each(
      "filed_late",
      cycles.filter((cycle) => cycle.late),
    ),
    ...each("filed_before_period", cycles.filter(isEarly)),
    ...(wrongPeriod ? [{ code: "wrong_period", since: governing.filedOn }] : []),
  ];
}

const disagree = (group) =>
  group.some((a) => group.some((b) => a.items.some((item) => !isAmong(item, b.items))));

export function disagreements({ rulebook }, cycles, governing) {
  if (governing === undefined) return [];
  const others = cycles.flatMap((cycle) => cycle.answers).filter((one) => !governing.group.includes(one));
  const otherGroups = [...new Set(others.map((one) => one.coversTo))].map((day) =>
    others.filter((one) => one.coversTo === day),
  );
  return [governing.group, ...otherGroups].filter(disagree).map((group) => ({
    code: "returns_disagree",
    endsOn: rulebook.recurring ? group[0].coversTo : null,
    since: latest(group.map((one) => one.filedOn)),
  }));
}

const disposedBefore = (holding, day) => holding.disposedOn !== null && holding.disposedOn < day;
const acquiredAfter = (holding, day) => holding.acquiredOn !== null && holding.acquiredOn > day;

export function interests(facts, governing) {
  if (governing === undefined) return [];
  const { cycle, items, speaksOf, coversTo, filedOn } = governing;
  const isGone = (holding) => disposedBefore(holding, governing.goneBefore);
  const holdingsOf = (item) => facts.holdings.filter((holding) => isSame(holding.item, item));
  const leftOut = (test) =>
    facts.holdings
      .filter((holding) => !isAmong(holding.item, items) && test(holding))
      .map(({ item }) => item);
  const withdrawn = () =>
    cycle.answers
      .filter((one) => one.coversTo !== coversTo)
      .flatMap((one) => one.items)
      .filter((item) => !isAmong(item, items))
      .filter(
        (item) =>
          !holdingsOf(item).some(
            ({ disposedOn }) => disposedOn !== null && disposedOn >= firstDayOf(cycle, facts),
          ),
      );

  return Object.entries({
    declared_after_disposal: items.filter(
      (item) => holdingsOf(item).length > 0 && holdingsOf(item).every(isGone),
    ),
    undeclared_holding: leftOut(
      (holding) => !acquiredAfter(holding, speaksOf) && !disposedBefore(holding, speaksOf),
    ),
    unmatched_disposal: items.some((item) => holdingsOf(item).length === 0) ? leftOut(isGone) : [],
    declares_interest: items,
    declaration_withdrawn: cycle.kind === "period" ? withdrawn() : [],
  }).flatMap(([code, found]) => found.map((about) => ({ code, about, since: filedOn })));
}

export const unexpectedAnswers = (facts) =>
  returnsWhileTracked(facts).flatMap(({ filedOn, replies }) =>
    Object.entries(rulebookOn(filedOn, facts).questions ?? {})
      .filter(([question, expected]) => {
        const given = replies.filter(([asked]) => isSame(asked, question)).map(([, answer]) => answer);
        return given.length === 0 || given.some((answer) => answer === null || !isAmong(answer, expected));
      })
      .map(([question]) => ({ code: "unexpected_answer", about: question, since: filedOn })),
  );

const closes = (resolution, { code, endsOn, about, since }) =>
  resolution.closes === code &&
  (since === null || resolution.on >= since) &&
  (endsOn === null || resolution.endsOn === endsOn) &&
  (about === null || isSame(resolution.about ?? "", about));

export function asMatters(found, { resolutions }) {
  const keyOf = ({ code, endsOn, about }) => [code, endsOn ?? "", comparable(about ?? "")].join(" ");
  const inOrder = resolutions.toSorted((a, b) => ascending(a.on, b.on) || ascending(a.by, b.by));
  return [...new Set(found.map(keyOf))].sort().map((key) => {
    const same = found.filter((one) => keyOf(one) === key);
    const { code, endsOn = null, about = null } = same[0];
    const matter = { code, endsOn, about, since: latest(same.map((one) => one.since)) };
    return { ...matter, closedBy: inOrder.find((resolution) => closes(resolution, matter)) ?? null };
  });
}
