// What the sheets are made of: cells in the report's few styles, and lists of them.
import type { CycleOutcome, IsoDate, Status } from "@attest/rulebook";
import { mapped } from "../audit-file.js";
import { OUTCOME_LABELS } from "../history.js";
import { STATUS_LABELS } from "../statuses.js";
import type { CellStyle, ReportCell, ReportSheet } from "./sheet.js";

/** Excel takes 1900 for a leap year, so it shows an earlier day wrongly. */
const FIRST_DATE = "1900-03-01";
const SERIAL_OF_1970 = 25_569;
const MILLISECONDS_IN_A_DAY = 86_400_000;

export const NAVY = "16324F";
const RED = { colour: "B3261E", fill: "FCEDEB" };
const AMBER = { colour: "8A4A00", fill: "FDF3E1" };

/** The `@` format keeps text from becoming a formula even when it is edited. */
export const TEXT: CellStyle = { format: "@", wraps: true, align: "left", isRuled: true };
export const BOLD: CellStyle = { ...TEXT, isBold: true };
export const ERROR: CellStyle = { ...TEXT, ...RED };
export const WARNING: CellStyle = { ...TEXT, ...AMBER };
export const FIGURE: CellStyle = { format: "#,##0", align: "center", isRuled: true };
export const HEADING: CellStyle = { ...BOLD, colour: "FFFFFF", fill: NAVY, isMiddle: true, height: 32 };
export const CENTRED_HEADING: CellStyle = { ...HEADING, align: "center" };
const DATE: CellStyle = { format: "yyyy-mm-dd", align: "left", isRuled: true };

/** Words across the whole sheet. */
export const BANNER: CellStyle = { ...TEXT, isRuled: false, isMiddle: true, isAcross: true };
export const NOTE: CellStyle = { ...BANNER, colour: "566171" };
export const ERROR_BANNER: CellStyle = { ...BANNER, ...RED };
export const WARNING_BANNER: CellStyle = { ...BANNER, ...AMBER };

const STATUS_STYLES: Record<Status, CellStyle> = {
  missing: { ...BOLD, ...RED },
  contradicted: { ...BOLD, colour: "7B2F8E", fill: "F6EDF9" },
  stale: { ...BOLD, ...AMBER },
  not_determinable: { ...BOLD, colour: "1A5494", fill: "EAF2FB" },
  not_yet_due: { ...BOLD, colour: "256B76" },
  satisfied: { ...BOLD, colour: "28704D" },
  not_required: { ...BOLD, colour: "5D6877" },
};

const OUTCOME_STYLES: Record<CycleOutcome, CellStyle> = {
  on_time: STATUS_STYLES.satisfied,
  in_grace: STATUS_STYLES.not_yet_due,
  late: STATUS_STYLES.stale,
  wrong_period: STATUS_STYLES.stale,
  missing: STATUS_STYLES.missing,
  excused: STATUS_STYLES.not_required,
  not_yet_due: STATUS_STYLES.not_required,
};

/** A cell of text, with a line for each string. */
export function text(value: string | readonly string[] | null | undefined, style = TEXT): ReportCell {
  return { value: typeof value === "string" ? value : value?.join("\n"), style };
}

export function date(day: IsoDate | null | undefined): ReportCell {
  if (!day || day < FIRST_DATE) return text(day);
  return { value: Date.parse(day) / MILLISECONDS_IN_A_DAY + SERIAL_OF_1970, style: DATE };
}

export function figure(value: number | null | undefined, style = FIGURE): ReportCell {
  return { value, style };
}

export function status(value: Status): ReportCell {
  return text(STATUS_LABELS[value], STATUS_STYLES[value]);
}

export function outcome(value: CycleOutcome): ReportCell {
  return text(OUTCOME_LABELS[value], OUTCOME_STYLES[value]);
}

export interface ListColumn<Item> {
  title: string;
  /** In characters. Longer text wraps. */
  width: number;
  cell: (item: Item) => ReportCell;
}

export function column<Item>(
  title: string,
  width: number,
  cell: (item: Item) => ReportCell,
): ListColumn<Item> {
  return { title, width, cell };
}

/** The same columns, for items that each hold one of theirs. */
export function columnsOf<Item, Part>(
  columns: readonly ListColumn<Part>[],
  partOf: (item: Item) => Part,
): ListColumn<Item>[] {
  return columns.map(({ title, width, cell }) => column(title, width, (item) => cell(partOf(item))));
}

/** A header, and a row for each item, which is made when it is written. */
export function list<Item>(
  name: string,
  columns: readonly ListColumn<Item>[],
  items: Iterable<Item>,
): ReportSheet {
  return {
    name,
    widths: columns.map(({ width }) => width),
    header: columns.map(({ title }) => text(title, HEADING)),
    rows: mapped(items, (item) => columns.map(({ cell }) => cell(item))),
  };
}

/** A width that shows all of some short texts, such as names, with room for bold type and a filter's button. */
export function widthFor(texts: Iterable<string | null | undefined>): number {
  let widest = 14;
  for (const each of texts) widest = Math.max(widest, (each?.length ?? 0) + 4);
  return Math.min(36, widest);
}
