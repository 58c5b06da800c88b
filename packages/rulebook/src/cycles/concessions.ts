import type { Day } from "../dates/day.js";
import { plus } from "../dates/period.js";
import type { Person } from "../facts/person.js";
import { firstIndex } from "../sorted.js";
import { type Cycle, isAnswered } from "./cycle.js";

/** Finds the cycle whose unextended due date is nearest a day. On a tie it is the first of the cycles. */
function nearestDue(cycles: readonly Cycle[]): (day: Day) => Cycle {
  const byDue = cycles.map(({ dueUnextended: due }, order) => ({ due, order })).sort((a, b) => a.due - b.due);
  const firstDueFrom = (day: Day) => firstIndex(byDue, ({ due }) => due >= day);
  return (day) => {
    const next = firstDueFrom(day);
    const before = byDue[next - 1];
    const candidates = [before && byDue[firstDueFrom(before.due)], byDue[next]].filter((entry) => !!entry);
    candidates.sort((a, b) => Math.abs(a.due - day) - Math.abs(b.due - day) || a.order - b.order);
    return cycles[candidates[0]?.order as number] as Cycle;
  };
}

/** Gives each extension to its cycle. An extension can raise a due date, and never lowers one. */
export function applyExtensions(cycles: readonly Cycle[], { roster, policy }: Person): void {
  if (roster.extensions.length === 0 || cycles.length === 0) return;
  const cycleNearest = nearestDue(cycles);
  for (const { on, until } of roster.extensions) {
    const cycle = cycleNearest(on ?? until);
    cycle.dueOn = Math.max(cycle.dueOn, until);
    cycle.graceEndsOn = plus(cycle.dueOn, policy.grace);
  }
}

/** Whether a cycle is an unanswered period whose end and due date both lie within one dated waiver. */
export function isWaivedPeriod(cycle: Cycle, { roster }: Person): boolean {
  if (cycle.kind !== "period" || isAnswered(cycle)) return false;
  return roster.waivers.some(({ on, until }) => on !== null && on <= cycle.endsOn && cycle.dueOn <= until);
}
