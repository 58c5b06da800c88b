// Loads the layout, the rulebooks and the restricted list of a run: those that it is given, or its firm's own.
import { type Problem, parseRulebook, type Rulebook } from "@attest/rulebook";
import { counted, sortedJson } from "@attest/rulebook/internal";
import type { FirmFolder } from "../downloads/folder.js";
import { readSettings } from "../read/settings.js";
import type { CheckOptions } from "./run.js";

/** A file of settings that cannot be used. While there is one, nothing is checked. */
export interface RefusedSettings {
  /** Its path. */
  file: string;
  /** What it was taken for. */
  what: "layout" | "rulebook" | "restricted list";
  /** All that is wrong with it. The path of the whole is `""`. */
  problems: Problem[];
}

export type SettingsFiles = Pick<FirmFolder, "layouts" | "rulebooks" | "restricted">;
type Refused = { ok: false; problems: Problem[] };
type Load = (file: string, what: RefusedSettings["what"]) => Promise<Uint8Array | Problem[]>;

function json<Result>(parse: (value: unknown) => Result): (bytes: Uint8Array) => Result | Refused {
  return (bytes) => {
    const read = readSettings(bytes);
    return read.ok ? parse(read.value) : read;
  };
}

/** Gives the options with what the files hold. An option that is given already stands, and its files are not read. */
export async function loadSettings(
  files: SettingsFiles,
  load: Load,
  given: CheckOptions,
): Promise<{ options: CheckOptions; refusals: RefusedSettings[] }> {
  const options = { ...given };
  const refusals: RefusedSettings[] = [];
  const refuse = (file: string, what: RefusedSettings["what"], message: string) =>
    refusals.push({ file, what, problems: [{ path: "", message }] });

  async function parsed<Result extends { ok: true }>(
    [file, another]: readonly string[],
    what: RefusedSettings["what"],
    parse: (bytes: Uint8Array) => Result | Refused | Promise<Result | Refused>,
  ): Promise<Result | undefined> {
    if (file === undefined) return undefined;
    if (another !== undefined) {
      const fix =
        what === "layout" ? "Check each firm's folder by itself" : "Remove the one that is not meant";
      refuse(another, what, `is a second ${what}, beside ${file}. ${fix}.`);
      return undefined;
    }
    const bytes = await load(file, what);
    const result = Array.isArray(bytes) ? { ok: false as const, problems: bytes } : await parse(bytes);
    if (result.ok) return result;
    refusals.push({ file, what, problems: result.problems });
    return undefined;
  }

  // Reports tell rulebooks apart by their ids, so two that differ may not share one.
  const byId = new Map<string, { file: string; rulebook: Rulebook }>();
  for (const file of given.rulebook || given.rulebooks?.length ? [] : files.rulebooks) {
    const { rulebook } = (await parsed([file], "rulebook", json(parseRulebook))) ?? {};
    const first = rulebook && byId.get(rulebook.id);
    if (rulebook && !first) byId.set(rulebook.id, { file, rulebook });
    else if (first && sortedJson(first.rulebook) !== sortedJson(rulebook)) {
      const twins = `is one of two rulebooks with the id "${first.rulebook.id}", beside ${first.file}`;
      refuse(file, "rulebook", `${twins}. Give each its own id, or leave one out.`);
    }
  }
  const rulebooks = [...byId.values()].map(({ rulebook }) => rulebook);
  if (rulebooks[0]) options.rulebook = rulebooks[0];
  if (rulebooks.length > 1) options.rulebooks = rulebooks;

  if (!given.layout && files.layouts.length > 0) {
    const { parseLayout } = await import("../parse/layout.js");
    options.layout = (await parsed(files.layouts, "layout", json(parseLayout)))?.layout;
  }
  if (!given.restricted && files.restricted.length > 0) {
    const { restrictedFrom } = await import("../table/restricted.js");
    const read = (bytes: Uint8Array) => restrictedFrom(bytes, options);
    options.restricted = (await parsed(files.restricted, "restricted list", read))?.restricted;
  }
  return { options, refusals };
}

/** Whether a path in a firm's folder is a record, as opposed to its settings or an empty folder. */
export function isRecordOf(firm: FirmFolder | null, path: string): boolean {
  const settings = firm ? [firm.layouts, firm.rulebooks, firm.restricted] : [];
  return !/[/\\]$/.test(path) && settings.every((paths) => !paths.includes(path));
}

/** A refusal as a sentence, with a line for each problem that has a path. */
export function refusalWords(
  file: string,
  what: string,
  problems: readonly Problem[],
): [sentence: string, lines: string[]] {
  const [first] = problems;
  if (first?.path === "" && /^(?:is|has|cannot) /.test(first.message) && problems.length === 1)
    return [`The ${what} ${file} ${first.message}`, []];
  return [
    `The ${what} ${file} has ${counted(problems.length, "problem")}, so nothing was checked.`,
    problems.map(({ path, message }) => (path ? `${path}: ${message}` : message)),
  ];
}
