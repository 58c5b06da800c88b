import { appendFileSync, existsSync, statSync } from "node:fs";
import { decodeText } from "@attest/register";
import { CommandError, type Io, writeOutput } from "@attest/register/internal";
import { eligibility, whyRepeated } from "../acceptance/eligibility.js";
import { type LedgerEntry, nextEntry, type Period, parseLedger } from "../acceptance/ledger.js";
import { formatStatus } from "../acceptance/status-text.js";
import { lineRefusal, readBytes } from "./files.js";

function verified(text: string, path: string): LedgerEntry[] {
  const result = parseLedger(text);
  if (result.ok) return result.entries;
  throw lineRefusal(
    `The ledger ${path} is broken, so no period in it counts. Restore it from a copy.`,
    result.problems,
  );
}

async function readLedger(path: string, io: Io): Promise<LedgerEntry[]> {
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

interface StatusFlags {
  ledger: string;
  hash?: string;
  format: "text" | "json";
}

export async function acceptStatus({ ledger, hash, format }: StatusFlags, io: Io): Promise<void> {
  const entries = await readLedger(ledger, io);
  if (hash !== undefined && !entries.some((entry) => entry.hash === hash.trim().toLowerCase())) {
    throw new CommandError(
      `No period in ${ledger} has that hash. If you gave it in full, the last periods were removed or the ledger was written again: restore it from a copy.`,
    );
  }
  const status = { formatVersion: 1, ...eligibility(entries), hash: entries.at(-1)?.hash ?? null };
  await writeOutput(
    format === "json" ? `${JSON.stringify(status, null, 2)}\n` : formatStatus(entries),
    {},
    io,
  );
}
