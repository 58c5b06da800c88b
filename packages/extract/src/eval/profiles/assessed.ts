import { assess, type Diagnostic, type ParseResult, type ReadOptions, type Register } from "@attest/register";
import { referenceKey } from "@attest/register/reader";
import { type CheckedRegister, registerRecord } from "@attest/register/report";
import type { Answer } from "../align.js";
import type { LabelledFile } from "../corpus.js";
import type { Label } from "../labels/label.js";
import type { Reading } from "./profile.js";

export type Assessed = CheckedRegister | { ok: false; failure: Diagnostic };

function failed(diagnostics: readonly Diagnostic[]): Assessed {
  return { ok: false, failure: diagnostics.find(({ severity }) => severity === "error") as Diagnostic };
}

function notFound({ failures }: ParseResult, label: Label): Assessed {
  const failure = failures.find(({ engagementRef }) => engagementRef === label.engagement_ref) ?? failures[0];
  const message = `No register of ${label.engagement_ref} was found in ${label.register_id}.`;
  return failed(failure?.diagnostics ?? [{ code: "not_a_register", severity: "error", message }]);
}

function registerFor(
  label: Label,
  file: LabelledFile,
  { registers, failures }: ParseResult,
): Register | undefined {
  // Where there is only one of each, a misread engagement is no reason to throw its people's answers away.
  if (file.labels.length === 1 && registers.length === 1 && failures.length === 0) return registers[0];
  const wanted = referenceKey(label.engagement_ref);
  return registers.find(({ engagementRef }) => referenceKey(engagementRef) === wanted);
}

/** Assesses each labelled register of a file, on the day for which its label holds. */
export function assessLabelled(file: LabelledFile, read: ParseResult, { rulebook }: ReadOptions): Assessed[] {
  return file.labels.map((label) => {
    const register = registerFor(label, file, read);
    if (!register) return notFound(read, label);
    const assessment = assess(register, { asAt: label.as_at_date, rulebook });
    // A record shows neither hash. The scorecard has its own.
    return assessment.ok
      ? { ...assessment, register, sha256: "", rulebookSha256: "" }
      : failed(assessment.diagnostics);
  });
}

export function answerOf(checked: CheckedRegister): Answer {
  const { register, needsOwnerReview } = checked;
  return { asAt: register.asAt, needsOwnerReview, people: registerRecord(checked).attesters };
}

export function readingOf(assessed: Assessed): Reading {
  return assessed.ok ? { answer: answerOf(assessed) } : { failure: assessed.failure };
}
