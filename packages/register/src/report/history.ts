// Who was late, by how much, and how the firm did in each period.
import { type CycleKind, type CycleOutcome, findRole, type HistoryEntry, history } from "@attest/rulebook";
import { groupBy } from "@attest/rulebook/internal";
import type { CheckedRegister, Outcome } from "../check/outcome.js";
import { referenceKey } from "../model/references.js";
import { errorNotice, noticesOf, passedOverNotice, whyNotChecked } from "./cautions.js";
import { entriesOf, type PersonEntry, type ReportOptions } from "./row.js";
import { csvCell, csvHeader, csvLine } from "./safe-text.js";
import { type ReportWriter, writeAll } from "./writer.js";

/**
 * What reports call each outcome of a return that was owed.
 *
 * @public
 */
export const OUTCOME_LABELS: Readonly<Record<CycleOutcome, string>> = {
  on_time: "On time",
  in_grace: "In grace",
  late: "Late",
  wrong_period: "Wrong period",
  missing: "Missing",
  excused: "Excused",
  not_yet_due: "Not yet due",
};

/**
 * Each return that somebody has owed, in order, and what became of it.
 *
 * @returns The returns, or `null` if they cannot be worked out. That is so for everybody who is `not_determinable`,
 * and for somebody who owes nothing today, such as a leaver, but whose role or returns could not be read.
 *
 * @example
 * ```ts
 * const sheet = new TextEncoder().encode("person,role,cycle opened,filed\nP-1,engagement_lead,2025-11-03,\n");
 * const [entry] = entriesOf(await checkFile(sheet, { asAt: "2026-06-30" }));
 * entry && historyOf(entry)?.[0]?.outcome; // => "missing"
 * ```
 *
 * @public
 */
export function historyOf({ attester, decision, checked, notDecided }: PersonEntry): HistoryEntry[] | null {
  if (notDecided) return null;
  const { asAt, rulebook } = checked;
  const entries = history(attester, { asAt, rulebook });
  if (decision.gate !== 1) return entries;
  // Gate 1 excuses somebody before gate 2 can ask whether the register says enough about their past.
  if (entries.length > 0) return decision.problems.length > 0 ? null : entries;
  const isRoleKnown = decision.role !== null && findRole(decision.role, rulebook) !== null;
  return isRoleKnown || decision.reason === "not_yet_joined" ? entries : null;
}

/**
 * How the returns for one period came in.
 *
 * @public
 */
export interface PeriodRate {
  /** Why they were owed. */
  kind: CycleKind;
  /**
   * The period, in words. All joinings are one period, and so are all leavings. Recorded cycles, which end on each
   * person's own day, are grouped by the calendar quarter in which they end. It says so if some are not yet due.
   */
  label: string;
  /** How many returns have each outcome. One for the wrong period is `not_yet_due` until its due date. */
  outcomes: Record<CycleOutcome, number>;
  /** The denominator: the returns that were filed or have fallen due, and were not excused. */
  counted: number;
  /** The share of those that were filed by their due date, from 0 to 1, or `null` if there are none. */
  rate: number | null;
}

/**
 * The on-time rates under one rulebook.
 *
 * @public
 */
export interface OnTimeRates {
  /** The rulebook's `id`. */
  rulebookId: string;
  /** Each period in order, and then the joinings and the leavings. */
  periods: PeriodRate[];
  /** How many people are in no rate, because what they owed cannot be told. */
  notDecided: number;
}

/** Labels of one kind sort as their days do. */
function periodLabel({ kind, endsOn }: HistoryEntry): string {
  if (kind === "period") return `Period to ${endsOn}`;
  if (kind !== "recorded") return kind === "joining" ? "On joining" : "On leaving";
  return `Cycles ending in ${endsOn.slice(0, 4)} Q${Math.ceil(Number(endsOn.slice(5, 7)) / 3)}`;
}

function byPeriod(a: PeriodRate, b: PeriodRate): number {
  const isMovement = ({ kind }: PeriodRate) => Number(kind === "joining" || kind === "leaving");
  return isMovement(a) - isMovement(b) || (a.label < b.label ? -1 : 1);
}

/** Until its due date a period has only its punctual returns, and would seem to have a perfect record. */
function markedIfOpen(period: PeriodRate): PeriodRate {
  return period.outcomes.not_yet_due > 0 ? { ...period, label: `${period.label} (still open)` } : period;
}

function countReturn(periods: Map<string, PeriodRate>, owed: HistoryEntry, asAt: string): void {
  const label = periodLabel(owed);
  let period = periods.get(label);
  if (!period) {
    const outcomes = {
      on_time: 0,
      in_grace: 0,
      late: 0,
      wrong_period: 0,
      missing: 0,
      excused: 0,
      not_yet_due: 0,
    };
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
    const key = [referenceKey(decision.ref), owed?.kind, owed?.endsOn, owed?.outcome].join();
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
 *
 * @public
 */
export function onTimeRates(outcomes: readonly Outcome[]): OnTimeRates[] {
  const registers = outcomes.filter((outcome) => outcome.ok);
  return Array.from(groupBy(registers, ({ rulebookSha256 }) => rulebookSha256).values(), ratesUnder);
}

const WHO = ["engagement_ref", "person_ref", "name", "rulebook_id"];
const WHAT = ["kind", "ends_on", "due_on", "filed_on", "days_late", "outcome", "closed_on", "closed_by"];

/** The cells of `WHAT` where there is no return to describe. */
const onlyOutcome = (outcome: string) => WHAT.map((column) => (column === "outcome" ? outcome : null));

function returnCells({ kind, endsOn, dueOn, filedOn, daysLate, outcome, closedBy }: HistoryEntry) {
  return [kind, endsOn, dueOn, filedOn, daysLate, outcome, closedBy?.on, closedBy?.by];
}

function* registerLines(checked: CheckedRegister): Iterable<string> {
  const caution = csvCell([errorNotice(checked), ...noticesOf(checked)].filter(Boolean).join(" "));
  for (const entry of entriesOf([checked])) {
    const who = [checked.register.engagementRef, entry.decision.ref, entry.name, checked.rulebook.id];
    const start = who.map(csvCell).join(",");
    for (const cells of historyOf(entry)?.map(returnCells) ?? [onlyOutcome("not_determinable")]) {
      yield `${start},${cells.map(csvCell).join(",")},${caution}\r\n`;
    }
  }
}

export function historyWriter(options: ReportOptions): ReportWriter {
  const notChecked = (engagementRef: string | null, why: string) =>
    csvLine([engagementRef, null, null, null, ...onlyOutcome("not_checked"), why]);
  const passedOver = passedOverNotice(options);
  return {
    start: csvHeader([...WHO, ...WHAT, "caution"]),
    add: (outcome) =>
      outcome.ok
        ? registerLines(outcome)
        : [notChecked(outcome.engagementRef, `${outcome.source} was not checked. ${whyNotChecked(outcome)}`)],
    end: () => (passedOver ? [notChecked(null, passedOver)] : []),
  };
}

/**
 * Writes the same text as `attest check --format history`: a CSV file with a row for each return that was owed,
 * and one for each person who could not be decided and each input that was not checked.
 *
 * @example
 * ```ts
 * historyReport([]).includes("days_late,outcome"); // => true
 * ```
 *
 * @public
 */
export function historyReport(outcomes: readonly Outcome[], options: ReportOptions = {}): string {
  return writeAll(historyWriter(options), outcomes);
}
