import { fstatSync } from "node:fs";
import { identityOf } from "../../node/identity.js";
import { findInputs, type Input, statOf } from "../../node/inputs.js";
import type { Io } from "../../node/io.js";
import { printable } from "../../report/safe-text.js";
import { counted, someOf } from "../../report/wording.js";
import { isEarlierReport } from "../existing-file.js";

/** A register may well be saved as one of these, which a folder is not searched for. */
const OTHER_DOCUMENTS = [".xls", ".xlsm", ".xlsb", ".ods", ".doc", ".docx", ".odt", ".rtf", ".pdf"];

/** The file that the shell has just made for `> report.txt`. One that is being added to is not empty. */
function redirectedTo({ stdout }: Io): string[] {
  if (!("fd" in stdout) || typeof stdout.fd !== "number") return [];
  const stats = fstatSync(stdout.fd, { bigint: true });
  return stats.isFile() && stats.size === 0n ? [`${stats.dev}:${stats.ino}`] : [];
}

/** The identity of the report that this run writes, if it is there already. */
async function reportAt(output: string, io: Io): Promise<string[]> {
  if (output === "-") return redirectedTo(io);
  return statOf(output)?.isFile() && (await isEarlierReport(output)) ? [identityOf(output)] : [];
}

/**
 * The files to check. The run's own rulebook, layout and report may be kept in a folder that it checks, so that
 * `attest check . --rulebook policy.json --output report.csv` works, and works again.
 */
export async function inputsOf(
  paths: readonly string[],
  settings: readonly string[],
  output: string,
  io: Io,
): Promise<Input[]> {
  const found = findInputs(paths);
  const own = new Set([...settings.map(identityOf), ...(await reportAt(output, io))]);
  if (own.size === 0) return found;
  for (const path of paths) own.delete(identityOf(path));
  const registers = found.filter(({ path }) => !own.has(identityOf(path)));
  // A check of nothing must fail, and not pass.
  return registers.length > 0 ? registers : found;
}

/** A line for standard error, so that a register in a form that is not read is not passed over in silence. */
export function remarkOnOtherDocuments(paths: readonly string[]): string {
  const folders = paths.filter((path) => statOf(path)?.isDirectory());
  const named = new Set(paths.map(identityOf));
  const documents = findInputs(folders, OTHER_DOCUMENTS)
    .filter(({ path, problem }) => !problem && !named.has(identityOf(path)))
    .map(({ name }) => name);
  if (documents.length === 0) return "";
  const which = `${counted(documents.length, "document")} in another format: ${someOf(documents)}`;
  return `${printable(`attest: Left out ${which}. Save any register among them as .xlsx, .csv or .txt.`)}\n`;
}
