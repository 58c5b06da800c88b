// The libraries under `devDependencies` are bundled, so that installing the package costs only what is used.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "esbuild";
import { defineConfig } from "tsup";
import { packageOptions } from "../../scripts/tsup-options.js";

/** What a library gets in place of a module that would tie its chunk to one platform. */
const STAND_INS: Record<string, string> = {
  // fflate's `zip` starts a worker, and in a different way on each platform.
  fflate: `import { zipSync } from "fflate/browser";
    export * from "fflate/browser";
    export const zip = (files, ...rest) => rest.pop()(null, zipSync(files, ...rest));`,
  // Papa Parse asks for it only to offer a Node stream.
  stream: "",
};

/** An ES module has no `require`, so a bundled library reaches Node's own modules through an import. */
const imported = (name: string) => `import builtin from "${name}"; module.exports = builtin;`;

const portableLibraries: Plugin = {
  name: "portable-libraries",
  setup(build) {
    const namespace = "stand-in";
    build.onResolve({ filter: /^(?:fflate|stream|node:.+)$/ }, ({ path, kind }) =>
      path === "fflate" || kind === "require-call" ? { path, namespace } : undefined,
    );
    build.onLoad({ filter: /./, namespace }, ({ path }) => ({
      contents: STAND_INS[path] ?? imported(path),
      resolveDir: ".",
    }));
  },
};

function licenceOf(library: string): string {
  const folder = join("node_modules", library);
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  if (!file) throw new Error(`${library} is bundled, and has no licence file to go with it.`);
  const { version } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  return `${library} ${version}\n\n${readFileSync(join(folder, file), "utf8").trim()}\n`;
}

async function writeLicences(): Promise<void> {
  const { devDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
  const libraries = Object.keys(devDependencies).filter((name) => !name.startsWith("@types/"));
  writeFileSync("dist/THIRD-PARTY-LICENSES.txt", libraries.map(licenceOf).join(`\n${"-".repeat(80)}\n\n`));
}

export default defineConfig({
  ...packageOptions(existsSync("src/cli/main.ts") ? { cli: "src/cli/main.ts" } : {}),
  esbuildPlugins: [portableLibraries],
  onSuccess: writeLicences,
});
