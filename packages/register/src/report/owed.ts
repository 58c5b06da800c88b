// The returns that somebody still has to file: those that are overdue, and those that soon will be.
import {
  type Attester,
  addPeriod,
  type CycleDecision,
  type CycleKind,
  type Decision,
  decide,
  type IsoDate,
  isIsoDate,
} from "@attest/rulebook";
import type { CheckedRegister } from "../check/outcome.js";

const MILLISECONDS_IN_A_DAY = 86_400_000;

/** A return that somebody still has to file. */
export interface OwedReturn {
  /** Why it is owed. */
  kind: CycleKind;
  /** The name of the event that calls for it. Present if its kind is `event`. */
  event?: string;
  /** The day that it must cover to. */
  endsOn: IsoDate;
  /** The day it is due. */
  dueOn: IsoDate;
  /** The last day on which a filing is in time. */
  graceEndsOn: IsoDate;
  /** The days from `dueOn` to the day of the check, or 0 if it is not yet due. */
  daysOverdue: number;
}

/** A late or contradicted return is on file, and another would not help. One for the wrong period leaves it owed. */
function isUnfiled({ reason }: CycleDecision): boolean {
  return reason === "no_return" || reason === "wrong_period";
}

function owedOn(asAt: IsoDate, { kind, event, endsOn, dueOn, graceEndsOn }: CycleDecision): OwedReturn {
  const daysOverdue = Math.max(0, (Date.parse(asAt) - Date.parse(dueOn)) / MILLISECONDS_IN_A_DAY);
  return { kind, endsOn, dueOn, graceEndsOn, daysOverdue, ...(event !== undefined && { event }) };
}

export function byDueDate(a: { dueOn: IsoDate }, b: { dueOn: IsoDate }): number {
  return Date.parse(a.dueOn) - Date.parse(b.dueOn);
}

/** The order of those who are coming due: the soonest first. */
export function byComingDue(a: { comingDue: OwedReturn[] }, b: { comingDue: OwedReturn[] }): number {
  return byDueDate(a.comingDue[0] as OwedReturn, b.comingDue[0] as OwedReturn);
}

export function overdueOf({ asAt, cycles }: Decision): OwedReturn[] {
  return cycles
    .filter((cycle) => isUnfiled(cycle) && cycle.dueOn < asAt)
    .map((cycle) => owedOn(asAt, cycle))
    .sort(byDueDate);
}

/**
 * A decision lists no cycle after the running period, and none at all for somebody who is excused today. Those
 * that fall due by `lastDay` are found by deciding on that day, with the returns that are on file today.
 */
function laterCycles(
  attester: Attester,
  { asAt, status, reason, cycles, problems }: Decision,
  { rulebook }: CheckedRegister,
  lastDay: IsoDate,
): CycleDecision[] {
  const isOutOfPost = reason === "role_vacated" || reason === "not_yet_joined";
  if (isOutOfPost || status === "not_determinable" || problems.length > 0 || !isIsoDate(lastDay)) return [];
  if (cycles.some(({ kind, endsOn }) => kind === "recorded" || (kind === "period" && endsOn >= lastDay)))
    return [];
  const returns = attester.returns.filter(({ filedOn }) => filedOn <= asAt);
  const known = new Set(cycles.map(cycleInWords));
  // A joining or a leaving that is still to come has not happened yet, and nobody is asked about it.
  return decide({ ...attester, returns }, { asAt: lastDay, rulebook }).cycles.filter((cycle) =>
    cycle.kind === "joining" || cycle.kind === "leaving"
      ? cycles.length === 0 && cycle.endsOn <= asAt
      : !known.has(cycleInWords(cycle)),
  );
}

export function comingDueOf(
  attester: Attester,
  decision: Decision,
  checked: CheckedRegister,
  days: number,
): OwedReturn[] {
  const { asAt, cycles } = decision;
  const lastDay = addPeriod(asAt, { days });
  return [...cycles, ...laterCycles(attester, decision, checked, lastDay)]
    .filter((cycle) => isUnfiled(cycle) && cycle.dueOn >= asAt && cycle.dueOn <= lastDay)
    .map((cycle) => owedOn(asAt, cycle))
    .sort(byDueDate);
}

const OWED_FOR: Record<CycleKind, string> = {
  recorded: "cycle to",
  joining: "joining on",
  period: "period to",
  leaving: "leaving on",
  event: "event on",
  renewal: "renewal on",
};

/**
 * What a return is owed for, in a few words.
 *
 * @example
 * ```ts
 * cycleInWords({ kind: "period", endsOn: "2026-03-31" }); // => "period to 2026-03-31"
 * cycleInWords({ kind: "event", event: "report signed", endsOn: "2026-02-27" }); // => 'event "report signed" on 2026-02-27'
 * ```
 */
export function cycleInWords({ kind, event, endsOn }: Pick<OwedReturn, "kind" | "event" | "endsOn">): string {
  return `${event ? `event "${event}" on` : OWED_FOR[kind]} ${endsOn}`;
}

/**
 * Names each return of a list, with its due date.
 *
 * @example
 * ```ts
 * owedInWords([{ kind: "joining", endsOn: "2026-03-02", dueOn: "2026-03-12" }]); // => "joining on 2026-03-02 (due 2026-03-12)"
 * ```
 */
export function owedInWords(
  returns: readonly Pick<OwedReturn, "kind" | "event" | "endsOn" | "dueOn">[],
): string {
  return returns.map((owed) => `${cycleInWords(owed)} (due ${owed.dueOn})`).join(", ");
}
