import type { Day } from "../dates/day.js";
import { type Due, dueFrom, type Period, plus, rolled } from "../dates/due.js";
import type { CycleKind } from "../decision.js";
import type { Filing } from "../facts/entries.js";
import type { Policy } from "../rulebook/policy.js";
import type { Counting } from "./counting.js";

/** Why a return is owed, and by what rule. */
export interface Obligation {
  kind: CycleKind;
  /** The name of an event, as the rulebook writes it. */
  event?: string;
  countsFrom: Day;
  /** The day after a waiver that put the deadline off. The rule is then counted from this day. */
  resumedOn?: Day | undefined;
  due: Due;
  /** For a renewal, the day that started the clock, and how long that runs. */
  renews?: { from: Day; after: Period; missed: boolean };
  /** The first day of a period, or of a recorded cycle. */
  beganOn?: Day;
  /** It is absent for a recorded cycle, for which every return counts. */
  counting?: Counting;
}

/** One return that is owed, with each step from the day that it counts from to the end of grace. */
export interface Cycle {
  obligation: Obligation;
  kind: CycleKind;
  grace: Period;
  endsOn: Day;
  /** The day that the obligation's rule gives. */
  dueByRule: Day;
  /** `dueByRule`, rolled forward if the calendar says so. */
  dueUnextended: Day;
  /** `dueUnextended`, raised by any extension. */
  dueOn: Day;
  graceEndsOn: Day;
  /** The first return that counts for it. For a recorded cycle, it is the governing return. */
  first: Filing | null;
  /** The first of its returns that fits it. */
  firstFit: Filing | null;
  /** The returns that count for it, and for no later cycle of its series. For a period, that is all of them. */
  returns: Filing[];
  /** Whether it is a period whose end and due date both lie within one dated waiver. */
  waived: boolean;
}

/** A recorded cycle ends when it is due. Every other kind ends on the day that it counts from. */
export function openCycle(obligation: Obligation, grace: Period, { calendar }: Policy): Cycle {
  const { kind, countsFrom, resumedOn = countsFrom, due } = obligation;
  const dueByRule = dueFrom(resumedOn, due);
  const dueOn = rolled(dueByRule, calendar);
  return {
    obligation,
    kind,
    grace,
    endsOn: kind === "recorded" ? dueByRule : countsFrom,
    dueByRule,
    dueUnextended: dueOn,
    dueOn,
    graceEndsOn: plus(dueOn, grace),
    first: null,
    firstFit: null,
    returns: [],
    waived: false,
  };
}

/** An extension can raise a due date, and never lowers one. */
export function extend(cycle: Cycle, until: Day): void {
  cycle.dueOn = Math.max(cycle.dueOn, until);
  cycle.graceEndsOn = plus(cycle.dueOn, cycle.grace);
}

/** Only what a decision says of an event's cycle has the key `event`. */
export function eventOf({ obligation: { event } }: Cycle): { event: string } | undefined {
  return event === undefined ? undefined : { event };
}

export function hasReturn({ first }: Cycle): boolean {
  return first !== null;
}

/** The return by which its filing is timed. */
export function timedBy({ first, firstFit }: Cycle): Filing | null {
  return firstFit ?? first;
}

/** Whether it had no return when this day began, and was past its due date. */
export function isOverdueOn(day: Day, cycle: Cycle): boolean {
  return !hasReturn(cycle) && cycle.dueOn < day;
}

/** The days from its due date to its filing. What was waived could not be filed late. */
export function daysLate(cycle: Cycle): number {
  return cycle.waived ? 0 : Math.max(0, (timedBy(cycle)?.filedOn ?? 0) - cycle.dueOn);
}

/** The last day of grace is in time. */
export function isFiledLate(cycle: Cycle): boolean {
  return cycle.dueOn + daysLate(cycle) > cycle.graceEndsOn;
}

export function isExtended({ dueOn, dueUnextended }: Cycle): boolean {
  return dueOn > dueUnextended;
}

export function isFiledInGrace(cycle: Cycle): boolean {
  return daysLate(cycle) > 0 && !isFiledLate(cycle);
}

export function isWrongPeriod({ first, firstFit, waived }: Cycle): boolean {
  return first !== null && firstFit === null && !waived;
}

/** The `endsOn` of a cycle's `wrong_period` matter. A recorded cycle is the only one, and needs no naming. */
export function wrongPeriodEnd({ kind, endsOn }: Cycle): Day | null {
  return kind === "recorded" ? null : endsOn;
}
