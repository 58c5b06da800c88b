// What `attest check` and `attest explain` share: from paths and flags to the steps of a run.

import { normalize } from "node:path";
import type { NotChecked, Outcome } from "../check/outcome.js";
import { type PendingCheck, planChecks } from "../check/run.js";
import { isRecordOf } from "../check/settings.js";
import { type FirmFolder, firmFolder } from "../downloads/folder.js";
import { isError } from "../model/diagnostics.js";
import type { Io } from "../node/command.js";
import { withFlag } from "../node/flag-advice.js";
import { type Input, searchInputs } from "../node/inputs.js";
import { loadOptions, type RegisterFlags, settingsFiles } from "../node/options.js";
import { type InputResult, readInput } from "../node/read.js";
import { printable } from "../report/safe-text.js";
import { lessOwnFiles } from "./check/inputs.js";

/** The flags of `addReadingFlags`, where `--rulebook` may be given several times. */
export interface ReadingFlags extends Omit<RegisterFlags, "rulebook" | "rulebooks"> {
  rulebook?: string[];
}

export interface PreparedRun {
  options: Awaited<ReturnType<typeof loadOptions>>;
  /** The firm's folder, if the paths hold one. */
  firm: FirmFolder | null;
  inputs: Input[];
  /** The documents in the folders that are in a format which is not read. */
  passedOver: string[];
  /** The paths of the rulebooks, the layout and the restricted list. */
  settings: string[];
  /** The run's steps. It calls `onRead` with the index of each input as it comes to it. */
  checks(onRead?: (index: number) => void): Promise<PendingCheck[]>;
}

/** Few enough that memory stays near what one large file takes. */
const PEOPLE_HELD = 25_000;

function withFlags(outcome: Outcome): Outcome {
  return { ...outcome, diagnostics: outcome.diagnostics.map(withFlag) };
}

/**
 * Loads the settings and finds the inputs, so that a slip in either stops the command before it writes. With
 * `isFirm`, the first path is a firm's folder even if it has no layout yet.
 */
export async function prepareRun(
  paths: readonly string[],
  { rulebook: rulebooks = [], ...flags }: ReadingFlags,
  output: string,
  io: Io,
  { isFirm = false } = {},
): Promise<PreparedRun> {
  const { inputs: found, passedOver, empty } = searchInputs(paths);
  const names = [...found.map(({ name }) => name), ...empty];
  const firm = firmFolder(names) ?? (isFirm ? firmFolder(names, normalize(paths[0] ?? ".")) : null);
  const options = await loadOptions({ ...flags, rulebooks }, firm);
  const settings = Object.values(settingsFiles({ ...flags, rulebooks }, firm)).flat();
  const records = found.filter(({ name }) => isRecordOf(firm, name));
  const registers = await lessOwnFiles(records, paths, settings, output, io);
  // A check of nothing must fail, and not pass.
  const inputs = registers.length > 0 || options.layout?.sources ? registers : found;
  const checks: PreparedRun["checks"] = async (onRead) => {
    // Sources are read again for a rulebook with other roles, and standard input can be read only once.
    let piped: Promise<InputResult> | undefined;
    const files = inputs.map((input, index) => ({
      name: input.name,
      load: () => {
        onRead?.(index);
        if (input.path !== "-") return readInput(input, io);
        piped ??= readInput(input, io);
        return piped;
      },
    }));
    const steps = await planChecks(files, options, PEOPLE_HELD, firm);
    return steps.map((step) => async () => (await step()).map(withFlags));
  };
  return { options, firm, inputs, passedOver, settings, checks };
}

/** A failure as a line for standard error. */
export function complaintOf({ source, engagementRef, diagnostics }: NotChecked): string {
  const what = engagementRef === null ? source : `${engagementRef} in ${source}`;
  return `${printable(`attest: ${what} was not checked. ${diagnostics.find(isError)?.message}`)}\n`;
}
