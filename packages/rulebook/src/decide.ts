import type { FullDecision } from "./decision.js";
import type { AttesterInput } from "./facts/attester.js";
import { type Person, personAsAt } from "./facts/person.js";
import { type Facts, readFacts } from "./facts/read.js";
import { findingsOf, findMatters } from "./findings/find.js";
import { type Inquiry, inquiryInto } from "./findings/inquiry.js";
import type { Matters } from "./findings/matters.js";
import { type CycleVerdict, decidingVerdict, type Verdict, walkCycle, walkPerson } from "./gates/walk.js";
import { type DecideOptions, type Settings, settingsOf } from "./options.js";
import { NOTHING_OWED, type Owed } from "./schedule/schedule.js";
import { writeDecision } from "./write-decision.js";

/** All that the rules make of one person on one day. */
export interface Examination {
  person: Person;
  owed: Owed;
  inquiry: Inquiry;
  matters: Matters;
  /** One for each cycle. Empty if gate 1 or 2 decided. */
  verdicts: readonly CycleVerdict[];
  verdict: Verdict;
}

/** The rules, as their steps. Gates 1 and 2 come before the matters, and gates 3 to 5 hold only while one is open. */
export function examine(facts: Facts, settings: Settings): Examination {
  const person = personAsAt(facts, settings);
  const owed = person.role ? settings.policy.schedule.owedBy(person) : NOTHING_OWED;
  const stop = walkPerson(person, owed);

  const inquiry = inquiryInto(person, owed, stop);
  const matters = findMatters(inquiry);

  const verdicts = stop ? [] : owed.cycles.map((cycle) => walkCycle(cycle, person, owed, matters));
  const verdict = stop ?? decidingVerdict(verdicts, person, owed);
  return { person, owed, inquiry, matters, verdicts, verdict };
}

/**
 * Decides where one person stands on one day.
 *
 * @remarks
 * Five gates are taken in order, and the first that stops the person decides: is a return required; does the register
 * say enough; has one been filed; does it agree with the register; was it in time and for the right period.
 *
 * The same facts always give the same decision: there is no clock and no time zone. A bad fact never throws
 * and never passes. It is listed in `problems`, and unless a readable fact shows that no return is required,
 * the person is `not_determinable`.
 *
 * @param attester - What the register says about the person. It is not changed.
 * @param options - The day, the rulebook and the restricted entities.
 * @throws TypeError if `asAt` is not a date, the rulebook or the restricted list was not parsed, an option's
 * name is misspelt, or `attester` is not an object.
 *
 * @example
 * ```ts
 * const lead = { ref: "P-1", role: "engagement_lead", cycleOpenedOn: "2025-11-03" };
 * const decision = decide({ ...lead, returns: [], holdings: [], rosterEvents: [] }, { asAt: "2026-06-30" });
 * decision.status; // => "missing"
 * decision.dueOn; // => "2026-05-02"
 * ```
 */
export function decide(attester: AttesterInput, options: DecideOptions): FullDecision {
  const settings = settingsOf(options);
  const examination = examine(readFacts(attester, settings.policy), settings);
  return writeDecision(options.asAt, examination, findingsOf(examination));
}
