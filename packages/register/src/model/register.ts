import type { Attester, IsoDate } from "@attest/rulebook";
import type { Diagnostic } from "./diagnostics.js";
import type { Downloads } from "./downloads.js";
import type { SourceField } from "./layout.js";

/** What a register says, whatever form it was kept in. */
export interface RegisterFacts {
  /** The engagement that it is for. Where the file names none, the file's name without its extension. */
  engagementRef: string;
  /** The day that the register speaks of, if it says. */
  asAt: IsoDate | null;
  /** The rulebook that the register names, if it names one. */
  rulebookId: string | null;
  /** The register's own notes. They are copied, and decide nothing. */
  note: string | null;
  /** The people on the roster, in its order. */
  attesters: Attester[];
}

/** A line of a file, or a row of a sheet. */
export interface SourceLine {
  /** The line or row, counted from 1. */
  line: number;
  /** The file that it is in, where a register is made from several. */
  file?: string;
  /** The sheet that the row is on, in a workbook. */
  sheet?: string;
  /** The line as it was written. For a row, its cells. */
  text: string;
}

/**
 * A line that says something about a person. A wrapped fact has one for each of its lines, and a row that
 * holds several facts has one for each fact.
 */
export interface FactLine extends SourceLine {
  /** What it gives: their role and cycle (`roster`), or an entry of one of their lists. */
  field: "roster" | "returns" | "holdings" | "rosterEvents" | "resolutions" | "events" | "concerns";
  /** Which entry of that list. It is `null` on the roster, and for a line that could not be read. */
  index: number | null;
  /** Words beside a return, such as its note. They hold the person back if they name a restricted entity. */
  remarks?: readonly string[];
  /** The time, as `hh:mm`, of a return that is stamped in UTC and was read with no time zone for the firm. */
  utcTime?: string;
}

/** Marks a register whose facts a language model read. */
export interface Extraction {
  /** The name of the model. */
  model: string;
  /** The file that the model read. */
  source: string;
  /** The lines that the model said hold no fact. */
  dismissed: SourceLine[];
}

/** What a register says of somebody beside their facts. None of it affects a decision. */
export interface PersonDetails {
  /** What reports call them, beside their reference. */
  name: string | null;
  /** Their other references, such as an e-mail address. */
  alsoKnownAs: string[];
  /** The cells that a layout carries to the reports, by their headers. */
  details: Record<string, string>;
}

/** What became of the rows of one file or sheet that a layout's source read. */
export interface SourceSummary {
  /** The name of the file. */
  file: string;
  /** The sheet, or `null` for a CSV file. */
  sheet: string | null;
  /** The SHA-256 of the file's bytes, in hexadecimal. */
  sha256: string;
  /** How many rows stand under the header. It is the sum of the next three. */
  rows: number;
  /** How many of them were read. */
  read: number;
  /** How many the layout says to pass over. */
  dropped: number;
  /** How many were not understood. */
  notUnderstood: number;
}

/** The table to which a resolution would be added, so that a row can be written in its own columns. */
export interface ResolutionSheet {
  /** The name of the file. */
  file: string;
  /** The sheet, or `null` for a CSV file. */
  sheet: string | null;
  /** The cells of its header, in order. */
  header: string[];
  /** The place in `header` of each field that it has a column for, counted from 0. */
  columns: Partial<Record<SourceField, number>>;
  /** The fields that a layout fixes for every row, which need no column. */
  fixed?: SourceField[];
  /** What other cells must hold for a row to be read, by their places. */
  cells?: Record<number, string>;
}

/** A register that was read: its facts, where each came from, and what could not be read. */
export interface Register extends RegisterFacts {
  /** The name of the file. */
  source: string;
  /** For each of `attesters`, at the same index, the lines that their facts came from. */
  factLines: FactLine[][];
  /** For each of `attesters`, at the same index, their name and details. Absent if nobody has any. */
  people?: PersonDetails[];
  /** The files and sheets that it was made from, if a layout's sources were read. */
  sources?: SourceSummary[];
  /** What was read of a firm's dated downloads. All the registers that its sources make share one. */
  downloads?: Downloads;
  /** In a table, the rows that name the columns. A row stands under the last one above it on its sheet. */
  headers?: SourceLine[];
  /** In a table, where a resolution would be added. Absent if a layout's sources have none for resolutions. */
  resolutionSheet?: ResolutionSheet;
  /** What was wrong with it: the first 1,000. */
  diagnostics: Diagnostic[];
  /** How many more diagnostics there were. They are not listed, but each still makes its facts unreadable. */
  diagnosticsOmitted: number;
  /** Present if a model read the facts. Lines are then those of the file that the model read. */
  extraction?: Extraction;
}

/** A file or register that could not be checked. It is never to be taken as clean. */
export interface Failure {
  /** The name of the file. */
  source: string;
  /** The engagement, if reading got far enough to know it. */
  engagementRef: string | null;
  /** Why, with at least one error. */
  diagnostics: Diagnostic[];
}

/** All that came of reading one file. */
export interface ParseResult {
  /** The registers that were read, in the file's order. */
  registers: Register[];
  /** Those that could not be. */
  failures: Failure[];
}
