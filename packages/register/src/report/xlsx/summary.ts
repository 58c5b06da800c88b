import type { CheckedRegister } from "../../check/outcome.js";
import {
  type AuditFile,
  asAtOf,
  gapsInEvidence,
  LIMITS,
  labelOf,
  rulebooksOf,
  TITLE,
} from "../audit-file.js";
import { whyNotChecked } from "../cautions.js";
import type { Counts } from "../report.js";
import { countStatuses, STATUS_LABELS, STATUSES } from "../statuses.js";
import { TOOL_VERSION } from "../version.js";
import { nameOf } from "../wording.js";
import {
  BANNER,
  BOLD,
  CENTRED_HEADING,
  date,
  ERROR_BANNER,
  FIGURE,
  figure,
  HEADING,
  NAVY,
  NOTE,
  TEXT,
  text,
  WARNING,
  WARNING_BANNER,
} from "./cells.js";
import type { CellStyle, ReportRow, ReportSheet } from "./sheet.js";

const WIDTHS = [30, 14, 11, 14, 10, 15, 11, 11, 11, 10, 11, 11];

const TITLE_STYLE: CellStyle = { ...BANNER, isBold: true, size: 16, colour: NAVY, height: 32 };
const HEADLINE: CellStyle = { ...BANNER, isBold: true, size: 12, height: 36 };
const TOTAL: CellStyle = { ...FIGURE, isBold: true };
const YES: CellStyle = { ...WARNING, align: "center" };
const NO: CellStyle = { ...TEXT, align: "center" };

function countCells(counts: Counts, onRoster: number, style?: CellStyle): ReportRow {
  const figures = STATUSES.map((status) => counts[status]);
  const total = figures.reduce((sum, count) => sum + count);
  return [...figures.map((count) => figure(count, style)), figure(total, TOTAL), figure(onRoster, TOTAL)];
}

function registerRow(file: AuditFile, checked: CheckedRegister): ReportRow {
  return [
    text(labelOf(file, checked)),
    date(checked.asAt),
    ...countCells(countStatuses(checked.decisions), checked.register.attesters.length),
    checked.needsOwnerReview ? text("Yes", YES) : text("No", NO),
  ];
}

function reconciliation(file: AuditFile): ReportRow[] {
  const { registers, totals } = file;
  if (registers.length === 0) return [];
  const centred = [
    ...STATUSES.map((status) => STATUS_LABELS[status]),
    "Total",
    "On the roster",
    "Owner review",
  ];
  return [
    [
      text("Engagement", HEADING),
      text("As at", HEADING),
      ...centred.map((title) => text(title, CENTRED_HEADING)),
    ],
    ...registers.map((checked) => registerRow(file, checked)),
    [
      text("All registers", BOLD),
      text(null),
      ...countCells(totals.counts, totals.people, TOTAL),
      figure(totals.registersToReview, TOTAL),
    ],
  ];
}

function remarks(file: AuditFile): string[] {
  const gaps = file.registers.length > 0 && gapsInEvidence(file);
  return [
    LIMITS,
    ...(gaps
      ? [`The year's evidence is on “On time”, “History”, “Exceptions” and “Interests”. ${gaps}`]
      : []),
    "“By person” holds no declarations or holdings. To pass it around, copy that sheet alone into a new workbook.",
    `To make this report again: ${file.command}`,
  ];
}

export function summarySheet(file: AuditFile): ReportSheet {
  const scope = file.registers.length > 0 ? `As at ${asAtOf(file)}, under ${rulebooksOf(file)}. ` : "";
  const rows = [
    [text(TITLE, TITLE_STYLE)],
    [text(`${scope}Made with attest ${TOOL_VERSION}.`, NOTE)],
    [text(file.headline, HEADLINE)],
    ...file.failures.map((failure) => [
      text(`Not checked: ${nameOf(failure)}. ${whyNotChecked(failure)}`, ERROR_BANNER),
    ]),
    ...file.notices.map((notice) => [text(notice, WARNING_BANNER)]),
    [],
    ...reconciliation(file),
    [],
    ...remarks(file).map((remark) => [text(remark, NOTE)]),
  ];
  return { name: "Summary", widths: WIDTHS, rows };
}
