// `npm run release:check`: packs the packages, lints the tarballs, and uses them from outside the checkout.
// It publishes only to a registry of its own, on loopback.
import assert from "node:assert/strict";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { entryPointsOf, PACKAGES } from "../entry-points.js";
import { runBrowserBundle } from "./browser.js";
import { loadEntries, runAttest, runAttestExtract, runDecide, runHttpRoute, runService } from "./examples.js";
import { publishClone, withRegistry } from "./registry.js";
import { run, step, tool } from "./shell.js";

const scratch = mkdtempSync(join(tmpdir(), "attest-release-"));

function pack(name: string): string {
  const file = run(join("packages", name), "npm", "pack", "--silent", "--pack-destination", scratch);
  return join(scratch, file.trim());
}

function lint(tarball: string): void {
  run(".", tool("publint"), "run", tarball, "--strict");
  run(".", tool("attw"), tarball);
  const files = run(".", "tar", "-tzf", tarball).split("\n");
  const readme = run(".", "tar", "-xzOf", tarball, "package/README.md");
  assert.match(readme, /^npm install @attest\//m);
  assert.doesNotMatch(readme, /\]\((?!https?:|#)/, "a link in a README leads nowhere on npm");
  const guides = readme.match(/(?<=`)docs\/[\w-]+\.md(?=`)/g) ?? ["a guide"];
  for (const file of ["LICENSE", "dist/index.js", "dist/index.d.ts", ...guides])
    assert.ok(files.includes(`package/${file}`), `no ${file}`);
}

function newProject(name: string, ...dependencies: string[]): string {
  const project = join(scratch, name);
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), JSON.stringify({ name, private: true, type: "module" }));
  run(project, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", ...dependencies);
  cpSync("examples", join(project, "examples"), { recursive: true });
  return project;
}

function checkNoModelCode(project: string): void {
  const modules = (folder: string) =>
    readdirSync(join(project, folder)).filter((name) => !name.startsWith("."));
  assert.deepEqual(modules("node_modules"), ["@attest", "valibot"]);
  assert.deepEqual(modules("node_modules/@attest"), ["register", "rulebook"]);
}

async function use(from: string, project: string): Promise<void> {
  const specifiers = PACKAGES.flatMap((name) =>
    entryPointsOf(join("packages", name)).map(({ specifier }) => specifier),
  );
  await step(`${from}: attest`, () => runAttest(project));
  await step(`${from}: attest-extract`, () => runAttestExtract(project));
  await step(`${from}: every entry point, from ESM and CommonJS`, () => loadEntries(project, specifiers));
  await step(`${from}: decide() from ESM, CommonJS and strict TypeScript`, () => runDecide(project));
  await step(`${from}: decide() behind an HTTP route`, () => runHttpRoute(project));
  await step(`${from}: a service on PGlite`, () => runService(project));
  await step(`${from}: the parser in a browser bundle`, () => runBrowserBundle(project));
}

try {
  const tarballs = PACKAGES.map(pack);
  await step("publint and are-the-types-wrong", () => tarballs.forEach(lint));
  await step("the rulebook and the register install valibot alone, and no model code", () => {
    const project = newProject("without-extract", ...tarballs.slice(0, 2));
    checkNoModelCode(project);
    runAttest(project);
  });
  // These take the last commit, and not the working tree.
  await withRegistry(join(scratch, "registry"), async (url) => {
    await step("an unbuilt clone is refused, and a built one is published", () =>
      publishClone(join(scratch, "clone"), url),
    );
    const names = PACKAGES.map((name) => `@attest/${name}`);
    await use("registry", newProject("from-registry", `--@attest:registry=${url}`, ...names));
  });
  await use("git", newProject("from-git", `git+${pathToFileURL(resolve("."))}`));
} finally {
  rmSync(scratch, { recursive: true });
}
