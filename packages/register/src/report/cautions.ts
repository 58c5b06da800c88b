// What a reader must be told before they trust a report. Each caution is worded here alone.
import { illustrativeNotice } from "@attest/rulebook";
import { counted } from "@attest/rulebook/internal";
import type { CheckedRegister, NotChecked, Outcome } from "../check/outcome.js";
import { isError } from "../model/diagnostics.js";
import type { Extraction } from "../model/register.js";
import { mayBeConcerned } from "./concerned.js";
import { checkedOptions, type PersonEntry, type ReportOptions } from "./row.js";
import { nameOf } from "./wording.js";

export const MAY_BE_THEIRS = "An error in this register may be about them. See to it before chasing.";
const NOT_THEIRS = "This register has errors, though none seems to be about them.";

/** Whether part of the register could not be read. No report may then call it clean. */
export function hasErrors({ diagnostics }: Pick<CheckedRegister, "diagnostics">): boolean {
  return diagnostics.some(isError);
}

export function chasingCautions(entry: PersonEntry): string[] {
  if (!hasErrors(entry.checked)) return [];
  return [mayBeConcerned(entry) ? MAY_BE_THEIRS : NOT_THEIRS];
}

/** Why the owner must look at a register, whatever its people's statuses; `null` if it was read in full. */
export function errorNotice(checked: CheckedRegister): string | null {
  if (!hasErrors(checked)) return null;
  const errors = counted(checked.diagnostics.filter(isError).length, "error");
  return `The register has ${checked.diagnosticsOmitted > 0 ? "at least " : ""}${errors}, so its results may be incomplete.`;
}

export function omittedNotice(outcome: Outcome): string | null {
  if (!outcome.ok || outcome.diagnosticsOmitted === 0) return null;
  const omitted = counted(outcome.diagnosticsOmitted, "more diagnostic is", "more diagnostics are");
  return `${omitted} not listed. Mend these, and check again.`;
}

export function whyNotChecked({ diagnostics }: NotChecked): string {
  return (diagnostics.find(isError) ?? diagnostics[0])?.message ?? "";
}

export function modelNotice({
  extraction,
}: {
  extraction?: Pick<Extraction, "model" | "source"> | undefined;
}): string | null {
  if (!extraction) return null;
  return `A language model (${extraction.model}) read the facts from ${extraction.source}. Check them against the quoted lines.`;
}

/** Why a check may be wrong as a whole, in brief for the headline, and then in more words. */
export function doubtsOf(checked: CheckedRegister): [brief: string, more: string][] {
  const { rulebook, register, worklist, hasReturns, roundPassedOver: round } = checked;
  const doubts: [string, string][] = [];
  if (round) {
    doubts.push([
      `Rulebook ${rulebook.id} passes over ${round.event ? `the event "${round.event}" on` : "the period to"} ${round.endsOn}.`,
      `Returns for it are on file, but tracking begins on ${round.trackedFrom}, so nobody who missed it is listed. To check it, track from ${round.endsOn} or before.`,
    ]);
  }
  const trackedFrom = rulebook.recurring?.trackedFrom;
  if (trackedFrom && checked.asAt < trackedFrom) {
    doubts.push([
      `Rulebook ${rulebook.id} tracks nothing until ${trackedFrom}.`,
      `The check is as at ${checked.asAt}, so no return can be overdue under it. To look at earlier days, track from the first of them.`,
    ]);
  }
  if (hasReturns === false && register.sources && worklist.length > 0) {
    doubts.push([
      `No returns were read for ${rulebook.id}, so its worklist may be wrong.`,
      "Unless nobody has filed, see that the export of returns is there, and that its rows are kept.",
    ]);
  }
  return doubts;
}

/** The words that must go with this register's results, in any format. */
export function noticesOf(checked: CheckedRegister): string[] {
  const doubts = doubtsOf(checked).map((doubt) => doubt.join(" "));
  const notices = [...doubts, illustrativeNotice(checked.rulebook), modelNotice(checked.register)];
  return notices.filter((notice) => notice !== null);
}

export function passedOverNotice({ passedOver = [] }: ReportOptions): string | null {
  if (passedOver.length === 0) return null;
  const documents = counted(passedOver.length, "document");
  return `Left out ${documents} in another format: ${passedOver.join(", ")}. Save any register among them as .xlsx, .csv or .txt.`;
}

function faultOf(outcome: Outcome): string | null {
  if (!outcome.ok) return `${nameOf(outcome)} was not checked. ${whyNotChecked(outcome)}`;
  const errors = errorNotice(outcome);
  return errors && `${nameOf(outcome.register)}: ${errors}`;
}

/**
 * All that a reader must be told of a whole check, each thing once: what was not checked, the registers with
 * errors, the documents that were passed over, illustrative rulebooks, and what a model read.
 *
 * @example
 * ```ts
 * cautionsOf([], { passedOver: ["signed.pdf"] })[0]?.includes("signed.pdf"); // => true
 * ```
 */
export function cautionsOf(outcomes: readonly Outcome[], options: ReportOptions = {}): string[] {
  const notices = outcomes.filter((outcome) => outcome.ok).flatMap(noticesOf);
  const cautions = [...outcomes.map(faultOf), passedOverNotice(checkedOptions(options)), ...notices];
  return [...new Set(cautions)].filter((caution) => caution !== null);
}
