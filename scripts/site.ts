// `npm run docs` builds the guides and the reference as one static site, and fails if a link in it is broken.
// With `--serve`, it then serves the site until it is stopped.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { preview } from "vite";
import { build } from "vitepress";

const SITE = "docs/dist";

const valuesOf = (attribute: string, html: string): string[] =>
  [...html.matchAll(new RegExp(`<[^>]*\\s${attribute}="([^"]*)"`, "g"))].map(([, value = ""]) => value);

/** Each link or picture that leads to no file, or to no place in its page. */
function brokenLinks(): string[] {
  const paths = readdirSync(SITE, { recursive: true, encoding: "utf8" }).filter((path) =>
    path.endsWith(".html"),
  );
  const pages = new Map(paths.map((path) => [join(SITE, path), readFileSync(join(SITE, path), "utf8")]));
  const anchors = new Map([...pages].map(([file, html]) => [file, new Set(valuesOf("id", html))]));
  return paths.flatMap((path) => {
    const isBroken = (link: string) => {
      const { protocol, pathname, hash } = new URL(link, `file:///${path}`);
      if (protocol !== "file:") return false;
      const file = join(SITE, decodeURIComponent(pathname).replace(/\/$/, "/index.html"));
      return !existsSync(file) || (hash !== "" && !anchors.get(file)?.has(decodeURIComponent(hash.slice(1))));
    };
    const links = new Set(valuesOf("(?:href|src)", pages.get(join(SITE, path)) ?? ""));
    return [...links].filter(isBroken).map((link) => `${path}: ${link}`);
  });
}

await build("docs");
const broken = brokenLinks();
if (broken.length > 0) {
  console.error(`These links lead nowhere:\n  ${broken.join("\n  ")}`);
  process.exit(1);
}
console.log(`The site is in ${SITE}, and has no broken link. Any web server can serve that folder.`);
if (process.argv.includes("--serve")) {
  const server = await preview({ appType: "mpa", build: { outDir: SITE }, preview: { host: "127.0.0.1" } });
  server.printUrls();
}
