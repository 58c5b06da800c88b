// The libraries under `devDependencies` are bundled, so that installing the package costs only what is used.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build, type Plugin } from "esbuild";
import { defineConfig } from "tsup";
import { packageOptions } from "../../scripts/tsup-options.js";

/** What a library gets in place of a module that would tie its chunk to one platform, or load for nothing. */
const STAND_INS: Record<string, string> = {
  // fflate's `zip` starts a worker, and in a different way on each platform.
  fflate: `import { zipSync } from "fflate/browser";
    export * from "fflate/browser";
    export const zip = (files, ...rest) => rest.pop()(null, zipSync(files, ...rest));`,
  // Papa Parse asks for it only to offer a Node stream.
  stream: "",
  // chardet asks for it only to open a file itself.
  fs: "",
  // Commander asks for it only to run subcommands that are programs of their own.
  "node:child_process": "",
};

const portableLibraries: Plugin = {
  name: "portable-libraries",
  setup(build) {
    const namespace = "stand-in";
    build.onResolve({ filter: /^(?:fflate|stream|fs|node:child_process)$/ }, ({ path, kind }) =>
      path === "fflate" || kind === "require-call" ? { path, namespace } : undefined,
    );
    // The main file of jsonc-parser loads its parts in a way that a bundler cannot follow.
    build.onResolve({ filter: /^jsonc-parser$/ }, ({ kind, resolveDir }) =>
      build.resolve("jsonc-parser/lib/esm/main.js", { kind, resolveDir }),
    );
    build.onLoad({ filter: /./, namespace }, ({ path }) => ({
      contents: STAND_INS[path] ?? "",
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

function writeLicences(): void {
  const { devDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
  // The command has its own copy of valibot.
  const libraries = [...Object.keys(devDependencies), "valibot"].filter(
    (name) => !name.startsWith("@types/"),
  );
  writeFileSync("dist/THIRD-PARTY-LICENSES.txt", libraries.map(licenceOf).join(`\n${"-".repeat(80)}\n\n`));
}

/** The command is one file that needs only Node, since it starts sooner than one that loads many. */
async function buildCommand(): Promise<void> {
  await build({
    entryPoints: ["src/cli/main.ts"],
    outfile: "dist/cli.cjs",
    bundle: true,
    platform: "node",
    target: "es2023",
    // Its one use is in `createRequire`, which takes a path as well as a URL.
    define: { "import.meta.url": "__filename" },
    plugins: [portableLibraries],
  });
}

export default defineConfig({
  ...packageOptions(),
  esbuildPlugins: [portableLibraries],
  async onSuccess() {
    writeLicences();
    await buildCommand();
  },
});
