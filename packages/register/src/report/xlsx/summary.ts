import type { CellObject, Row } from "write-excel-file/universal";
import type { CheckedRegister } from "../../check/outcome.js";
import { type AuditFile, asAtOf, headlineOf, LIMITS, labelOf, TITLE, whyNotChecked } from "../audit-file.js";
import type { Counts } from "../report.js";
import { countStatuses, STATUS_LABELS, STATUSES } from "../statuses.js";
import { TOOL_VERSION } from "../version.js";
import { nameOf } from "../wording.js";
import { CENTRED, date, ERROR, figure, heading, heightFor, NAVY, text, WARNING } from "./cells.js";
import type { Sheet } from "./workbook.js";

const NAME_WIDTH = 28;
const WIDTHS = [NAME_WIDTH, 14, 11, 14, 10, 14, 11, 11, 11, 10, 11, 11];
const CHARACTERS_A_LINE = 150;
const BOLD = { fontWeight: "bold" } as const;
const MUTED = { textColor: "#566171" };

/** Words across the whole sheet. */
function banner(words: string, style: CellObject): Row {
  const height = heightFor(words, CHARACTERS_A_LINE);
  const across = { columnSpan: WIDTHS.length, alignVertical: "center", height } as const;
  return [text(words, { ...across, bottomBorderStyle: undefined, bottomBorderColor: undefined, ...style })];
}

function countCells(counts: Counts, onRoster: number, style?: CellObject): Row {
  const figures = STATUSES.map((status) => counts[status]);
  const total = figures.reduce((sum, count) => sum + count);
  return [...figures.map((count) => figure(count, style)), figure(total, BOLD), figure(onRoster, BOLD)];
}

function registerRow(file: AuditFile, checked: CheckedRegister): Row {
  const { register, asAt, decisions, needsOwnerReview } = checked;
  const label = labelOf(file, checked);
  return [
    text(label, { height: heightFor(label, NAME_WIDTH) }),
    date(asAt),
    ...countCells(countStatuses(decisions), register.attesters.length),
    text(needsOwnerReview ? "Yes" : "No", { ...CENTRED, ...(needsOwnerReview && WARNING) }),
  ];
}

function reconciliation(file: AuditFile): Row[] {
  const { registers, totals } = file;
  if (registers.length === 0) return [];
  const centred = [
    ...STATUSES.map((status) => STATUS_LABELS[status]),
    "Total",
    "On the roster",
    "Owner review",
  ];
  return [
    [heading("Engagement"), heading("As at"), ...centred.map((title) => heading(title, CENTRED))],
    ...registers.map((checked) => registerRow(file, checked)),
    [
      text("All registers", BOLD),
      text(null),
      ...countCells(totals.counts, totals.people, BOLD),
      figure(totals.registersToReview, BOLD),
    ],
  ];
}

export function summarySheet(file: AuditFile): Sheet {
  const asAt = asAtOf(file);
  const rows = [
    banner(TITLE, { ...BOLD, fontSize: 16, textColor: NAVY, height: 32 }),
    banner(`${asAt && `As at ${asAt}. `}Made with attest ${TOOL_VERSION}.`, MUTED),
    banner(headlineOf(file), { ...BOLD, fontSize: 12, height: 28 }),
    ...file.failures.map((failure) =>
      banner(`Not checked: ${nameOf(failure)}. ${whyNotChecked(failure)}`, ERROR),
    ),
    ...[...file.totals.notices].map((notice) => banner(notice, WARNING)),
    [],
    ...reconciliation(file),
    [],
    banner(LIMITS, MUTED),
    banner(
      "“By person” holds no declarations or holdings. To pass it around, copy that sheet alone into a new workbook.",
      MUTED,
    ),
  ];
  return { name: "Summary", isList: false, widths: WIDTHS, rows };
}
