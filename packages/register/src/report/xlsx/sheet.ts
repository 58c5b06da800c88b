// A worksheet as XML, a row at a time. Excel refuses a sheet whose elements are out of their order here.
import type { Chart } from "./chart.js";

/** Styles are told apart by identity, so each is made once. Colours are six hexadecimal digits. */
export interface CellStyle {
  format?: "@" | "#,##0" | "0.0%" | "yyyy-mm-dd";
  isBold?: boolean;
  /** In points. By default, 10. */
  size?: number;
  colour?: string;
  fill?: string;
  align?: "left" | "center";
  isMiddle?: boolean;
  wraps?: boolean;
  /** Whether it has a line under it. */
  isRuled?: boolean;
  /** Whether it is merged across every column. */
  isAcross?: boolean;
  /** The least height of its row, in points. */
  height?: number;
}

/** There is no way to give a formula. */
export interface ReportCell {
  value: string | number | null | undefined;
  style: CellStyle;
}

export type ReportRow = readonly ReportCell[];

export interface ReportSheet {
  /** A name of our own, never a user's text. */
  name: string;
  /** The width of each column, in characters. */
  widths: readonly number[];
  /** For a list, the row that names the columns. It has filters, and repeats on each printed page. */
  header?: ReportRow;
  rows: Iterable<ReportRow>;
  /** They stand one under another, below the rows. */
  charts?: readonly Chart[];
}

/** Numbers each distinct thing in the order in which it is first used. */
export class Numbering<Item> {
  readonly #numbers = new Map<Item, number>();

  numberOf(item: Item): number {
    const known = this.#numbers.get(item);
    if (known !== undefined) return known;
    this.#numbers.set(item, this.#numbers.size);
    return this.#numbers.size - 1;
  }

  items(): Iterable<Item> {
    return this.#numbers.keys();
  }
}

/** What the sheets of a workbook share. */
export interface Tables {
  strings: Numbering<string>;
  styles: Numbering<CellStyle>;
}

export const XML = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
export const SPREADSHEET = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"';
export const RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

const PAGE =
  '<pageMargins left="0.5" right="0.5" top="0.6" bottom="0.7" header="0.3" footer="0.3"/>' +
  '<pageSetup orientation="landscape" fitToWidth="1" fitToHeight="0"/>' +
  "<headerFooter><oddFooter>&amp;L&amp;A&amp;RPage &amp;P of &amp;N</oddFooter></headerFooter>";

const LINE_HEIGHT = 13;
const ROW_HEIGHT = 19;
const TALLEST_ROW = 409;

/** `A` for 0, and `AA` for 26. */
export function columnLetters(index: number): string {
  return (
    (index < 26 ? "" : columnLetters(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26))
  );
}

/** The height that shows all of a text in this width. Not every program fits a row to its text. */
function heightFor(words: string, width: number): number {
  if (words.length <= width - 2 && !words.includes("\n")) return ROW_HEIGHT;
  const lines = words.split("\n").reduce((sum, line) => sum + (Math.ceil(line.length / (width - 2)) || 1), 0);
  return Math.min(TALLEST_ROW, ROW_HEIGHT + LINE_HEIGHT * (lines - 1));
}

function opening({ widths, header }: ReportSheet): string {
  const pane = header
    ? '<pane xSplit="1" ySplit="1" topLeftCell="B2" activePane="bottomRight" state="frozen"/>'
    : '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>';
  const columns = widths.map(
    (width, at) => `<col min="${at + 1}" max="${at + 1}" width="${width}" customWidth="1"/>`,
  );
  return (
    `${XML}<worksheet ${SPREADSHEET} xmlns:r="${RELATIONSHIPS}"><sheetPr><pageSetUpPr fitToPage="1"/></sheetPr>` +
    `<sheetViews><sheetView showGridLines="0" workbookViewId="0">${pane}</sheetView></sheetViews>` +
    `<sheetFormatPr defaultRowHeight="${ROW_HEIGHT}" customHeight="1"/><cols>${columns.join("")}</cols><sheetData>`
  );
}

/**
 * Writes one sheet, with these of its rows.
 *
 * @returns How many rows it has, with its header.
 */
export function* sheetXml(
  sheet: ReportSheet,
  rows: Iterable<ReportRow>,
  { strings, styles }: Tables,
): Generator<string, number> {
  const { widths, header, charts = [] } = sheet;
  const letters = widths.map((_, at) => columnLetters(at));
  const wholeWidth = widths.reduce((sum, width) => sum + width);
  const merges: string[] = [];
  let count = 0;

  function rowXml(row: ReportRow): string {
    const number = String(++count);
    let cells = "";
    let height = ROW_HEIGHT;
    for (let at = 0; at < row.length; at++) {
      const { value, style } = row[at] as ReportCell;
      cells += `<c r="${letters[at]}${number}" s="${styles.numberOf(style)}"`;
      if (typeof value === "number") cells += `><v>${value}</v></c>`;
      else if (!value) cells += "/>";
      else {
        cells += ` t="s"><v>${strings.numberOf(value)}</v></c>`;
        const width = style.isAcross ? wholeWidth : (widths[at] as number);
        height = Math.max(height, style.height ?? 0, heightFor(value, width));
      }
      if (style.isAcross) merges.push(`<mergeCell ref="A${number}:${letters.at(-1)}${number}"/>`);
    }
    return `<row r="${number}"${height === ROW_HEIGHT ? "" : ` ht="${height}" customHeight="1"`}>${cells}</row>`;
  }

  yield opening(sheet);
  if (header) yield rowXml(header);
  for (const row of rows) yield rowXml(row);
  yield "</sheetData>";
  if (header) yield `<autoFilter ref="A1:${letters.at(-1)}${count}"/>`;
  if (merges.length > 0) yield `<mergeCells>${merges.join("")}</mergeCells>`;
  yield `${PAGE}${charts.length > 0 ? '<drawing r:id="rId1"/>' : ""}</worksheet>`;
  return count;
}
