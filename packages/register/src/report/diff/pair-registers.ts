import { groupBy } from "@attest/rulebook/internal";
import { fileNameOf } from "../wording.js";
import type { ComparedFailure, ComparedRegister, ComparedReport } from "./compared.js";
import { engagementFailed, fileFailed, type HasFailed, keyOf, mayHaveFailed } from "./failures.js";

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
  const namesakeFailed = engagementFailed(failures, fileNameOf);
  return [
    { mark: ({ source, sha256 }) => `${sha256} ${source}`, hasFailed: () => false, keepsOrder: true },
    { mark: ({ source }) => source, hasFailed: engagementFailed(failures, path) },
    {
      mark: ({ source }) => fileNameOf(source),
      hasFailed: (register) => ownFileFailed(register) || namesakeFailed(register),
    },
    { mark: () => "", hasFailed: mayHaveFailed(failures) },
  ];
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
  for (const { mark, hasFailed, keepsOrder } of passesFor(newer.failures)) {
    const taken = new Set(pairs.values());
    const keyFor = (register: ComparedRegister) => keyOf(register.engagementRef, mark(register));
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
