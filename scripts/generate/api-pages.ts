import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import ts from "typescript";
import { entryPointsOf, PACKAGES } from "../entry-points.js";

type Pages = Map<string, string>;

function render(modelFolder: string): Pages {
  const home = dirname(createRequire(import.meta.url).resolve("@microsoft/api-documenter/package.json"));
  const output = join(modelFolder, "pages");
  execFileSync(process.execPath, [
    join(home, "bin/api-documenter"),
    "markdown",
    "-i",
    modelFolder,
    "-o",
    output,
  ]);
  const read = (name: string) => readFileSync(join(output, name), "utf8").replaceAll("\r\n", "\n");
  return new Map(readdirSync(output).map((name) => [name, read(name)]));
}

/** A property's page says no more than its row on its interface's page, unless it has a section of its own. */
function withoutPropertyPages(pages: Pages): Pages {
  const kept = new Map(
    [...pages].filter(([, page]) => !/^## .* property$/m.test(page) || /^## (Remarks|Example)/m.test(page)),
  );
  const unlink = (link: string, text: string, target: string) => (kept.has(target) ? link : text);
  return new Map(
    [...kept].map(([name, page]) => [name, page.replace(/\[((?:\\.|[^\]])+)\]\(\.\/([^)]+\.md)\)/g, unlink)]),
  );
}

/** For each entry point, the page and the name of everything that it exports, types included. */
function exportsByEntry(): Map<string, { page: string; name: string }[]> {
  const entries = PACKAGES.flatMap((unscoped) =>
    entryPointsOf(`packages/${unscoped}`).map(({ specifier, name }) => ({
      unscoped,
      specifier,
      file: `packages/${unscoped}/dist/${name}.d.ts`,
    })),
  );
  const options = { moduleResolution: ts.ModuleResolutionKind.Bundler, noLib: true, types: [] };
  const program = ts.createProgram(
    entries.map(({ file }) => file),
    options,
  );
  const checker = program.getTypeChecker();
  return new Map(
    entries.map(({ unscoped, specifier, file }) => {
      const module = checker.getSymbolAtLocation(program.getSourceFile(file) as ts.SourceFile) as ts.Symbol;
      const names = checker.getExportsOfModule(module).map(({ name }) => name);
      return [
        specifier,
        names.sort().map((name) => ({ name, page: `${unscoped}.${name.toLowerCase()}.md` })),
      ];
    }),
  );
}

/** The pages of `docs/api`, by file name. api-documenter knows no subpaths, so those are added here. */
export function apiPages(modelFolder: string): Pages {
  const pages = withoutPropertyPages(render(modelFolder));
  const index = [pages.get("index.md") ?? "", "## What each entry point exports\n"];
  for (const [specifier, exports] of exportsByEntry()) {
    index.push(`### \`${specifier}\`\n`, ...exports.map(({ name, page }) => `- [${name}](./${page})`), "");
    for (const { page } of exports) {
      pages.set(page, (pages.get(page) ?? "").replace(/^## .*$/m, `$&\n\nImport it from \`${specifier}\`.`));
    }
  }
  return pages.set("index.md", index.join("\n"));
}
