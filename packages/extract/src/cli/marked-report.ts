import type { Outcome } from "@attest/register/files";
import { CommandError, findInputs, type Io, withFlag } from "@attest/register/internal";
import { sha256 } from "@attest/rulebook/internal";
import { changedThoughApproved } from "../acceptance/changes.js";
import { type MarkedRow, markRows } from "../acceptance/marks.js";
import { besideOriginals, type ReviewedRegister } from "../acceptance/originals.js";
import { type CellDates, datesOf, type ReportRow, readReportRows } from "../acceptance/report-rows.js";
import { type AdapterReadingFlags, checkInputs, lineRefusal, loadCheckOptions, readBytes } from "./files.js";

export interface MarkedReport {
  path: string;
  sha256: string;
  rows: MarkedRow[];
}

/** A report may hold each register under several rulebooks. Only the rows under one of them are kept. */
function underOneRulebook(rows: ReportRow[], path: string, under: string | undefined): ReportRow[] {
  // The hash says which, because a spreadsheet's fill handle turns IAR-1 into IAR-2 on a row that was added.
  const idOf = new Map<string | undefined, string | undefined>();
  for (const { rulebook_sha256: hash, rulebook_id: id } of rows.map(({ cells }) => cells)) {
    if (hash && id && !idOf.has(hash)) idOf.set(hash, id);
  }
  const ids = new Set(idOf.values());
  if (under === undefined ? ids.size > 1 : !ids.has(under)) {
    throw new CommandError(
      `${path} has rows under ${[...ids].join(" and ") || "no rulebook"}. Name the rulebook that counts here with --under, and keep a ledger for each.`,
    );
  }
  // A row that names none of them, as a failure does, counts under each.
  return rows.filter(({ cells }) => {
    const id = idOf.get(cells.rulebook_sha256) ?? cells.rulebook_id;
    return under === undefined || id === under || !ids.has(id);
  });
}

export async function readMarkedReport(
  path: string,
  flags: AdapterReadingFlags,
  io: Io,
): Promise<MarkedReport> {
  const bytes = await readBytes(path, io);
  const read = readReportRows(bytes);
  if (!read.ok) throw new CommandError(`${path}: ${read.message}`);
  const { marked, problems } = markRows(underOneRulebook(read.rows, path, flags.under));
  if (problems.length > 0)
    throw lineRefusal(`Some marks in ${path} cannot be read, so nothing was written.`, problems);
  return { path, sha256: await sha256(bytes), rows: marked };
}

/** Checks the registers again, to learn what the report said before the reviewer had it. */
export async function withOriginals(
  { path, sha256: hash, rows }: MarkedReport,
  paths: readonly string[],
  flags: AdapterReadingFlags,
  io: Io,
): Promise<{ outcomes: Outcome[]; registers: ReviewedRegister[]; dates: CellDates }> {
  const inputs = findInputs(paths);
  const options = await loadCheckOptions(flags, inputs);
  // The marked report may lie among the registers.
  const outcomes = (await checkInputs(inputs, options, io)).filter((outcome) => outcome.sha256 !== hash);
  const read = datesOf(rows, options);
  if (!read.ok) {
    const { message } = withFlag({
      code: "invalid_date",
      severity: "error",
      message: `${read.problem.message}.`,
    });
    throw new CommandError(`The dates in ${path} cannot be read.`, [`line ${read.problem.line}: ${message}`]);
  }
  const dates = read.value;

  const { registers, problems } = besideOriginals(rows, outcomes);
  const edits = registers.flatMap((reviewed) => changedThoughApproved(reviewed, dates));
  if (problems.length + edits.length === 0) return { outcomes, registers, dates };
  throw lineRefusal(`${path} does not fit the registers, so nothing was written.`, [...problems, ...edits]);
}
