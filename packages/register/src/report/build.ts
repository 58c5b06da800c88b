import { type Decision, explain } from "@attest/rulebook";
import type { CheckedRegister, NotChecked, Outcome } from "../check/outcome.js";
import { noticesOf } from "./notices.js";
import type { FailureReport, PersonReport, RegisterReport, Report } from "./report.js";
import { sourceLinesOf } from "./source-lines.js";
import { countStatuses } from "./statuses.js";
import { totalsOf } from "./totals.js";
import { TOOL_VERSION } from "./version.js";

/** The person at this place on the roster. */
export function personReport({ register, decisions }: CheckedRegister, index: number): PersonReport {
  const decision = decisions[index] as Decision;
  const { summary, nextStep, findings } = explain(decision);
  const sourceLines = sourceLinesOf(register, index);
  const person: PersonReport = {
    ref: decision.ref,
    role: decision.role,
    status: decision.status,
    gate: decision.gate,
    reason: decision.reason,
    dueOn: decision.dueOn,
    graceEndsOn: decision.graceEndsOn,
    cycles: decision.cycles,
    findings,
    explanation: summary,
    nextStep,
    lines: sourceLines.map(({ line }) => line),
  };
  if (sourceLines[0]?.sheet !== undefined) person.lines = [...new Set(person.lines)].sort((a, b) => a - b);
  if (register.extraction || sourceLines[0]?.sheet !== undefined) person.sourceLines = sourceLines;
  return person;
}

/** All but the people, so that a long roster can be written a person at a time. */
export function registerHeader(checked: CheckedRegister): Omit<RegisterReport, "people"> {
  const { register, rulebook } = checked;
  return {
    source: register.source,
    sha256: checked.sha256,
    engagementRef: register.engagementRef,
    asAt: checked.asAt,
    rulebook: {
      id: rulebook.id,
      sha256: checked.rulebookSha256,
      illustrative: rulebook.illustrative === true,
    },
    note: register.note,
    needsOwnerReview: checked.needsOwnerReview,
    notices: noticesOf(checked),
    ...(register.extraction && { extraction: register.extraction }),
    counts: countStatuses(checked.decisions),
    diagnostics: checked.diagnostics,
    diagnosticsOmitted: checked.diagnosticsOmitted,
  };
}

export function registerReport(checked: CheckedRegister): RegisterReport {
  const people = checked.decisions.map((_, index) => personReport(checked, index));
  return { ...registerHeader(checked), people };
}

export function failureReport({ source, sha256, engagementRef, diagnostics }: NotChecked): FailureReport {
  return { source, sha256, engagementRef, diagnostics };
}

/**
 * Makes the report that `attest check --format json` prints, as plain data. It reads no clock, so the same
 * outcomes give the same report.
 *
 * @example
 * ```ts
 * const outcomes = await checkFile(new TextEncoder().encode("Dear all,"), { name: "mail.txt" });
 * buildReport(outcomes).failures[0]?.source; // => "mail.txt"
 * ```
 *
 * @public
 */
export function buildReport(outcomes: readonly Outcome[]): Report {
  return {
    formatVersion: 1,
    toolVersion: TOOL_VERSION,
    registers: outcomes.filter((outcome) => outcome.ok).map(registerReport),
    failures: outcomes.filter((outcome) => !outcome.ok).map(failureReport),
    counts: totalsOf(outcomes).counts,
  };
}
