// What somebody should do about a decision, and what would have to be filed or recorded to change it.
import type { Reason } from "../decision.js";
import { needsOwnerReview } from "../routing.js";
import { coverNeeded, entryFor, type Known, openMatters } from "./known.js";
import { named } from "./matters.js";
import { listed } from "./phrases.js";

interface Steps {
  /** What a person should do now. */
  next: string;
  /** What would have to be filed or recorded for this row to stop holding. */
  remedy: string;
}

const MISSED_QUOTED = 8;

function isInGrace({ findings }: Known): boolean {
  return findings.some(({ code }) => code === "still_in_grace");
}

function askForReturn(decision: Known): string {
  const wanted = `a return that covers to ${coverNeeded(decision)}`;
  return isInGrace(decision)
    ? `Remind them: ${wanted} is still in time if filed by ${decision.graceEndsOn}.`
    : `Ask them for ${wanted}.`;
}

function lateWarning(decision: Known): string {
  return isInGrace(decision)
    ? `To be in time it must be filed by ${decision.graceEndsOn}.`
    : `The last day to file in time was ${decision.graceEndsOn}, so it will be late unless an extension is recorded.`;
}

function fileMissed(decision: Known): Steps {
  const ends = decision.cycles.filter(({ status }) => status === "missing").map(({ endsOn }) => endsOn);
  if (ends.length === 1) {
    return {
      next: askForReturn(decision),
      remedy: `A return that covers to ${ends[0]}. ${lateWarning(decision)}`,
    };
  }
  const quoted = ends.length > MISSED_QUOTED ? [...ends.slice(0, MISSED_QUOTED), "the later ones"] : ends;
  return {
    next: `Ask them for all ${ends.length} returns, starting with the one that covers to ${ends[0]}.`,
    remedy: `A return for each missed cycle, covering to ${listed(quoted)}.`,
  };
}

/** The steps for each row that leaves somebody on the worklist, or not determinable. */
const STEPS: Partial<Record<Reason, (decision: Known) => Steps>> = {
  unreadable_fact: () => ({
    next: "Correct the entries that could not be read, and check again.",
    remedy: "A readable entry in place of each one that is named.",
  }),
  roster_events_unclear: () => ({
    next: "Find out when they joined and left, and record it.",
    remedy:
      "A date on every joining and vacancy, with the last joining and the last vacancy on different days.",
  }),
  role_unknown: () => ({
    next: "Correct their role on the roster, or add it to the rulebook.",
    remedy: "A role that the rulebook has, by its name or an alias.",
  }),
  cycle_not_recorded: () => ({
    next: "Find out when their cycle opened, and record it.",
    remedy: "The date on which their cycle opened, on the roster.",
  }),
  kind_not_stated: ({ evidence }) => ({
    next: "Open the return, and record what kind it is.",
    remedy: `The kind of the return filed ${evidence.incompleteReturn.filedOn}.`,
  }),
  period_not_stated: ({ evidence }) => ({
    next: "Open the return, and record the period that it covers.",
    remedy: `The last day covered by the return filed ${evidence.incompleteReturn.filedOn}.`,
  }),
  declaration_not_stated: ({ evidence }) => ({
    next: "Open the return, and record what it declares.",
    remedy: `What the return filed ${evidence.incompleteReturn.filedOn} declares, even if that is nothing.`,
  }),
  no_return: fileMissed,
  returns_disagree: () => ({
    next: "Have the owner find out which return is right, and correct the register.",
    remedy: "A correction to the return that is wrong. Filing again does not resolve it.",
  }),
  declared_after_disposal: (decision) => ({
    next: "Have the owner find out whether the return or the disposal date is wrong, and correct it.",
    remedy: `A correction that takes ${named(openMatters(decision, "declared_after_disposal"))} off that return or, if it was still held, a disposal date of ${decision.evidence.declaredAfterDisposal.goneBefore} or later.`,
  }),
  undeclared_holding: (decision) => ({
    next: "Have the owner find out whether the return or the holding is wrong, and correct it.",
    remedy: `A correction that adds ${named(openMatters(decision, "undeclared_holding"))} to that return, or the dates that show it was not held on ${decision.evidence.undeclaredHolding.heldOn}.`,
  }),
  filed_late: ({ evidence }) => ({
    next: "Ask why it was late. Record an extension if one was granted, or have the owner close the matter.",
    remedy: `An extension, if one was granted, that with grace reaches ${evidence.lateFiling.filedOn}. Filing again does not help.`,
  }),
  wrong_period: (decision) => ({
    next: askForReturn(decision),
    remedy: `A return that covers to ${coverNeeded(decision)}, and agrees with the one on file. ${lateWarning(decision)}`,
  }),
};

function stepWithoutChasing(decision: Known): string {
  const { status, dueOn } = decision;
  const awaited = () => `A return that covers to ${coverNeeded(decision)} is due by ${dueOn}.`;
  if (needsOwnerReview(decision)) {
    const review = "Nothing to chase. Have the owner look at the findings.";
    return status === "not_yet_due" ? `${review} ${awaited()}` : review;
  }
  if (status === "not_yet_due") return `Nothing yet. ${awaited()}`;
  return openMatters(decision, "no_return").length > 0
    ? "Nothing to chase. Have the owner obtain what was already overdue, or close the matter."
    : "Nothing to do.";
}

export function stepsOf(decision: Known): { nextStep: string; remedy: string | null } {
  const { status, reason, evidence } = decision;
  const isLeftAlone = status === "not_required" || status === "not_yet_due" || status === "satisfied";
  const steps = isLeftAlone ? undefined : entryFor(reason, STEPS)?.(decision);
  const next = isLeftAlone
    ? stepWithoutChasing(decision)
    : (steps?.next ?? "Have the owner look at their file.");

  const elsewhere = evidence.countedElsewhere;
  const correction = elsewhere
    ? ` If the return filed ${elsewhere.filedOn} was meant to cover to ${elsewhere.mayBeFor}, record that it does.`
    : "";
  return { nextStep: next + correction, remedy: steps?.remedy ?? null };
}
