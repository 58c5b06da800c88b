import { type IsoDate, isIsoDate, parseRulebook, type Rulebook } from "@attest/rulebook";
import type { AssessOptions } from "../check/assess.js";
import type { Layout } from "../model/layout.js";
import type { DateOrder, ReadOptions } from "../model/options.js";
import { CommandError } from "./command.js";
import { statOf } from "./inputs.js";
import { readJsonFile, refusal } from "./json-file.js";

/**
 * The flags that say how to read and assess a register, as the user typed them.
 *
 * @public
 */
export interface RegisterFlags {
  /** `--rulebook`: the path of a rulebook. */
  rulebook?: string;
  /** `--layout`: the path of a layout. */
  layout?: string;
  /** `--as-at`: a date, or `today`. */
  asAt?: string;
  /** `--date-order`. */
  dateOrder?: DateOrder;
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
  if (!statOf(path)) await refusePresetName(path);
  const result = parseRulebook(await readJsonFile(path, "rulebook"));
  if (!result.ok) throw refusal("rulebook", path, result.problems);
  return result.rulebook;
}

async function loadLayout(path: string): Promise<Layout> {
  const { parseLayout } = await import("../read/parse-layout.js");
  const result = parseLayout(await readJsonFile(path, "layout"));
  if (!result.ok) throw refusal("layout", path, result.problems);
  return result.layout;
}

/** The date on the user's own calendar, which near midnight is not the date in UTC. */
function today(): IsoDate {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate())).toISOString().slice(0, 10);
}

function dayOfCheck(text: string): IsoDate {
  if (text.toLowerCase() === "today") return today();
  if (isIsoDate(text)) return text;
  throw new CommandError(`--as-at takes a real date such as 2026-06-30, or "today". It was given "${text}".`);
}

/**
 * Turns a command's flags into the options of the readers and of `assess`: it loads the rulebook and the
 * layout, and reads the clock for `today`.
 *
 * @throws {@link CommandError} for a bad date, rulebook or layout, with all of the file's problems.
 *
 * @example
 * ```ts
 * (await loadOptions({ asAt: "2026-06-30" })).asAt; // => "2026-06-30"
 * ```
 *
 * @public
 */
export async function loadOptions(flags: RegisterFlags): Promise<ReadOptions & AssessOptions> {
  const options: ReadOptions & AssessOptions = {};
  if (flags.dateOrder !== undefined) options.dateOrder = flags.dateOrder;
  if (flags.asAt !== undefined) options.asAt = dayOfCheck(flags.asAt);
  if (flags.rulebook !== undefined) options.rulebook = await loadRulebook(flags.rulebook);
  if (flags.layout !== undefined) options.layout = await loadLayout(flags.layout);
  return options;
}
