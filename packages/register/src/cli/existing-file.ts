// What is in the file that `--output` would replace.
import { createReadStream, readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { CommandError } from "../node/command.js";
import { statOf } from "../node/inputs.js";

/** How each format begins, in this release and in earlier ones, but for the workbook. */
const REPORT_STARTS = [
  /^Worklist.*\n-{80}\n/,
  /^(?:New on the worklist|Changed|Resolved|Gone): [\d,]+\n-{80}\n/,
  /^0 new \/ 0 changed \/ 0 resolved \/ 0 gone\n/,
  /^\{\s*"formatVersion": ?1,\s*"(?:toolVersion|new)":/,
  /^\{"register_id":/,
  /^\ufeffkind,engagement_ref,person_ref,role,status,on_worklist,needs_review,/,
  /^\ufeffperson_ref,name,(?:.*,)?due_on,days_overdue,owed,message,/,
  /^\ufeffengagement_ref,person_ref,name,rulebook_id,kind,ends_on,due_on,filed_on,days_late,outcome,/,
  /^<!doctype html>.{0,999}<title>Independence attestation report/is,
];
const REPORT_SHEETS = ["Summary", "Needs review", "Diagnostics", "Inputs"];

/** The bytes with which attest begins each part of a workbook. Any other program writes its own flags and date. */
const PART_START = /^504b03041400(?:08|0e)00080000602128/;

/** The first 64 KiB. */
async function startOf(path: string): Promise<string> {
  for await (const chunk of createReadStream(path)) return String(chunk);
  return "";
}

/** The list of a workbook's sheets, and how many parts it has. */
async function contentsOf(bytes: Uint8Array): Promise<{ sheets: string; parts: number }> {
  const { strFromU8, unzipSync } = await import("fflate");
  const part = "xl/workbook.xml";
  const names: string[] = [];
  const filter = ({ name, originalSize }: { name: string; originalSize: number }) =>
    names.push(name) > 0 && name === part && originalSize < 100_000;
  return { sheets: strFromU8(unzipSync(bytes, { filter })[part] ?? new Uint8Array()), parts: names.length };
}

/** Whether this file began as a report. One that cannot be read is not known to be one. */
export async function isEarlierReport(path: string): Promise<boolean> {
  try {
    const start = await startOf(path);
    if (!start.startsWith("PK")) return REPORT_STARTS.some((known) => known.test(start));
    const { sheets } = await contentsOf(readFileSync(path));
    return REPORT_SHEETS.every((name) => sheets.includes(`name="${name}"`));
  } catch {
    return false;
  }
}

/** What somebody may have added to an earlier report, as the end of a sentence. */
async function additionTo(path: string, carried: readonly string[]): Promise<string | null> {
  const text = await startOf(path);
  if (text.startsWith("PK")) {
    const bytes = readFileSync(path);
    const alike = bytes.toString("latin1").split(bytes.toString("latin1", 0, 14)).length - 1;
    const isOwn = PART_START.test(bytes.toString("hex", 0, 14)) && alike === (await contentsOf(bytes)).parts;
    return isOwn ? null : "has been saved by another program since, and may hold notes";
  }
  if (!text.startsWith("\ufeff")) return null;
  const { default: Papa } = await import("papaparse");
  const { csvWriter } = await import("../report/csv.js");
  const { historyWriter } = await import("../report/history.js");
  const { remindersWriter } = await import("../report/reminders.js");
  const headersIn = (csv = "") => Papa.parse<string[]>(csv, { delimiter: ",", preview: 1 }).data[0] ?? [];
  const writers = [csvWriter({}, carried), historyWriter({}), remindersWriter({}, carried)];
  const found = headersIn(text);
  const own = writers.map(({ start }) => headersIn(start)).find(([first]) => first === found[0]) ?? [];
  const added = found.find(
    (header, at) => ![...own, ...carried].includes(header) || found.indexOf(header) < at,
  );
  if (added !== undefined) return `has a column, "${added}", that this run would not write`;
  // No cell of a report holds a line break, and each row has a cell under every header.
  for await (const line of createInterface({ input: createReadStream(path), crlfDelay: Infinity })) {
    const commas = line.replace(/"[^"]*"|[^,"]+/g, "").length;
    if (line && commas !== found.length - 1) return "has been edited since, and may hold notes";
  }
  return null;
}

/** Whether the output is a file that holds something. */
export function isTaken(output: string): boolean {
  const stats = output === "-" || output === "/dev/stdout" ? undefined : statOf(output);
  return stats?.isFile() === true && stats.size > 0;
}

/**
 * Only a report is replaced, and only as attest wrote it.
 *
 * @param carried - The headers of the columns that the run's layout carries.
 */
export async function refuseToReplace(output: string, carried: readonly string[] = []): Promise<void> {
  if (!isTaken(output)) return;
  const isReport = await isEarlierReport(output);
  const addition = isReport && (await additionTo(output, carried));
  if (isReport && !addition) return;
  const what = isReport ? `a report that ${addition}` : "a file that is not one of attest's reports";
  throw new CommandError(`Writing ${output} would replace ${what}. Write to another place, or remove it.`);
}
