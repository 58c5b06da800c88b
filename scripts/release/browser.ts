import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { runInNewContext } from "node:vm";
import { buildSync } from "esbuild";

/**
 * Bundles the browser example, and runs it where there is nothing of Node: only the web's text decoder and the
 * two elements of its page. The viewer's tests run the same parser in a real browser.
 */
export async function runBrowserBundle(project: string): Promise<void> {
  const { outputFiles, metafile } = buildSync({
    absWorkingDir: project,
    entryPoints: ["examples/browser-parser/main.js"],
    bundle: true,
    platform: "browser",
    write: false,
    metafile: true,
  });
  const bundle = outputFiles[0]?.text as string;
  assert.deepEqual(
    Object.values(metafile.outputs).flatMap(({ imports }) => imports),
    [],
  );
  assert.doesNotMatch(bundle, /papaparse|fflate|commander/i);

  const folder = join(project, "examples/registers");
  const name = readdirSync(folder).find((file) => file.endsWith(".txt")) as string;
  const file = { name, arrayBuffer: async () => readFileSync(join(folder, name)) };
  let chosen: Promise<void> | undefined;
  const element = {
    textContent: "",
    addEventListener(_: string, listener: (event: unknown) => Promise<void>) {
      chosen = listener({ target: { files: [file] } });
    },
  };
  runInNewContext(bundle, { TextDecoder, document: { querySelector: () => element } });
  await chosen;
  assert.match(element.textContent, /^\S+: \d+ to chase\./);
}
