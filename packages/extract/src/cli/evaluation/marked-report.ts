import type { Outcome } from "@attest/register/files";
import { CommandError, findInputs, type Io, loadOptions, type RegisterFlags } from "@attest/register/node";
import { type CellDates, datesOf } from "../../eval/acceptance/cell-dates.js";
import { changedThoughApproved } from "../../eval/acceptance/changes.js";
import { type MarkedRow, markRows } from "../../eval/acceptance/marks.js";
import { besideOriginals, type Reviewed } from "../../eval/acceptance/originals.js";
import { readReportRows } from "../../eval/acceptance/report-rows.js";
import { sha256 } from "../../hash.js";
import { checkInputs, lineRefusal, readBytes } from "./files.js";

export interface MarkedReport {
  path: string;
  sha256: string;
  rows: MarkedRow[];
}

export async function readMarkedReport(path: string, io: Io): Promise<MarkedReport> {
  const bytes = await readBytes(path, io);
  const read = readReportRows(bytes);
  if (!read.ok) throw new CommandError(`${path}: ${read.message}`);
  const { marked, problems } = markRows(read.rows);
  if (problems.length > 0)
    throw lineRefusal(`Some marks in ${path} cannot be read, so nothing was written.`, problems);
  return { path, sha256: sha256(bytes), rows: marked };
}

/** Checks the registers again, to learn what the report said before the reviewer had it. */
export async function withOriginals(
  { path, sha256: hash, rows }: MarkedReport,
  paths: readonly string[],
  flags: RegisterFlags,
  io: Io,
): Promise<{ outcomes: Outcome[]; registers: Reviewed[]; dates: CellDates }> {
  const options = await loadOptions(flags);
  // The marked report may lie among the registers.
  const outcomes = (await checkInputs(findInputs(paths), options, io)).filter(
    (outcome) => outcome.sha256 !== hash,
  );
  const dates = datesOf(rows, options);
  if (typeof dates !== "function") throw lineRefusal(`The dates in ${path} cannot be read.`, [dates]);

  const { registers, problems } = besideOriginals(rows, outcomes);
  const edits = registers.flatMap((reviewed) => changedThoughApproved(reviewed, dates));
  if (problems.length + edits.length === 0) return { outcomes, registers, dates };
  throw lineRefusal(`${path} does not fit the registers, so nothing was written.`, [...problems, ...edits]);
}
