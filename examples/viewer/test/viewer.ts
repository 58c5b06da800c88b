import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Page } from "playwright-core";
import { build, preview } from "vite";

export const VIEWER = { root: fileURLToPath(new URL("..", import.meta.url)), logLevel: "error" } as const;

/** Builds the static files, on the built packages, and serves them from a sub-path on a free port. */
export async function serveBuiltViewer() {
  const outDir = await mkdtemp(join(tmpdir(), "attest-viewer-"));
  await build({ ...VIEWER, build: { outDir } });
  const server = await preview({
    ...VIEWER,
    base: "/tools/attest/",
    build: { outDir },
    preview: { port: 0 },
  });
  const close = () => server.close().then(() => rm(outDir, { recursive: true }));
  return { url: server.resolvedUrls!.local[0]!, close };
}

/** Waits for the end of the check that the last action started. */
export function checked(page: Page): Promise<void> {
  return page.locator('#results[aria-busy="false"]').waitFor();
}

export async function choose(
  page: Page,
  label: string,
  files: Record<string, string | Uint8Array>,
): Promise<void> {
  const chosen = Object.entries(files).map(([name, content]) => ({
    name,
    mimeType: "application/octet-stream",
    buffer: Buffer.from(content),
  }));
  await page.getByLabel(label).setInputFiles(chosen);
  await checked(page);
}

/** Drops files or folders from the disk, as the desktop does. A script's own drop event can hold no folder. */
export async function drop(page: Page, ...files: string[]): Promise<void> {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await session.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
  }
}

export async function download(page: Page, title: string): Promise<Buffer> {
  const [saved] = await Promise.all([
    page.waitForEvent("download"),
    page.getByLabel(`Download ${title}`).click(),
  ]);
  return readFile(await saved.path());
}
