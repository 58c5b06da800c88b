import type { Outcome } from "../../check/outcome.js";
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

/** Empties the list as it goes, because a generator keeps its arguments alive even when it has finished. */
function* drain(outcomes: Outcome[], writer: ReportWriter): Iterable<string> {
  outcomes.reverse();
  while (outcomes.length > 0) yield* writer.add(outcomes.pop() as Outcome);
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
  for (const check of checks) yield* inChunks(drain(await check(), format));
  yield* inChunks(format.end?.() ?? []);
}
