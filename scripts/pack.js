// Runs in a package's folder, before it is packed and, with `--clean`, after. It copies in each guide that the
// package's README names as `docs/NAME.md`, since a reader of the package has no repository to look in.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";

rmSync("docs", { recursive: true, force: true });
if (!process.argv.includes("--clean")) {
  const guides = new Set(readFileSync("README.md", "utf8").match(/(?<=`docs\/)[\w-]+\.md(?=`)/g));
  mkdirSync("docs");
  for (const guide of guides) {
    // A link to what is not in the package is left as its words.
    const text = readFileSync(`../../docs/${guide}`, "utf8").replace(
      /!?\[([^\]]*)\]\((?!https?:|#)([^)#]+)[^)]*\)/g,
      (link, words, path) => (guides.has(path) ? link : words),
    );
    writeFileSync(`docs/${guide}`, text);
  }
}
