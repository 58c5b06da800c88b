// The words of every finding, and how a decision's matters and findings are put into them.
import type { FindingCode, MatterCode } from "../decision.js";
import {
  closureInWords,
  entryFor,
  type Known,
  type KnownMatter,
  lapseOf,
  notKnown,
  openMatters,
} from "../explain/known.js";
import * as declarations from "./declarations.js";
import * as excuses from "./excuses.js";
import type { Words } from "./finding.js";
import * as holdings from "./holdings.js";
import * as interests from "./interests.js";
import * as timing from "./timing.js";

/** The gravest first. Somebody who is only in review is given the step of the first that they have. */
export const WORDS: Record<FindingCode | MatterCode, Words> = {
  not_disposed: interests.notDisposedWords,
  restricted_interest: interests.restrictedInterestWords,
  concern_raised: interests.concernRaisedWords,
  unexpected_answer: declarations.unexpectedAnswerWords,
  undeclared_holding: holdings.undeclaredHoldingWords,
  returns_disagree: declarations.returnsDisagreeWords,
  declaration_withdrawn: declarations.declarationWithdrawnWords,
  declared_after_disposal: holdings.declaredAfterDisposalWords,
  declares_interest: declarations.declaresInterestWords,
  excused_unchecked: excuses.excusedUncheckedWords,
  filed_after_leaving: excuses.filedAfterLeavingWords,
  no_return: timing.noReturnWords,
  left_while_overdue: excuses.leftWhileOverdueWords,
  overdue_before_waiver: excuses.overdueBeforeWaiverWords,
  cycle_old: timing.cycleOldWords,
  joiner_exemption_old: excuses.joinerExemptionOldWords,
  wrong_period: timing.wrongPeriodWords,
  filed_late: timing.filedLateWords,
  filed_before_period: timing.filedBeforePeriodWords,
  unmatched_disposal: holdings.unmatchedDisposalWords,
  implausible_date: excuses.implausibleDateWords,
  later_facts_set_aside: excuses.laterFactsSetAsideWords,
  still_in_grace: timing.stillInGraceWords,
  filed_in_grace: timing.filedInGraceWords,
  extended: timing.extendedWords,
  holidays_not_listed: timing.holidaysNotListedWords,
};

/**
 * What a report calls a matter or a finding. A code that this release does not know is given back as it stands.
 *
 * @example
 * ```ts
 * labelOf("filed_late"); // => "Filed late"
 * ```
 */
export function labelOf(code: string): string {
  return entryFor(code, WORDS)?.label ?? code;
}

/** What lies behind some matters of one code. */
export function mattersInWords(code: string, matters: readonly KnownMatter[], decision: Known): string {
  const say = (some: readonly KnownMatter[]) =>
    entryFor(code, WORDS)?.sentence(decision, some) || notKnown("matter", code);
  const plain = matters.filter(({ closedUntil }) => !closedUntil);
  const lapsed = matters
    .filter(({ closedUntil }) => closedUntil)
    .map((matter) => say([matter]) + lapseOf(matter));
  return (plain.length > 0 || lapsed.length === 0 ? [say(plain), ...lapsed] : lapsed).join(" ");
}

/** A finding that has matters gives the open ones, and then each closed one with who closed it. */
export function findingInWords(code: string, decision: Known): string {
  const matters = decision.matters.filter((matter) => matter.code === code);
  if (matters.length === 0) return entryFor(code, WORDS)?.sentence(decision, []) || notKnown("finding", code);

  const open = openMatters(decision, code);
  const closed = matters.flatMap((matter) =>
    matter.closedBy ? `${mattersInWords(code, [matter], decision)} ${closureInWords(matter.closedBy)}` : [],
  );
  return (open.length > 0 ? [mattersInWords(code, open, decision), ...closed] : closed).join(" ");
}
