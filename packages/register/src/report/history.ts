// Each return that was owed: who was late, and by how much.
import { type CycleOutcome, findRole, type HistoryEntry, history } from "@attest/rulebook";
import type { Outcome } from "../check/outcome.js";
import { errorNotice, noticesOf, passedOverNotice, whyNotChecked } from "./cautions.js";
import { cycleInWords } from "./owed.js";
import { entriesOf, type PersonEntry, type ReportOptions } from "./row.js";
import { type Column, csvOf, mapped, type Tag } from "./table.js";
import { type ReportWriter, writeAll } from "./writer.js";

/** What reports call each outcome of a return that was owed. */
export const OUTCOME_LABELS: Readonly<Record<CycleOutcome, string>> = {
  on_time: "On time",
  in_grace: "In grace",
  late: "Late",
  wrong_period: "Wrong period",
  missing: "Missing",
  excused: "Excused",
  not_yet_due: "Not yet due",
};

/**
 * Each return that somebody has owed, in order, and what became of it.
 *
 * @returns The returns, or `null` if they cannot be worked out. That is so for everybody who is `not_determinable`,
 * and for somebody who owes nothing today, such as a leaver, but whose role or returns could not be read.
 *
 * @example
 * ```ts
 * const sheet = new TextEncoder().encode("person,role,cycle opened,filed\nP-1,engagement_lead,2025-11-03,\n");
 * const [entry] = entriesOf(await checkFile(sheet, { asAt: "2026-06-30" }));
 * entry && historyOf(entry)?.[0]?.outcome; // => "missing"
 * ```
 */
export function historyOf({ attester, decision, checked, notDecided }: PersonEntry): HistoryEntry[] | null {
  if (notDecided) return null;
  const { asAt, rulebook } = checked;
  const entries = history(attester, { asAt, rulebook });
  if (decision.gate !== 1) return entries;
  // Gate 1 excuses somebody before gate 2 can ask whether the register says enough about their past.
  if (entries.length > 0) return decision.problems.length > 0 ? null : entries;
  const isRoleKnown = decision.role !== null && findRole(decision.role, rulebook) !== null;
  return isRoleKnown || decision.reason === "not_yet_joined" ? entries : null;
}

/** A return that somebody owed, or else why none is listed for them. */
export interface HistoryRow {
  owed?: HistoryEntry;
  outcome: keyof typeof ROW_LABELS;
}

const ROW_LABELS = {
  ...OUTCOME_LABELS,
  not_determinable: "Not determinable",
  nothing_owed: "Owed nothing",
  not_checked: "Not checked",
};

/** At least one row, so that everybody is accounted for. */
export function historyRowsOf(entry: PersonEntry): HistoryRow[] {
  const entries = historyOf(entry);
  if (entries?.length) return entries.map((owed) => ({ owed, outcome: owed.outcome }));
  return [{ outcome: entries ? "nothing_owed" : "not_determinable" }];
}

function kindTag({ kind }: HistoryEntry): Tag {
  return { code: kind, label: kind === "recorded" ? "Cycle" : kind.charAt(0).toUpperCase() + kind.slice(1) };
}

/** What became of a return, in the CSV file, on the page and in the workbook. */
export const HISTORY_COLUMNS: readonly Column<HistoryRow>[] = [
  { key: "kind", title: "Owed for", only: "sheet", cell: ({ owed }) => owed && kindTag(owed) },
  { key: "ends_on", title: "Ends", only: "sheet", type: "date", cell: ({ owed }) => owed?.endsOn },
  { title: "Owed for", only: "page", cell: ({ owed }) => owed && cycleInWords(owed) },
  { key: "due_on", title: "Due", type: "date", cell: ({ owed }) => owed?.dueOn },
  { key: "filed_on", title: "Filed", type: "date", cell: ({ owed }) => owed?.filedOn },
  { key: "days_late", title: "Days late", type: "figure", cell: ({ owed }) => owed?.daysLate },
  {
    key: "outcome",
    title: "Outcome",
    cell: ({ outcome }) => ({ code: outcome, label: ROW_LABELS[outcome] }),
  },
  { key: "closed_on", title: "Closed on", type: "date", cell: ({ owed }) => owed?.closedBy?.on },
  { key: "closed_by", title: "Closed by", under: "bare", cell: ({ owed }) => owed?.closedBy?.by },
];

interface Line extends HistoryRow {
  entry?: PersonEntry;
  engagementRef?: string | null;
  caution: string;
}

const CSV_COLUMNS: readonly Column<Line>[] = [
  { key: "engagement_ref", cell: ({ engagementRef }) => engagementRef },
  { key: "person_ref", cell: ({ entry }) => entry?.decision.ref },
  { key: "name", cell: ({ entry }) => entry?.name },
  { key: "rulebook_id", cell: ({ entry }) => entry?.checked.rulebook.id },
  ...HISTORY_COLUMNS,
  { key: "caution", cell: ({ caution }) => caution },
  { key: "event", cell: ({ owed }) => owed?.event },
];

function* linesOf(outcome: Outcome): Iterable<Line> {
  if (!outcome.ok) {
    const caution = `${outcome.source} was not checked. ${whyNotChecked(outcome)}`;
    return yield { outcome: "not_checked", engagementRef: outcome.engagementRef, caution };
  }
  const { engagementRef } = outcome.register;
  const caution = [errorNotice(outcome), ...noticesOf(outcome)].filter(Boolean).join(" ");
  for (const entry of entriesOf([outcome])) {
    for (const row of historyRowsOf(entry)) yield { entry, engagementRef, caution, ...row };
  }
}

export function historyWriter(options: ReportOptions): ReportWriter {
  const { header, line } = csvOf(CSV_COLUMNS);
  const caution = passedOverNotice(options);
  return {
    start: header,
    add: (outcome) => mapped(linesOf(outcome), line),
    end: () => (caution ? [line({ outcome: "not_checked", caution })] : []),
  };
}

/**
 * Writes the same text as `attest check --format history`: a CSV file with a row for each return that was owed,
 * and one for each person who owed nothing or could not be decided, and each input that was not checked.
 *
 * @example
 * ```ts
 * historyReport([]).includes("days_late,outcome"); // => true
 * ```
 */
export function historyReport(outcomes: readonly Outcome[], options: ReportOptions = {}): string {
  return writeAll(historyWriter(options), outcomes, options);
}
