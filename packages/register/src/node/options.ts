import { type IsoDate, isIsoDate, parseRulebook, type Restricted, type Rulebook } from "@attest/rulebook";
import { sortedJson } from "@attest/rulebook/internal";
import type { AssessOptions } from "../check/assess.js";
import type { Layout } from "../model/layout.js";
import { isEncoding, isTimeZone } from "../model/layout.schema.js";
import type { DateOrder, ReadOptions } from "../model/options.js";
import { CommandError } from "./command.js";
import { statOf } from "./inputs.js";
import { readJsonFile, readNeededFile, refusal } from "./json-file.js";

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
  if (!statOf(path)) await refusePresetName(path);
  const result = parseRulebook(await readJsonFile(path, "rulebook"));
  if (!result.ok) throw refusal("rulebook", path, result.problems);
  return result.rulebook;
}

/** Reports tell rulebooks apart by their ids, so two that differ may not share one. */
async function loadRulebooks(paths: readonly string[]): Promise<Rulebook[]> {
  const byId = new Map<string, { path: string; rulebook: Rulebook }>();
  for (const path of paths) {
    const rulebook = await loadRulebook(path);
    const first = byId.get(rulebook.id) ?? { path, rulebook };
    byId.set(rulebook.id, first);
    if (sortedJson(first.rulebook) === sortedJson(rulebook)) continue;
    throw new CommandError(
      `${first.path} and ${path} are two rulebooks with the id "${rulebook.id}". Give each its own id, or leave one out.`,
    );
  }
  return [...byId.values()].map(({ rulebook }) => rulebook);
}

async function loadRestricted(path: string, options: ReadOptions): Promise<Restricted> {
  const { readRestricted } = await import("../files/tables.js");
  const bytes = await readNeededFile(path, "restricted list");
  const result = await readRestricted(bytes, { ...options, name: path });
  if (!result.ok) throw refusal("restricted list", path, result.problems);
  return result.restricted;
}

async function loadLayout(path: string): Promise<Layout> {
  const { parseLayout } = await import("../parse/layout.js");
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
export async function loadOptions(flags: RegisterFlags): Promise<ReadOptions & AssessOptions> {
  const options: ReadOptions & AssessOptions = {};
  if (flags.dateOrder !== undefined) options.dateOrder = flags.dateOrder;
  if (flags.asAt !== undefined) options.asAt = dayOfCheck(flags.asAt);
  if (flags.timeZone !== undefined) options.timeZone = timeZoneNamed(flags.timeZone);
  if (flags.encoding !== undefined) options.encoding = encodingNamed(flags.encoding);
  const rulebooks = await loadRulebooks([flags.rulebook ?? [], flags.rulebooks ?? []].flat());
  if (rulebooks[0]) options.rulebook = rulebooks[0];
  if (rulebooks.length > 1) options.rulebooks = rulebooks;
  if (flags.layout !== undefined) options.layout = await loadLayout(flags.layout);
  if (flags.restricted !== undefined) options.restricted = await loadRestricted(flags.restricted, options);
  return options;
}
