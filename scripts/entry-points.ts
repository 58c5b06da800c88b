import { readFileSync } from "node:fs";
import { join } from "node:path";

export const PACKAGES = ["rulebook", "register", "extract"];

export interface EntryPoint {
  /** What a user imports, such as `@attest/register/table`. */
  specifier: string;
  /** Its name in `dist`. */
  name: string;
  /** Its source, from the package's folder. */
  source: string;
}

/** The entry points that are promised and documented: all but `/internal` and `/stages`. */
export function publicEntryPointsOf(packageFolder: string): EntryPoint[] {
  return entryPointsOf(packageFolder).filter(({ name }) => name !== "internal" && name !== "stages");
}

/** A package's main entry, and one for each subpath export: `./name` is built from `src/name/index.ts`. */
export function entryPointsOf(packageFolder: string): EntryPoint[] {
  const text = readFileSync(join(packageFolder, "package.json"), "utf8");
  const manifest: { name: string; exports: Record<string, unknown> } = JSON.parse(text);
  const subpaths = Object.keys(manifest.exports).flatMap((path) => /^\.\/([a-z-]+)$/.exec(path)?.[1] ?? []);
  return [
    { specifier: manifest.name, name: "index", source: "src/index.ts" },
    ...subpaths.map((name) => ({
      specifier: `${manifest.name}/${name}`,
      name,
      source: `src/${name}/index.ts`,
    })),
  ];
}

/** The name of an entry point's page in the reference: `@attest/register/files` is on `register-files`. */
export function pageOf(specifier: string): string {
  return specifier.replace("@attest/", "").replace("/", "-");
}
