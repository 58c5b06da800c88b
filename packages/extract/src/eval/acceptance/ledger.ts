import type { Problem } from "@attest/rulebook";
import * as v from "valibot";
import { hashOf } from "../../hash.js";
import type { LineProblem } from "../labels/parse.js";
import { shaped, shapedLines } from "../shapes.js";
import { ledgerEntrySchema } from "./ledger-entry.schema.js";
import type { LedgerEntry, Period } from "./period.js";

/**
 * The periods of a ledger whose chain holds, or the first place where it does not.
 *
 * @public
 */
export type LedgerResult = { ok: true; entries: LedgerEntry[] } | { ok: false; problems: LineProblem[] };

/** The line as it stands is hashed, so that a key which this release does not know is covered too. */
function breaks(
  { hash: _, ...written }: Record<string, unknown>,
  entry: LedgerEntry,
  above?: LedgerEntry,
): Problem[] {
  if (hashOf(written) !== entry.hash) {
    return [{ path: "hash", message: `does not match the rest of the line: ${entry.period} was edited` }];
  }
  if (entry.previous === (above?.hash ?? null)) return [];
  const message = `is not the hash of the line above: before ${entry.period}, a period was removed, moved, added or rewritten`;
  return [{ path: "previous", message }];
}

/**
 * Reads an acceptance ledger, and verifies its chain.
 *
 * @remarks
 * It detects a period that was edited, removed or moved. It cannot detect the removal of the last periods, or
 * a ledger that was written again with new hashes. Against those, keep the last `hash` somewhere else.
 *
 * @example
 * ```ts
 * parseLedger(""); // => { ok: true, entries: [] }
 * ```
 *
 * @public
 */
export function parseLedger(text: string): LedgerResult {
  const schema = ledgerEntrySchema();
  const entries: LedgerEntry[] = [];
  for (const [line, written] of shapedLines(v.looseObject({}), text)) {
    const refuse = (problems: Problem[]) => ({
      ok: false as const,
      problems: problems.map((it) => ({ line, ...it })),
    });
    if (!written.ok) return refuse(written.problems);
    const entry = shaped(schema, written.value);
    if (!entry.ok) return refuse(entry.problems);
    const problems = breaks(written.value, entry.value, entries.at(-1));
    if (problems.length > 0) return refuse(problems);
    entries.push(entry.value);
  }
  return { ok: true, entries };
}

export function nextEntry(entries: readonly LedgerEntry[], period: Period): LedgerEntry {
  const linked = { formatVersion: 1 as const, ...period, previous: entries.at(-1)?.hash ?? null };
  return { ...linked, hash: hashOf(linked) };
}
