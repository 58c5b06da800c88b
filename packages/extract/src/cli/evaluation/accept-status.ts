import { CommandError, type Io, writeOutput } from "@attest/register/node";
import { eligibility } from "../../eval/acceptance/eligibility.js";
import { formatStatus } from "../../eval/acceptance/status-text.js";
import { readLedger } from "./ledger-file.js";

export interface StatusFlags {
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
