import { readdirSync, type Stats, statSync } from "node:fs";
import { extname, join } from "node:path";
import { identityOf } from "./identity.js";
import { causeOf } from "./system-error.js";

const REGISTER_EXTENSIONS = [".txt", ".md", ".csv", ".tsv", ".xlsx", ".json"];

/**
 * A file that a command was given, by its own name or by its folder's.
 *
 * @public
 */
export interface Input {
  /** Its path, or `-` for standard input. */
  path: string;
  /** What reports call it: its path, or `stdin`. */
  name: string;
  /** Present for a folder that cannot be listed or holds no register: why, and the fix. */
  problem?: string;
}

/** Files and folders are known by their identities, since several paths may lead to one. */
interface Search {
  extensions: readonly string[];
  files: Map<string, Input>;
  /** Whether each folder that has been entered gave an input. */
  folders: Map<string, boolean>;
}

export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    // Reading or writing it gives the reason.
    return undefined;
  }
}

function add(input: Input, { files }: Search): true {
  const identity = input.path === "-" ? "-" : identityOf(input.path);
  if (!files.has(identity)) files.set(identity, input);
  return true;
}

// Each of these returns whether it gave an input.

function addEntry(path: string, search: Search): boolean {
  const stats = statOf(path);
  if (stats?.isDirectory()) return addFolder(path, search);
  // A pipe that happens to lie in a folder would never end.
  if (stats?.isFile() === false || !search.extensions.includes(extname(path).toLowerCase())) return false;
  return add({ path, name: path }, search);
}

function addEntries(folder: string, search: Search): boolean {
  try {
    const names = readdirSync(folder).filter((name) => !/^(\.|~\$)/.test(name));
    return names
      .sort()
      .map((name) => addEntry(join(folder, name), search))
      .includes(true);
  } catch (error) {
    return add(
      { path: folder, name: folder, problem: `The folder cannot be read: ${causeOf(error)}.` },
      search,
    );
  }
}

function addFolder(folder: string, search: Search): boolean {
  const identity = identityOf(folder);
  if (!search.folders.has(identity)) {
    // It is marked first, so that a link back to it leads no further.
    search.folders.set(identity, false);
    search.folders.set(identity, addEntries(folder, search));
  }
  return search.folders.get(identity) === true;
}

/**
 * Lists the files that a command's arguments mean. A folder is searched to any depth, in order of name, less
 * hidden files and Office's `~$` files. A file is listed once, however many paths lead to it.
 *
 * @param paths - Files, folders, or `-` for standard input.
 * @param extensions - What to look for in folders. By default, every format of register.
 *
 * @example
 * ```ts
 * findInputs(["-", "-"]).map(({ name }) => name); // => ["stdin"]
 * ```
 *
 * @public
 */
export function findInputs(
  paths: readonly string[],
  extensions: readonly string[] = REGISTER_EXTENSIONS,
): Input[] {
  const search: Search = { extensions, files: new Map(), folders: new Map() };
  for (const path of paths) {
    if (path === "-") add({ path, name: "stdin" }, search);
    else if (!statOf(path)?.isDirectory()) add({ path, name: path }, search);
    else if (!addFolder(path, search)) {
      const problem = `The folder holds no register. Put in it files that end in ${extensions.join(", ")}, or name a file.`;
      add({ path, name: path, problem }, search);
    }
  }
  return [...search.files.values()];
}
