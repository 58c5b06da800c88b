import type {
  CycleDecision,
  ExplainedFinding,
  ExplainedMatter,
  Gate,
  IsoDate,
  Reason,
  Status,
} from "@attest/rulebook";
import type { ReadWith } from "../check/outcome.js";
import type { Diagnostic } from "../model/diagnostics.js";
import type { Downloads } from "../model/downloads.js";
import type { Extraction, SourceLine, SourceSummary } from "../model/register.js";
import type { OwedReturn } from "./owed.js";
import type { Headline } from "./totals.js";

/** How many people have each status. All seven are present, and they add up to the people on the roster. */
export type Counts = Record<Status, number>;

/** Where one person stands, as a report gives it. A report of an earlier release may lack any optional key. */
export interface PersonReport {
  /** Who it is, as the roster has it. */
  ref: string;
  /** What the register calls them beside their reference, if it says. */
  name?: string | null;
  /** The cells that a layout carries to the reports, by their headers. */
  details?: Record<string, string>;
  /** The rulebook's name for their role, or else the role as written. */
  role: string | null;
  /** Their role as the register writes it. */
  roleAsWritten?: string | null;
  /** Where they stand. */
  status: Status;
  /** The gate that decided, or `null` if they passed all five. */
  gate: Gate | null;
  /** The row of that gate that decided. */
  reason: Reason;
  /** The due date of the cycle that decided, if it can be worked out. */
  dueOn: IsoDate | null;
  /** The last day of grace of the same cycle. */
  graceEndsOn: IsoDate | null;
  /** Each return that they owe. */
  cycles: CycleDecision[];
  /** Each return that is past its due date and still to be filed. */
  owed?: OwedReturn[];
  /** Each return that falls due within `dueWithin` days. Present if that option was given. */
  comingDue?: OwedReturn[];
  /** Each matter, open or closed. */
  matters?: ExplainedMatter[];
  /** What else was seen. */
  findings: ExplainedFinding[];
  /** Why they have their status, for a person to read. */
  explanation: string;
  /** What somebody should do now, for a person to read. */
  nextStep: string;
  /** What would have to be filed or recorded to resolve the row, or `null`. */
  remedy?: string | null;
  /** What somebody must know before they act on the row. */
  cautions?: string[];
  /** The lines or rows that their facts came from, in ascending order. */
  lines: number[];
  /** Those lines in full. Present where a number does not say enough: in a workbook, among several files, or if a model read them. */
  sourceLines?: SourceLine[];
}

/** Says exactly which policy was applied. */
export interface RulebookReport {
  /** The rulebook's `id`. */
  id: string;
  /** The SHA-256 of the rulebook, as JSON with its keys sorted, no white space and no `$schema`. */
  sha256: string;
  /** Whether it is only an illustration. */
  illustrative: boolean;
}

/** A register that was checked, as a report gives it. */
export interface RegisterReport {
  /** The name of the file. */
  source: string;
  /** The SHA-256 of the file's bytes. */
  sha256: string;
  /** The engagement that it is for. */
  engagementRef: string;
  /** The day of the check. */
  asAt: IsoDate;
  /** The policy that was applied. */
  rulebook: RulebookReport;
  /** The settings that it was read and checked with. */
  readWith?: ReadWith;
  /** What became of the rows of each file. Present if a layout's sources were read. */
  sources?: SourceSummary[];
  /** The register's own notes. */
  note: string | null;
  /** Whether its owner must look at it. */
  needsOwnerReview: boolean;
  /** What a reader must be told: that the rulebook is illustrative, or that a model read the facts. */
  notices: string[];
  /** Present if a model read the facts. */
  extraction?: Extraction;
  /** How many of `people` are to chase, not decided, and for review. */
  headline?: Headline;
  /** How many of `people` have each status. */
  counts: Counts;
  /** What was wrong with the register: the first 1,000. */
  diagnostics: Diagnostic[];
  /** How many more diagnostics there were than are listed. */
  diagnosticsOmitted: number;
  /** Everybody on the roster, in its order. */
  people: PersonReport[];
}

/** A file or register that was not checked, as a report gives it. It is never to be taken as clean. */
export interface FailureReport {
  /** The name of the file. */
  source: string;
  /** The SHA-256 of the file's bytes, or `null` if they could not be read. */
  sha256: string | null;
  /** The engagement, if reading got far enough to know it. */
  engagementRef: string | null;
  /** Why it was not checked. */
  diagnostics: Diagnostic[];
}

/** What `attest check --format json` prints. Later releases may add keys. */
export interface Report {
  /** The version of this format. */
  formatVersion: 1;
  /** The version of attest that made the report. */
  toolVersion: string;
  /** The registers that were checked, in the order in which they were given. */
  registers: RegisterReport[];
  /** What could not be checked. Its people are in no count. */
  failures: FailureReport[];
  /** How many people have each status, over all of `registers`. */
  counts: Counts;
  /** How many people are to chase, not decided, and for review, over all of `registers`. */
  headline?: Headline;
  /** The documents that lay among the inputs, in a format that is not read. Present if there were any. */
  passedOver?: string[];
  /** Which of a firm's dated downloads were read, and what changed between them. Present if there were any. */
  downloads?: Downloads;
}
