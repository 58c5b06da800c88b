// How the firm did in each period.
import type { CycleKind, CycleOutcome, HistoryEntry } from "@attest/rulebook";
import { groupBy } from "@attest/rulebook/internal";
import type { CheckedRegister, Outcome } from "../check/outcome.js";
import { referenceKey } from "../model/references.js";
import { historyOf, OUTCOME_LABELS } from "./history.js";
import { cycleInWords } from "./owed.js";
import { entriesOf, type PersonEntry } from "./row.js";

/** How the returns for one period came in. */
export interface PeriodRate {
  /** Why they were owed. */
  kind: CycleKind;
  /**
   * The period, in words. All joinings are one period, and so are all leavings, all renewals and the events of one
   * name. Recorded cycles, which end on each person's own day, are grouped by the calendar quarter in which they
   * end. It says so if some are not yet due.
   */
  label: string;
  /** How many returns have each outcome. One for the wrong period is `not_yet_due` until its due date. */
  outcomes: Record<CycleOutcome, number>;
  /** The denominator: the returns that were filed or have fallen due, and were not excused. */
  counted: number;
  /** The share of those that were filed by their due date, from 0 to 1, or `null` if there are none. */
  rate: number | null;
}

/** The on-time rates under one rulebook. */
export interface OnTimeRates {
  /** The rulebook's `id`. */
  rulebookId: string;
  /** Each period in order, and then the returns that were owed for other reasons. */
  periods: PeriodRate[];
  /** How many people are in no rate, because what they owed cannot be told. */
  notDecided: number;
}

/** Labels of one kind sort as their days do. */
function periodLabel({ kind, event, endsOn }: HistoryEntry): string {
  if (kind === "period") return `Period to ${endsOn}`;
  if (kind !== "recorded") return `On ${event ?? kind}`;
  return `Cycles ending in ${endsOn.slice(0, 4)} Q${Math.ceil(Number(endsOn.slice(5, 7)) / 3)}`;
}

function byPeriod(a: PeriodRate, b: PeriodRate): number {
  const isUndated = ({ kind }: PeriodRate) => Number(kind !== "period" && kind !== "recorded");
  return isUndated(a) - isUndated(b) || (a.label < b.label ? -1 : 1);
}

/** Until its due date a period has only its punctual returns, and would seem to have a perfect record. */
function markedIfOpen(period: PeriodRate): PeriodRate {
  return period.outcomes.not_yet_due > 0 ? { ...period, label: `${period.label} (still open)` } : period;
}

function countReturn(periods: Map<string, PeriodRate>, owed: HistoryEntry, asAt: string): void {
  const label = periodLabel(owed);
  let period = periods.get(label);
  if (!period) {
    const outcomes = Object.fromEntries(
      Object.keys(OUTCOME_LABELS).map((name) => [name, 0]),
    ) as PeriodRate["outcomes"];
    period = { kind: owed.kind, label, outcomes, counted: 0, rate: null };
    periods.set(label, period);
  }
  const outcome = owed.outcome === "wrong_period" && owed.dueOn >= asAt ? "not_yet_due" : owed.outcome;
  period.outcomes[outcome] += 1;
  if (outcome === "excused" || outcome === "not_yet_due") return;
  period.counted += 1;
  period.rate = period.outcomes.on_time / period.counted;
}

/** A firm's exports put one return on each of a person's engagements, and it is still one return. */
function repeatTest(
  registers: readonly CheckedRegister[],
): (entry: PersonEntry, owed?: HistoryEntry) => boolean {
  if (registers.filter(({ register }) => register.sources).length < 2) return () => false;
  const seen = new Set<string>();
  return ({ decision, checked }, owed) => {
    if (!checked.register.sources) return false;
    const key = [referenceKey(decision.ref), owed && cycleInWords(owed), owed?.outcome].join();
    const isRepeat = seen.has(key);
    seen.add(key);
    return isRepeat;
  };
}

function ratesUnder(registers: readonly [CheckedRegister, ...CheckedRegister[]]): OnTimeRates {
  const periods = new Map<string, PeriodRate>();
  const isRepeat = repeatTest(registers);
  let notDecided = 0;
  for (const entry of entriesOf(registers)) {
    const entries = historyOf(entry);
    if (entries === null && !isRepeat(entry)) notDecided += 1;
    for (const owed of entries ?? [])
      if (!isRepeat(entry, owed)) countReturn(periods, owed, entry.checked.asAt);
  }
  return {
    rulebookId: registers[0].rulebook.id,
    periods: [...periods.values()].sort(byPeriod).map(markedIfOpen),
    notDecided,
  };
}

/**
 * The share of returns that were filed by their due date, for each period under each rulebook. Leavers count, and
 * closing a matter changes no rate.
 *
 * @example
 * ```ts
 * const sheet = new TextEncoder().encode("person,role,cycle opened,filed\nP-1,engagement_lead,2025-11-03,\n");
 * const [rates] = onTimeRates(await checkFile(sheet, { asAt: "2026-06-30" }));
 * rates?.periods[0]?.rate; // => 0
 * ```
 */
export function onTimeRates(outcomes: readonly Outcome[]): OnTimeRates[] {
  const registers = outcomes.filter((outcome) => outcome.ok);
  return Array.from(groupBy(registers, ({ rulebookSha256 }) => rulebookSha256).values(), ratesUnder);
}
