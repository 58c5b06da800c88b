import { mkdir, mkdtemp, readFile, rename, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { unzipSync } from "fflate";
import type { Locator, Page } from "playwright-core";
import { build, preview } from "vite";

export const VIEWER = { root: fileURLToPath(new URL("..", import.meta.url)), logLevel: "error" } as const;

/** Builds the page on the built packages. `url` is the single file's, and `host` serves the folder from a sub-path. */
export async function buildViewer() {
  const outDir = await mkdtemp(join(tmpdir(), "attest-viewer-"));
  await build({ ...VIEWER, build: { outDir } });
  // Alone in a folder, the file can lean on nothing beside it.
  await mkdir(join(outDir, "alone"));
  await rename(join(outDir, "attest.html"), join(outDir, "alone/attest.html"));
  return {
    url: pathToFileURL(join(outDir, "alone/attest.html")).href,
    host: () => preview({ ...VIEWER, base: "/tools/attest/", build: { outDir }, preview: { port: 0 } }),
    remove: () => rm(outDir, { recursive: true }),
  };
}

/** Waits for the end of the check that the last action started. */
export function checked(page: Page): Promise<void> {
  return page.locator('[aria-busy="false"]').waitFor();
}

export type Files = Record<string, string | Uint8Array>;

export async function choose(page: Page, files: Files): Promise<void> {
  const chosen = Object.entries(files).map(([name, content]) => ({
    name,
    mimeType: "application/octet-stream",
    buffer: Buffer.from(content),
  }));
  await page.getByLabel(/^(Choose|Add) files$/).setInputFiles(chosen);
}

export function press(page: Page, name: string | RegExp): Promise<void> {
  return page.getByRole("button", { name, exact: true }).first().click();
}

export function field(page: Page, label: string): Locator {
  return page.getByLabel(label, { exact: true });
}

export async function pick(page: Page, list: string, label: string): Promise<void> {
  await page.getByRole("combobox", { name: list, exact: true }).first().selectOption({ label });
}

export async function showGroup(page: Page, title: string): Promise<void> {
  await page.locator(".groups label", { hasText: title }).click();
}

/** Drops files or folders from the disk, as the desktop does. A script's own drop event can hold no folder. */
export async function drop(page: Page, ...files: string[]): Promise<void> {
  await checked(page);
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await session.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
  }
}

/** Presses a button, and gives the file that the browser saves. */
export async function save(page: Page, button: string | RegExp): Promise<{ name: string; bytes: Buffer }> {
  const [saved] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return { name: saved.suggestedFilename(), bytes: await readFile(await saved.path()) };
}

/** Saves the firm, and gives the zip with the text of each file in it. */
export async function saveFirm(page: Page) {
  const { name, bytes } = await save(page, /^Save/);
  const files = Object.entries(unzipSync(bytes)).map(([path, content]) => [
    path,
    String(Buffer.from(content)),
  ]);
  return { zip: { [name]: bytes }, files: Object.fromEntries(files) as Record<string, string> };
}
