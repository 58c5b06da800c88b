// The formats of `attest check`, and how one is written.

import type { PendingCheck } from "../../check/run.js";
import { flatMapped } from "../../report/table.js";
import type { Tally } from "../../report/totals.js";
import { type ReportWriter, whenAllAreKnown } from "../../report/writer.js";
import type { CheckFormat } from "../flags.js";
import type { TextOptions } from "./text.js";

type Piece = string | Uint8Array;

export interface FormatOptions extends TextOptions {
  /** The headers of the columns that the layout carries. */
  carried: readonly string[];
}

/** Each format is loaded when it is asked for, so that a run pays for only its own. */
export const FORMATS: Record<CheckFormat, (options: FormatOptions) => Promise<ReportWriter<Piece>>> = {
  text: async (options) => (await import("./text.js")).textWriter(options),
  json: async (options) => (await import("../../report/json.js")).jsonWriter(options),
  jsonl: async (options) => (await import("../../report/json.js")).jsonLinesWriter(options),
  record: async (options) => (await import("../../report/json.js")).recordWriter(options),
  csv: async (options) => (await import("../../report/csv.js")).csvWriter(options, options.carried),
  reminders: async (options) =>
    (await import("../../report/reminders.js")).remindersWriter(options, options.carried),
  history: async (options) => (await import("../../report/history.js")).historyWriter(options),
  html: async () => whenAllAreKnown((await import("../../report/html/index.js")).streamHtml),
  xlsx: async () => {
    const { sheetsOf } = await import("../../report/xlsx/index.js");
    const { streamWorkbook } = await import("../../report/xlsx/workbook.js");
    return whenAllAreKnown((outcomes, tally) => streamWorkbook(sheetsOf(outcomes, tally)));
  },
};

/** Large enough that writes are few, and small enough that V8 frees each chunk in its cheap collections. */
const CHUNK_LENGTH = 16_384;

/** A format is all text or all bytes, and bytes come in chunks already. */
function* inChunks(pieces: Iterable<Piece>): Iterable<Piece> {
  let chunk = "";
  for (const piece of pieces) {
    if (typeof piece !== "string") yield piece;
    else chunk += piece;
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = "";
  }
  if (chunk) yield chunk;
}

/** The report's bytes. A file is checked only when all that came before it has been taken. */
export async function* streamReport(
  checks: readonly PendingCheck[],
  format: ReportWriter<Piece>,
  tally: Tally,
): AsyncIterable<Piece> {
  if (format.start) yield format.start;
  for (const check of checks) yield* inChunks(flatMapped(await check(), (outcome) => format.add(outcome)));
  yield* inChunks(format.end?.(tally) ?? []);
}
