import { rolled } from "../dates/calendar.js";
import type { Day } from "../dates/day.js";
import { type Due, dueFrom } from "../dates/due.js";
import { plus } from "../dates/period.js";
import type { CycleKind } from "../decision.js";
import type { Policy } from "../rulebook/policy.js";

/** One return that is owed, with each step from the day that it counts from to the end of grace. */
export interface Cycle {
  kind: CycleKind;
  countsFrom: Day;
  due: Due;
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
}

/** A recorded cycle ends when it is due. Every other kind ends on the day that it counts from. */
export function openCycle(kind: CycleKind, countsFrom: Day, due: Due, policy: Policy): Cycle {
  const dueByRule = dueFrom(countsFrom, due);
  const dueOn = rolled(dueByRule, policy.calendar);
  return {
    kind,
    countsFrom,
    due,
    endsOn: kind === "recorded" ? dueByRule : countsFrom,
    dueByRule,
    dueUnextended: dueOn,
    dueOn,
    graceEndsOn: plus(dueOn, policy.grace),
    timedOn: null,
  };
}

export function isAnswered({ timedOn }: Cycle): boolean {
  return timedOn !== null;
}
