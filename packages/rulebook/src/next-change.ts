import { type Day, type IsoDate, LAST_DAY, toIso } from "./dates/day.js";
import { decide, type Examination, examine } from "./decide.js";
import type { FullDecision } from "./decision.js";
import type { AttesterInput } from "./facts/attester.js";
import { readFacts } from "./facts/read.js";
import { dueAgainOn, findingsOf, PLAUSIBLE_DAYS_AHEAD } from "./findings.js";
import { type DecideOptions, settingsOf } from "./options.js";
import { needsOwnerReview } from "./routing.js";
import { changesOfTerms, periodEndAfter } from "./terms.js";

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

function answerOf(examination: Examination): string {
  const { status, reason, cycle } = examination.verdict;
  return [
    status,
    reason,
    cycle?.dueOn,
    needsOwnerReview([{ status, findings: findingsOf(examination) }]),
  ].join();
}

/** Each day on which some rule's comparison with `asAt` turns. On any other day, yesterday's answer stands. */
function turningDays({ person, owed }: Examination): Day[] {
  const { asAt, facts, policy, roster } = person;
  return [
    // A fact is set aside no longer, or a waiver has run out.
    ...facts.returns.map(({ filedOn }) => filedOn),
    ...facts.resolutions.map(({ on }) => on),
    ...facts.rosterEvents.flatMap(({ on, until }) => [on ?? 0, until + 1]),
    ...changesOfTerms(facts, policy),
    // A period has ended, which brings the next cycle into view, or a deadline has passed.
    policy.recurring ? periodEndAfter(asAt - 1, person) + 1 : 0,
    ...owed.cycles.flatMap(({ dueOn, graceEndsOn }) => [
      dueOn + 1,
      graceEndsOn + 1,
      dueAgainOn(person, dueOn) + 1,
    ]),
    // A finding comes or goes.
    dueAgainOn(person, roster.latestMovement?.on) + 1,
    person.latestDate - PLAUSIBLE_DAYS_AHEAD,
    ...(person.restricted?.(person) ?? []).map(({ entity, from }) =>
      Math.max(from, entity.from, person.start),
    ),
  ];
}

/**
 * The first day after `asAt` on which the same facts give another status, reason, `dueOn` or need of owner
 * review. Store that day, and a nightly job need only decide again for those whose day has come.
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

  let examination = examine(facts, settings);
  const answer = answerOf(examination);
  do {
    const today = examination.person.asAt;
    const asAt = turningDays(examination).reduce(
      (first, day) => (day > today && day < first ? day : first),
      Infinity,
    );
    if (asAt > lastDay) return null;
    examination = examine(facts, { ...settings, asAt });
  } while (answerOf(examination) === answer);

  const on = toIso(examination.person.asAt);
  return { on, decision: decide(attester, { ...options, asAt: on }) };
}
