// What somebody should do about a decision, and what would have to be filed or recorded to change it.
import type { Reason } from "../decision.js";
import { WORDS } from "../findings/words.js";
import { DOUBTS } from "./doubts.js";
import { hintsOf } from "./hints.js";
import { coverNeeded, entryFor, type Known, named, openMatters, owedFor } from "./known.js";
import { listed, periodInWords } from "./phrases.js";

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

/** What the deciding cycle's return must be, apart from fresh. */
function coverWanted(decision: Known): string {
  const { arithmetic, asAt, reason, evidence } = decision;
  const { kind, lookBack, maxAge } = arithmetic;
  const day = coverNeeded(decision);
  if (kind === "renewal") return "new return";
  if (kind === "event" && !lookBack)
    return `return for ${owedFor(arithmetic, day)} that covers to that day or later`;
  if (kind === "event" && lookBack) {
    const when = asAt < day ? ` (signed no more than ${periodInWords(lookBack)} before it)` : "";
    return `return for ${owedFor(arithmetic, day)}${when}`;
  }
  const early = reason === "wrong_period" && evidence.signedEarly?.endsOn === day && evidence.signedEarly;
  if (early) return `new return that covers to ${day} and is signed on or after ${early.opensOn}`;
  return `return that covers to ${day}${maxAge ? " or later" : ""}`;
}

/** The return that the deciding cycle needs, after the word "a". */
function wanted(decision: Known): string {
  const { maxAge } = decision.arithmetic;
  return coverWanted(decision) + (maxAge ? ` (with information at most ${periodInWords(maxAge)} old)` : "");
}

function askForReturn(decision: Known): string {
  return isInGrace(decision)
    ? `Remind them: a ${wanted(decision)} is still in time if filed by ${decision.graceEndsOn}.`
    : `Ask them for a ${wanted(decision)}.`;
}

function lateWarning(decision: Known): string {
  return isInGrace(decision)
    ? `To be in time it must be filed by ${decision.graceEndsOn}.`
    : `The last day to file in time was ${decision.graceEndsOn}, so it will be late unless an extension is recorded.`;
}

function fileMissed(decision: Known): Steps {
  const missed = decision.cycles.filter(({ status }) => status === "missing");
  if (missed.length === 1)
    return { next: askForReturn(decision), remedy: `A ${wanted(decision)}. ${lateWarning(decision)}` };

  const areToDays = missed.every(({ kind }) => kind !== "event" && kind !== "renewal");
  const all = missed.map((cycle) => (areToDays ? cycle.endsOn : owedFor(cycle, cycle.endsOn)));
  const quoted = listed(
    all.length > MISSED_QUOTED ? [...all.slice(0, MISSED_QUOTED), "the later ones"] : all,
  );
  return areToDays
    ? {
        next: `Ask them for all ${all.length} returns, starting with the one that covers to ${all[0]}.`,
        remedy: `A return for each missed cycle, covering to ${quoted}.`,
      }
    : {
        next: `Ask them for what is missing, starting with a ${wanted(decision)}.`,
        remedy: `A return for ${quoted}. One return may count for several of these.`,
      };
}

/** The open matters of a code that the governing return raises. */
function namedInGoverning(code: string, decision: Known): string {
  const { filedOn } = decision.evidence.governingReturn;
  return named(
    openMatters(decision, code).filter(({ grounds }) => grounds.some((each) => each.filedOn === filedOn)),
  );
}

/** The steps for each row that leaves somebody on the worklist. */
const STEPS: Partial<Record<Reason, (decision: Known) => Steps>> = {
  no_return: fileMissed,
  returns_disagree: () => ({
    next: WORDS.returns_disagree.step,
    remedy: "A correction to the return that is wrong. Filing again does not resolve it.",
  }),
  declared_after_disposal: (decision) => ({
    next: WORDS.declared_after_disposal.step,
    remedy: `A correction that takes ${namedInGoverning("declared_after_disposal", decision)} off that return or, if it was still held, a disposal date of ${decision.evidence.declaredAfterDisposal.goneBefore} or later.`,
  }),
  undeclared_holding: (decision) => ({
    next: WORDS.undeclared_holding.step,
    remedy: `A correction that adds ${namedInGoverning("undeclared_holding", decision)} to that return, or the dates that show it was not held on ${decision.evidence.undeclaredHolding.heldOn}.`,
  }),
  filed_late: ({ evidence }) => ({
    next: WORDS.filed_late.step,
    remedy: `An extension, if one was granted, that with grace reaches ${evidence.lateFiling.filedOn}. Filing again does not help.`,
  }),
  wrong_period: (decision) => ({
    next: askForReturn(decision),
    remedy: `A ${wanted(decision)}${decision.arithmetic.kind === "recorded" ? ", and agrees with the one on file" : ""}. ${lateWarning(decision)}`,
  }),
};

const LOOK_AT_FILE = "Have the owner look at their file.";

/** The step of somebody's gravest finding for review, if they have one. */
function reviewStep({ findings }: Known): string | undefined {
  const codes = findings.filter(({ review }) => review).map(({ code }): string => code);
  if (codes.length === 0) return undefined;
  return Object.entries(WORDS).find(([code]) => codes.includes(code))?.[1].step ?? LOOK_AT_FILE;
}

function stepWithoutChasing(decision: Known): string {
  const review = reviewStep(decision);
  if (decision.status === "not_yet_due")
    return `${review ?? "Nothing yet."} A ${wanted(decision)} is due by ${decision.dueOn}.`;
  if (review) return review;
  if (decision.evidence.overdueInEarlierRole)
    return "Nothing to chase. Have the owner obtain what was already overdue.";
  return openMatters(decision, "no_return").length > 0
    ? `Nothing to chase. ${WORDS.no_return.step}`
    : "Nothing to do.";
}

function rowSteps(decision: Known): { next: string; remedy: string | null } {
  const { status, reason } = decision;
  if (status === "not_required" || status === "not_yet_due" || status === "satisfied")
    return { next: stepWithoutChasing(decision), remedy: null };
  const doubt = entryFor(reason, DOUBTS);
  if (doubt) return { next: doubt.next, remedy: doubt.remedy(decision) };
  return entryFor(reason, STEPS)?.(decision) ?? { next: LOOK_AT_FILE, remedy: null };
}

export function stepsOf(decision: Known): { nextStep: string; remedy: string | null } {
  const { next, remedy } = rowSteps(decision);
  return { nextStep: [next, ...hintsOf(decision).flatMap(({ fix }) => fix ?? [])].join(" "), remedy };
}
