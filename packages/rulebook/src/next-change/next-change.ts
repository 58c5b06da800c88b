import { type IsoDate, LAST_DAY, toIso } from "../dates/day.js";
import { type Examination, examine } from "../decide.js";
import type { FullDecision } from "../decision.js";
import type { AttesterInput } from "../facts/attester.js";
import { readFacts } from "../facts/read.js";
import { findingsOf } from "../findings/find.js";
import { compareMatters, isOpen, type Raised } from "../findings/matters.js";
import { type DecideOptions, settingsOf } from "../options.js";
import { needsOwnerReview } from "../routing.js";
import { writeDecision } from "../write-decision.js";
import { nextTurningDay } from "./turning-days.js";

const DAYS_SEARCHED = 731;

/** The next day on which somebody's answer changes, if nothing more is recorded. */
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

/**
 * The first day after `asAt` on which the same facts give another status, reason, `dueOn`, need of owner review
 * or set of open matters. Store that day, and a nightly job need only decide again for those whose day has come.
 *
 * @remarks
 * It looks 731 days ahead. It must be asked again whenever the facts, the rulebook or the restricted list change.
 * It decides again only on days that could differ, so it usually costs a few decisions. A return that is dated after
 * `asAt` costs one more, unless it only repeats the last.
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
 */
export function nextChange(attester: AttesterInput, options: DecideOptions): NextChange | null {
  const settings = settingsOf(options);
  const facts = readFacts(attester, settings.policy);
  const lastDay = Math.min(settings.asAt + DAYS_SEARCHED, LAST_DAY);

  const first = examine(facts, settings);
  let examination = first;
  do {
    const asAt = nextTurningDay(examination);
    if (asAt > lastDay) return null;
    examination = examine(facts, { ...settings, asAt });
  } while (haveSameAnswer(first, examination));

  const on = toIso(examination.person.asAt);
  return { on, decision: writeDecision(on, examination, findingsOf(examination)) };
}
