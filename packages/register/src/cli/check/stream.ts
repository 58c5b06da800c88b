import type { Outcome } from "../../files/outcome.js";
import type { ReportWriter } from "../../report/writer.js";
import type { WholeReport } from "./formats.js";

/** Large enough that writes are few, and small enough that V8 frees each chunk in its cheap collections. */
const CHUNK_LENGTH = 16_384;

/** Checks one file when it is called. */
export type PendingCheck = () => Promise<Outcome[]>;

function* inChunks(pieces: Iterable<string>): Iterable<string> {
  let chunk = "";
  for (const piece of pieces) {
    chunk += piece;
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = "";
  }
  if (chunk) yield chunk;
}

function* piecesOf(outcomes: readonly Outcome[], writer: ReportWriter): Iterable<string> {
  for (const outcome of outcomes) yield* writer.add(outcome);
}

/** A generator of its own, so that nothing refers to one file's outcomes while the next is read. */
async function* chunksOfFile(check: PendingCheck, writer: ReportWriter): AsyncIterable<string> {
  yield* inChunks(piecesOf(await check(), writer));
}

/** The report's bytes. A file is checked only when all that came before it has been taken. */
export async function* streamReport(
  checks: readonly PendingCheck[],
  format: ReportWriter | WholeReport,
): AsyncIterable<string | Uint8Array> {
  if (typeof format === "function") {
    const outcomes: Outcome[][] = [];
    for (const check of checks) outcomes.push(await check());
    yield await format(outcomes.flat());
    return;
  }
  if (format.start) yield format.start;
  for (const check of checks) yield* chunksOfFile(check, format);
  yield* inChunks(format.end?.() ?? []);
}
