import { resolve } from "node:path";
import { CommandError, findInputs, type Io, writeOutput } from "@attest/register/internal";
import { printable } from "@attest/register/report";
import { sha256 } from "@attest/rulebook/internal";
import { sourcesOf } from "../acceptance/eligibility.js";
import type { ModelEvidence, Period } from "../acceptance/ledger.js";
import { countMarks } from "../acceptance/marks.js";
import { savedKey } from "../acceptance/originals.js";
import { datesOf } from "../acceptance/report-rows.js";
import { verdictOn } from "../acceptance/status-text.js";
import type { Scorecard } from "../eval/scorecard.js";
import { percent } from "../eval/scorecard-text.js";
import { type AdapterReadingFlags, readBytes, readScorecard } from "./files.js";
import { appendPeriod } from "./ledger.js";
import { type MarkedReport, readMarkedReport, withOriginals } from "./marked-report.js";

interface RecordFlags extends AdapterReadingFlags {
  ledger: string;
  period: string;
  registers?: string[];
  scorecard?: string;
  replayed?: string[];
}

/** The one value that a column has throughout a report, if it has any. */
function soleValue({ path, rows }: MarkedReport, column: string): string | undefined {
  const [value, other] = new Set(rows.flatMap(({ cells }) => cells[column] || []));
  if (other === undefined) return value;
  throw new CommandError(
    `In ${path}, ${column} is both ${value} and ${other}. A period is of one model and one rulebook: keep a ledger for each.`,
  );
}

function rulebookOf(report: MarkedReport): Period["rulebook"] {
  // Not `soleValue`: a spreadsheet's fill handle turns IAR-1 into IAR-2 on a row that was added.
  const id = report.rows.find(({ cells }) => cells.rulebook_id)?.cells.rulebook_id;
  const hash = soleValue(report, "rulebook_sha256");
  if (id && hash && /^[0-9a-f]{64}$/.test(hash)) return { id, sha256: hash };
  throw new CommandError(
    `No row of ${report.path} names its rulebook. It needs a person's row, with rulebook_id and rulebook_sha256 as attest wrote them.`,
  );
}

async function scorecardOf(model: string, path: string, rulebook: Period["rulebook"]): Promise<Scorecard> {
  const scorecard = await readScorecard(path);
  if (scorecard.model !== model || !scorecard.profiles.some(({ name }) => name === "model")) {
    throw new CommandError(
      `${path} does not grade ${model}. Make one with eval --profile model --model ${model}.`,
    );
  }
  if (scorecard.sha256.rulebook !== rulebook.sha256) {
    throw new CommandError(
      `${path} was made under another rulebook than the report's ${rulebook.id}. Make it again.`,
    );
  }
  return {
    ...scorecard,
    profiles: scorecard.profiles.map((score) => ({ ...score, mistakes: [], failures: [] })),
  };
}

async function replayHashes(
  replayed: readonly string[],
  registers: readonly string[],
  io: Io,
): Promise<string[]> {
  const originals = new Set(findInputs(registers).map(({ path }) => resolve(path)));
  const inputs = findInputs(replayed);
  const same = inputs.find(({ path }) => originals.has(resolve(path)));
  if (same) {
    throw new CommandError(
      `${same.name} is among the --registers, so it cannot be their replay. Save what attest-extract --replay prints somewhere else.`,
    );
  }
  return Promise.all(inputs.map(async (input) => sha256(await readBytes(input, io))));
}

async function modelOf(report: MarkedReport, flags: RecordFlags, io: Io): Promise<ModelEvidence | null> {
  const name = soleValue(report, "model");
  if (name === undefined) {
    if (!flags.scorecard && !flags.replayed) return null;
    throw new CommandError(
      `No model read the registers of ${report.path}. Leave out --scorecard and --replayed.`,
    );
  }
  if (!flags.scorecard || !flags.replayed) {
    throw new CommandError(
      `${name} read these registers. Give its --scorecard, and with --replayed what attest-extract --replay prints for them.`,
    );
  }
  const scorecard = await scorecardOf(name, flags.scorecard, rulebookOf(report));
  const hashes = await replayHashes(flags.replayed, flags.registers ?? [], io);
  const sources = report.rows.flatMap(({ cells }) => (cells.model && cells.source_sha256) || []);
  const identical = sources.length > 0 && sources.every((source) => hashes.includes(source));
  return { name, scorecard, replay: { sha256: hashes, identical } };
}

/** Without the registers, a row that was deleted from the report cannot be missed. */
async function deletedRows(report: MarkedReport, flags: RecordFlags, io: Io): Promise<number> {
  if (!flags.registers) return 0;
  const { outcomes, registers } = await withOriginals(report, flags.registers, flags, io);
  const listed = new Set(
    report.rows.flatMap(({ cells }) =>
      cells.kind === "failure" ? `${cells.source_sha256} ${savedKey(cells.engagement_ref)}` : [],
    ),
  );
  const failures = outcomes
    .filter((outcome) => !outcome.ok)
    .filter((failure) => !listed.has(`${failure.sha256 ?? ""} ${savedKey(failure.engagementRef ?? "")}`));
  const deleted = [
    ...failures.map(({ source }) => source),
    ...registers.flatMap(({ checked, rows }) =>
      checked.decisions.filter((_, at) => !rows[at]).map(({ ref }) => ref),
    ),
  ];
  if (deleted.length > 0) {
    io.stderr.write(
      `Rows that are not in the report, and so unmarked: ${deleted.length}. The first is ${printable(deleted[0] as string)}.\n`,
    );
  }
  return deleted.length;
}

function sourcesIn({ path, rows }: MarkedReport, { dateOrder }: RecordFlags): Period["sources"] {
  const dates = datesOf(rows, { dateOrder });
  const sources = sourcesOf(rows, dates.ok ? dates.value : () => null);
  if (sources.length > 0) return sources;
  throw new CommandError(`No row of ${path} names its register. Keep source_sha256 as attest wrote it.`);
}

export async function acceptRecord(path: string, flags: RecordFlags, io: Io): Promise<void> {
  const report = await readMarkedReport(path, flags, io);
  const period: Period = {
    period: flags.period,
    reportSha256: report.sha256,
    rulebook: rulebookOf(report),
    sources: sourcesIn(report, flags),
    comparedWithRegisters: flags.registers !== undefined,
    ...countMarks(report.rows, await deletedRows(report, flags, io)),
    model: await modelOf(report, flags, io),
  };
  if (period.rows === 0) {
    throw new CommandError(`${path} has no row about a person. Keep the column kind as attest wrote it.`);
  }
  const entries = await appendPeriod(flags.ledger, period, io);
  const { approved, rows, modified, critical, skipped, unmarked, model } = period;
  const lines = [
    `Recorded ${period.period}: ${approved}/${rows} approved unchanged (${percent(approved, rows)}), ${modified} modified, ${skipped} skipped, ${unmarked} unmarked, ${critical} critical.`,
    ...(model
      ? [
          `The replay ${model.replay.identical ? "is identical to" : "differs from"} what the report was made from.`,
        ]
      : []),
    ...verdictOn(entries),
    `Keep this hash apart from the ledger: ${entries.at(-1)?.hash}`,
  ];
  await writeOutput(`${lines.map(printable).join("\n")}\n`, {}, io);
}
