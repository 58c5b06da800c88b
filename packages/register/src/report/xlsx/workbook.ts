import { unzipSync, zipSync } from "fflate";
import writeXlsxFile, { type Feature, type SheetData } from "write-excel-file/universal";
import { getCellAddress } from "write-excel-file/utility";

export interface Sheet {
  /** A name of our own, never a user's text. */
  name: string;
  /** The width of each column, in characters. */
  widths: number[];
  rows: SheetData;
  /** Whether the first row names the columns. It then has filters, and repeats on each printed page. */
  isList: boolean;
}

const FIT_TO_WIDTH = '<sheetPr><pageSetUpPr fitToPage="1"/></sheetPr>';
const PAGE =
  '<pageMargins left="0.5" right="0.5" top="0.6" bottom="0.7" header="0.3" footer="0.3"/>' +
  '<pageSetup orientation="landscape" fitToWidth="1" fitToHeight="0"/>' +
  "<headerFooter><oddFooter>&amp;L&amp;A&amp;RPage &amp;P of &amp;N</oddFooter></headerFooter>";

// A zip file stores local time. With no zone, this is the same local time everywhere.
const NO_CLOCK = "2000-01-01T12:00:00";

function filtersOf({ isList, widths, rows }: Sheet): string {
  if (!isList) return "";
  return `<autoFilter ref="A1:${getCellAddress(rows.length - 1, widths.length - 1)}"/>`;
}

/** The names by which Excel finds a list's filters, and the row to repeat on each page. */
function definedNamesOf({ name, isList, widths, rows }: Sheet, index: number): string {
  if (!isList) return "";
  const lastCell = getCellAddress(rows.length - 1, widths.length - 1).replace(/[A-Z]+|\d+/g, "$$$&");
  return (
    `<definedName name="_xlnm._FilterDatabase" localSheetId="${index}" hidden="1">'${name}'!$A$1:${lastCell}</definedName>` +
    `<definedName name="_xlnm.Print_Titles" localSheetId="${index}">'${name}'!$1:$1</definedName>`
  );
}

/** What the library has no option for. Excel refuses a sheet whose elements are out of order. */
function filtersAndPrinting(sheets: readonly Sheet[]): Feature<Blob> {
  const names = sheets.map(definedNamesOf).join("");
  return {
    files: {
      transform: {
        "xl/workbook.xml": {
          transform: (xml) =>
            xml.replace("<definedNames/>", () => names && `<definedNames>${names}</definedNames>`),
        },
        "xl/worksheets/sheet{id}.xml": {
          transform: (xml, _, { sheetIndex }) =>
            xml
              .replace("<sheetViews>", `${FIT_TO_WIDTH}$&`)
              .replace("</sheetData>", `$&${filtersOf(sheets[sheetIndex] as Sheet)}`)
              .replace("<drawing ", `${PAGE}$&`),
        },
      },
    },
  };
}

/** Each sheet has its first row frozen, and prints one page wide. The bytes are the same at any time or place. */
export async function writeWorkbook(sheets: readonly Sheet[]): Promise<Uint8Array> {
  const blob = await writeXlsxFile(
    sheets.map(({ name, widths, rows, isList }) => ({
      sheet: name,
      data: rows,
      columns: widths.map((width) => ({ width })),
      showGridLines: false,
      stickyRowsCount: 1,
      stickyColumnsCount: isList ? 1 : 0,
    })),
    { fontFamily: "Arial", fontSize: 10, features: [filtersAndPrinting(sheets)] },
  ).toBlob();

  // The library stamps each part with the time, and packs the parts in the order in which they are ready.
  const parts = Object.entries(unzipSync(new Uint8Array(await blob.arrayBuffer())));
  return zipSync(Object.fromEntries(parts.sort(([a], [b]) => (a < b ? -1 : 1))), { mtime: NO_CLOCK });
}
