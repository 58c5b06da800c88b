// Runs test files in this process, on a fresh copy of the sources each time. Starting vitest for each mutant
// would cost many times more than the tests that kill it.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { compileFunction } from "node:vm";
import { format } from "@vitest/pretty-format";
import { build, type Plugin } from "esbuild";
import { expect } from "vitest";

export interface Test {
  name: string;
  run: () => unknown;
}

/** Gives the tests of a file. The modules that it loads are shared with no other copy. */
export type Copy = (file: string) => Test[];

type Body = (...row: unknown[]) => unknown;

let collected: Test[] = [];

function withEach(declare: (name: string, body: Body) => unknown) {
  const each = (rows: unknown[]) => (name: string, body: Body) => {
    const spread = rows.every(Array.isArray);
    for (const row of rows) declare(name, () => (spread ? body(...(row as unknown[])) : body(row)));
  };
  return Object.assign(declare, { each });
}

/** As much of vitest as the plain tests use. A test that needs more fails before any mutant is tried. */
const test = withEach((name, run) => collected.push({ name, run }));
const vitest = { expect, test, it: test, describe: withEach((_, body) => body()) };

const testFile = () => expect.getState().testPath as string;

expect.extend({
  // Any snapshot of the file will do, which can spare a mutant but never kill one.
  toMatchSnapshot(value: unknown) {
    const stored: Record<string, string> = {};
    const path = resolve(dirname(testFile()), "__snapshots__", `${basename(testFile())}.snap`);
    compileFunction(readFileSync(path, "utf8"), ["exports"])(stored);
    const text = format(value, { escapeString: false, printBasicPrototype: false });
    return {
      pass: Object.values(stored).some((each) => each.trim() === text),
      message: () => `It is not in ${path}.`,
    };
  },
  toMatchFileSnapshot: (text: string, path: string) => ({
    pass: text === readFileSync(resolve(dirname(testFile()), path), "utf8"),
    message: () => `The text is not that of ${path}.`,
  }),
});

function sources(edit: (path: string, code: string) => string): Plugin {
  return {
    name: "sources",
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /^[^./]/ }, ({ path, importer }) => {
        const [, name, entry = ""] = /^@attest\/(\w+)(\/.+)?$/.exec(path) ?? [];
        if (name) return { path: resolve(`packages/${name}/src${entry}/index.ts`) };
        return { path: path === "vitest" ? path : createRequire(importer).resolve(path), external: true };
      });
      onLoad({ filter: /\.ts$/ }, ({ path }) => {
        const url = JSON.stringify(pathToFileURL(path));
        const code = edit(path, readFileSync(path, "utf8"));
        return { contents: code.replaceAll("import.meta.url", url), loader: "ts" };
      });
    },
  };
}

/** Bundles test files with the sources that they import, and gives a function that makes a copy of them all. */
export async function compile(
  files: readonly string[],
  edit = (_path: string, code: string) => code,
): Promise<() => Copy> {
  const loaders = files.map(
    (file) => `${JSON.stringify(file)}: () => require(${JSON.stringify(`./${file}`)})`,
  );
  const { outputFiles } = await build({
    stdin: { contents: `module.exports = { ${loaders.join()} }`, resolveDir: process.cwd() },
    bundle: true,
    format: "cjs",
    platform: "node",
    write: false,
    plugins: [sources(edit)],
  });
  const evaluate = compileFunction(`"use strict"; ${outputFiles[0]?.text}`, ["module", "require"]);
  const require = createRequire(import.meta.url);

  return () => {
    const module = { exports: {} as Record<string, () => void> };
    evaluate(module, (name: string) => (name === "vitest" ? vitest : require(name)));
    const tests = new Map<string, Test[]>();
    return (file) => {
      expect.setState({ testPath: file });
      if (!tests.has(file)) {
        collected = [];
        module.exports[file]?.();
        tests.set(file, collected);
      }
      return tests.get(file) as Test[];
    };
  };
}
