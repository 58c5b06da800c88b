import type { FindingCode } from "../decision.js";
import type { Known } from "./known.js";
import { coverNeeded } from "./known.js";
import { itemsInWords } from "./phrases.js";

/** A sentence for each finding. The tests of gates 4 and 5 read the same whether or not they decided. */
export const FINDING_SENTENCES: Record<FindingCode, (decision: Known) => string> = {
  returns_disagree: ({ evidence }) => {
    const [one, other] = evidence.disagreement;
    return `The return filed ${one.filedOn} declares ${itemsInWords(one)}, but the one filed ${other.filedOn} declares ${itemsInWords(other)}.`;
  },
  declared_after_disposal: ({ evidence: { governingReturn, declaredAfterDisposal } }) => {
    const { relationship, disposedOn, goneBefore } = declaredAfterDisposal;
    const limit =
      goneBefore === governingReturn.filedOn ? "it was filed" : `the period began on ${goneBefore}`;
    return `The return filed ${governingReturn.filedOn} declares "${relationship}", which was disposed of on ${disposedOn}, before ${limit}.`;
  },
  undeclared_holding: ({ evidence: { governingReturn, undeclaredHolding } }) =>
    `The return filed ${governingReturn.filedOn} does not declare "${undeclaredHolding.relationship}", which the register shows as held on ${undeclaredHolding.heldOn}.`,
  filed_late: ({ evidence: { lateFiling } }) =>
    `A return was filed on ${lateFiling.filedOn}, after the last day to file in time, ${lateFiling.graceEndsOn}.`,
  wrong_period: (decision) => {
    const { filedOn, coversTo } = decision.evidence.governingReturn;
    return coversTo === null
      ? `The return filed ${filedOn} is from before the cycle opened on ${decision.arithmetic.countsFrom}.`
      : `The return filed ${filedOn} covers only to ${coversTo}, and the cycle runs to ${coverNeeded(decision)}.`;
  },
  unmatched_disposal: ({ evidence: { unmatchedDisposal } }) =>
    `"${unmatchedDisposal.declared}" is declared but not on file, and "${unmatchedDisposal.relationship}" was disposed of on ${unmatchedDisposal.disposedOn}. They may be one thing in two wordings.`,
  declares_interest: ({ evidence }) => `They declare ${itemsInWords(evidence.governingReturn)}.`,
  filed_in_grace: () => "A return was filed after its due date, but inside grace.",
  extended: () => "An extension moved a due date.",
  holidays_not_listed: ({ dueOn }) =>
    `The rulebook lists no holidays for the year of ${dueOn}, so the due date may be too early.`,
  still_in_grace: ({ graceEndsOn }) => `A return filed by ${graceEndsOn} is still in time.`,
  cycle_old: ({ arithmetic }) =>
    `The cycle on record opened on ${arithmetic.countsFrom}, and the next one would be overdue by now. The register may not have been rolled over.`,
  left_while_overdue: () => "A return was already overdue when they left.",
  joiner_exemption_old: () =>
    "They are still marked as a new joiner, and the register does not show that they joined recently enough for that.",
  implausible_date: ({ evidence }) =>
    `The date ${evidence.implausibleDate} is over two years ahead, and may be a slip.`,
  later_facts_set_aside: ({ asAt }) => `Returns or roster changes dated after ${asAt} were set aside.`,
  filed_before_period: () => "A return was filed before the period that it covers began.",
  declaration_withdrawn: () => "An item that was declared for this period is left out of a later return.",
  unexpected_answer: () => "A question was not answered as the rulebook expects.",
  restricted_interest: () => "They have an interest in a restricted entity.",
  overdue_before_waiver: () => "A return was already overdue when the waiver began.",
};
