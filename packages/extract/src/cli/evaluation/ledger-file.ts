import { appendFileSync, existsSync, statSync } from "node:fs";
import { decodeText } from "@attest/register";
import { CommandError, type Io } from "@attest/register/node";
import { nextEntry, parseLedger } from "../../eval/acceptance/ledger.js";
import type { LedgerEntry, Period } from "../../eval/acceptance/period.js";
import { whyRepeated } from "../../eval/acceptance/repeats.js";
import { lineRefusal, readBytes } from "./files.js";

function verified(text: string, path: string): LedgerEntry[] {
  const result = parseLedger(text);
  if (result.ok) return result.entries;
  throw lineRefusal(
    `The ledger ${path} is broken, so no period in it counts. Restore it from a copy.`,
    result.problems,
  );
}

export async function readLedger(path: string, io: Io): Promise<LedgerEntry[]> {
  return verified(decodeText(await readBytes(path, io)), path);
}

/** Adds a period to a ledger whose chain holds, or starts one. Returns all its entries. */
export async function appendPeriod(path: string, period: Period, io: Io): Promise<LedgerEntry[]> {
  const saved = existsSync(path) && statSync(path).size > 0 ? await readBytes(path, io) : new Uint8Array();
  // Not `decodeText`: a line of UTF-8 added to a ledger in another encoding would spoil it.
  const text = new TextDecoder().decode(saved);
  const entries = verified(text, path);
  const repeat = whyRepeated(entries, period);
  if (repeat) throw new CommandError(repeat);

  const entry = nextEntry(entries, period);
  try {
    appendFileSync(path, `${/[^\n]$/.test(text) ? "\n" : ""}${JSON.stringify(entry)}\n`, { flush: true });
  } catch (error) {
    throw new CommandError(`The ledger ${path} cannot be written. Check its folder.`, [
      (error as Error).message,
    ]);
  }
  return [...entries, entry];
}
