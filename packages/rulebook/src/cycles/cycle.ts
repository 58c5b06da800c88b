import type { Day } from "../dates/day.js";
import { type Due, dueFrom, type Period, plus, rolled } from "../dates/due.js";
import type { CycleKind } from "../decision.js";
import type { Policy } from "../rulebook/policy.js";

/** One return that is owed, with each step from the day that it counts from to the end of grace. */
export interface Cycle {
  kind: CycleKind;
  countsFrom: Day;
  due: Due;
  grace: Period;
  endsOn: Day;
  /** `countsFrom` + `due`. */
  dueByRule: Day;
  /** `dueByRule`, rolled forward if the calendar says so. */
  dueUnextended: Day;
  /** `dueUnextended`, raised by any extension. */
  dueOn: Day;
  graceEndsOn: Day;
  /** The day by which its filing is timed, or `null` if no return answers it. */
  timedOn: Day | null;
  /** Whether it is a period whose end and due date both lie within one dated waiver. */
  waived: boolean;
}

/** A recorded cycle ends when it is due. Every other kind ends on the day that it counts from. */
export function openCycle(
  kind: CycleKind,
  countsFrom: Day,
  due: Due,
  grace: Period,
  { calendar }: Policy,
): Cycle {
  const dueByRule = dueFrom(countsFrom, due);
  const dueOn = rolled(dueByRule, calendar);
  return {
    kind,
    countsFrom,
    due,
    grace,
    endsOn: kind === "recorded" ? dueByRule : countsFrom,
    dueByRule,
    dueUnextended: dueOn,
    dueOn,
    graceEndsOn: plus(dueOn, grace),
    timedOn: null,
    waived: false,
  };
}

export function isAnswered({ timedOn }: Cycle): boolean {
  return timedOn !== null;
}

/** Whether it was still unanswered when this day began, and past its due date. */
export function isOverdueOn(day: Day, cycle: Cycle): boolean {
  return !isAnswered(cycle) && cycle.dueOn < day;
}

/** The days from its due date to its filing. What was waived could not be filed late. */
export function daysLate({ timedOn, dueOn, waived }: Cycle): number {
  return timedOn === null || waived ? 0 : Math.max(0, timedOn - dueOn);
}

/** The last day of grace is in time. */
export function isFiledLate(cycle: Cycle): boolean {
  return cycle.dueOn + daysLate(cycle) > cycle.graceEndsOn;
}

export function isFiledInGrace(cycle: Cycle): boolean {
  return daysLate(cycle) > 0 && !isFiledLate(cycle);
}
