import { type Day, type IsoDate, LAST_DAY, toIso } from "./dates/day.js";
import { type Examination, examine } from "./decide.js";
import type { FullDecision, MatterCode } from "./decision.js";
import type { AttesterInput } from "./facts/attester.js";
import type { Item } from "./facts/items.js";
import { readFacts } from "./facts/read.js";
import { changesOfTerms } from "./facts/terms.js";
import { PLAUSIBLE_DAYS_AHEAD } from "./findings/excuses.js";
import { findingsOf } from "./findings/find.js";
import { compareMatters, isOpen, matterNamed, type Raised, resolutionsNaming } from "./findings/matters.js";
import { dueAgainOn } from "./findings/timing.js";
import { type DecideOptions, settingsOf } from "./options.js";
import { needsOwnerReview } from "./routing.js";
import { periodEndAfter } from "./schedule/periods.js";
import { writeDecision } from "./write-decision.js";

const DAYS_SEARCHED = 731;

/**
 * The next day on which somebody's answer changes, if nothing more is recorded.
 *
 * @public
 */
export interface NextChange {
  /** The day. */
  on: IsoDate;
  /** The decision as at that day. */
  decision: FullDecision;
}

function standingOf(examination: Examination): string {
  const { status, reason, cycle } = examination.verdict;
  return [
    status,
    reason,
    cycle?.dueOn,
    needsOwnerReview({ status, findings: findingsOf(examination) }),
  ].join();
}

function haveSameAnswer(a: Examination, b: Examination): boolean {
  const [before, after] = [a.matters.filter(isOpen), b.matters.filter(isOpen)];
  return (
    standingOf(a) === standingOf(b) &&
    before.length === after.length &&
    before.every((matter, index) => compareMatters(matter, after[index] as Raised) === 0)
  );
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
    // An undated waiver begins anew each day, and so does a matter that arises with it.
    matters.some(({ closedBy, since }) => closedBy && since === asAt) ? asAt + 1 : 0,
  ];
}

/** Each day on which some rule's comparison with `asAt` turns. On any other day, yesterday's answer stands. */
function turningDays(examination: Examination): Day[] {
  const { person, owed } = examination;
  const { asAt, start, facts, policy, roster } = person;
  return [
    // A fact is set aside no longer, or a waiver has run out.
    ...facts.returns.map(({ filedOn }) => filedOn),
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
    dueAgainOn(person, examination.verdict.cycle?.dueOn) + 1,
    dueAgainOn(person, roster.latestMovement?.on) + 1,
    person.latestDate - PLAUSIBLE_DAYS_AHEAD,
    ...matterDays(examination),
  ];
}

/**
 * The first day after `asAt` on which the same facts give another status, reason, `dueOn`, need of owner review
 * or set of open matters. Store that day, and a nightly job need only decide again for those whose day has come.
 *
 * @remarks
 * It looks 731 days ahead. It must be asked again whenever the facts, the rulebook or the restricted list change.
 *
 * @param attester - What the register says about the person.
 * @param options - The same as for {@link decide}.
 * @returns The day with its decision, or `null` if nothing changes within 731 days.
 * @throws TypeError where {@link decide} does.
 *
 * @example
 * ```ts
 * const lead = { ref: "P-1", role: "engagement_lead", cycleOpenedOn: "2025-11-03" };
 * const next = nextChange({ ...lead, returns: [], holdings: [], rosterEvents: [] }, { asAt: "2026-01-05" });
 * [next?.on, next?.decision.status]; // => ["2026-05-03", "missing"]
 * ```
 *
 * @public
 */
export function nextChange(attester: AttesterInput, options: DecideOptions): NextChange | null {
  const settings = settingsOf(options);
  const facts = readFacts(attester, settings.policy);
  const lastDay = Math.min(settings.asAt + DAYS_SEARCHED, LAST_DAY);

  const first = examine(facts, settings);
  let examination = first;
  do {
    const today = examination.person.asAt;
    const asAt = turningDays(examination).reduce(
      (next, day) => (day > today && day < next ? day : next),
      Infinity,
    );
    if (asAt > lastDay) return null;
    examination = examine(facts, { ...settings, asAt });
  } while (haveSameAnswer(first, examination));

  const on = toIso(examination.person.asAt);
  return { on, decision: writeDecision(on, examination, findingsOf(examination)) };
}
