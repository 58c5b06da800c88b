import assert from "node:assert/strict";
import { type Assessment, assess, parseRegisters } from "@attest/register";
import { isOnWorklist } from "@attest/rulebook";
import { isError } from "../../src/model/diagnostics.js";

export const KEYS = [..."ax1 -:;,.#*\\\t\n"];

/** Every text that one slip of the keyboard makes at a place, outside a number. */
export function slipsAt(text: string, at: number, keys: readonly string[] = KEYS): string[] {
  const [before, here = "", next = ""] = [text.slice(0, at), text[at], text[at + 1]];
  if (/\d/.test(here)) return [];
  const after = text.slice(at + 1);
  const typed = /\d$/.test(before) ? keys.filter((key) => !/\d/.test(key)) : keys;
  return [
    before + after,
    ...(/\d/.test(next) ? [] : [before + next + here + after.slice(1)]),
    ...typed.flatMap((key) => [before + key + after, before + key + here + after]),
  ];
}

/** The check of a text's one register, or `null` if its owner will look at it because something failed. */
export function checked(text: string): Assessment | null {
  const { registers, failures } = parseRegisters(text);
  const result = registers[0] && failures.length === 0 ? assess(registers[0]) : null;
  return result?.ok ? result : null;
}

/** Whoever was on the worklist still is, or the register goes to its owner for a reason that concerns them. */
export function assertNobodyCleared(before: Assessment, text: string): void {
  const after = checked(text);
  if (!after || after.diagnostics.some(isError)) return;
  for (const { ref } of before.worklist) {
    const at = before.decisions.findIndex((decision) => decision.ref === ref);
    // A slip on the roster may have changed the reference itself.
    const now = after.decisions.find((decision) => decision.ref === ref) ?? after.decisions[at];
    const isReviewed = now?.status === "not_determinable" || now?.findings.some(({ review }) => review);
    assert(now && (isOnWorklist(now.status) || isReviewed), `${ref} was cleared in:\n${text}`);
  }
}
