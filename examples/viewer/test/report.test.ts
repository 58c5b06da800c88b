import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Outcome } from "@attest/register/files";
import { htmlReport } from "@attest/register/report";
import { expect, it, onTestFinished } from "vitest";
import {
  ARABIC_SHEET,
  check,
  firm,
  HOSTILE,
  HOSTILE_REGISTER,
  readByModel,
} from "../../../packages/register/test/audit-file/outcomes.js";
import { asDrawn, describeInBrowser, open, PHONE, scrollsSideways, seriousViolations } from "./browser.js";

/** The printable width of A4, in CSS pixels. */
const PAPER = { viewport: { width: 688, height: 1000 } };

async function openReport(outcomes: Outcome[]) {
  const folder = await mkdtemp(join(tmpdir(), "attest-report-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  await writeFile(join(folder, "report.html"), htmlReport(outcomes));
  const page = await open(pathToFileURL(join(folder, "report.html")).href, PAPER);
  await page.emulateMedia({ media: "print" });
  return page;
}

describeInBrowser("the HTML report", () => {
  it("opens from a file with its style and chart, fits the paper, and is accessible", async () => {
    const page = await openReport([...(await firm()), ...(await readByModel())]);
    const bar = page.locator(".chart rect.red");
    expect(await bar.evaluate((rect) => getComputedStyle(rect).fill)).toBe("rgb(179, 38, 30)");
    expect((await bar.boundingBox())!.width).toBeGreaterThan(100);
    expect(await scrollsSideways(page)).toBe(false);
    expect(await seriousViolations(page)).toEqual([]);
    await page.emulateMedia({ media: "screen" });
    expect(await seriousViolations(page)).toEqual([]);
  });

  it("fits a phone, with each reason at the full width", async () => {
    const page = await openReport([...(await firm()), ...(await check(HOSTILE, HOSTILE_REGISTER))]);
    await page.emulateMedia({ media: "screen" });
    await page.setViewportSize(PHONE.viewport);
    expect(await scrollsSideways(page)).toBe(false);
    for (const section of ["#worklist", "#review", "#diagnostics", "#inputs"]) {
      const reason = await page.locator(`${section} td:last-child`).first().boundingBox();
      expect(reason!.width, section).toBeGreaterThan(300);
    }
    const engagement = await page.locator("#worklist th .aside").first().boundingBox();
    expect(engagement!.height, "an engagement stays on one line").toBeLessThan(30);
    expect(await seriousViolations(page)).toEqual([]);
  });

  it("draws a date that follows a right-to-left name in its own order and place", async () => {
    const page = await openReport(await check("a.csv", ARABIC_SHEET));
    expect(await asDrawn(page.locator(".source code"))).toMatch(/^\P{N}+2025-11-03/u);
  });

  it("shows hostile text as text", async () => {
    const page = await openReport(await check(HOSTILE, HOSTILE_REGISTER));
    expect(await page.locator("img, script").count()).toBe(0);
    expect(await page.locator("#worklist a").allInnerTexts()).toContain(HOSTILE);
    expect(await page.title()).toContain(HOSTILE);
    expect(await scrollsSideways(page)).toBe(false);
  });
});
