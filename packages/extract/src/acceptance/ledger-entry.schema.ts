import * as v from "valibot";
import { scorecardSchema } from "../eval/scorecard.schema.js";
import { count, date, digest, formatVersion } from "../eval/shapes.js";
import type { LedgerEntry } from "./ledger.js";

/** One line of an acceptance ledger. */
export function ledgerEntrySchema(): v.GenericSchema<unknown, LedgerEntry> {
  return v.object({
    formatVersion: formatVersion(),
    period: v.string(),
    reportSha256: digest(),
    sources: v.array(v.object({ sha256: digest(), asAt: v.nullable(date()) })),
    comparedWithRegisters: v.boolean(),
    rulebook: v.object({ id: v.string(), sha256: digest() }),
    rows: v.pipe(count(), v.minValue(1)),
    ...v.entriesFromList(["approved", "modified", "skipped", "unmarked", "critical"], count()),
    model: v.nullable(
      v.object({
        name: v.string(),
        scorecard: scorecardSchema(),
        replay: v.object({ sha256: v.array(digest()), identical: v.boolean() }),
      }),
    ),
    previous: v.nullable(digest()),
    hash: digest(),
  });
}
