import type { Outcome } from "@attest/register/files";
import {
  CommandError,
  findInputs,
  type Io,
  loadOptions,
  type RegisterFlags,
  withFlag,
} from "@attest/register/internal";
import { rulebookHash } from "@attest/rulebook";
import { sha256 } from "@attest/rulebook/internal";
import { changedThoughApproved } from "../acceptance/changes.js";
import { type MarkedRow, markRows } from "../acceptance/marks.js";
import { besideOriginals, type ReviewedRegister } from "../acceptance/originals.js";
import { type CellDates, datesOf, type ReportRow, readReportRows } from "../acceptance/report-rows.js";
import { checkInputs, lineRefusal, readBytes } from "./files.js";

export interface MarkedReport {
  path: string;
  sha256: string;
  rows: MarkedRow[];
}

/** A report may hold each register under several rulebooks. Only the rows under the one that is given are kept. */
async function underOneRulebook(rows: ReportRow[], path: string, flags: RegisterFlags): Promise<ReportRow[]> {
  const ids = new Map(
    rows.flatMap(({ cells }) => (cells.rulebook_sha256 ? [[cells.rulebook_sha256, cells.rulebook_id]] : [])),
  );
  // No report has two rulebooks with one ID. Such rows were pasted together, and are refused later.
  if (ids.size < 2 || new Set(ids.values()).size < ids.size) return rows;
  const { rulebook } = await loadOptions({ rulebook: flags.rulebook });
  const wanted = rulebook && (await rulebookHash(rulebook));
  if (!wanted || !ids.has(wanted)) {
    throw new CommandError(
      `${path} has rows under several rulebooks: ${[...ids.values()].join(", ")}. Name one of them with --rulebook, and keep a ledger for each.`,
    );
  }
  // A row that a reviewer added may have only the rulebook's ID. One that names no rulebook counts under each.
  const others = new Set([...ids].flatMap(([hash, id]) => (hash === wanted ? [] : [hash, id || hash])));
  return rows.filter(({ cells }) => !others.has(cells.rulebook_sha256 || (cells.rulebook_id ?? "")));
}

export async function readMarkedReport(path: string, flags: RegisterFlags, io: Io): Promise<MarkedReport> {
  const bytes = await readBytes(path, io);
  const read = readReportRows(bytes);
  if (!read.ok) throw new CommandError(`${path}: ${read.message}`);
  const { marked, problems } = markRows(await underOneRulebook(read.rows, path, flags));
  if (problems.length > 0)
    throw lineRefusal(`Some marks in ${path} cannot be read, so nothing was written.`, problems);
  return { path, sha256: await sha256(bytes), rows: marked };
}

/** Checks the registers again, to learn what the report said before the reviewer had it. */
export async function withOriginals(
  { path, sha256: hash, rows }: MarkedReport,
  paths: readonly string[],
  flags: RegisterFlags,
  io: Io,
): Promise<{ outcomes: Outcome[]; registers: ReviewedRegister[]; dates: CellDates }> {
  const options = await loadOptions(flags);
  // The marked report may lie among the registers.
  const outcomes = (await checkInputs(findInputs(paths), options, io)).filter(
    (outcome) => outcome.sha256 !== hash,
  );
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
