import { dayArgument } from "./arguments.js";
import { cyclesOwed } from "./cycles/index.js";
import type { IsoDate } from "./dates/day.js";
import type { FullDecision } from "./decision.js";
import type { Attester } from "./facts/attester.js";
import { personAsAt } from "./facts/person.js";
import { readFacts } from "./facts/read.js";
import { findingsOf } from "./findings.js";
import { walkGates } from "./gates/walk.js";
import type { Restricted } from "./restricted/restricted.js";
import { policyOf } from "./rulebook/policy.js";
import type { Rulebook } from "./rulebook/rulebook.js";
import { writeDecision } from "./write-decision.js";

/**
 * The day to decide on, and the policy to decide by.
 *
 * @public
 */
export interface DecideOptions {
  /** The day of the check. Returns and roster events dated after it have not happened yet. */
  asAt: IsoDate;
  /** A rulebook from {@link parseRulebook}. By default, the illustrative {@link IAR1}. */
  rulebook?: Rulebook | undefined;
  /** The entities that nobody may have an interest in, from {@link parseRestricted}. By default, none. */
  restricted?: Restricted | undefined;
}

/**
 * Decides where one person stands on one day.
 *
 * @remarks
 * Five gates are walked in order, and the first that holds decides: is a return required; does the register
 * say enough; has one been filed; does it agree with the register; was it in time and for the right period.
 *
 * The same facts always give the same decision: there is no clock and no time zone. A bad fact never throws
 * and never passes. It is listed in `problems`, and unless a readable fact shows that no return is required,
 * the person is `not_determinable`.
 *
 * @param attester - What the register says about the person. It is not changed.
 * @param options - The day and the rulebook.
 * @throws TypeError if `asAt` is not a date, the rulebook was not parsed, or `attester` is not an object.
 *
 * @example
 * ```ts
 * const lead = { ref: "P-1", role: "engagement_lead", cycleOpenedOn: "2025-11-03" };
 * const decision = decide({ ...lead, returns: [], holdings: [], rosterEvents: [] }, { asAt: "2026-06-30" });
 * decision.status; // => "missing"
 * decision.dueOn; // => "2026-05-02"
 * ```
 *
 * @public
 */
export function decide(attester: Attester, options: DecideOptions): FullDecision {
  const asAt = dayArgument("asAt", options?.asAt);
  const policy = policyOf(options.rulebook);

  const facts = readFacts(attester, policy);
  const person = personAsAt(facts, asAt, policy);
  const owed = cyclesOwed(person);
  const walk = walkGates(person, owed);

  return writeDecision(options.asAt, person, owed, walk, findingsOf(person, owed, walk));
}
