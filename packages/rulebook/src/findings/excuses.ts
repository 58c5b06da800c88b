// Findings about somebody whom gate 1 excuses, and about dates that may be slips.
import { toIso } from "../dates/day.js";
import type { Examination } from "../decide.js";
import { doubtInWords } from "../explain/doubts.js";
import { type Known, openMatters } from "../explain/known.js";
import type { Person } from "../facts/person.js";
import { eachGround, type FindingRule, type MatterRule, type Words } from "./finding.js";
import { dueAgainOn, noReturnWords } from "./timing.js";

/** A leaver may still send in a last return for this many days. */
export const DAYS_TO_WIND_UP = 90;
export const PLAUSIBLE_DAYS_AHEAD = 731;

function hasMissed({ matters }: Examination): boolean {
  return matters.some(({ code, closedBy }) => code === "no_return" && closedBy === null);
}

function overdue(decision: Known, when: string): string {
  const open = openMatters(decision, "no_return");
  const lead = `${open.length > 1 ? `${open.length} returns were` : "A return was"} already overdue when ${when}.`;
  return open.length === 0 ? lead : `${lead} ${noReturnWords.sentence(decision, open)}`;
}

const OBTAIN_OVERDUE = "Have the owner obtain what was already overdue, or close the matter.";

export const leftWhileOverdue: FindingRule = {
  treat: "lapse",
  holds: (examination) =>
    examination.verdict.gate === 1 && examination.verdict.reason !== "waived" && hasMissed(examination),
};
export const leftWhileOverdueWords: Words = {
  label: "Left while overdue",
  sentence: (decision) =>
    overdue(decision, decision.reason === "role_exempt" ? "they became exempt" : "they left"),
  step: OBTAIN_OVERDUE,
  condition: ({ recurring }) =>
    `They have left${recurring ? " or become exempt" : ""}, and a cycle that was due before that day has no return and is not closed.`,
  isPossible: ({ recurring }, { somebodyOwes, somebodyIsExempt }) =>
    somebodyOwes && (!recurring?.leavers || somebodyIsExempt),
};

export const overdueBeforeWaiver: FindingRule = {
  treat: "lapse",
  holds: (examination) => examination.verdict.reason === "waived" && hasMissed(examination),
};
export const overdueBeforeWaiverWords: Words = {
  label: "Overdue before a waiver",
  sentence: (decision) => overdue(decision, "the waiver began"),
  step: OBTAIN_OVERDUE,
  condition: () =>
    "They have a waiver, and a cycle that was due before it began has no return and is not closed.",
};

export const joinerExemptionOld: FindingRule = {
  treat: "review",
  holds: ({ person, verdict }) =>
    verdict.reason === "new_joiner" && person.asAt > dueAgainOn(person, person.roster.latestMovement?.on),
};
export const joinerExemptionOldWords: Words = {
  label: "No longer a new joiner",
  sentence: () =>
    "They are still marked as a new joiner, and the register does not show that they joined recently enough for that.",
  step: "Have the owner find out whether they are still a new joiner, and correct the register.",
  condition: () =>
    "They are excused as a new joiner, but the role's rule, counted from their joining, gives a day before the as-at date or cannot be worked out.",
  isPossible: ({ recurring }) => !recurring,
};

export const excusedUnchecked: MatterRule = {
  treat: "review",
  find({ person: { start }, excuse }, raise) {
    if (!excuse?.doubt) return;
    const { doubt, beganOn } = excuse;
    if (doubt === "unreadable_fact") raise({ since: 0, grounds: [{ reason: doubt }] });
    else if (start && beganOn && beganOn > start) raise({ since: beganOn, grounds: [{ reason: doubt }] });
  },
  canClose: ({ excuse }) => excuse?.doubt !== "unreadable_fact",
};
export const excusedUncheckedWords: Words = {
  label: "Excused, but not checked",
  sentence: (decision, matters) =>
    eachGround(
      matters,
      ({ reason }) =>
        `They are excused, but their record could not be checked. ${doubtInWords(reason, decision)}`,
    ),
  step: "Have the owner complete their record, so that the time before they were excused can be checked.",
  condition: () =>
    "Gate 1 excuses them, and either a fact cannot be read, or a row of gate 2 holds and the excuse began after their start.",
  isPossible: () => true,
};

export const filedAfterLeaving: MatterRule = {
  treat: "review",
  find({ person: { returns, trackedFrom }, excuse }, raise) {
    if (excuse?.reason !== "role_vacated" || excuse.beganOn === null) return;
    for (const { filedOn } of returns)
      if (filedOn > excuse.beganOn + DAYS_TO_WIND_UP && filedOn >= trackedFrom)
        raise({ since: filedOn, grounds: [{ filedOn: toIso(filedOn) }] });
  },
};
export const filedAfterLeavingWords: Words = {
  label: "Filed after leaving",
  sentence: ({ evidence }, matters) =>
    eachGround(
      matters,
      ({ filedOn }) =>
        `A return was filed on ${filedOn}, long after they left on ${evidence.movement.on}, so they may have come back.`,
    ),
  step: "Have the owner find out whether they have come back, and record their joining if so.",
  condition: () => `They have left, and filed a return more than ${DAYS_TO_WIND_UP} days afterwards.`,
  isPossible: () => true,
};

export function hasImplausibleDate(person: Person): boolean {
  return person.latestDate > person.asAt + PLAUSIBLE_DAYS_AHEAD;
}

export const implausibleDate: FindingRule = {
  treat: "review",
  holds: ({ person }) => hasImplausibleDate(person),
};
export const implausibleDateWords: Words = {
  label: "Implausible date",
  sentence: ({ evidence }) =>
    `The date ${evidence.implausibleDate} is over two years ahead, and may be a slip.`,
  step: "Have the owner find out whether that date is right, and correct it.",
  condition: () => "One of their dates is more than 731 days after the as-at date.",
  isPossible: () => true,
};

export const laterFactsSetAside: FindingRule = {
  treat: "note",
  holds: ({ person: { facts, returns, resolutions, concerns, roster } }) =>
    roster.setAside ||
    returns.length < facts.returns.length ||
    resolutions.length < facts.resolutions.length ||
    concerns.length < facts.concerns.length,
};
export const laterFactsSetAsideWords: Words = {
  label: "Later facts set aside",
  sentence: ({ asAt }) => `Returns or roster changes dated after ${asAt} were set aside.`,
  step: "Have the owner find out whether the later dates are right.",
  condition: () => "A return, a roster change, a resolution or a concern was set aside.",
  isPossible: () => true,
};
