// Finds the pages and the examples in them.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));

export const read = (path) => readFileSync(join(root, path), "utf8");

export function filesIn(folder, pattern, recursive = false) {
  const names = readdirSync(join(root, folder), { recursive }).filter((name) => pattern.test(name));
  return names.sort().map((name) => `${folder}/${name}`);
}

const readmesIn = (folder) => filesIn(folder, /./).map((path) => `${path}/README.md`);

/** Every page that is written by hand. */
export const pages = [
  "README.md",
  "CONTRIBUTING.md",
  ...filesIn("docs", /\.md$/),
  ...["packages", "examples"].flatMap(readmesIn),
].filter((path) => existsSync(join(root, path)));

export function blocksIn(markdown) {
  return [...markdown.matchAll(/^```(\w*)\n([\s\S]*?)^```$/gm)].map(([, language, code]) => ({
    language,
    code,
  }));
}

/** The examples in a source file's TSDoc. */
export function tsdocExamplesIn(source) {
  const comments = source.match(/\/\*\*[\s\S]*?\*\//g) ?? [];
  const blocks = comments.flatMap((comment) => blocksIn(comment.replace(/^ *\* ?/gm, "")));
  return blocks.filter(({ language }) => language === "ts").map(({ code }) => code);
}
