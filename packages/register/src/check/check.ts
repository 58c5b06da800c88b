import { inFigures, sha256, sortedJson } from "@attest/rulebook/internal";
import { type FirmFolder, firmFolder, type PendingFile } from "../downloads/folder.js";
import { MAX_FILE_BYTES, tooLarge } from "../model/limits.js";
import type { ReadOptions } from "../model/options.js";
import type { Register, RegisterFacts } from "../model/register.js";
import { failed, sourceOf } from "../model/results.js";
import { checkBytes, checkOptions } from "../read/arguments.js";
import type { AssessOptions } from "./assess.js";
import type { Outcome } from "./outcome.js";
import { type CheckOptions, outcomesOf, planChecks, startRun } from "./run.js";
import { isRecordOf, loadSettings, type RefusedSettings, refusalWords } from "./settings.js";

/** A file to check. */
export interface NamedFile {
  /** Its name, with or without its folder. A layout's sources find their files by it, and a firm's folder is found by it. */
  name: string;
  /** Its content. A `File` that a user has chosen is a `Blob`. */
  bytes: Uint8Array | ArrayBuffer | Blob;
}

function pending({ name, bytes }: NamedFile, maxBytes: number): PendingFile {
  const isBlob = "size" in bytes;
  const load: PendingFile["load"] = async () => {
    if ((isBlob ? bytes.size : bytes.byteLength) > maxBytes) {
      const message = `The file is over the limit of ${inFigures(maxBytes)} bytes. Split it into smaller files, by engagement.`;
      const diagnostic = { ...tooLarge("file"), ...(maxBytes < MAX_FILE_BYTES && { message }) };
      return { ok: false, failure: failed({ name }, diagnostic) };
    }
    if (ArrayBuffer.isView(bytes)) return { ok: true, bytes };
    try {
      return { ok: true, bytes: new Uint8Array(isBlob ? await bytes.arrayBuffer() : bytes) };
    } catch {
      // A browser refuses to read a file that has changed on disk since it was chosen.
      const message = "The file cannot be read. It may have been changed or moved, so choose it again.";
      return { ok: false, failure: failed({ name }, { code: "cannot_read", severity: "error", message }) };
    }
  };
  return { name, load };
}

/** What a check of some files would go by, or the files of settings that cannot be used. */
export type FirmResult =
  | { ok: true; firm: FirmFolder | null; options: CheckOptions; files: NamedFile[] }
  | { ok: false; refusals: RefusedSettings[] };

/**
 * Loads the settings of a firm's folder, as {@link checkFiles} does before it checks anything.
 *
 * @param files - Each file's path and content. The folder that holds `layout.json` is the firm's.
 * @param options - A `layout`, `rulebook`, `rulebooks`, `restricted` or `asAt` here overrides the folder's.
 * @returns The options with the folder's layout, rulebooks, restricted list and latest day, and the files less
 * those settings. If no folder is a firm's, `firm` is `null` and the options are as they were given.
 * @throws TypeError for an option that is misspelt or not valid, or content that is not bytes.
 *
 * @example
 * ```ts
 * const result = await readFirm([{ name: "firm/layout.json", bytes: new Blob(['{ "formatVersion": 1 }']) }]);
 * result.ok && result.options.layout?.formatVersion; // => 1
 * ```
 */
export async function readFirm(files: readonly NamedFile[], options: CheckOptions = {}): Promise<FirmResult> {
  checkOptions(options);
  for (const { name, bytes } of files) checkBytes(bytes, name);
  const firm = firmFolder(files.map(({ name }) => name));
  const records = files.filter(({ name }) => isRecordOf(firm, name));
  if (!firm) return { ok: true, firm, options, files: records };
  const load = async (path: string) => {
    const file = await pending(files.find(({ name }) => name === path) as NamedFile, MAX_FILE_BYTES).load();
    return file.ok ? file.bytes : file.failure.diagnostics.map(({ message }) => ({ path: "", message }));
  };
  const asAt = options.asAt ?? firm.downloads.at(-1)?.day;
  const loaded = await loadSettings(firm, load, { ...options, asAt });
  if (loaded.refusals.length > 0) return { ok: false, refusals: loaded.refusals };
  return { ok: true, firm, options: loaded.options, files: records };
}

function notChecked({ file, what, problems }: RefusedSettings): Outcome {
  const message = refusalWords(file, what, problems).flat().join(" ");
  return { ...failed({ name: file }, { code: "cannot_read", severity: "error", message }), sha256: null };
}

/**
 * Reads files of any format, and assesses each register in them under each rulebook.
 *
 * @remarks
 * A folder that holds `layout.json` is a firm's: its layout, rulebooks and restricted list are used unless an option
 * overrides them, and its subfolders that are named `yyyy-mm-dd` are its downloads. See {@link readFirm}.
 *
 * The files that fit the sources of the layout are joined, and their registers come first. Every other
 * file is checked by itself. If one engagement is there twice for one day, a copy with the same bytes is counted
 * once, and otherwise both go to owner review.
 *
 * The hashes come from Web Crypto, which a browser offers only to a page from HTTPS, localhost or a file.
 *
 * @param files - Each file's name and content.
 * @param options - How to read them, and the day and rulebooks of the check.
 * @returns An outcome for each register under each rulebook, and one for each that could not be checked. No
 * bytes make it reject.
 * @throws TypeError for an option that is misspelt or not valid, or content that is not bytes, such as a stream.
 *
 * @example
 * ```ts
 * const bytes = new Blob(["person,role,cycle opened,filed\nP-1,engagement_lead,2025-11-03,\n"]);
 * const [outcome] = await checkFiles([{ name: "eng-1.csv", bytes }], { asAt: "2026-06-30" });
 * outcome?.ok && outcome.worklist[0]?.status; // => "missing"
 * ```
 */
export async function checkFiles(
  files: readonly NamedFile[],
  options: CheckOptions = {},
): Promise<Outcome[]> {
  const { maxBytes = MAX_FILE_BYTES } = options;
  if (!(maxBytes >= 0)) throw new TypeError(`maxBytes must be a number of bytes, not ${String(maxBytes)}`);
  const read = await readFirm(files, options);
  if (!read.ok) return read.refusals.map(notChecked);
  const inputs = read.files.map((file) => pending(file, Math.min(maxBytes, MAX_FILE_BYTES)));
  const outcomes: Outcome[][] = [];
  for (const check of await planChecks(inputs, read.options, Infinity, read.firm))
    outcomes.push(await check());
  return outcomes.flat();
}

/**
 * Reads a file of any format, and assesses each register in it, as {@link checkFiles} does for several.
 *
 * @param bytes - The file.
 * @param options - The file's name, how to read it, and the day and rulebook of the check.
 * @returns At least one outcome: those of the registers that were read, in the file's order, and then those
 * that could not be read. No bytes make it reject.
 *
 * @example
 * ```ts
 * const csv = "person,role,cycle opened,filed\nP-1,engagement_lead,2025-11-03,\n";
 * const [outcome] = await checkFile(new TextEncoder().encode(csv), { asAt: "2026-06-30" });
 * outcome?.ok && outcome.worklist[0]?.status; // => "missing"
 * ```
 */
export function checkFile(bytes: NamedFile["bytes"], options: CheckOptions = {}): Promise<Outcome[]> {
  return checkFiles([{ name: sourceOf(options), bytes }], options);
}

/**
 * Assesses facts that come from no file, such as the rows of a database, so that they can make a report.
 *
 * @param facts - The engagement and its people, and any other part of a register. They are not changed.
 * @param options - The day, rulebook and restricted entities of the check, and the `name` that reports give
 * as the register's source. By default that is the engagement.
 * @returns The outcome. Its `sha256` is that of the facts, as JSON with its keys sorted and no white space.
 * @throws TypeError if `options.asAt` is not a date, the rulebook was not parsed, or an option's name is misspelt.
 *
 * @example
 * ```ts
 * const lead = { ref: "P-1", role: "engagement_lead", cycleOpenedOn: "2025-11-03" };
 * const attesters = [{ ...lead, returns: [], holdings: [], rosterEvents: [] }];
 * const outcome = await checkRegister({ engagementRef: "ENG-1", attesters }, { asAt: "2026-06-30" });
 * outcome.ok && outcome.worklist[0]?.status; // => "missing"
 * ```
 */
export async function checkRegister(
  facts: Pick<RegisterFacts, "engagementRef" | "attesters"> & Partial<Register>,
  options: AssessOptions & Pick<ReadOptions, "name"> = {},
): Promise<Outcome> {
  checkOptions(options);
  const { asAt, rulebook, rulebooks, restricted, name } = options;
  const register: Register = {
    ...facts,
    source: name ?? facts.source ?? facts.engagementRef,
    asAt: facts.asAt ?? null,
    rulebookId: facts.rulebookId ?? null,
    note: facts.note ?? null,
    factLines: facts.factLines ?? facts.attesters.map(() => []),
    diagnostics: facts.diagnostics ?? [],
    diagnosticsOmitted: facts.diagnosticsOmitted ?? 0,
  };
  const run = await startRun({ asAt, rulebook, rulebooks, restricted }, []);
  const read = { registers: [register], failures: [], sha256: await sha256(sortedJson(facts)) };
  return (await outcomesOf(async () => read, run))[0] as Outcome;
}
