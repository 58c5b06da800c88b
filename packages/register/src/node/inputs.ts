import { readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { basename, dirname, extname, join, resolve, sep } from "node:path";
import { fitsSource } from "../model/layout-sources.js";
import { folderEntry, REGISTER_EXTENSIONS } from "../read/folder.js";
import { causeOf, errorCode } from "./command.js";

/** A file that a command was given, by its own name or by its folder's. */
export interface Input {
  /** Its path, or `-` for standard input. */
  path: string;
  /** What reports call it: its path, or `stdin`. */
  name: string;
  /** Present for a dead link, and for a folder that cannot be entered or holds no register: why, and the fix. */
  problem?: string;
}

/** Files and folders are known by their identities, since several paths may lead to one. */
interface FolderSearch {
  extensions: readonly string[];
  files: Map<string, Input>;
  passedOver: Map<string, string>;
  /** Whether each folder that has been entered gave an input. */
  folders: Map<string, boolean>;
  empty: string[];
}

export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    // Reading or writing it gives the reason.
    return undefined;
  }
}

/** The same for every path to one file: through a link, a hard link, or in another case where that is alike. */
export function identityOf(path: string): string {
  try {
    const { dev, ino } = statSync(path, { bigint: true });
    // Some network drives number no files.
    return ino === 0n ? realpathSync.native(path) : `${dev}:${ino}`;
  } catch {
    return resolve(path);
  }
}

// Each of these returns whether it gave an input.

function add(input: Input, { files }: FolderSearch): true {
  const identity = input.path === "-" ? "-" : identityOf(input.path);
  // A backup tool links the files that have not changed, and each day's download still has its own.
  const key = identity + (/\d{4}-\d\d-\d\d(?=[/\\][^/\\]+$)/.exec(input.path) ?? "");
  if (!files.has(key)) files.set(key, input);
  return true;
}

function addEntry(folder: string, name: string, search: FolderSearch): boolean {
  const kind = folderEntry(name);
  if (kind === "hidden") return false;
  const path = join(folder, name);
  let stats: Stats;
  try {
    stats = statSync(path);
  } catch (error) {
    // Whatever its name, it may stand for a folder of registers.
    const cause =
      errorCode(error) === "ENOENT" ? "it is a link to nothing. Mend or remove it" : causeOf(error);
    return add({ path, name: path, problem: `It cannot be read: ${cause}.` }, search);
  }
  if (stats.isDirectory()) return addFolder(path, search);
  // A pipe that happens to lie in a folder would never end.
  if (!stats.isFile()) return false;
  if (search.extensions.includes(extname(name).toLowerCase())) return add({ path, name: path }, search);
  if (kind === "passed over") search.passedOver.set(identityOf(path), path);
  return false;
}

function addEntries(folder: string, search: FolderSearch): boolean {
  try {
    const names = readdirSync(folder).sort();
    return names.map((name) => addEntry(folder, name, search)).includes(true);
  } catch (error) {
    return add(
      { path: folder, name: folder, problem: `The folder cannot be read: ${causeOf(error)}.` },
      search,
    );
  }
}

function addFolder(folder: string, search: FolderSearch): boolean {
  const identity = identityOf(folder);
  if (!search.folders.has(identity)) {
    // It is marked first, so that a link back to it leads no further.
    search.folders.set(identity, false);
    if (addEntries(folder, search)) search.folders.set(identity, true);
    else search.empty.push(join(folder, sep));
  }
  return search.folders.get(identity) === true;
}

/** cmd and PowerShell pass `*.csv` on as it is. This gives what a Unix shell would, or the path if nothing fits. */
export function expanded(path: string): string[] {
  if (!path.includes("*") || statOf(path)) return [path];
  const pattern = { file: basename(path) };
  const found = expanded(dirname(path)).flatMap((folder) => {
    try {
      const names = readdirSync(folder).filter((name) => folderEntry(name) !== "hidden");
      return names.filter((name) => fitsSource(name, pattern)).map((name) => join(folder, name));
    } catch {
      return [];
    }
  });
  return found.length > 0 ? found.sort() : [path];
}

/**
 * The files that the arguments mean, the documents in their folders that attest cannot read, and the folders that
 * hold nothing to read, each with a separator at its end.
 */
export function searchInputs(
  paths: readonly string[],
  extensions: readonly string[] = REGISTER_EXTENSIONS,
): { inputs: Input[]; passedOver: string[]; empty: string[] } {
  const search: FolderSearch = {
    extensions,
    files: new Map(),
    passedOver: new Map(),
    folders: new Map(),
    empty: [],
  };
  for (const path of paths.flatMap(expanded)) {
    if (path === "-") add({ path, name: "stdin" }, search);
    else if (!statOf(path)?.isDirectory()) add({ path, name: path }, search);
    else if (!addFolder(path, search)) {
      const problem = `The folder holds no register. Put in it files that end in ${extensions.join(", ")}, or name a file.`;
      add({ path, name: path, problem }, search);
    }
  }
  // A document that is also named on its own is an input, and fails as one.
  const named = new Set(paths.map(identityOf));
  const passedOver = [...search.passedOver].flatMap(([identity, path]) => (named.has(identity) ? [] : path));
  return { inputs: [...search.files.values()], passedOver, empty: search.empty };
}

/**
 * Lists the files that a command's arguments mean. A folder is searched to any depth, in order of name, less
 * hidden files and Office's `~$` files. A file is listed once, however many paths lead to it.
 *
 * @param paths - Files, folders, or `-` for standard input.
 * @param extensions - What to look for in folders. By default, every format of register.
 */
export function findInputs(paths: readonly string[], extensions?: readonly string[]): Input[] {
  return searchInputs(paths, extensions).inputs;
}
