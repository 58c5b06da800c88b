import { createHash } from "node:crypto";
import type { IsoDate, Problem } from "@attest/rulebook";
import { readShape, sortedJson } from "@attest/rulebook/internal";
import * as v from "valibot";
import type { LineProblem } from "../eval/labels.js";
import type { Scorecard } from "../eval/scorecard.js";
import { shapedLines } from "../eval/shapes.js";
import { ledgerEntrySchema } from "./ledger-entry.schema.js";

/** What is kept about the model that read a period's registers. */
export interface ModelEvidence {
  /** Its name, as the report gives it. */
  name: string;
  /** Its evaluation, less the mistakes, which name people. */
  scorecard: Scorecard;
  /** The hashes of what `--replay` printed, and whether that is byte for byte what the report was made from. */
  replay: { sha256: string[]; identical: boolean };
}

/** How a reviewer marked the rows of one report. */
export interface Marks {
  /** The rows that were there to be marked: the sum of the next four. */
  rows: number;
  /** Approved unchanged. Only these count for the rate. */
  approved: number;
  /** Changed by the reviewer. */
  modified: number;
  /** Passed over. */
  skipped: number;
  /** Not marked at all. */
  unmarked: number;
  /** The changes that were critical. */
  critical: number;
}

/** One period of running the tool beside a manual review. It names nobody. */
export interface Period extends Marks {
  /** Its name, such as `2026-Q2`. */
  period: string;
  /** The SHA-256 of the marked report's bytes. */
  reportSha256: string;
  /** The hash of each file that the report is of, with the day of its check, or `null` if that is not known. */
  sources: { sha256: string; asAt: IsoDate | null }[];
  /** Whether the rows were compared with the registers. If not, a row that was deleted or edited is not seen. */
  comparedWithRegisters: boolean;
  /** The rulebook that the report was made under. */
  rulebook: { id: string; sha256: string };
  /** `null` if the parser read everything. */
  model: ModelEvidence | null;
}

/** A line of the ledger. */
export interface LedgerEntry extends Period {
  /** The version of this format. */
  formatVersion: 1;
  /** The `hash` of the line above, or `null` on the first. */
  previous: string | null;
  /** The SHA-256 of the rest of this line, as JSON with its keys sorted and no white space. */
  hash: string;
}

/** The periods of a ledger whose chain holds, or the first place where it does not. */
export type LedgerResult = { ok: true; entries: LedgerEntry[] } | { ok: false; problems: LineProblem[] };

/** Node's hash and not Web Crypto's, because {@link parseLedger} gives its answer without a promise. */
function hashOf(line: object): string {
  return createHash("sha256").update(sortedJson(line)).digest("hex");
}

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
    const entry = readShape(schema, written.value);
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
