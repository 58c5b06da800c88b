// What the printed report and the workbook both say, so that the two never differ.

import { type Decision, explain, isOnWorklist } from "@attest/rulebook";
import { groupBy } from "@attest/rulebook/internal";
import type { CheckedRegister, NotChecked, Outcome } from "../check/outcome.js";
import { isError } from "../model/diagnostics.js";
import { referenceKey } from "../model/references.js";
import { hasErrors } from "./cautions.js";
import { byUrgency, needsReview } from "./row.js";
import { type Totals, totalsOf } from "./totals.js";
import { counted, inFigures, nameOf } from "./wording.js";

export const TITLE = "Independence attestation report";

export const LIMITS =
  "This report proposes a worklist. It does not chase, sign off or clear anyone. “Satisfied” means that the paperwork is in order, never that the person is independent.";

/** A line that was not read may be somebody's return, and nobody should be chased for one that they filed. */
const BEFORE_CHASING = "This register has errors. See to them before chasing.";

/** One person on one register. */
export interface Entry {
  checked: CheckedRegister;
  /** Their place on the roster. */
  index: number;
  decision: Decision;
}

export interface AuditFile {
  outcomes: readonly Outcome[];
  registers: CheckedRegister[];
  failures: NotChecked[];
  /** The registers that could not be read in full. */
  withErrors: ReadonlySet<CheckedRegister>;
  /** The registers that share their engagement with another, so that only the file tells them apart. */
  namesakes: ReadonlySet<CheckedRegister>;
  totals: Totals;
  /** In the order of the registers and their rosters. */
  everyone: Entry[];
  worklist: Entry[];
  toReview: Entry[];
}

export function mostUrgentFirst(a: Entry, b: Entry): number {
  return byUrgency(a.decision, b.decision);
}

function namesakesAmong(registers: readonly CheckedRegister[]): Set<CheckedRegister> {
  const byEngagement = groupBy(registers, ({ register }) => referenceKey(register.engagementRef));
  return new Set([...byEngagement.values()].filter((group) => group.length > 1).flat());
}

export function auditFileOf(outcomes: readonly Outcome[]): AuditFile {
  const registers = outcomes.filter((outcome) => outcome.ok);
  const everyone = registers.flatMap((checked) =>
    checked.decisions.map((decision, index) => ({ checked, index, decision })),
  );
  return {
    outcomes,
    registers,
    failures: outcomes.filter((outcome) => !outcome.ok),
    withErrors: new Set(registers.filter(hasErrors)),
    namesakes: namesakesAmong(registers),
    totals: totalsOf(outcomes),
    everyone,
    worklist: everyone.filter(({ decision }) => isOnWorklist(decision.status)).sort(mostUrgentFirst),
    toReview: everyone.filter(({ decision }) => needsReview(decision)).sort(mostUrgentFirst),
  };
}

/** The result in one line. It names all that is open, so that an empty worklist is never read as all clear. */
export function headlineOf({ totals }: AuditFile): string {
  if (totals.registers === 0) return "Nothing was checked.";
  const sentences = [`${inFigures(totals.worklist)} of ${inFigures(totals.people)} on the worklist.`];
  if (totals.registersToReview > 0)
    sentences.push(`${counted(totals.registersToReview, "register needs", "registers need")} owner review.`);
  if (totals.failures > 0)
    sentences.push(`${counted(totals.failures, "input was", "inputs were")} not checked.`);
  return sentences.join(" ");
}

/** A register's engagement, with its file if that is needed to tell which it is. */
export function labelOf({ namesakes }: AuditFile, checked: CheckedRegister): string {
  return namesakes.has(checked) ? nameOf(checked.register) : checked.register.engagementRef;
}

/** The day of the check, or the span of days where registers differ. */
export function asAtOf({ registers }: Pick<AuditFile, "registers">): string {
  const days = [...new Set(registers.map(({ asAt }) => asAt))].sort();
  return days.length > 1 ? `${days[0]} to ${days.at(-1)}, by register` : (days[0] ?? "");
}

/** What must go with the next step of somebody on the worklist, if anything. */
export function chasingCaution({ withErrors }: AuditFile, { checked, decision }: Entry): string | null {
  return withErrors.has(checked) && isOnWorklist(decision.status) ? BEFORE_CHASING : null;
}

/** Why the owner must look at somebody. */
export function reasonsToReview(decision: Decision): string[] {
  const { summary, findings } = explain(decision);
  const reasons = findings.filter(({ review }) => review).map(({ sentence }) => sentence);
  return needsReview({ status: decision.status, findings: [] }) ? [summary, ...reasons] : reasons;
}

/** Why the owner must look at a register, whatever its people's statuses; `null` if it was read in full. */
export function errorNotice(checked: CheckedRegister): string | null {
  if (!hasErrors(checked)) return null;
  const errors = counted(checked.diagnostics.filter(isError).length, "error");
  return `The register has ${checked.diagnosticsOmitted > 0 ? "at least " : ""}${errors}, so its results may be incomplete. See the diagnostics.`;
}

export function omittedNotice(outcome: Outcome): string | null {
  if (!outcome.ok || outcome.diagnosticsOmitted === 0) return null;
  return `${counted(outcome.diagnosticsOmitted, "more diagnostic is", "more diagnostics are")} not listed.`;
}

/** The file and the engagement, whether or not the register was checked. */
export function originOf(outcome: Outcome): Pick<NotChecked, "source" | "engagementRef"> {
  return outcome.ok ? outcome.register : outcome;
}

export function whyNotChecked({ diagnostics }: NotChecked): string {
  return (diagnostics.find(isError) ?? diagnostics[0])?.message ?? "";
}
