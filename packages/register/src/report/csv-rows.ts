import { isOnWorklist } from "@attest/rulebook";
import type { CheckedRegister, NotChecked, Outcome } from "../check/outcome.js";
import type { Diagnostic } from "../model/diagnostics.js";
import { personReport } from "./build.js";
import { needsReview } from "./groups.js";
import { noticesOf } from "./notices.js";
import type { PersonReport } from "./report.js";
import { TOOL_VERSION } from "./version.js";
import { omittedInWords, placeOf } from "./wording.js";

/** The columns, in order. What a chaser reads comes first. Later releases may only add to the end. */
export const CSV_COLUMNS = [
  "kind",
  "engagement_ref",
  "person_ref",
  "role",
  "status",
  "on_worklist",
  "needs_review",
  "due_on",
  "grace_ends_on",
  "reason",
  "explanation",
  "next_step",
  "findings",
  "as_at",
  "register_needs_review",
  "source",
  "lines",
  "source_text",
  "source_sha256",
  "rulebook_id",
  "rulebook_sha256",
  "model",
  "notice",
  "tool_version",
] as const;

export type CsvCells = Partial<Record<(typeof CSV_COLUMNS)[number], string | null>>;

const yesOrNo = (holds: boolean) => (holds ? "yes" : "no");

/** The cells that every row of a register repeats, so that a row still stands when the sheet is filtered. */
export function sharedCells(outcome: Outcome): CsvCells {
  const common = { source_sha256: outcome.sha256, tool_version: TOOL_VERSION };
  if (!outcome.ok) {
    const { engagementRef, source } = outcome;
    return { ...common, engagement_ref: engagementRef, source, register_needs_review: "yes" };
  }
  return {
    ...common,
    engagement_ref: outcome.register.engagementRef,
    as_at: outcome.asAt,
    register_needs_review: yesOrNo(outcome.needsOwnerReview),
    source: outcome.register.source,
    rulebook_id: outcome.rulebook.id,
    rulebook_sha256: outcome.rulebookSha256,
    model: outcome.register.extraction?.model ?? null,
    notice: noticesOf(outcome).join(" "),
  };
}

function personCells(person: PersonReport, isModelRead: boolean): CsvCells {
  return {
    kind: "person",
    person_ref: person.ref,
    role: person.role,
    status: person.status,
    on_worklist: yesOrNo(isOnWorklist(person.status)),
    needs_review: yesOrNo(needsReview(person)),
    due_on: person.dueOn,
    grace_ends_on: person.graceEndsOn,
    reason: person.reason,
    explanation: person.explanation,
    next_step: person.nextStep,
    findings: person.findings.map(({ sentence }) => sentence).join(" "),
    // A spreadsheet would take `17,22` for a number, and `17 22` is no better in France.
    lines: (person.sourceLines?.[0]?.sheet ? person.sourceLines.map(placeOf) : person.lines).join("; "),
    source_text: isModelRead ? (person.sourceLines ?? []).map(({ text }) => text).join(" | ") : null,
  };
}

function diagnosticCells(diagnostic: Diagnostic): CsvCells {
  return {
    kind: diagnostic.severity,
    needs_review: yesOrNo(diagnostic.severity === "error"),
    reason: diagnostic.code,
    explanation: diagnostic.message,
    lines: diagnostic.sheet ? placeOf(diagnostic) : String(diagnostic.line ?? ""),
    source_text: diagnostic.text ?? null,
  };
}

function* checkedRows(checked: CheckedRegister): Iterable<CsvCells> {
  for (let index = 0; index < checked.decisions.length; index++) {
    yield personCells(personReport(checked, index), checked.register.extraction !== undefined);
  }
  yield* checked.diagnostics.map(diagnosticCells);
  if (checked.diagnosticsOmitted > 0) {
    yield { kind: "warning", explanation: omittedInWords(checked.diagnosticsOmitted) };
  }
}

function failureRows({ diagnostics }: NotChecked): CsvCells[] {
  return diagnostics.map((diagnostic) => ({
    ...diagnosticCells(diagnostic),
    kind: "failure",
    status: "not_checked",
    needs_review: "yes",
  }));
}

/** Each row's own cells: a row for each person, and then one for each diagnostic. */
export function rowsOf(outcome: Outcome): Iterable<CsvCells> {
  return outcome.ok ? checkedRows(outcome) : failureRows(outcome);
}
