import { createHash } from "node:crypto";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { defineConfig, type Plugin } from "vite";
import { replaceCss, replaceScript } from "vite-plugin-singlefile";

/** With this policy the browser itself refuses to send anything, from the page or from its worker. */
function policy({ script = "'self'", style = "'self'", worker = "blob:", connect = "'none'" } = {}): string {
  return [
    "default-src 'none'",
    `script-src ${script}`,
    `style-src ${style}`,
    "img-src data:",
    // A worker that starts from a blob is bound by the page's policy. One from a URL is not.
    `worker-src ${worker}`,
    `connect-src ${connect}`,
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
}

function withPolicy(html: string, content: string): string {
  const charset = '<meta charset="utf-8">';
  return html.replace(
    charset,
    `${charset}\n    <meta http-equiv="Content-Security-Policy" content="${content}">`,
  );
}

/** What allows the one inline element of that tag, and no other. */
function hashOfInline(tag: "script" | "style", html: string): string {
  const code = new RegExp(`<${tag}[^>]*>(.*?)</${tag}>`, "s").exec(html)?.[1] ?? "";
  return `'sha256-${createHash("sha256").update(code).digest("base64")}'`;
}

const LICENCES = [
  "LICENSE",
  "node_modules/preact/LICENSE",
  "node_modules/@preact/signals/LICENSE",
  "node_modules/comlink/LICENSE",
  "packages/register/dist/THIRD-PARTY-LICENSES.txt",
];

/** A page is passed on by itself, so it carries the licences of what is in it. */
async function licences(): Promise<string> {
  const read = async (path: string) =>
    `${path.replace("node_modules/", "")}\n\n${await readFile(new URL(`../../${path}`, import.meta.url), "utf8")}`;
  return `<!--\n${(await Promise.all(LICENCES.map(read))).join("\n").replaceAll("-->", "-- >")}-->\n`;
}

/** Gives `index.html` its policy, and writes `attest.html` beside it: the same page, with everything inside. */
function pages(): Plugin {
  return {
    name: "pages",
    async writeBundle({ dir = "" }, bundle) {
      const hosted = (await readFile(join(dir, "index.html"), "utf8")) + (await licences());
      let single = hosted;
      const hashes = { script: "", style: "" };
      for (const file of Object.values(bundle)) {
        if (file.type === "chunk") {
          hashes.script = hashOfInline("script", replaceScript(hosted, file.fileName, file.code));
          single = replaceScript(single, file.fileName, file.code);
        } else if (file.fileName.endsWith(".css")) {
          hashes.style = hashOfInline("style", replaceCss(hosted, file.fileName, String(file.source)));
          single = replaceCss(single, file.fileName, String(file.source));
        }
      }
      await writeFile(join(dir, "index.html"), withPolicy(hosted, policy()));
      await writeFile(join(dir, "attest.html"), withPolicy(single, policy(hashes)));
    },
  };
}

const address = { host: "127.0.0.1", port: 8802, strictPort: true };

export default defineConfig({
  base: "./",
  plugins: [pages()],
  oxc: { jsx: { importSource: "preact" } },
  server: {
    ...address,
    // The development server gives the worker from a URL, and talks to the page to reload it.
    headers: { "Content-Security-Policy": policy({ worker: "'self'", connect: "'self'" }) },
  },
  preview: { ...address, headers: {} },
  // Every dependency is an ES module already. Finding one late would reload the page, and lose its files.
  optimizeDeps: { noDiscovery: true },
  // A page that is opened from a file can load no other, so nothing is left to be loaded later.
  worker: { rolldownOptions: { output: { codeSplitting: false } } },
  build: { assetsInlineLimit: () => true, modulePreload: false, chunkSizeWarningLimit: 2000 },
});
