// What is in the file that `--output` would replace.
import { closeSync, openSync, readFileSync, readSync } from "node:fs";
import type { DiagnosticCode } from "../model/diagnostics.js";
import { MOST_FILE_BYTES } from "../model/limits.js";
import type { ReadOptions } from "../model/options.js";
import { CommandError } from "../node/command.js";
import { statOf } from "../node/inputs.js";
import { readRegisters } from "../read/file.js";
import { CSV_COLUMNS } from "../report/csv-rows.js";

/** How each format begins, but for the page and the workbook. */
const REPORT_STARTS = [
  /^Worklist.*\n-{80}\n/,
  /^\{\s*"formatVersion": ?1,\s*"toolVersion":/,
  /^\{"register_id":/,
  new RegExp(`^\ufeff${CSV_COLUMNS.slice(0, 10).join(",")},`),
];

/** Only a register fails in these ways. */
const FAULTS_OF_A_REGISTER: readonly DiagnosticCode[] = [
  "ambiguous_date",
  "mixed_registers",
  "unknown_rulebook",
];

function startOf(path: string): string {
  const start = Buffer.alloc(300);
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
  return ["Summary", "Worklist", "Diagnostics"].every((sheet) => workbook.includes(`name="${sheet}"`));
}

/** Whether attest wrote this file. In any doubt it did not, since a register must never be written over. */
export async function isEarlierReport(path: string): Promise<boolean> {
  try {
    const start = startOf(path);
    if (start.startsWith("PK")) return await isReportWorkbook(readFileSync(path));
    return REPORT_STARTS.some((known) => known.test(start));
  } catch {
    return false;
  }
}

async function holdsRegister(path: string, options: ReadOptions): Promise<boolean> {
  const stats = statOf(path);
  if (!stats?.isFile() || stats.size > MOST_FILE_BYTES || (await isEarlierReport(path))) return false;
  const { registers, failures } = await readRegisters(readFileSync(path), { ...options, name: path });
  const faults = failures.flatMap(({ diagnostics }) => diagnostics);
  return registers.length > 0 || faults.some(({ code }) => FAULTS_OF_A_REGISTER.includes(code));
}

/** `attest check --output *.txt` names a register that is no input of the run, and it must not be lost. */
export async function refuseToReplaceRegister(output: string, options: ReadOptions = {}): Promise<void> {
  // If it cannot be read, nothing is known of it, and writing it gives its own reason.
  if (output === "-" || !(await holdsRegister(output, options).catch(() => false))) return;
  throw new CommandError(`Writing ${output} would replace a register. Write to another place.`);
}
