import type { CheckedRegister, NotChecked, Outcome } from "../check/outcome.js";
import { noticesOf } from "./cautions.js";
import type { FailureReport, PersonReport, RegisterReport, Report } from "./report.js";
import { entriesOf, type PersonEntry, type ReportOptions, rowOf } from "./row.js";
import { countStatuses } from "./statuses.js";
import { headlineOf, Tally } from "./totals.js";
import { TOOL_VERSION } from "./version.js";

export function personReport(entry: PersonEntry, { dueWithin }: ReportOptions): PersonReport {
  const row = rowOf(entry);
  const { checked, decision, explanation, lines } = row;
  const person: PersonReport = {
    ref: decision.ref,
    name: row.name,
    details: row.details,
    role: decision.role,
    roleAsWritten: row.roleAsWritten,
    status: decision.status,
    gate: decision.gate,
    reason: decision.reason,
    dueOn: decision.dueOn,
    graceEndsOn: decision.graceEndsOn,
    cycles: decision.cycles,
    owed: row.owed,
    matters: explanation.matters,
    findings: explanation.findings,
    explanation: explanation.summary,
    nextStep: explanation.nextStep,
    remedy: row.remedy,
    cautions: row.cautions,
    lines: lines.map(({ line }) => line),
  };
  const hasSeveralTables = lines.some(({ sheet, file }) => (sheet ?? file) !== undefined);
  if (hasSeveralTables) person.lines = [...new Set(person.lines)].sort((a, b) => a - b);
  if (hasSeveralTables || checked.register.extraction) person.sourceLines = lines;
  if (dueWithin !== undefined) person.comingDue = row.comingDue;
  return person;
}

/** All but the people, so that a long roster can be written a person at a time. */
export function registerHeader(
  checked: CheckedRegister,
  options: ReportOptions,
): Omit<RegisterReport, "people"> {
  const { register, rulebook, readWith } = checked;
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
    ...(readWith && { readWith }),
    ...(register.sources && { sources: register.sources }),
    note: register.note,
    needsOwnerReview: checked.needsOwnerReview,
    notices: noticesOf(checked),
    ...(register.extraction && { extraction: register.extraction }),
    headline: headlineOf([checked], { dueWithin: options.dueWithin }),
    counts: countStatuses(checked.decisions),
    diagnostics: checked.diagnostics,
    diagnosticsOmitted: checked.diagnosticsOmitted,
  };
}

function registerReport(checked: CheckedRegister, options: ReportOptions): RegisterReport {
  const people = Array.from(entriesOf([checked], options), (entry) => personReport(entry, options));
  return { ...registerHeader(checked, options), people };
}

export function passedOverIn({ passedOver = [] }: ReportOptions): Pick<Report, "passedOver"> {
  return passedOver.length > 0 ? { passedOver: [...passedOver] } : {};
}

/** The keys that follow the registers. */
export function reportEnding(tally: Tally): Omit<Report, "formatVersion" | "toolVersion" | "registers"> {
  const { failures, totals, options, downloads } = tally;
  return {
    failures: failures.map(failureReport),
    counts: totals.counts,
    headline: tally.headline(),
    ...passedOverIn(options),
    ...(downloads && { downloads }),
  };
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
 */
export function buildReport(outcomes: readonly Outcome[], options: ReportOptions = {}): Report {
  return {
    formatVersion: 1,
    toolVersion: TOOL_VERSION,
    registers: outcomes.filter((outcome) => outcome.ok).map((checked) => registerReport(checked, options)),
    ...reportEnding(new Tally(options).addAll(outcomes)),
  };
}
