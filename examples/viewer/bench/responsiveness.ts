// Times each action of the built viewer with 20,000 people, and the longest that the page could not respond.
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { filed, lead, registerText } from "../../../packages/register/test/audit-file/outcomes.js";
import { executablePath, NO_BROWSER } from "../test/chromium.js";
import { checked, download, serveBuiltViewer } from "../test/viewer.js";

const WATCH_STALLS = `globalThis.stalls = [];
  new PerformanceObserver((tasks) => stalls.push(...tasks.getEntries().map(({ duration }) => duration)))
    .observe({ type: "longtask" });`;

const refs = Array.from({ length: 20_000 }, (_, index) => `P-${index + 1}`);
const returns = refs.filter((_, index) => index % 5 > 0).map((ref) => filed(ref, "none"));
const register = registerText(
  "BIG",
  refs.map((ref) => lead(ref)),
  returns,
);

if (!executablePath) throw new Error(NO_BROWSER);
// From a file, because Playwright decodes a buffer inside the page, which would count as a stall.
const folder = await mkdtemp(join(tmpdir(), "attest-bench-"));
await writeFile(join(folder, "big.txt"), register);
const viewer = await serveBuiltViewer();
const browser = await chromium.launch({ executablePath });
try {
  const page = await browser.newPage();
  page.setDefaultTimeout(300_000);
  await page.goto(viewer.url);
  await page.evaluate(WATCH_STALLS);
  const shown = (words: string) => page.locator("#people-pager", { hasText: words }).waitFor();
  const actions: Record<string, () => Promise<unknown>> = {
    "check the register": () =>
      page.setInputFiles("#register-files", join(folder, "big.txt")).then(() => checked(page)),
    "move the date": () => page.fill("#as-at", "2026-07-31").then(() => checked(page)),
    filter: () => page.click("label:has(.missing)").then(() => shown("of 4,000")),
    search: () => page.fill("#search", "P-19996").then(() => shown("1 to 1 of")),
    "open a person": () => page.click("#people-rows button").then(() => page.click("#panel-close")),
    "write the HTML report": () => download(page, "Report to print"),
    "write the workbook": () => download(page, "Excel"),
  };
  const rows = [];
  for (const [action, act] of Object.entries(actions)) {
    const start = performance.now();
    await act();
    const ms = Math.round(performance.now() - start);
    rows.push({
      action,
      ms,
      "longest stall, if over 50 ms": await page.evaluate("Math.max(0, ...stalls.splice(0))"),
    });
  }
  console.table(rows);
} finally {
  await browser.close();
  await viewer.close();
  await rm(folder, { recursive: true });
}
