// Small workbooks written by hand, for what no spreadsheet program will save on request.
import { strToU8, zipSync } from "fflate";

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
