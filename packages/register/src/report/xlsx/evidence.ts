// The sheets that an inspector asks for: who was late, by how much, what was declared, and what was done.
import type { HistoryEntry } from "@attest/rulebook";
import {
  type AuditFile,
  flatMapped,
  gapsInEvidence,
  NO_HISTORY,
  notInRates,
  RATE_METHOD,
} from "../audit-file.js";
import {
  type DeclaredInterest,
  EXCEPTION_LABELS,
  type Exception,
  exceptionsOf,
  interestsOf,
  MATTER_LABELS,
} from "../exceptions.js";
import { historyOf, OUTCOME_LABELS, onTimeRates, type PeriodRate } from "../history.js";
import { entriesOf, type PersonEntry } from "../row.js";
import {
  BOLD,
  CENTRED_HEADING,
  column,
  columnsOf,
  date,
  FIGURE,
  figure,
  HEADING,
  type ListColumn,
  list,
  NOTE,
  outcome,
  status,
  text,
  WARNING,
  WARNING_BANNER,
} from "./cells.js";
import type { Chart } from "./chart.js";
import type { Who } from "./people.js";
import type { CellStyle, ReportRow, ReportSheet } from "./sheet.js";

/** A list with a row for each of the things that each person has. */
function listFor<Item>(
  name: string,
  { registers }: AuditFile,
  who: Who,
  itemsOf: (entry: PersonEntry) => readonly Item[],
  columns: readonly ListColumn<Item>[],
): ReportSheet {
  type Pair = { entry: PersonEntry; item: Item };
  const pairs = flatMapped(entriesOf(registers), (entry) => itemsOf(entry).map((item) => ({ entry, item })));
  const all = [
    ...columnsOf([...who.person, ...who.register], ({ entry }: Pair) => entry),
    ...columnsOf(columns, ({ item }: Pair) => item),
  ];
  return list(name, all, pairs);
}

const OWED_FOR = { recorded: "Cycle", period: "Period", joining: "Joining", leaving: "Leaving" };

export function historySheet(file: AuditFile, who: Who): ReportSheet {
  return listFor<HistoryEntry | null>("History", file, who, (entry) => historyOf(entry) ?? [null], [
    column("Owed for", 13, (owed) => text(owed && OWED_FOR[owed.kind])),
    column("Ends", 13, (owed) => date(owed?.endsOn)),
    column("Due", 13, (owed) => date(owed?.dueOn)),
    column("Filed", 13, (owed) => date(owed?.filedOn)),
    column("Days late", 11, (owed) => figure(owed?.daysLate)),
    column("Outcome", 20, (owed) => (owed ? outcome(owed.outcome) : status("not_determinable"))),
    column("Closed on", 13, (owed) => date(owed?.closedBy?.on)),
    column("Closed by", 22, (owed) => text(owed?.closedBy?.by)),
    column("Note", 40, (owed) => text(owed ? owed.closedBy?.note : NO_HISTORY)),
  ]);
}

export function exceptionsSheet(file: AuditFile, who: Who): ReportSheet {
  return listFor<Exception>("Exceptions", file, who, exceptionsOf, [
    column("State", 13, ({ state }) => text(EXCEPTION_LABELS[state], state === "open" ? WARNING : undefined)),
    column("Matter", 24, ({ code }) => text(MATTER_LABELS[code])),
    column("Period", 13, ({ endsOn }) => date(endsOn)),
    column("About", 24, ({ about }) => text(about)),
    column("Since", 13, ({ since }) => date(since)),
    column("What was found", 56, ({ sentence }) => text(sentence)),
    column("Closed on", 13, ({ resolution }) => date(resolution?.on)),
    column("Closed by", 22, ({ resolution }) => text(resolution?.by)),
    column("Why", 40, ({ resolution }) => text(resolution?.note)),
  ]);
}

export function interestsSheet(file: AuditFile, who: Who): ReportSheet {
  return listFor<DeclaredInterest>("Interests", file, who, interestsOf, [
    column("Declared interest", 64, ({ item }) => text(item)),
    column("Filed", 13, ({ filedOn }) => date(filedOn)),
    column("Covers to", 13, ({ coversTo }) => date(coversTo)),
  ]);
}

const RATE: CellStyle = { ...FIGURE, format: "0.0%", isBold: true };
const OTHER_OUTCOMES = ["in_grace", "late", "wrong_period", "missing", "excused", "not_yet_due"] as const;

function rateRow(rulebookId: string, { label, rate, counted, outcomes }: PeriodRate): ReportRow {
  const figures = [outcomes.on_time, counted, ...OTHER_OUTCOMES.map((name) => outcomes[name])];
  return [text(rulebookId), text(label, BOLD), figure(rate, RATE), ...figures.map((count) => figure(count))];
}

export function onTimeSheet(file: AuditFile): ReportSheet {
  const titles = ["On-time rate", "On time", "Out of", ...OTHER_OUTCOMES.map((name) => OUTCOME_LABELS[name])];
  const rows: ReportRow[] = [
    [
      text("Rulebook", HEADING),
      text("Period", HEADING),
      ...titles.map((title) => text(title, CENTRED_HEADING)),
    ],
  ];
  const charts: Chart[] = [];
  const rates = onTimeRates(file.registers);
  for (const { rulebookId, periods } of rates) {
    const bars = periods.map(({ label, rate }) => ({ label, share: rate }));
    const title = `Returns filed by their due date, under ${rulebookId}`;
    if (bars.some(({ share }) => share !== null))
      charts.push({ title, bars, firstRow: rows.length + 1, labelColumn: 1, shareColumn: 2 });
    rows.push(...periods.map((period) => rateRow(rulebookId, period)));
  }
  const cautions = [...rates.map(notInRates), gapsInEvidence(file)].filter((caution) => caution !== null);
  rows.push([], [text(RATE_METHOD, NOTE)], ...cautions.map((caution) => [text(caution, WARNING_BANNER)]));
  return { name: "On time", widths: [20, 42, ...titles.map(() => 11)], rows, charts };
}
