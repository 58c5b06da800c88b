// An .xlsx file as a stream. The libraries that run in a browser hold every cell until the end, which a firm's
// history outgrows. The parts that list the sheets come last, since a long list is split as it is written.
import { Zip, ZipDeflate } from "fflate";
import { chartXml, drawingXml } from "./chart.js";
import { stringsXml, stylesXml } from "./shared-parts.js";
import {
  type CellStyle,
  columnLetters,
  Numbering,
  RELATIONSHIPS,
  type ReportRow,
  type ReportSheet,
  SPREADSHEET,
  sheetXml,
  type Tables,
  XML,
} from "./sheet.js";

/** Excel's rows, less the header. */
const ROWS_IN_A_SHEET = 1_048_575;
/** A zip file stores local time. With no zone, this is the same local time everywhere. */
const NO_CLOCK = "2000-01-01T12:00:00";
/**
 * Each part's sizes follow its data, and the zip's directory must say so as the part's own header does. fflate
 * sets that bit, 8, in the header alone, but writes a file's `flag` into both, shifted left by one.
 */
const SIZES_FOLLOW = 4;
const CHUNK_LENGTH = 65_536;

const PACKAGE = "http://schemas.openxmlformats.org/package/2006";
const OFFICE = "application/vnd.openxmlformats-officedocument";

/** A file in the zip. Its XML must be taken whole before the next part is asked for. */
interface WrittenPart {
  path: string;
  /** Its content type, unless its extension gives that. */
  type?: string;
  xml: Iterable<string>;
}

interface WrittenSheet extends ReportSheet {
  rowCount: number;
}

function relationships(
  path: string,
  targets: readonly (readonly [type: string, target: string])[],
): WrittenPart {
  const items = targets.map(
    ([type, target], at) =>
      `<Relationship Id="rId${at + 1}" Type="${RELATIONSHIPS}/${type}" Target="${target}"/>`,
  );
  return {
    path,
    xml: [`${XML}<Relationships xmlns="${PACKAGE}/relationships">${items.join("")}</Relationships>`],
  };
}

/** The rows, as many at a time as a sheet holds. There is one lot even if there are no rows. */
function* inLots(rows: Iterable<ReportRow>, size: number): Iterable<Iterable<ReportRow>> {
  const iterator = rows[Symbol.iterator]();
  let next = iterator.next();
  function* lot(): Iterable<ReportRow> {
    for (let count = 0; count < size && !next.done; count++, next = iterator.next()) yield next.value;
  }
  do yield lot();
  while (!next.done);
}

function* chartParts(
  { name, charts = [], rowCount, widths }: WrittenSheet,
  number: number,
): Iterable<WrittenPart> {
  if (charts.length === 0) return;
  const drawing = `drawing${number}.xml`;
  const fileOf = (at: number) => `charts/chart${number}-${at + 1}.xml`;
  yield relationships(`xl/worksheets/_rels/sheet${number}.xml.rels`, [["drawing", `../drawings/${drawing}`]]);
  yield {
    path: `xl/drawings/${drawing}`,
    type: "drawing",
    xml: [drawingXml(charts, rowCount, widths.length)],
  };
  yield relationships(
    `xl/drawings/_rels/${drawing}.rels`,
    charts.map((_, at) => ["chart", `../${fileOf(at)}`]),
  );
  for (const [at, chart] of charts.entries()) {
    yield { path: `xl/${fileOf(at)}`, type: "drawingml.chart", xml: [chartXml(chart, name)] };
  }
}

/** The names by which Excel finds a list's filters, and the row to repeat on each page. */
function definedNamesOf({ name, header, rowCount }: WrittenSheet, index: number): string {
  if (!header) return "";
  const lastCell = `$${columnLetters(header.length - 1)}$${rowCount}`;
  return (
    `<definedName name="_xlnm._FilterDatabase" localSheetId="${index}" hidden="1">'${name}'!$A$1:${lastCell}</definedName>` +
    `<definedName name="_xlnm.Print_Titles" localSheetId="${index}">'${name}'!$1:$1</definedName>`
  );
}

function workbookXml(sheets: readonly WrittenSheet[]): string {
  const list = sheets.map(
    ({ name }, at) => `<sheet name="${name}" sheetId="${at + 1}" r:id="rId${at + 1}"/>`,
  );
  const names = sheets.map(definedNamesOf).join("");
  return (
    `${XML}<workbook ${SPREADSHEET} xmlns:r="${RELATIONSHIPS}"><bookViews><workbookView tabRatio="900"/></bookViews>` +
    `<sheets>${list.join("")}</sheets>${names && `<definedNames>${names}</definedNames>`}</workbook>`
  );
}

function* partsOf(sheets: Iterable<ReportSheet>, rowsInASheet: number): Iterable<WrittenPart> {
  const tables: Tables = { strings: new Numbering(), styles: new Numbering<CellStyle>() };
  tables.styles.numberOf({});
  const written: WrittenSheet[] = [];
  function* write(sheet: WrittenSheet, rows: Iterable<ReportRow>): Iterable<string> {
    sheet.rowCount = yield* sheetXml(sheet, rows, tables);
  }
  for (const whole of sheets) {
    let lots = 0;
    for (const rows of inLots(whole.rows, rowsInASheet)) {
      const sheet = { ...whole, name: ++lots === 1 ? whole.name : `${whole.name} ${lots}`, rowCount: 0 };
      const number = written.push(sheet);
      yield {
        path: `xl/worksheets/sheet${number}.xml`,
        type: "spreadsheetml.worksheet",
        xml: write(sheet, rows),
      };
      yield* chartParts(sheet, number);
    }
  }
  yield {
    path: "xl/sharedStrings.xml",
    type: "spreadsheetml.sharedStrings",
    xml: stringsXml(tables.strings.items()),
  };
  yield { path: "xl/styles.xml", type: "spreadsheetml.styles", xml: [stylesXml(tables.styles.items())] };
  yield { path: "xl/workbook.xml", type: "spreadsheetml.sheet.main", xml: [workbookXml(written)] };
  yield relationships("xl/_rels/workbook.xml.rels", [
    ...written.map((_, at) => ["worksheet", `worksheets/sheet${at + 1}.xml`] as const),
    ["sharedStrings", "sharedStrings.xml"],
    ["styles", "styles.xml"],
  ]);
  yield relationships("_rels/.rels", [["officeDocument", "xl/workbook.xml"]]);
}

function* withContentTypes(parts: Iterable<WrittenPart>): Iterable<WrittenPart> {
  let types = `<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/>`;
  for (const part of parts) {
    if (part.type) types += `<Override PartName="/${part.path}" ContentType="${OFFICE}.${part.type}+xml"/>`;
    yield part;
  }
  yield {
    path: "[Content_Types].xml",
    xml: [`${XML}<Types xmlns="${PACKAGE}/content-types">${types}</Types>`],
  };
}

function* zipped(parts: Iterable<WrittenPart>): Iterable<Uint8Array> {
  const ready: Uint8Array[] = [];
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    ready.push(bytes);
  });
  const encoder = new TextEncoder();
  for (const { path, xml } of parts) {
    // The XML is so repetitive that a higher level takes much longer, and saves little.
    const file = Object.assign(new ZipDeflate(path, { level: 1 }), { mtime: NO_CLOCK, flag: SIZES_FOLLOW });
    zip.add(file);
    let chunk = "";
    for (const piece of xml) {
      chunk += piece;
      if (chunk.length < CHUNK_LENGTH) continue;
      file.push(encoder.encode(chunk));
      chunk = "";
      yield* ready.splice(0);
    }
    file.push(encoder.encode(chunk), true);
  }
  zip.end();
  yield* ready;
}

/**
 * Each sheet has its first row frozen, and prints one page wide. What one sheet cannot hold goes on in `name 2`,
 * `name 3` and so on. The bytes are the same at any time or place.
 */
export function streamWorkbook(
  sheets: Iterable<ReportSheet>,
  rowsInASheet = ROWS_IN_A_SHEET,
): Iterable<Uint8Array> {
  return zipped(withContentTypes(partsOf(sheets, rowsInASheet)));
}

export async function writeWorkbook(sheets: Iterable<ReportSheet>): Promise<Uint8Array> {
  const chunks = [...streamWorkbook(sheets)] as Uint8Array<ArrayBuffer>[];
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}
