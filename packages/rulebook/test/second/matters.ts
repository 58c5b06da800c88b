// docs/rules.md, "Matters". Each function gives what it finds, and `asMatters` joins and closes those.
import { addDays, ascending, daysFrom, distinct, earliest, latest } from "./days.ts";
import { returnsWhileTracked } from "./facts.ts";
import { firstDayOf } from "./owed.ts";
import { exemptSince, isCovered, rulebookOn, turningDays } from "./terms.ts";
import { comparable, isAmong, isSame } from "./text.ts";

/** The cycles with no return that were due before a day. There are none if there is no such day. */
export const missedBefore = (day, cycles) =>
  cycles.filter((cycle) => day !== null && cycle.timedOn === null && cycle.dueOn < day);

export const noReturns = (missed) =>
  missed.map(({ endsOn, dueOn }) => ({ code: "no_return", endsOn, since: addDays(dueOn, 1) }));

export function lapses(facts, cycles) {
  const opens = ({ kind, endsOn }) => (kind === "period" ? firstDayOf(endsOn, facts) : facts.openedOn);
  const isEarly = (cycle) =>
    ["period", "recorded"].includes(cycle.kind) && cycle.timedOn < opens(cycle) && !cycle.wrongPeriod;
  return cycles
    .filter((cycle) => cycle.timedOn !== null)
    .flatMap((cycle) => {
      const { kind, endsOn, timedOn: since } = cycle;
      return [
        cycle.late && { code: "filed_late", endsOn, since },
        isEarly(cycle) && { code: "filed_before_period", endsOn, since },
        cycle.wrongPeriod && { code: "wrong_period", endsOn: kind === "recorded" ? null : endsOn, since },
      ].filter(Boolean);
    });
}

/** The day on which the excuse that gate 1 gave began, or null. */
export function excuseBegan(facts, reason) {
  const { latestMovement, waivers, asAt } = facts;
  if (reason === "role_vacated") return latestMovement.on;
  if (reason === "role_exempt") return exemptSince(facts);
  if (reason !== "waived") return null;
  return earliest(waivers.filter(({ until }) => until >= asAt).map(({ on }) => on ?? asAt));
}

/** Whether the returns of somebody who is excused are tested. */
export function isTestedBehind(reason, facts, cycles) {
  if (!["role_exempt", "role_vacated", "waived"].includes(reason) || facts.unreadable.length > 0)
    return false;
  if (!facts.rulebook.recurring) return cycles.length > 0;
  return turningDays(facts).some((day) => day <= facts.asAt && isCovered(day, facts));
}

/** `lack` is the row of gate 2 that would hold, if any. */
export function uncheckedExcuse(facts, began, lack) {
  if (facts.unreadable.length > 0) return [{ code: "excused_unchecked", since: null }];
  const hasAPast = facts.start !== null && began !== null && began > facts.start;
  return lack && hasAPast ? [{ code: "excused_unchecked", since: began }] : [];
}

export const filedAfterLeaving = (facts, leftOn) =>
  returnsWhileTracked(facts)
    .filter(({ filedOn }) => leftOn !== null && daysFrom(leftOn, filedOn) > 90)
    .map(({ filedOn }) => ({ code: "filed_after_leaving", since: filedOn }));

export const concernsRaised = ({ concerns }) =>
  concerns.map(({ about, on }) => ({ code: "concern_raised", about, since: on }));

export const unexpectedAnswers = (facts) =>
  returnsWhileTracked(facts).flatMap(({ filedOn, answers }) =>
    Object.entries(rulebookOn(filedOn, facts).questions ?? {})
      .filter(([question, expected]) => {
        const given = answers.filter(([asked]) => isSame(asked, question)).map(([, answer]) => answer);
        return given.length === 0 || given.some((answer) => answer === null || !isAmong(answer, expected));
      })
      .map(([question]) => ({ code: "unexpected_answer", about: question, since: filedOn })),
  );

const closes = (resolution, { code, endsOn, about, since }, { asAt, unreadable }) =>
  resolution.closes === code &&
  (since === null || resolution.on >= since) &&
  (endsOn === null || resolution.endsOn === endsOn) &&
  (about === null || isSame(resolution.about ?? "", about)) &&
  asAt <= (resolution.until ?? asAt) &&
  !(code === "excused_unchecked" && unreadable.length > 0);

export const keyOf = ({ code, endsOn, about }) => [code, endsOn ?? "", comparable(about ?? "")].join(" ");
export const isSameMatter = (a, b) => keyOf(a) === keyOf(b);

export function asMatters(found, facts) {
  const inOrder = facts.resolutions.toSorted((a, b) => ascending(a.on, b.on) || ascending(a.by, b.by));
  return distinct(found.map(keyOf))
    .sort()
    .map((key) => {
      const same = found.filter((one) => keyOf(one) === key);
      const { code, endsOn = null, about = null } = same[0];
      const matter = { code, endsOn, about, since: latest(same.map((one) => one.since)) };
      return { ...matter, closedBy: inOrder.find((resolution) => closes(resolution, matter, facts)) ?? null };
    });
}
