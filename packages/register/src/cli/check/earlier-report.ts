import { readFileSync } from "node:fs";
import { CSV_COLUMNS } from "../../report/csv-rows.js";
import { JSON_REPORT_START } from "../../report/json.js";

const STARTS = [JSON_REPORT_START, `\ufeff${CSV_COLUMNS.slice(0, 10).join(",")},`];
const TEXT_START = /^Worklist.*\n-{80}\n/;

async function isReportWorkbook(bytes: Uint8Array): Promise<boolean> {
  const { strFromU8, unzipSync } = await import("fflate");
  const part = "xl/workbook.xml";
  const filter = ({ name, originalSize }: { name: string; originalSize: number }) =>
    name === part && originalSize < 100_000;
  const workbook = strFromU8(unzipSync(bytes, { filter })[part] ?? new Uint8Array());
  return ["Summary", "Worklist", "Diagnostics"].every((sheet) => workbook.includes(`name="${sheet}"`));
}

/** Whether attest wrote this file. In any doubt it did not, since a register must never be written over. */
export async function isEarlierReport(path: string): Promise<boolean> {
  try {
    const bytes = readFileSync(path);
    const start = bytes.toString("utf8", 0, 300);
    if (start.startsWith("PK")) return await isReportWorkbook(bytes);
    return TEXT_START.test(start) || STARTS.some((known) => start.startsWith(known));
  } catch {
    return false;
  }
}
