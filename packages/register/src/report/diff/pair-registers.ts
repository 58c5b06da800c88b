// Which register of the older report is which of the newer.
import { groupBy } from "@attest/rulebook/internal";
import { baseName } from "../../model/layout-sources.js";
import { referenceKey } from "../../model/references.js";
import type { ComparedFailure, ComparedRegister, ComparedReport } from "../report.schema.js";

/** Whether one of a report's failures may be this register of an earlier report. */
type HasFailed = (register: ComparedRegister) => boolean;

/** What is compared of a path: all of it, the file's name, or nothing. */
type PathKey = (source: string) => string;

function keyOf(engagementRef: string, mark: string): string {
  return `${referenceKey(engagementRef)}\n${mark}`;
}

/** Goes by the failures that name their engagement. */
function engagementFailed(failures: readonly ComparedFailure[], mark: PathKey): HasFailed {
  const keys = new Set(
    failures.flatMap(({ engagementRef, source }) =>
      engagementRef ? keyOf(engagementRef, mark(source)) : [],
    ),
  );
  return ({ engagementRef, source }) => keys.has(keyOf(engagementRef, mark(source)));
}

/** Goes by the failures that name no engagement, and are known only by their file. */
function fileFailed(failures: readonly ComparedFailure[], mark: PathKey): HasFailed {
  const files = new Set(failures.flatMap(({ engagementRef, source }) => (engagementRef ? [] : mark(source))));
  return ({ source }) => files.has(mark(source));
}

/** Goes by every failure of the register's engagement, or of a file with its file's name. */
export function mayHaveFailed(failures: readonly ComparedFailure[]): HasFailed {
  const byEngagement = engagementFailed(failures, () => "");
  const byFile = fileFailed(failures, baseName);
  return (register) => byEngagement(register) || byFile(register);
}

interface Pass {
  /** What two registers must share, beside their engagement. */
  mark: (register: ComparedRegister) => string;
  /** The older registers to leave out, because a failure fits them at least as well as the mark does. */
  hasFailed: HasFailed;
  /** Whether several with one mark are sure to be in the same order in both reports. */
  keepsOrder?: true;
}

/** One engagement may have several registers, so the file tells them apart for as long as it can. */
function passesFor(failures: readonly ComparedFailure[]): Pass[] {
  const path = (source: string) => source;
  const ownFileFailed = fileFailed(failures, path);
  const namesakeFailed = engagementFailed(failures, baseName);
  return [
    { mark: ({ source, sha256 }) => `${sha256} ${source}`, hasFailed: () => false, keepsOrder: true },
    { mark: ({ source }) => source, hasFailed: engagementFailed(failures, path) },
    {
      mark: ({ source }) => baseName(source),
      hasFailed: (register) => ownFileFailed(register) || namesakeFailed(register),
    },
    { mark: () => "", hasFailed: mayHaveFailed(failures) },
  ];
}

export function hasSeveralRulebooks({ registers }: ComparedReport): boolean {
  return new Set(registers.map(({ rulebook }) => rulebook.id)).size > 1;
}

/**
 * The older register of each newer one. Where it cannot be told which that is, there is none: a wrong pair
 * could show somebody as resolved by another register's return.
 */
export function pairRegisters(
  older: ComparedReport,
  newer: ComparedReport,
): Map<ComparedRegister, ComparedRegister> {
  const pairs = new Map<ComparedRegister, ComparedRegister>();
  // Reports with one rulebook each are compared whatever their ids, so that a change of policy can be previewed.
  const byRulebook = hasSeveralRulebooks(older) || hasSeveralRulebooks(newer);
  for (const { mark, hasFailed, keepsOrder } of passesFor(newer.failures)) {
    const taken = new Set(pairs.values());
    const keyFor = (register: ComparedRegister) =>
      keyOf(register.engagementRef, `${byRulebook ? register.rulebook.id : ""}\n${mark(register)}`);
    const before = groupBy(
      older.registers.filter((register) => !taken.has(register) && !hasFailed(register)),
      keyFor,
    );
    const after = groupBy(
      newer.registers.filter((register) => !pairs.has(register)),
      keyFor,
    );
    for (const [key, group] of after) {
      const candidates = before.get(key);
      if (candidates?.length !== group.length || (group.length > 1 && !keepsOrder)) continue;
      for (const [index, register] of group.entries())
        pairs.set(register, candidates[index] as ComparedRegister);
    }
  }
  return pairs;
}
