// The days on which somebody's answer may change. On any other day, yesterday's answer stands.
import { type Day, inOrder } from "../dates/day.js";
import type { Examination } from "../decide.js";
import type { MatterCode } from "../decision.js";
import type { Filing } from "../facts/entries.js";
import { type Item, sameItems } from "../facts/items.js";
import { changesOfTerms } from "../facts/terms.js";
import { DAYS_TO_WIND_UP, PLAUSIBLE_DAYS_AHEAD } from "../findings/excuses.js";
import { matterNamed, resolutionsNaming } from "../findings/matters.js";
import { dueAgainOn } from "../findings/timing.js";
import { countsFor } from "../schedule/counting.js";
import { periodEndAfter, periodStart } from "../schedule/periods.js";
import { highest, rank } from "../schedule/schedule.js";
import { firstIndex } from "../values.js";

/** Gives all that the rules can see of a return: what it says, and where its days fall among those that matter. */
function appearanceIn({ person, owed }: Examination): (filing: Filing) => string {
  const { facts, policy, roster, trackedFrom } = person;
  const holdingDays = inOrder(
    facts.holdings.flatMap(({ acquiredOn, disposedOn }) => [acquiredOn ?? 0, (disposedOn ?? 0) + 1]),
  );
  const otherDays = inOrder([
    trackedFrom,
    (roster.latestMovement?.on ?? 0) + DAYS_TO_WIND_UP + 1,
    ...policy.editions.map(({ from }) => from),
    ...owed.cycles.flatMap(({ kind, obligation, endsOn, dueOn, graceEndsOn }) =>
      kind === "recorded" ? [obligation.countsFrom, endsOn, dueOn + 1, graceEndsOn + 1] : [],
    ),
  ]);
  const placeOf = (day: Day | null, days: readonly Day[]) => day && firstIndex(days, (each) => each > day);
  return (filing) => {
    const { filedOn, coversTo, kind, asWritten } = filing;
    const speaksOf = policy.schedule.isRecorded ? filedOn : (coversTo ?? filedOn);
    return JSON.stringify([
      [asWritten.declared, kind, asWritten.answers],
      [placeOf(filedOn, otherDays), placeOf(coversTo, otherDays), placeOf(speaksOf, holdingDays)],
      periodStart(speaksOf, person),
      owed.scheduled.map((cycle) => cycle.kind === "recorded" || countsFor(cycle, filing)),
    ]);
  };
}

/** Whether a return that the rules cannot tell from this one, and that covers as far, would change nothing. */
function canBeRepeated(last: Filing, { person, owed, matters }: Examination): boolean {
  const isRival = ({ filedOn, coversTo, items, stated }: Filing) =>
    (filedOn === last.filedOn || (coversTo ?? 0) >= (last.coversTo ?? 0)) &&
    (stated !== last.stated || !sameItems(items, last.items));
  return (
    !person.policy.recurring?.renewal &&
    !person.returns.some(isRival) &&
    !matters.some(({ closedBy, since }) => closedBy && since >= last.filedOn) &&
    !owed.scheduled.some((cycle) => cycle.kind !== "recorded" && !cycle.firstFit && countsFor(cycle, last))
  );
}

/** The filing day of the first return to come that does more than repeat the last one. */
function nextNewReturn(examination: Examination): Day {
  const { asAt, facts, returns } = examination.person;
  const ahead = facts.returns.filter(({ filedOn }) => filedOn > asAt).sort(rank);
  const last = ahead.length > 1 && returns.length > 0 && highest(returns);
  if (!last || !canBeRepeated(last, examination)) return ahead[0]?.filedOn ?? 0;

  const appearanceOf = appearanceIn(examination);
  const repeated = appearanceOf(last);
  const isNew = (filing: Filing) =>
    (filing.coversTo ?? 0) < (last.coversTo ?? 0) || appearanceOf(filing) !== repeated;
  // After the last of them, no return is set aside.
  return (ahead.find(isNew) ?? (ahead.at(-1) as Filing)).filedOn;
}

/** The days on which a matter may open or close. What can only add to an open one changes no answer. */
function matterDays({ person, inquiry, matters }: Examination): Day[] {
  const { asAt, facts } = person;
  const naming = resolutionsNaming(facts.resolutions.filter(({ on }) => on > asAt));
  const unlessOpen = (code: MatterCode, about: Item, day: Day) =>
    day > asAt && day < Infinity && matterNamed(matters, { code, endsOn: null, about })?.closedBy !== null
      ? day
      : 0;
  return [
    ...matters.map((matter) =>
      matter.closedBy ? (matter.closedBy.until ?? 0) + 1 : (naming(matter)[0]?.on ?? 0),
    ),
    ...facts.concerns.map(({ about, on }) => unlessOpen("concern_raised", about, on)),
    ...inquiry.mentions.map(({ entity, since }) => unlessOpen("restricted_interest", entity, since)),
    ...inquiry.mentions.map(({ entity, keptOn }) => unlessOpen("not_disposed", entity, keptOn)),
    // An undated waiver begins anew each day, and so does the matter that arises with it.
    matters.some(({ code, closedBy, since }) => code === "excused_unchecked" && closedBy && since === asAt)
      ? asAt + 1
      : 0,
  ];
}

/** The first day after `asAt` on which some rule's comparison with `asAt` turns. It is infinity if there is none. */
export function nextTurningDay(examination: Examination): Day {
  const { person, owed, verdict } = examination;
  const { asAt, start, facts, policy, roster } = person;
  const days = [
    // A fact is set aside no longer, or a waiver has run out.
    nextNewReturn(examination),
    ...facts.rosterEvents.flatMap(({ on, until }) => [on ?? 0, until + 1]),
    [...facts.resolutions, ...facts.concerns].reduce((last, { on }) => Math.max(last, on), 0),
    // Their terms change, or their time begins.
    ...changesOfTerms(facts, policy),
    start,
    start + 1,
    // A cycle has ended, which may bring the next into view, or a deadline has passed.
    periodEndAfter(asAt - 1, person) + 1,
    ...owed.cycles.flatMap(({ endsOn, dueOn, graceEndsOn }) => [endsOn + 1, dueOn + 1, graceEndsOn + 1]),
    // A finding comes or goes.
    dueAgainOn(person, verdict.cycle?.dueOn) + 1,
    dueAgainOn(person, roster.latestMovement?.on) + 1,
    person.latestDate - PLAUSIBLE_DAYS_AHEAD,
    ...matterDays(examination),
  ];
  return days.reduce((next, day) => (day > asAt && day < next ? day : next), Infinity);
}
