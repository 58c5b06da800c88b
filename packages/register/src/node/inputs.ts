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

interface Search {
  extensions: readonly string[];
  /** The identities of the files and folders that have been met, by any path. */
  seen: Set<string>;
  inputs: Input[];
}

function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    // It is taken for a file, and reading it gives the reason.
    return undefined;
  }
}

function isFirstVisit(path: string, { seen }: Search): boolean {
  const identity = path === "-" ? path : identityOf(path);
  return seen.size < seen.add(identity).size;
}

function addFile(path: string, search: Search): void {
  if (isFirstVisit(path, search)) search.inputs.push({ path, name: path === "-" ? "stdin" : path });
}

/** Returns whether the folder is accounted for: by a file in it, by a problem, or by an earlier visit. */
function addFolder(folder: string, search: Search, isAncestor: Set<string>): boolean {
  const identity = identityOf(folder);
  if (isAncestor.has(identity)) return false;
  if (!isFirstVisit(folder, search)) return true;
  let names: string[];
  try {
    names = readdirSync(folder).sort();
  } catch (error) {
    search.inputs.push({
      path: folder,
      name: folder,
      problem: `The folder cannot be read: ${causeOf(error)}.`,
    });
    return true;
  }
  const ancestors = new Set(isAncestor).add(identity);
  const paths = names.filter((name) => !/^(\.|~\$)/.test(name)).map((name) => join(folder, name));
  return paths.map((path) => addEntry(path, search, ancestors)).includes(true);
}

function addEntry(path: string, search: Search, ancestors: Set<string>): boolean {
  const stats = statOf(path);
  if (stats?.isDirectory()) return addFolder(path, search, ancestors);
  // A pipe that happens to lie in a folder would never end.
  if (stats?.isFile() === false || !search.extensions.includes(extname(path).toLowerCase())) return false;
  addFile(path, search);
  return true;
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
  const search: Search = { extensions, seen: new Set(), inputs: [] };
  for (const path of paths) {
    if (path === "-" || !statOf(path)?.isDirectory()) addFile(path, search);
    else if (!addFolder(path, search, new Set())) {
      const problem = `The folder holds no register. Put in it files that end in ${extensions.join(", ")}, or name a file.`;
      search.inputs.push({ path, name: path, problem });
    }
  }
  return search.inputs;
}
