import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

/** The bytes that `decide()` adds to a user's bundle, minified and gzipped. */
export function decideSize(): number {
  const stdin = { contents: 'export { decide } from "@attest/rulebook";', resolveDir: process.cwd() };
  const { outputFiles } = buildSync({
    stdin,
    bundle: true,
    minify: true,
    format: "esm",
    write: false,
    tsconfigRaw: {},
  });
  return gzipSync(outputFiles[0]?.contents as Uint8Array).length;
}
