import { FINDING_CODES, MATTER_CODES, REASONS, STATUSES } from "@attest/rulebook";
import ts from "typescript";
import { expect, test } from "vitest";
import { PACKAGES, pageOf, publicEntryPointsOf } from "../../scripts/entry-points.js";
import { filesIn, read, root } from "./pages.js";

const entries = PACKAGES.flatMap((name) =>
  publicEntryPointsOf(`${root}packages/${name}`).map(({ specifier, source }) => ({
    specifier,
    source: `packages/${name}/${source}`,
    page: `docs/api/${pageOf(specifier)}.md`,
  })),
);

/** The names that an entry point exports, types included. Entry points list them, and never use `export *`. */
function exportsOf(source) {
  const { statements } = ts.createSourceFile(source, read(source), ts.ScriptTarget.Latest);
  return statements.flatMap(({ exportClause }) => exportClause.elements.map(({ name }) => name.text));
}

/** What a page says under each export's heading, less its signature and its subheadings. */
function entriesOn(page) {
  const sections = read(page).split(/^### /m).slice(1);
  const words = (section) =>
    section.replace(/^```[\s\S]*?^```$|^(?:#|\*\*\*|\|).*$/gm, "").replace(/^.*/, "");
  return new Map(
    sections.map((section) => [/[\w\\]+/.exec(section)[0].replaceAll("\\", ""), words(section)]),
  );
}

test("the reference has an index and a page for each public entry point, and no other", () => {
  expect(filesIn("docs/api", /./)).toEqual(["docs/api/index.md", ...entries.map(({ page }) => page)].sort());
  for (const { page } of entries) expect(read("docs/api/index.md")).toContain(`(${page.slice(9)})`);
});

test.each(entries)("every export of $specifier has an entry that says something", ({ source, page }) => {
  const found = entriesOn(page);
  const names = exportsOf(source);
  expect(names.length).toBeGreaterThan(0);
  expect(names.filter((name) => !/\w/.test(found.get(name) ?? ""))).toEqual([]);
});

test("the rulebook's page opens with decide()", () => {
  expect([...entriesOn("docs/api/rulebook.md").keys()][0]).toBe("decide");
});

test.each([
  ["status", STATUSES],
  ["reason", REASONS],
  ["finding", FINDING_CODES],
  ["matter", MATTER_CODES],
])("each %s has its meaning in the reference, which links to its rule and back", (kind, codes) => {
  const [reference, rules] = [read("docs/api/rulebook.md"), read("docs/rules.md")];
  const link = (code, page) => `<a id="${kind}-${code}"></a>[\`${code}\`](${page}#${kind}-${code})`;
  expect(codes.filter((code) => !reference.includes(`${link(code, "../rules.md")}: `))).toEqual([]);
  expect(codes.filter((code) => !rules.includes(link(code, "api/rulebook.md")))).toEqual([]);
});
