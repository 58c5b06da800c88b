import { referenceKey } from "../../model/references.js";
import { fileNameOf } from "../wording.js";
import type { ComparedFailure, ComparedRegister } from "./compared.js";

/** Whether one of a report's failures may be this register of an earlier report. */
export type HasFailed = (register: ComparedRegister) => boolean;

/** What is compared of a path: all of it, the file's name, or nothing. */
export type Mark = (source: string) => string;

export function keyOf(engagementRef: string, mark: string): string {
  return `${referenceKey(engagementRef)}\n${mark}`;
}

/** Goes by the failures that name their engagement. */
export function engagementFailed(failures: readonly ComparedFailure[], mark: Mark): HasFailed {
  const keys = new Set(
    failures.flatMap(({ engagementRef, source }) =>
      engagementRef ? keyOf(engagementRef, mark(source)) : [],
    ),
  );
  return ({ engagementRef, source }) => keys.has(keyOf(engagementRef, mark(source)));
}

/** Goes by the failures that name no engagement, and are known only by their file. */
export function fileFailed(failures: readonly ComparedFailure[], mark: Mark): HasFailed {
  const files = new Set(failures.flatMap(({ engagementRef, source }) => (engagementRef ? [] : mark(source))));
  return ({ source }) => files.has(mark(source));
}

/** Goes by every failure of the register's engagement, or of a file with its file's name. */
export function mayHaveFailed(failures: readonly ComparedFailure[]): HasFailed {
  const byEngagement = engagementFailed(failures, () => "");
  const byFile = fileFailed(failures, fileNameOf);
  return (register) => byEngagement(register) || byFile(register);
}
