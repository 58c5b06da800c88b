import { type IsoDate, isIsoDate, type Rulebook } from "@attest/rulebook";
import type { CheckOptions } from "../check/run.js";
import { loadSettings, refusalWords, type SettingsFiles } from "../check/settings.js";
import { type FirmFolder, today } from "../downloads/folder.js";
import { isEncoding, isTimeZone } from "../model/layout.schema.js";
import type { DateOrder } from "../model/options.js";
import { CommandError } from "./command.js";
import { statOf } from "./inputs.js";
import { readNeededFile } from "./json-file.js";

/** The flags that say how to read and assess a register, as the user typed them. */
export interface RegisterFlags {
  /** `--rulebook`: the path of a rulebook. */
  rulebook?: string;
  /** `--rulebook`, where it may be given several times: the paths of more rulebooks. */
  rulebooks?: readonly string[];
  /** `--restricted`: the path of a table of restricted entities. */
  restricted?: string;
  /** `--layout`: the path of a layout. */
  layout?: string;
  /** `--as-at`: a date, or `today`. */
  asAt?: string;
  /** `--date-order`. */
  dateOrder?: DateOrder;
  /** `--time-zone`. */
  timeZone?: string;
  /** `--encoding`. */
  encoding?: string;
}

/** A preset is only a start for a firm's own file, so its name does not stand for a rulebook. */
async function refusePresetName(name: string): Promise<void> {
  const { PRESET_NAMES } = await import("@attest/rulebook/authoring");
  if (!PRESET_NAMES.some((known) => known === name.toLowerCase())) return;
  throw new CommandError(`"${name}" is a preset, and a rulebook is given as a file.`, [
    `Make one with: attest rulebook init ${name} --output mine.json`,
  ]);
}

export async function loadRulebook(path: string): Promise<Rulebook> {
  return (await loadOptions({ rulebook: path })).rulebook as Rulebook;
}

async function loadFile(path: string, what: string): Promise<Uint8Array> {
  if (what === "rulebook" && !statOf(path)) await refusePresetName(path);
  return readNeededFile(path, what);
}

/** The files of a run's settings: those that the flags name, and otherwise those of the firm's folder. */
export function settingsFiles(flags: RegisterFlags, firm: FirmFolder | null): SettingsFiles {
  const rulebooks = [flags.rulebook ?? [], flags.rulebooks ?? []].flat();
  return {
    layouts: flags.layout === undefined ? (firm?.layouts ?? []) : [flags.layout],
    rulebooks: rulebooks.length === 0 ? (firm?.rulebooks ?? []) : rulebooks,
    restricted: flags.restricted === undefined ? (firm?.restricted ?? []) : [flags.restricted],
  };
}

function dayOfCheck(text: string): IsoDate {
  if (text.toLowerCase() === "today") return today();
  if (isIsoDate(text)) return text;
  throw new CommandError(`--as-at takes a real date such as 2026-06-30, or "today". It was given "${text}".`);
}

function timeZoneNamed(text: string): string {
  if (isTimeZone(text)) return text;
  throw new CommandError(`--time-zone takes a zone such as America/New_York. It was given "${text}".`);
}

function encodingNamed(text: string): string {
  if (isEncoding(text)) return text;
  throw new CommandError(
    `--encoding takes a name such as shift_jis or windows-1250. It was given "${text}".`,
  );
}

/**
 * Turns a command's flags into the options of the readers and of `assess`: it loads the rulebooks, the
 * layout and the restricted entities, and reads the clock for `today`.
 *
 * @throws {@link CommandError} for a bad date, zone, encoding or file, with all of the file's problems.
 */
export async function loadOptions(
  flags: RegisterFlags,
  firm: FirmFolder | null = null,
): Promise<CheckOptions> {
  const given: CheckOptions = {};
  const asAt = flags.asAt ?? firm?.downloads.at(-1)?.day;
  if (flags.dateOrder !== undefined) given.dateOrder = flags.dateOrder;
  if (asAt !== undefined) given.asAt = dayOfCheck(asAt);
  if (flags.timeZone !== undefined) given.timeZone = timeZoneNamed(flags.timeZone);
  if (flags.encoding !== undefined) given.encoding = encodingNamed(flags.encoding);
  const { options, refusals } = await loadSettings(settingsFiles(flags, firm), loadFile, given);
  const [first] = refusals;
  if (first) throw new CommandError(...refusalWords(first.file, first.what, first.problems));
  return options;
}
