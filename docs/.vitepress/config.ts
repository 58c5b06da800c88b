// The site is the project's Markdown pages, where they stand, so that one link works there and in a clone.
import { readFileSync } from "node:fs";
import { type DefaultTheme, defineConfig, type MarkdownRenderer } from "vitepress";
import { PACKAGES, pageOf, publicEntryPointsOf } from "../../scripts/entry-points.js";

/** The README's table of pages, in which each row is for one kind of reader. */
function guides(): DefaultTheme.SidebarItem[] {
  const [, table = ""] = readFileSync("README.md", "utf8").split("\n## Docs\n");
  return [...table.matchAll(/^\| ([^|]+) \| (.*\]\(.*) \|$/gm)].map(([, text = "", links = ""]) => ({
    text,
    items: [...links.matchAll(/\[([^\]]+)\]\(([^)]+)\)/g)].map(([, name = "", path]) => ({
      text: name.charAt(0).toUpperCase() + name.slice(1),
      link: `/${path}`,
    })),
  }));
}

function reference(): DefaultTheme.SidebarItem {
  const entries = PACKAGES.flatMap((name) => publicEntryPointsOf(`packages/${name}`));
  const items = entries.map(({ specifier }) => ({ text: specifier, link: `/docs/api/${pageOf(specifier)}` }));
  return { text: "Reference", link: "/docs/api/", items };
}

const ON_THE_SITE = /^(?:https?:|#)|^(?!.*\/test\/).*\.md(?:#|$)/;

/** The site holds no sources, tests or samples, so a link to one is shown as its words alone. */
function unlinkSources(markdown: MarkdownRenderer): void {
  markdown.core.ruler.push("unlink_sources", ({ tokens }) => {
    for (const inline of tokens.flatMap(({ children }) => (children ? [children] : []))) {
      for (const [index, token] of inline.entries()) {
        if (token.type !== "link_open" || ON_THE_SITE.test(token.attrGet("href") ?? "")) continue;
        const close = inline.slice(index).find(({ type }) => type === "link_close");
        for (const each of [token, close]) Object.assign(each ?? {}, { type: "text", content: "" });
      }
    }
  });
}

export default defineConfig({
  title: "attest",
  description: "Works out who needs chasing for an independence attestation today, and why.",
  srcDir: "..",
  outDir: "dist",
  cacheDir: "../node_modules/.cache/vitepress",
  srcExclude: ["packages/*/{etc,test,temp}/**", "**/CHANGELOG.md", "{test,temp,reports}/**"],
  rewrites: { "README.md": "index.md" },
  // scripts/site.ts checks the built pages, anchors and all.
  ignoreDeadLinks: true,
  markdown: {
    config: unlinkSources,
    attrs: { disable: true },
    // Headings get the anchors that GitHub gives them.
    anchor: {
      slugify: (text) =>
        text
          .toLowerCase()
          .replace(/[^\w -]/g, "")
          .replaceAll(" ", "-"),
    },
    languageAlias: { console: "shellsession" },
  },
  themeConfig: { sidebar: [...guides(), reference()], outline: [2, 3], search: { provider: "local" } },
  vite: { build: { chunkSizeWarningLimit: 2000 } },
});
