// What each path in a firm's folder is. It goes by names alone, so the command, `checkFiles` and a page agree.
import { dayOf, type IsoDate, isIsoDate } from "@attest/rulebook";
import { groupBy } from "@attest/rulebook/internal";
import type { Source } from "../model/layout.js";
import { fitsSource } from "../model/layout-sources.js";
import type { Failure } from "../model/register.js";
import { failed } from "../model/results.js";
import type { Failed } from "../model/statement.js";

/** A file that is read only when its turn comes. */
export interface PendingFile {
  name: string;
  load(): Promise<{ ok: true; bytes: Uint8Array } | { ok: false; failure: Failure }>;
}

/** A subfolder of a firm's folder. */
export interface Subfolder {
  /** Its path. */
  folder: string;
  /** The paths of the files in it, at any depth. */
  files: string[];
}

/** A subfolder that is named `yyyy-mm-dd`, and holds what was downloaded on that day. */
export interface Download extends Subfolder {
  /** The day that it is named by. */
  day: IsoDate;
}

/** What a firm's folder holds, by the paths as they were given. */
export interface FirmFolder {
  /** The folder's own path, which is `""` if the paths start inside it. */
  root: string;
  /** Its `layout.json`. Any more are those of other firms' folders, and a check refuses them. */
  layouts: string[];
  /** Each `*.rulebook.json` beside the layout. */
  rulebooks: string[];
  /** `restricted.csv` or `restricted.xlsx` beside the layout. A check refuses to choose between two. */
  restricted: string[];
  /** Its downloads, oldest first. */
  downloads: Download[];
  /** Its subfolders whose names are nearly dates, such as `2026-2-16`. */
  misnamed: Subfolder[];
}

const NEARLY_A_DATE =
  /\d{4}\D{0,3}\d|\d\d?\D{1,3}\d\d?\D{1,3}\d\d|(?<![a-z])(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w*\W*\d/i;

/** The folders of a path, and then its file's name, which is `""` for an empty folder. */
function partsOf(path: string): string[] {
  return path.split(/[/\\]/).filter((part) => part !== ".");
}

/**
 * Finds a firm's folder among some paths: the one that holds `layout.json`.
 *
 * @param paths - The paths of files, with `/` or `\`. One that ends in `/` is an empty folder.
 * @param root - A folder to take for a firm's although it has no layout yet. `""` is the top.
 * @returns What the folder holds, or `null` if there is no such folder.
 *
 * @example
 * ```ts
 * firmFolder(["firm/layout.json", "firm/2026-02-16/staff.csv"])?.downloads[0]?.day; // => "2026-02-16"
 * ```
 */
export function firmFolder(paths: readonly string[], root?: string): FirmFolder | null {
  const layouts = paths.filter((path) => /(?:^|[/\\])layout\.json$/i.test(path));
  const [first] = layouts.sort((a, b) => partsOf(a).length - partsOf(b).length);
  const folder = root ?? first?.replace(/[^/\\]+$/, "");
  if (folder === undefined) return null;
  const top = folder === "" ? [] : partsOf(folder.replace(/[/\\]$/, ""));
  const inside = paths
    .map((path) => ({ path, parts: partsOf(path) }))
    .filter(({ parts }) => top.every((part, at) => parts[at] === part))
    .map(({ path, parts }) => ({ path, folders: parts.slice(top.length, -1), name: parts.at(-1) as string }));

  const beside = (pattern: RegExp) =>
    inside.filter(({ folders, name }) => folders.length === 0 && pattern.test(name)).map(({ path }) => path);
  const subfolders = (among: typeof inside, isNamed: (name: string) => boolean) =>
    [...groupBy(among, ({ folders }) => folders.find(isNamed) ?? "")]
      .filter(([name]) => name !== "")
      .map(([name, entries]) => {
        const { folders } = entries[0];
        const folder = [...top, ...folders.slice(0, folders.indexOf(name) + 1)].join("/");
        return { name, folder, files: entries.filter((each) => each.name !== "").map(({ path }) => path) };
      });
  const undated = inside.filter(({ folders }) => !folders.some(isIsoDate));
  return {
    root: top.join("/"),
    layouts,
    rulebooks: beside(/\.rulebook\.json$/i).sort(),
    restricted: beside(/^restricted\.(?:csv|xlsx)$/i),
    downloads: subfolders(inside, isIsoDate)
      .map(({ name, ...rest }) => ({ day: name, ...rest }))
      .sort((a, b) => a.day.localeCompare(b.day)),
    misnamed: subfolders(undated, (name) => NEARLY_A_DATE.test(name)).map(({ name: _, ...rest }) => rest),
  };
}

export function hasSource({ files }: Pick<Subfolder, "files">, source: Source): boolean {
  return files.some((path) => fitsSource(path, source));
}

/** The date on the user's own calendar, which near midnight is not the date in UTC. */
export function today(): IsoDate {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate())).toISOString().slice(0, 10);
}

/** The subfolders that are meant for downloads, and whose day or content cannot be right. */
export function subfolderFaults(
  { downloads, misnamed }: FirmFolder,
  isExport: (path: string) => boolean,
  timeZone: string | undefined,
): Failed[] {
  const failure = (name: string, cause: string) =>
    failed({ name }, { code: "bad_download", severity: "error", message: `The folder ${name} ${cause}` });
  const isToCome = (day: IsoDate) => day > today() && (!timeZone || day > dayOf(new Date(), timeZone));
  const rename = "Name it by the day on which its files were downloaded, as yyyy-mm-dd.";
  return [
    ...misnamed
      .filter(({ files }) => files.some(isExport))
      .map(({ folder }) => failure(folder, `holds exports, and its name is nearly a date. ${rename}`)),
    ...downloads.flatMap(({ day, folder, files }, at) => {
      if (isToCome(day)) return failure(folder, `is dated after today. ${rename}`);
      if (files.length > 0 || at < downloads.length - 1) return [];
      const fill = "Put that day's exports in it as CSV or XLSX, or remove it.";
      return failure(folder, `holds nothing that can be read. ${fill}`);
    }),
  ];
}
