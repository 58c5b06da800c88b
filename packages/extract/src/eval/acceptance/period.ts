import type { IsoDate } from "@attest/rulebook";
import type { Scorecard } from "../scorecard/scorecard.js";

/**
 * What is kept about the model that read a period's registers.
 *
 * @public
 */
export interface ModelEvidence {
  /** Its name, as the report gives it. */
  name: string;
  /** Its evaluation, less the mistakes, which name people. */
  scorecard: Scorecard;
  /** The hashes of what `--replay` printed, and whether that is byte for byte what the report was made from. */
  replay: { sha256: string[]; identical: boolean };
}

/**
 * How a reviewer marked the rows of one report.
 *
 * @public
 */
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

/**
 * One period of running the tool beside a manual review. It names nobody.
 *
 * @public
 */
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

/**
 * A line of the ledger.
 *
 * @public
 */
export interface LedgerEntry extends Period {
  /** The version of this format. */
  formatVersion: 1;
  /** The `hash` of the line above, or `null` on the first. */
  previous: string | null;
  /** The SHA-256 of the rest of this line, as JSON with its keys sorted and no white space. */
  hash: string;
}
