import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join, relative, sep } from "node:path";
import { pathToFileURL } from "node:url";

/**
 * The `$schema` of a file in some folder. Inside a project that has the package, it is relative, so that it works
 * for whoever else checks the project out. Otherwise it is the address of the copy that came with the command.
 */
export function schemaLink(format: "rulebook" | "cases", folder: string): string {
  const schema = `@attest/rulebook/schemas/${format}.schema.json`;
  const inProject = join("node_modules", schema);
  if (existsSync(inProject)) return relative(folder, inProject).replaceAll(sep, "/");
  return pathToFileURL(createRequire(import.meta.url).resolve(schema)).href;
}
