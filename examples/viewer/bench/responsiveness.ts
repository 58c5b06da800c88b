// Times each action of the built viewer with the exports of a firm of 20,000 people, and the longest that the page
// could not respond.
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { preset } from "@attest/rulebook/authoring";
import { chromium } from "playwright-core";
import { executablePath, NO_BROWSER } from "../test/chromium.js";
import { buildViewer, checked, press, save } from "../test/viewer.js";

const WATCH_STALLS = `globalThis.stalls = [];
  new PerformanceObserver((tasks) => stalls.push(...tasks.getEntries().map(({ duration }) => duration)))
    .observe({ type: "longtask" });`;

const ids = Array.from({ length: 20_000 }, (_, index) => index + 1);
const nameOf = (id: number) =>
  `Ann ${String(id).replace(/\d/g, (digit) => "abcdefghij".charAt(Number(digit)))}`;
const csv = (header: string, rows: string[]) => `${[header, ...rows].join("\n")}\n`;
const FILES = {
  "employees.csv": csv(
    "Employee ID,Name,Work Email,Job Title,Hire Date",
    ids.map((id) => `E${id},${nameOf(id)},p${id}@firm.example,${id % 9 ? "Manager" : "Partner"},2020-03-16`),
  ),
  "responses.csv": csv(
    "Email,Completion time,Status,Interests",
    ids.filter((id) => id % 5 > 0).map((id) => `p${id}@firm.example,2026-01-1${id % 10},Completed,none`),
  ),
  "rulebook.json": JSON.stringify(preset("annual-confirmation").rulebook),
};

if (!executablePath) throw new Error(NO_BROWSER);
// From files, because Playwright decodes a buffer inside the page, which would count as a stall.
const folder = await mkdtemp(join(tmpdir(), "attest-bench-"));
for (const [name, text] of Object.entries(FILES)) await writeFile(join(folder, name), text);
const viewer = await buildViewer();
const browser = await chromium.launch({ executablePath });
try {
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  await page.goto(viewer.url);
  await page.getByLabel("As at").fill("2026-02-09");
  await page.evaluate(WATCH_STALLS);
  const shown = (words: string) => page.getByText(words).first().waitFor();
  const actions: Record<string, () => Promise<unknown>> = {
    "draft the layout": async () => {
      await page
        .getByLabel("Choose files")
        .setInputFiles(Object.keys(FILES).map((name) => join(folder, name)));
      await shown("16,000 of 16,000 people");
    },
    "check the exports": () => press(page, "Done").then(() => shown("of 20,000")),
    "move the date": () =>
      page
        .getByLabel("As at")
        .fill("2026-02-16")
        .then(() => checked(page)),
    filter: () => page.click("label.toChase").then(() => shown("of 4,000")),
    search: async () => {
      await page.getByRole("searchbox").fill(nameOf(19_995));
      await page.locator("#people tbody tr").nth(1).waitFor({ state: "detached" });
    },
    "open a person": () => press(page, nameOf(19_995)).then(() => shown("Close this matter")),
    "close a matter": async () => {
      await press(page, /^Close this matter/);
      await page.getByLabel("Closed by", { exact: true }).fill("R. Vane");
      await page.getByLabel("Why", { exact: true }).fill("Signed on paper");
      await press(page, "Record it");
      await shown("Closed by R. Vane on");
      await press(page, "Close");
    },
    "save the zip": () => save(page, "Save changes"),
    "write the reminders": () => save(page, "Download Reminders"),
    "write the HTML report": () => save(page, "Download Report to print"),
    "write the workbook": () => save(page, "Download Workbook"),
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
  await viewer.remove();
  await rm(folder, { recursive: true });
}
