// Findings about when returns were due and filed.
import { type Day, type IsoDate, toIso, yearOf } from "../dates/day.js";
import { dueFrom } from "../dates/due.js";
import type { Ground } from "../evidence.js";
import { coverNeeded, type KnownMatter, owedFor, signedEarly } from "../explain/known.js";
import { periodInWords } from "../explain/phrases.js";
import type { Person } from "../facts/person.js";
import { isTooEarly, signingOpensOn } from "../schedule/counting.js";
import {
  type Cycle,
  eventOf,
  isExtended,
  isFiledInGrace,
  isFiledLate,
  isOverdueOn,
  isWrongPeriod,
  timedBy,
  wrongPeriodEnd,
} from "../schedule/cycle.js";
import { eachGround, type FindingRule, type MatterRule, type Words } from "./finding.js";

function returnFor(ground: Ground, { endsOn }: KnownMatter): string {
  return ground.kind && ground.kind !== "recorded" ? `The return for ${owedFor(ground, endsOn)}` : "A return";
}

export const noReturn: MatterRule = {
  treat: "status",
  find({ owed, missedBy }, raise) {
    for (const cycle of owed.cycles) {
      const { kind, endsOn, dueOn } = cycle;
      if (isOverdueOn(missedBy, cycle))
        raise({ endsOn, since: dueOn + 1, grounds: [{ kind, dueOn: toIso(dueOn), ...eventOf(cycle) }] });
    }
  },
};
export const noReturnWords: Words = {
  label: "No return",
  sentence: (_, matters) =>
    eachGround(
      matters,
      (ground, { endsOn }) =>
        `No return has been filed for ${owedFor(ground, endsOn)}. It was due on ${ground.dueOn}.`,
    ),
  step: "Have the owner obtain what was already overdue, or close the matter.",
  condition: () => "No return counts for the cycle, and that has not been closed.",
};

export const filedLate: MatterRule = {
  treat: "status",
  find({ timed }, raise) {
    for (const cycle of timed) {
      const filing = timedBy(cycle);
      if (!filing || !isFiledLate(cycle)) continue;
      const ground = {
        kind: cycle.kind,
        filedOn: toIso(filing.filedOn),
        graceEndsOn: toIso(cycle.graceEndsOn),
        ...eventOf(cycle),
      };
      raise({ endsOn: cycle.endsOn, since: filing.filedOn, grounds: [ground] });
    }
  },
};
export const filedLateWords: Words = {
  label: "Filed late",
  sentence: (_, matters) =>
    eachGround(
      matters,
      (ground, matter) =>
        `${returnFor(ground, matter)} was filed on ${ground.filedOn}, after the last day to file in time, ${ground.graceEndsOn}.`,
    ),
  step: "Ask why it was late. Record an extension if one was granted, or have the owner close the matter.",
  condition: ({ recurring }) =>
    `${recurring ? "The return by which a cycle is timed" : "The governing return"} was filed after the last day to file in time.`,
};

export const wrongPeriod: MatterRule = {
  treat: "status",
  find({ timed }, raise) {
    for (const cycle of timed) {
      const { first, obligation } = cycle;
      if (!first || !isWrongPeriod(cycle)) continue;
      const { filedOn, coversTo } = first.asWritten;
      const maxAge = obligation.counting?.maxAge;
      const why = isTooEarly(first, cycle) ? { opensOn: toIso(signingOpensOn(cycle)) } : maxAge && { maxAge };
      const ground = { kind: cycle.kind, filedOn, coversTo, ...why, ...eventOf(cycle) };
      raise({ endsOn: wrongPeriodEnd(cycle), since: first.filedOn, grounds: [ground] });
    }
  },
};
export const wrongPeriodWords: Words = {
  label: "Wrong period",
  sentence: (decision, matters) =>
    eachGround(matters, (ground, matter) => {
      const { filedOn, coversTo, maxAge, opensOn } = ground;
      if (maxAge)
        return `${returnFor(ground, matter)} was filed on ${filedOn}, but covers only to ${coversTo}, and its information may be at most ${periodInWords(maxAge)} old.`;
      if (opensOn) return signedEarly({ filedOn, endsOn: matter.endsOn as IsoDate, opensOn });
      return coversTo === null
        ? `The return filed ${filedOn} is from before the cycle opened on ${decision.arithmetic.countsFrom}.`
        : `The return filed ${filedOn} covers only to ${coversTo}, and the cycle runs to ${coverNeeded(decision)}.`;
    }),
  step: "Ask them for a return that fits the period, or have the owner close the matter.",
  condition: ({ recurring, periodFromFilingDay }) =>
    recurring
      ? `Every return for the cycle was filed too long before its period ended${recurring.maxAge ? ", or too long after the day that it covers to" : ""}, and it is not a waived period.`
      : `The governing return covers to a day before the cycle ends${periodFromFilingDay ? ", or gives no such day and was filed before the cycle opened" : ""}.`,
  isPossible: ({ recurring }, { somebodyOwes }) =>
    somebodyOwes && (!recurring || !!recurring.periodsEnd || !!recurring.maxAge),
};

export const filedBeforePeriod: MatterRule = {
  treat: "review",
  find({ timed }, raise) {
    for (const cycle of timed) {
      const { kind, endsOn, obligation } = cycle;
      const { beganOn = 0 } = obligation;
      const since = timedBy(cycle)?.filedOn;
      if (since && since < beganOn && !isWrongPeriod(cycle))
        raise({ endsOn, since, grounds: [{ kind, filedOn: toIso(since), beganOn: toIso(beganOn) }] });
    }
  },
};
export const filedBeforePeriodWords: Words = {
  label: "Filed before the period",
  sentence: (_, matters) =>
    eachGround(
      matters,
      (ground, matter) =>
        `${returnFor(ground, matter)} was filed on ${ground.filedOn}, before ${ground.kind === "recorded" ? "the cycle opened" : "that period began"} on ${ground.beganOn}.`,
    ),
  step: "Have the owner find out whether the return's dates are right, and correct them or close the matter.",
  condition: ({ recurring }) =>
    recurring
      ? "A period is timed by a return that was filed before it began, and is not the wrong period."
      : "The governing return covers the cycle, but was filed before the cycle opened.",
  isPossible: ({ recurring }, { somebodyOwes }) => somebodyOwes && (!recurring || !!recurring.periodsEnd),
};

export const filedInGrace: FindingRule = {
  treat: "note",
  holds: ({ verdicts }) => verdicts.some(({ cycle }) => isFiledInGrace(cycle)),
};
export const filedInGraceWords: Words = {
  label: "Filed in grace",
  sentence: () => "A return was filed after its due date, but inside grace.",
  step: "Have the owner ask why the return needed its days of grace.",
  condition: () => "A return was filed after its due date, but in time.",
};

export const extended: FindingRule = {
  treat: "note",
  holds: ({ verdicts }) => verdicts.some(({ cycle }) => isExtended(cycle)),
};
export const extendedWords: Words = {
  label: "Extended",
  sentence: ({ evidence: { extension } }) =>
    extension
      ? `An extension makes the return for ${owedFor(extension, extension.endsOn)} due on ${extension.dueOn}.`
      : "An extension moved a due date.",
  step: "Have the owner confirm that the extension was granted.",
  condition: () => "An extension raised a due date.",
};

export const holidaysNotListed: FindingRule = {
  treat: "note",
  holds({ person, verdict, verdicts }) {
    const { rollForward, holidays, holidayYears } = person.policy.calendar;
    if (verdicts.length === 0 || !rollForward || holidays.size === 0) return false;
    return !holidayYears.has(yearOf((verdict.cycle as Cycle).dueOn));
  },
};
export const holidaysNotListedWords: Words = {
  label: "Holidays not listed",
  sentence: ({ dueOn }) =>
    `The rulebook lists no holidays for the year of ${dueOn}, so the due date may be too early.`,
  step: "Add that year's holidays to the rulebook.",
  condition: () => "No holiday is listed in the year of the due date.",
  isPossible: ({ calendar }, { somebodyOwes }) =>
    somebodyOwes && !!calendar?.rollForward && !!calendar.holidays?.length,
};

export const stillInGrace: FindingRule = {
  treat: "note",
  holds: ({ person, verdict: { status, cycle } }) =>
    (status === "missing" || status === "stale") && person.asAt <= (cycle as Cycle).graceEndsOn,
};
export const stillInGraceWords: Words = {
  label: "Still in grace",
  sentence: ({ graceEndsOn }) => `A return filed by ${graceEndsOn} is still in time.`,
  step: "Remind them while a return is still in time.",
  condition: () => "They are missing or stale, and the last day to file in time has not passed.",
};

/** The day on which a whole further `due` of the role has run since a day; day 0 if that cannot be worked out. */
export function dueAgainOn({ role }: Person, since: Day | null | undefined): Day {
  return role?.due && since ? dueFrom(since, role.due) : 0;
}

export const cycleOld: FindingRule = {
  treat: "review",
  holds: ({ person, verdict: { reason, cycle } }) =>
    (reason === "in_order" || reason === "closed") &&
    cycle?.kind === "recorded" &&
    person.asAt > dueAgainOn(person, cycle.dueOn),
};
export const cycleOldWords: Words = {
  label: "Old cycle",
  sentence: ({ arithmetic }) =>
    `The cycle on record opened on ${arithmetic.countsFrom}, and the next one would be overdue by now. The register may not have been rolled over.`,
  step: "Have the owner record the day on which their present cycle opened.",
  condition: () =>
    "They are satisfied or their missed return is closed, but the role's rule, counted again from the due date, gives a day before the as-at date. The register was not rolled over.",
  isPossible: ({ recurring }, { somebodyOwes }) => somebodyOwes && !recurring,
};
