import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { filesIn, pages, read, root } from "./pages.js";

const prose = (page) => read(page).replace(/^```[\s\S]*?^```$/gm, "");

function anchorsOf(page) {
  const headings = [...prose(page).matchAll(/^#+ (.*)$/gm)].map(([, text]) => text);
  const named = [...prose(page).matchAll(/<a id="([^"]+)"><\/a>/g)].map(([, id]) => id);
  const slugs = headings.map((text) =>
    text
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
  return [...named, ...slugs];
}

test.each(pages)("every link in %s leads somewhere", (page) => {
  const links = [...prose(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)];
  const broken = links.filter(([, path, anchor]) => {
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(join(root, target)) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

test.each(pages)("every script that %s names exists", (page) => {
  const named = [...read(page).matchAll(/npm run (?:--silent )?([\w:]+)/g)].map(([, script]) => script);
  expect(Object.keys(JSON.parse(read("package.json")).scripts)).toEqual(expect.arrayContaining(named));
});

test("the README leads to every page", () => {
  expect(filesIn("docs", /\.md$/).filter((page) => !read("README.md").includes(`(${page})`))).toEqual([]);
});
