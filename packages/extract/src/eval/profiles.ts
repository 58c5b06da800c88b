import {
  type AssessOptions,
  assess,
  type Diagnostic,
  decodeText,
  type ParseResult,
  type Register,
} from "@attest/register";
import { readRegisters } from "@attest/register/files";
import { type CheckedRegister, registerRecord } from "@attest/register/report";
import { referenceKey } from "@attest/register/stages";
import type { ExtractOptions } from "../options.js";
import { readWithModel } from "../pipeline/extract.js";
import type { Answer, PersonAnswer } from "./align.js";
import type { LabelledFile } from "./corpus.js";
import type { Label, PersonLabel } from "./labels.js";

/**
 * A way of getting from a register to statuses.
 *
 * @remarks
 * - `box-tick`: the simplest check. Given the right facts, it says `satisfied` if any return is on file, else `missing`.
 *
 * - `parser`: the parser, then `decide()`.
 *
 * - `model`: the model reads every line, even those that the parser could, and then `decide()`.
 *
 * - `model-decides`: the model also gives the status and the due date. It is for comparison, never for use.
 */
export type ProfileName = "box-tick" | "parser" | "model" | "model-decides";

/** In the order of the table's rows. */
export const PROFILE_NAMES: readonly ProfileName[] = ["box-tick", "parser", "model", "model-decides"];

export function usesModel(name: ProfileName): boolean {
  return name === "model" || name === "model-decides";
}

/** What came of one labelled register. */
export type ProfileResult =
  | {
      ok: true;
      answer: Answer;
      /** How many of a model's own answers are not those of `decide()`. */
      disagreements?: number;
    }
  | { ok: false; failure: Diagnostic };

type ProfileOptions = ExtractOptions & Pick<AssessOptions, "restricted">;

/** Gives a result for each of the file's labels, in their order. It keeps nothing from one file to the next. */
export type Profile = (file: LabelledFile, options: ProfileOptions) => Promise<ProfileResult[]>;

type Assessed = CheckedRegister | { ok: false; failure: Diagnostic };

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
function assessLabelled(
  file: LabelledFile,
  read: ParseResult,
  { rulebook, rulebooks, restricted }: ProfileOptions,
): Assessed[] {
  return file.labels.map((label) => {
    const register = registerFor(label, file, read);
    if (!register) return notFound(read, label);
    const assessment = assess(register, { asAt: label.as_at_date, rulebook, rulebooks, restricted });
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

export function resultOf(assessed: Assessed): ProfileResult {
  return assessed.ok ? { ok: true, answer: answerOf(assessed) } : assessed;
}

function tick(person: PersonLabel): PersonAnswer {
  return { ...person, status: person.return_filed_on === null ? "missing" : "satisfied", due_on: null };
}

/** It reads perfectly by taking the labels' own values. It works out no date, and sends nothing to an owner. */
export const boxTick: Profile = async ({ labels }) =>
  labels.map(({ as_at_date: asAt, attesters }) => ({
    ok: true,
    answer: { asAt, needsOwnerReview: false, people: attesters.map(tick) },
  }));

export const parser: Profile = async (file, options) => {
  const read = file.joined
    ? { registers: file.joined.map(({ register }) => register), failures: [] }
    : await readRegisters(file.bytes, options);
  return assessLabelled(file, read, options).map(resultOf);
};

export async function assessByModel(file: LabelledFile, options: ProfileOptions): Promise<Assessed[]> {
  return assessLabelled(
    file,
    await readWithModel(decodeText(file.bytes, options.encoding), options),
    options,
  );
}

export const model: Profile = async (file, options) => (await assessByModel(file, options)).map(resultOf);
