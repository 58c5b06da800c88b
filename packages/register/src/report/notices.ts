import { illustrativeNotice } from "@attest/rulebook";
import type { CheckedRegister } from "../check/outcome.js";
import type { Extraction } from "../model/register.js";

export function modelNotice({
  extraction,
}: {
  extraction?: Pick<Extraction, "model" | "source"> | undefined;
}): string | null {
  if (!extraction) return null;
  return `A language model (${extraction.model}) read the facts from ${extraction.source}. Check them against the quoted lines.`;
}

/** The words that must go with this register's results, in any format. */
export function noticesOf({ rulebook, register }: CheckedRegister): string[] {
  return [illustrativeNotice(rulebook), modelNotice(register)].filter((notice) => notice !== null);
}
