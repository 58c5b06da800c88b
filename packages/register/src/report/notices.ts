import { illustrativeNotice } from "@attest/rulebook";
import type { CheckedRegister } from "../files/outcome.js";
import type { Register } from "../register.js";

export function modelNotice({ extraction }: Pick<Register, "extraction">): string | null {
  if (!extraction) return null;
  return `A language model (${extraction.model}) read the facts from ${extraction.source}. Check them against the quoted lines.`;
}

/** The words that must go with this register's results, in any format. */
export function noticesOf({ rulebook, register }: CheckedRegister): string[] {
  return [illustrativeNotice(rulebook), modelNotice(register)].filter((notice) => notice !== null);
}
