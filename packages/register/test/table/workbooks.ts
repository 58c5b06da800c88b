// Small workbooks written by hand, for what no spreadsheet program will save on request.
import { strFromU8, strToU8, zipSync } from "fflate";

const TYPES = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/** Text is a string cell, unless it starts with `<`: then it is the cell's own XML. */
export type Rows = (string | number)[][];

function cell(value: string | number): string {
  if (typeof value === "number") return `<c><v>${value}</v></c>`;
  if (value.startsWith("<c")) return value;
  return `<c t="inlineStr"><is><t>${value.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</t></is></c>`;
}

export function sheetXml(rows: Rows, after = ""): string {
  const body = rows.map((row) => `<row>${row.map(cell).join("")}</row>`).join("");
  return `<worksheet><dimension ref="A1:XFD1048576"/><sheetData>${body}</sheetData>${after}</worksheet>`;
}

export function workbookParts(sheets: Record<string, Rows | string>): Record<string, Uint8Array> {
  const all = Object.entries(sheets);
  const listed = all.map(([name], at) => `<sheet name="${name}" r:id="s${at}"/>`);
  const links = all.map(
    (_, at) => `<Relationship Id="s${at}" Type="${TYPES}/worksheet" Target="s${at}.xml"/>`,
  );
  return {
    "xl/workbook.xml": strToU8(`<workbook><sheets>${listed.join("")}</sheets></workbook>`),
    "xl/_rels/workbook.xml.rels": strToU8(`<Relationships>${links.join("")}</Relationships>`),
    ...Object.fromEntries(
      all.map(([, rows], at) => [`xl/s${at}.xml`, strToU8(typeof rows === "string" ? rows : sheetXml(rows))]),
    ),
  };
}

export function workbook(sheets: Record<string, Rows | string>): Uint8Array {
  return zipSync(workbookParts(sheets));
}

/** Overwrites the unpacked size that a zip declares for its last part. */
export function declaringSize(zip: Uint8Array, size: number): Uint8Array {
  const bytes = Buffer.from(zip);
  bytes.writeUInt32LE(size, bytes.lastIndexOf("PK\x01\x02") + 24);
  return bytes;
}

/** Cell style 1 is struck through, 2 shows five digits, 3 is a date, 4 says that it is not struck, and 5 is `E-000`. */
const STYLES = `<styleSheet>
  <numFmts><numFmt numFmtId="164" formatCode="00000"/><numFmt numFmtId="165" formatCode="&quot;E&quot;\\-000"/></numFmts>
  <fonts><font/><font><strike/></font><font><strike val="0"/></font></fonts>
  <cellXfs><xf fontId="0"/><xf fontId="1"/><xf numFmtId="164"/><xf numFmtId="14"/><xf fontId="2"/><xf numFmtId="165"/></cellXfs>
  <dxfs><dxf><font><strike/></font></dxf></dxfs>
</styleSheet>`;

export const styledText = (style: number, text: string) =>
  `<c s="${style}" t="inlineStr"><is><t>${text}</t></is></c>`;
export const styledNumber = (style: number, value: number | string) => `<c s="${style}"><v>${value}</v></c>`;

/** A workbook with those styles, in which a sheet is hidden if its name starts with "Hidden". */
export function styledWorkbook(sheets: Record<string, Rows | string>, moreSheets = ""): Uint8Array {
  const parts = workbookParts(sheets);
  const listing = strFromU8(parts["xl/workbook.xml"]!)
    .replaceAll('name="Hidden', 'state="hidden" name="Hidden')
    .replace("</sheets>", `${moreSheets}</sheets>`);
  return zipSync({ ...parts, "xl/workbook.xml": strToU8(listing), "xl/styles.xml": strToU8(STYLES) });
}
