// What the printed report and the workbook both say, so that the two never differ.

import { counted, groupBy } from "@attest/rulebook/internal";
import type { CheckedRegister, NotChecked, Outcome } from "../check/outcome.js";
import { referenceKey } from "../model/references.js";
import { hasErrors, passedOverNotice } from "./cautions.js";
import { commandLineFor } from "./command.js";
import type { OnTimeRates } from "./history.js";
import {
  byUrgency,
  carriedColumnsOf,
  entriesOf,
  isOnlyComingDue,
  needsReview,
  type PersonEntry,
  type PersonRow,
  type ReportOptions,
} from "./row.js";
import { Tally, type Totals } from "./totals.js";
import { nameOf } from "./wording.js";

export const TITLE = "Independence attestation report";

export const LIMITS =
  "This report proposes a worklist. It does not chase, sign off or clear anyone. “Satisfied” means that the paperwork is in order, never that the person is independent.";

export const RATE_METHOD =
  "The rate is the returns filed by their due date, out of those that were filed or have fallen due. Leavers count. Returns that were excused or are not yet due do not, and closing a matter changes no rate.";

export const NO_HISTORY = "The register does not say enough to tell what they owed.";

export interface AuditFile {
  outcomes: readonly Outcome[];
  options: ReportOptions;
  registers: CheckedRegister[];
  failures: NotChecked[];
  /** The registers that share their engagement and rulebook with another, so that only the file tells them apart. */
  namesakes: ReadonlySet<CheckedRegister>;
  /** Whether each row must say which rulebook it is under. */
  hasSeveralRulebooks: boolean;
  /** The headers of the carried columns. */
  carried: string[];
  totals: Totals;
  headline: string;
  /** What stands under the headline: the documents passed over, illustrative rulebooks, and what a model read. */
  notices: string[];
  command: string;
  /** The short lists, which are sorted. Those of everybody are made a row at a time, from `registers`. */
  worklist: PersonEntry[];
  comingDue: PersonEntry[];
  toReview: PersonEntry[];
}

export function mostUrgentFirst(a: PersonEntry, b: PersonEntry): number {
  return byUrgency(a.decision, b.decision);
}

function soonestFirst(a: PersonEntry, b: PersonEntry): number {
  return Date.parse(a.comingDue[0]?.dueOn ?? "") - Date.parse(b.comingDue[0]?.dueOn ?? "");
}

function namesakesAmong(registers: readonly CheckedRegister[]): Set<CheckedRegister> {
  const groups = groupBy(
    registers,
    ({ register, rulebook }) => `${rulebook.id}\n${referenceKey(register.engagementRef)}`,
  );
  return new Set([...groups.values()].filter((group) => group.length > 1).flat());
}

export function auditFileOf(
  outcomes: readonly Outcome[],
  options: ReportOptions,
  extension: string,
): AuditFile {
  const registers = outcomes.filter((outcome) => outcome.ok);
  const tally = new Tally(options);
  for (const outcome of outcomes) tally.add(outcome);
  const listed: PersonEntry[] = [];
  for (const entry of entriesOf(registers, options)) {
    if (entry.toChase || entry.notDecided || entry.forReview || entry.comingDue.length > 0)
      listed.push(entry);
  }
  return {
    outcomes,
    options,
    registers,
    failures: outcomes.filter((outcome) => !outcome.ok),
    namesakes: namesakesAmong(registers),
    hasSeveralRulebooks: new Set(registers.map(({ rulebook }) => rulebook.id)).size > 1,
    carried: carriedColumnsOf(registers),
    totals: tally.totals,
    headline: tally.headline().sentence,
    notices: [passedOverNotice(options) ?? [], ...tally.totals.notices].flat(),
    command: options.command ?? commandLineFor(outcomes, options.dueWithin, extension),
    worklist: listed.filter(({ toChase }) => toChase).sort(mostUrgentFirst),
    comingDue: listed.filter(isOnlyComingDue).sort(soonestFirst),
    toReview: listed.filter(({ notDecided, forReview }) => notDecided || forReview).sort(mostUrgentFirst),
  };
}

/** As `Iterator.prototype.flatMap`, which Node 20 lacks. */
export function* flatMapped<Item, Result>(
  items: Iterable<Item>,
  expand: (item: Item) => Iterable<Result>,
): Iterable<Result> {
  for (const item of items) yield* expand(item);
}

/** As `Iterator.prototype.map`. */
export function* mapped<Item, Result>(
  items: Iterable<Item>,
  change: (item: Item) => Result,
): Iterable<Result> {
  for (const item of items) yield change(item);
}

/** A register's engagement, with its file and its rulebook where those are needed to tell which it is. */
export function labelOf({ namesakes, hasSeveralRulebooks }: AuditFile, checked: CheckedRegister): string {
  const label = namesakes.has(checked) ? nameOf(checked.register) : checked.register.engagementRef;
  return hasSeveralRulebooks ? `${label}, ${checked.rulebook.id}` : label;
}

/** The day of the check, or the span of days where registers differ. */
export function asAtOf({ registers }: Pick<AuditFile, "registers">): string {
  const days = [...new Set(registers.map(({ asAt }) => asAt))].sort();
  return days.length > 1 ? `${days[0]} to ${days.at(-1)}, by register` : (days[0] ?? "");
}

/** Each rulebook that was applied, with the firm's label for its edition. */
export function rulebooksOf({ registers }: AuditFile): string {
  const names = registers.map(({ rulebook: { id, version } }) => (version ? `${id} (${version})` : id));
  return [...new Set(names)].join(", ");
}

/** Why the owner must look at somebody. */
export function reasonsToReview({ decision, explanation }: PersonRow): string[] {
  const reasons = explanation.findings.filter(({ review }) => review).map(({ sentence }) => sentence);
  return needsReview({ status: decision.status, findings: [] }) ? [explanation.summary, ...reasons] : reasons;
}

/** The file and the engagement, whether or not the register was checked. */
export function originOf(outcome: Outcome): Pick<NotChecked, "source" | "engagementRef"> {
  return outcome.ok ? outcome.register : outcome;
}

/** What is missing from the evidence. An empty log must not be read as a clean year. */
export function gapsInEvidence({ totals, registers }: AuditFile): string | null {
  const gaps = [
    totals.counts.not_determinable > 0 && "not everybody could be decided",
    registers.some(hasErrors) && "a register has errors",
    totals.failures > 0 && "an input was not checked",
  ].filter(Boolean);
  return gaps.length > 0 ? `This may be incomplete: ${gaps.join(", and ")}.` : null;
}

export function notInRates({ notDecided, rulebookId }: OnTimeRates): string | null {
  if (notDecided === 0) return null;
  return `${counted(notDecided, "person is", "people are")} in no rate under ${rulebookId}, because what they owed cannot be told.`;
}
