import { existsSync, readFileSync } from "node:fs";
import type { Options } from "tsup";

/** Each subpath export `./name` of the package in the working directory is built from `src/name/index.ts`. */
function entryPoints(): Record<string, string> {
  const manifest: { exports: Record<string, unknown> } = JSON.parse(readFileSync("package.json", "utf8"));
  const entries: Record<string, string> = { index: "src/index.ts" };
  for (const subpath of Object.keys(manifest.exports)) {
    const name = /^\.\/([a-z-]+)$/.exec(subpath)?.[1];
    if (name && existsSync(`src/${name}/index.ts`)) entries[name] = `src/${name}/index.ts`;
  }
  return entries;
}

/** The build that all packages share: ESM, CommonJS and, unless `ATTEST_NO_TYPES` is set, declarations. */
export function packageOptions(privateEntries: Record<string, string> = {}): Options {
  const entry = entryPoints();
  return {
    entry: { ...entry, ...privateEntries },
    format: ["esm", "cjs"],
    target: "es2023",
    splitting: true,
    clean: true,
    silent: true,
    removeNodeProtocol: false,
    dts: !process.env.ATTEST_NO_TYPES && { entry, compilerOptions: { ignoreDeprecations: "6.0" } },
  };
}
