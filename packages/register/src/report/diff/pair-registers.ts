import { referenceKey } from "../../reader/references.js";
import { fileNameOf } from "../file-name.js";
import type { ComparedRegister } from "./compared.js";

/** One engagement may have several registers, so the file tells them apart for as long as it can. */
const TELLS_APART: ((register: ComparedRegister) => string)[] = [
  ({ source }) => source,
  ({ source }) => fileNameOf(source),
  () => "",
];

function groupBy(registers: readonly ComparedRegister[], mark: (register: ComparedRegister) => string) {
  const groups = new Map<string, ComparedRegister[]>();
  for (const register of registers) {
    const key = `${referenceKey(register.engagementRef)}\n${mark(register)}`;
    const group = groups.get(key);
    if (group) group.push(register);
    else groups.set(key, [register]);
  }
  return groups;
}

/**
 * The older register of each newer one. Where it cannot be told which that is, there is none: a wrong pair
 * could show somebody as resolved by another register's return.
 */
export function pairRegisters(
  older: readonly ComparedRegister[],
  newer: readonly ComparedRegister[],
  hasFailed: (register: ComparedRegister) => boolean,
): Map<ComparedRegister, ComparedRegister> {
  const pairs = new Map<ComparedRegister, ComparedRegister>();
  for (const [pass, mark] of TELLS_APART.entries()) {
    const taken = new Set(pairs.values());
    // A register that failed has not moved to a file of another name.
    const mayPair = (register: ComparedRegister) => mark !== TELLS_APART.at(-1) || !hasFailed(register);
    const waiting = older.filter((register) => !taken.has(register) && mayPair(register));
    const before = groupBy(waiting, mark);
    const after = groupBy(
      newer.filter((register) => !pairs.has(register)),
      mark,
    );
    for (const [key, group] of after) {
      const candidates = before.get(key);
      if (candidates?.length !== group.length || (pass > 0 && group.length > 1)) continue;
      for (const [index, register] of group.entries())
        pairs.set(register, candidates[index] as ComparedRegister);
    }
  }
  return pairs;
}
