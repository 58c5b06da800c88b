// Writing a JSON file that somebody will go on to edit: a rulebook, its cases, or a layout.
import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { join, relative, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { CommandError, causeOf, errorCode } from "../node/command.js";

const WIDTH = 100;

function membersOf(value: object): [label: string, member: unknown][] {
  const isList = Array.isArray(value);
  return Object.entries(value).map(([key, member]) => [isList ? "" : `${JSON.stringify(key)}: `, member]);
}

export function onOneLine(value: unknown): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const members = membersOf(value).map(([label, member]) => label + onOneLine(member));
  return Array.isArray(value) ? `[${members.join(", ")}]` : `{ ${members.join(", ")} }`;
}

/** JSON as a person would type it: whatever fits on a line stays on one. */
export function editableJson(value: unknown, indent = "", label = ""): string {
  const line = indent + label + onOneLine(value);
  if (line.length < WIDTH || typeof value !== "object" || value === null) return line;
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  const members = membersOf(value).map(([key, member]) => editableJson(member, `${indent}  `, key));
  return `${indent}${label}${open}\n${members.join(",\n")}\n${indent}${close}`;
}

/**
 * The `$schema` of a file in some folder. Inside a project that has the package, it is relative, so that it works
 * for whoever else checks the project out. Otherwise it is the address of the copy that came with the command.
 */
export function schemaLink(format: "rulebook" | "cases" | "layout", folder: string): string {
  const schema = `@attest/${format === "layout" ? "register" : "rulebook"}/schemas/${format}.schema.json`;
  const inProject = join("node_modules", schema);
  if (existsSync(inProject)) return relative(folder, inProject).replaceAll(sep, "/");
  return pathToFileURL(createRequire(import.meta.url).resolve(schema)).href;
}

export async function createFile(path: string, text: string): Promise<void> {
  await writeFile(path, text, { flag: "wx" }).catch((error) => {
    const cause = errorCode(error) === "EEXIST" ? "it exists already. Choose another name" : causeOf(error);
    throw new CommandError(`${path} was not written: ${cause}.`);
  });
}
