import { accessSync, constants, existsSync, realpathSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { decodeText } from "@attest/register";
import { CommandError, type Io, writeOutput } from "@attest/register/internal";
import { lock } from "proper-lockfile";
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

/** A run renews its lock while it lives, so one that has not been renewed for this long was left by a crash. */
const STALE_MS = 10_000;
/** About 30 s in all, which outlasts a crashed run's lock. */
const LOCK_RETRIES = { retries: 200, factor: 1, minTimeout: 100, randomize: true };

/** Waits until no other run is adding to the ledger, by any of its links. Gives the function that lets them in. */
async function lockLedger(path: string): Promise<() => Promise<void>> {
  const file = existsSync(path) ? realpathSync(path) : resolve(path);
  const refuse = (why: string) =>
    new CommandError(`The ledger ${path} cannot be written. Check its folder.`, [why]);
  try {
    // The lock would try for its full time where it can never be made.
    accessSync(dirname(file), constants.W_OK);
    // A lock that is lost does harm only if another run then writes, and `appendPeriod` looks for that.
    const options = { realpath: false, stale: STALE_MS, retries: LOCK_RETRIES, onCompromised: () => {} };
    return await lock(file, options);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code !== "ELOCKED") throw refuse(message);
    throw new CommandError(
      `Another run is still adding to ${path}, so nothing was recorded. Try again when it has finished.`,
    );
  }
}

async function savedText(path: string, io: Io): Promise<string> {
  const saved = existsSync(path) && statSync(path).size > 0 ? await readBytes(path, io) : new Uint8Array();
  // Not `decodeText`: a line of UTF-8 added to a ledger in another encoding would spoil it.
  return new TextDecoder().decode(saved);
}

/**
 * Adds a period to a ledger whose chain holds, or starts one, and returns all its entries. The ledger is replaced
 * by a whole copy with one more line, because an append could be cut short by a full disk or a crash.
 */
export async function appendPeriod(path: string, period: Period, io: Io): Promise<LedgerEntry[]> {
  if (path === "-") throw new CommandError("A ledger is a file. Give its path with --ledger.");
  const unlock = await lockLedger(path);
  try {
    const text = await savedText(path, io);
    const entries = verified(text, path);
    const repeat = whyRepeated(entries, period);
    if (repeat) throw new CommandError(repeat);

    const entry = nextEntry(entries, period);
    async function* content() {
      yield `${text}${/[^\n]$/.test(text) ? "\n" : ""}${JSON.stringify(entry)}\n`;
      if ((await savedText(path, io)) === text) return;
      throw new CommandError(
        `${path} changed while ${period.period} was being added, so it was not. Try again.`,
      );
    }
    await writeOutput(content(), { path }, io);
    return [...entries, entry];
  } finally {
    // A lock that cannot be removed goes stale, and must not hide whether the period was recorded.
    await unlock().catch(() => {});
  }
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
