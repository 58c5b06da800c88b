// A table as a sheet, in the report's few styles.
import { isIsoDate } from "@attest/rulebook";
import { type Cell, type Column, flatMapped, isTag, mapped, shownOn, type Table } from "../table.js";
import { TONES, type Tone } from "../tones.js";
import type { CellStyle, ReportCell, ReportRow, ReportSheet } from "./sheet.js";

/** Excel takes 1900 for a leap year, so it shows an earlier day wrongly. */
const FIRST_DATE = "1900-03-01";
const SERIAL_OF_1970 = 25_569;
const MILLISECONDS_IN_A_DAY = 86_400_000;

/** The `@` format keeps text from becoming a formula even when it is edited. */
const TEXT: CellStyle = { format: "@", wraps: true, align: "left", isRuled: true };
const BOLD: CellStyle = { ...TEXT, isBold: true };
const HEADING: CellStyle = { ...BOLD, colour: "FFFFFF", fill: "16324F", isMiddle: true, height: 32 };
const CENTRED_HEADING: CellStyle = { ...HEADING, align: "center" };
const DATE: CellStyle = { format: "yyyy-mm-dd", align: "left", isRuled: true };
const FIGURE: CellStyle = { format: "#,##0", align: "center", isRuled: true };
const SHARE: CellStyle = { ...FIGURE, format: "0.0%", isBold: true };

const TONE_STYLES: Record<Tone, CellStyle> = {
  red: { ...BOLD, colour: "B3261E", fill: "FCEDEB" },
  purple: { ...BOLD, colour: "7B2F8E", fill: "F6EDF9" },
  amber: { ...BOLD, colour: "8A4A00", fill: "FDF3E1" },
  blue: { ...BOLD, colour: "1A5494", fill: "EAF2FB" },
  teal: { ...BOLD, colour: "256B76" },
  green: { ...BOLD, colour: "28704D" },
  grey: { ...BOLD, colour: "5D6877" },
};

const BANNER: CellStyle = { ...TEXT, isRuled: false, isMiddle: true, isAcross: true };
const BANNERS = {
  title: { ...BANNER, isBold: true, size: 16, colour: HEADING.fill, height: 32 },
  headline: { ...BANNER, isBold: true, size: 12, height: 36 },
  note: { ...BANNER, colour: "566171" },
  error: { ...TONE_STYLES.red, ...BANNER, isBold: false },
  warning: { ...TONE_STYLES.amber, ...BANNER, isBold: false },
} satisfies Record<string, CellStyle>;

/** A row of words across the whole sheet, for each text. */
export function banners(kind: keyof typeof BANNERS, texts: readonly string[]): ReportRow[] {
  return texts.map((value) => [{ value, style: BANNERS[kind] }]);
}

function isFigure({ type }: Column<never>): boolean {
  return type === "figure" || type === "share";
}

function sheetCell(cell: Cell, column: Column<never>, isFirst: boolean): ReportCell {
  if (isTag(cell)) {
    const tone = TONES[cell.code];
    return { value: cell.label, style: tone ? TONE_STYLES[tone] : TEXT };
  }
  const value = typeof cell === "object" ? cell?.join("\n") : cell;
  if (isFigure(column)) return { value, style: column.type === "share" ? SHARE : FIGURE };
  if (column.type === "date" && typeof value === "string" && isIsoDate(value) && value >= FIRST_DATE) {
    return { value: Date.parse(value) / MILLISECONDS_IN_A_DAY + SERIAL_OF_1970, style: DATE };
  }
  return { value, style: isFirst ? BOLD : TEXT };
}

/** Enough rows to choose the widths by. Longer text further down wraps. */
const ROWS_MEASURED = 500;
const WIDEST = 46;

/** In characters, with room for bold type and a filter's button. A header may wrap between its words. */
function widthFor({ title = "", type }: Column<never>, cells: readonly (ReportCell | undefined)[]): number {
  const lines = cells.flatMap((cell) => (typeof cell?.value === "string" ? cell.value.split("\n") : []));
  const longest = [...title.split(" "), ...lines].reduce((most, { length }) => Math.max(most, length), 0);
  return Math.min(WIDEST, Math.max(longest + 4, type === "date" ? 13 : 11));
}

/** A header, and a row for each item. All but the first few are made as they are written. */
export function sheetOf<Item>(table: Table<Item>): ReportSheet & { header: ReportRow } {
  const { columns, rows } = shownOn("sheet", table);
  const rowOf = ({ cells }: { cells: Cell[] }) =>
    columns.map((column, at) => sheetCell(cells[at], column, at === 0));
  const first: ReportRow[] = [];
  for (let next = rows.next(); !next.done; next = rows.next()) {
    if (first.push(rowOf(next.value)) === ROWS_MEASURED) break;
  }
  return {
    name: table.name,
    widths: columns.map((column, at) =>
      widthFor(
        column,
        first.map((row) => row[at]),
      ),
    ),
    header: columns.map((column) => ({
      value: column.title,
      style: isFigure(column) ? CENTRED_HEADING : HEADING,
    })),
    rows: flatMapped([first, mapped(rows, rowOf)], (part) => part),
  };
}
