// These look at `dist`, which `npm test` builds first.
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { runInNewContext } from "node:vm";
import { build } from "esbuild";
import { expect, it } from "vitest";
import { fixture } from "../table/results.js";

const DIST = fileURLToPath(new URL("../../dist/", import.meta.url));
const source = (file: string) => readFileSync(DIST + file, "utf8");

/** A built file and all that it loads at once. The bundler heads each module with its path. */
function loadedBy(entry: string): string {
  const files = new Set([entry]);
  for (const file of files) {
    for (const [, next] of source(file).matchAll(/(?:from |import |= require\()["']\.\/([^"']+)/g))
      files.add(next!);
  }
  return [...files].map(source).join("\n");
}

const librariesIn = (code: string) =>
  new Set([...code.matchAll(/\/\/ \S*node_modules\/([^/]+)\//gm)].map(([, name]) => name));

it.each(["js", "cjs"])("loads no library until it is needed (.%s)", (extension) => {
  expect(librariesIn(loadedBy(`table.${extension}`))).toEqual(
    new Set(["papaparse", "fflate", "saxen", "chardet"]),
  );
  expect(librariesIn(loadedBy(`files.${extension}`))).toEqual(new Set(["jsonc-parser", "chardet"]));
  expect(librariesIn(loadedBy(`index.${extension}`))).toEqual(new Set(["chardet"]));
  expect(loadedBy(`index.${extension}`)).not.toMatch(
    /^\/\/ src\/(?:table|json|files|report|node|cli)\/|["']node:/m,
  );
});

it("ships the licence of every library that it bundles", () => {
  const bundled = librariesIn(
    readdirSync(DIST)
      .filter((file) => /\.c?js$/.test(file))
      .map(source)
      .join("\n"),
  );
  expect(bundled).toContain("commander");
  for (const name of bundled)
    expect(source("THIRD-PARTY-LICENSES.txt")).toMatch(new RegExp(`^${name} \\d`, "m"));
});

it("reads a workbook from CommonJS", async () => {
  const { checkFile } = createRequire(import.meta.url)(`${DIST}files.cjs`);
  expect(await checkFile(fixture("clean.xlsx"))).toMatchObject([{ ok: true }]);
});

it("bundles for a browser, and runs with none of Node's globals", async () => {
  const contents = ["files", "table", "report"]
    .map((name) => `export * as ${name} from "./${name}.js";`)
    .join("");
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: DIST },
    bundle: true,
    platform: "browser",
    globalName: "attest",
    write: false,
    logLevel: "silent",
  });
  const globals = { TextDecoder, TextEncoder, Blob, crypto, setTimeout, Uint8Array, ArrayBuffer };
  const { files } = runInNewContext(`${outputFiles[0]!.text}; attest`, globals);
  for (const name of ["clean.csv", "clean.xlsx"])
    expect(await files.checkFile(fixture(name))).toMatchObject([{ ok: true }]);
  expect((await files.registerTemplate("xlsx")).length).toBeGreaterThan(1000);
});
