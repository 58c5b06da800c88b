import { printable } from "@attest/register/report";
import { grid, percent } from "../eval/scorecard-text.js";
import { eligibility, type PeriodStanding } from "./eligibility.js";
import type { LedgerEntry } from "./ledger.js";

const RESULTS: Record<PeriodStanding["result"], string> = {
  baseline: "baseline",
  pass: "passed",
  below_baseline: "under 90%: no baseline",
  below_pass: "under 95%",
  critical_error: "critical error: starts again",
  replay_differs: "replay differs: starts again",
};

const CANNOT_DETECT =
  "The chain cannot show that the last periods were removed, that the whole ledger was written again, or that the marks were true. Against the first two, keep the last hash elsewhere, and check it with --hash.";

function readerOf({ model, rulebook }: LedgerEntry): string {
  return `${model?.name ?? "parser"}, ${rulebook.id}`;
}

function periodRow(entry: LedgerEntry, { startsAgain, result }: PeriodStanding): string[] {
  const { period, approved, rows, modified, skipped, unmarked, critical } = entry;
  return [
    printable(period),
    `${approved}/${rows} ${percent(approved, rows)}`,
    ...[modified, skipped, unmarked, critical].map(String),
    printable(readerOf(entry)),
    startsAgain ? `new model or rulebook; ${RESULTS[result]}` : RESULTS[result],
  ];
}

/** Whether the ledger is eligible, and then what that rests on trust. */
export function verdictOn(entries: readonly LedgerEntry[]): string[] {
  const { eligible, missing } = eligibility(entries);
  const last = entries.at(-1);
  const verdict =
    eligible && last
      ? `Eligible (${readerOf(last)}): a baseline and two consecutive periods have passed. Whether to stop checking every row is the firm's decision.`
      : `Not eligible. Still missing: ${missing.join("; then ")}.`;
  const onTrust = entries.filter((entry) => !entry.comparedWithRegisters).map(({ period }) => period);
  const caution = `Recorded without --registers, so a deleted or edited row would not be seen: ${onTrust.join(", ")}.`;
  return onTrust.length > 0 ? [verdict, caution] : [verdict];
}

export function formatStatus(entries: readonly LedgerEntry[]): string {
  const standings = eligibility(entries).periods;
  const table = grid(
    [
      ["Period", "Approved", "Modified", "Skipped", "Unmarked", "Critical", "Read by, under", "Result"],
      ...entries.map((entry, at) => periodRow(entry, standings[at] as PeriodStanding)),
    ],
    "left",
  );
  const chain = `The chain is intact. Last hash: ${entries.at(-1)?.hash ?? "none"}`;
  return `${[...table, "", ...verdictOn(entries).map(printable), "", chain, CANNOT_DETECT].join("\n")}\n`;
}
