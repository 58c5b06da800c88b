// What is in the file that `--output` would replace.
import { closeSync, openSync, readFileSync, readSync } from "node:fs";
import { CommandError } from "../node/command.js";
import { statOf } from "../node/inputs.js";
import { CSV_COLUMNS } from "../report/csv.js";

/** How each format begins, in this release and in earlier ones, but for the workbook. */
const REPORT_STARTS = [
  /^Worklist.*\n-{80}\n/,
  /^(?:New on the worklist|Changed|Resolved|Gone): [\d,]+\n-{80}\n/,
  /^0 new \/ 0 changed \/ 0 resolved \/ 0 gone\n/,
  /^\{\s*"formatVersion": ?1,\s*"(?:toolVersion|new)":/,
  /^\{"register_id":/,
  new RegExp(`^\ufeff${CSV_COLUMNS.slice(0, 10).join(",")},`),
  /^\ufeffperson_ref,name,(?:.*,)?due_on,days_overdue,owed,message,/,
  /^\ufeffengagement_ref,person_ref,name,rulebook_id,kind,ends_on,due_on,filed_on,days_late,outcome,/,
  /^<!doctype html>.*<title>Independence attestation report/is,
];

function startOf(path: string): string {
  const start = Buffer.alloc(1000);
  const file = openSync(path, "r");
  try {
    return start.toString("utf8", 0, readSync(file, start));
  } finally {
    closeSync(file);
  }
}

async function isReportWorkbook(bytes: Uint8Array): Promise<boolean> {
  const { strFromU8, unzipSync } = await import("fflate");
  const part = "xl/workbook.xml";
  const filter = ({ name, originalSize }: { name: string; originalSize: number }) =>
    name === part && originalSize < 100_000;
  const workbook = strFromU8(unzipSync(bytes, { filter })[part] ?? new Uint8Array());
  return ["Summary", "Needs review", "Diagnostics", "Inputs"].every((sheet) =>
    workbook.includes(`name="${sheet}"`),
  );
}

/** Whether attest wrote this file. One that cannot be read is not known to be a report, so it is not one. */
export async function isEarlierReport(path: string): Promise<boolean> {
  try {
    const start = startOf(path);
    if (start.startsWith("PK")) return await isReportWorkbook(readFileSync(path));
    return REPORT_STARTS.some((known) => known.test(start));
  } catch {
    return false;
  }
}

/** `attest check --output *.csv` names a file that is no input of the run, and it must not be lost. */
export async function refuseToReplace(output: string): Promise<void> {
  const stats = output === "-" || output === "/dev/stdout" ? undefined : statOf(output);
  if (!stats?.isFile() || stats.size === 0 || (await isEarlierReport(output))) return;
  throw new CommandError(
    `Writing ${output} would replace a file that is not one of attest's reports. Write to another place, or remove it.`,
  );
}
