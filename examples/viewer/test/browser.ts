import axe from "axe-core";
import { type Browser, type BrowserContextOptions, chromium, type Locator, type Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, describe, expect, it } from "vitest";
import { executablePath, NO_BROWSER } from "./chromium.js";

export const PHONE = { viewport: { width: 360, height: 740 } };

const PATIENCE = 60_000;

let browser: Browser;
let faults: string[] = [];

/** A suite in Chromium. Each of its tests fails on any console error, dialog or request to another origin. */
export function describeInBrowser(name: string, tests: () => void): void {
  if (!executablePath && process.env.ATTEST_REQUIRE_BROWSER === "1") {
    it(name, () => expect.fail(NO_BROWSER));
  } else if (!executablePath) {
    process.stderr.write(`SKIPPED the browser tests of ${name}. ${NO_BROWSER}\n`);
    describe.skip(name, tests);
  } else {
    describe(name, () => {
      beforeAll(async () => {
        browser = await chromium.launch({ executablePath });
      });
      afterEach(async () => {
        await Promise.all(browser.contexts().map((context) => context.close()));
        expect(takeFaults()).toEqual([]);
      });
      afterAll(() => browser?.close());
      tests();
    });
  }
}

export function takeFaults(): string[] {
  const taken = faults;
  faults = [];
  return taken;
}

export async function open(
  url: string,
  { today, ...options }: BrowserContextOptions & { today?: string } = {},
): Promise<Page> {
  const context = await browser.newContext(options);
  context.setDefaultTimeout(PATIENCE);
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on("weberror", (error) => faults.push(String(error.error())));
  context.on("dialog", (dialog) => {
    faults.push(`A script opened a dialog: ${dialog.type()} ${dialog.message()}`);
    return dialog.dismiss();
  });
  context.on("request", (request) => {
    // A blob is the page's own memory, from which it starts its worker.
    if (request.url().startsWith("blob:")) return;
    const isOwn = url.startsWith("file:")
      ? request.url() === url
      : new URL(request.url()).origin === new URL(url).origin;
    if (!isOwn) faults.push(`A request went to ${request.url()}`);
  });
  const page = await context.newPage();
  if (today) await page.clock.setFixedTime(`${today}T12:00`);
  await page.goto(url);
  return page;
}

/** Tries to leave, and stays if the browser asks. */
export async function isWarnedOnLeaving(page: Page): Promise<boolean> {
  const outcome = Promise.race([
    page.waitForEvent("dialog").then(() => true),
    page.waitForEvent("close").then(() => false),
  ]);
  await page.close({ runBeforeUnload: true });
  const isWarned = await outcome;
  expect(takeFaults()).toEqual(isWarned ? ["A script opened a dialog: beforeunload "] : []);
  return isWarned;
}

export function eventually<Value>(read: () => Promise<Value>) {
  return expect.poll(read, { timeout: PATIENCE, interval: 20 });
}

/** The text of what a selector finds, for a matcher that waits until it holds. */
export function shown(page: Page, selector: string) {
  return eventually(async () => (await page.locator(selector).allInnerTexts()).join("\n"));
}

/** The people in the list, for a matcher that waits until it holds. */
export function listed(page: Page) {
  return eventually(() => page.locator("#people tbody button").allInnerTexts());
}

export async function seriousViolations(page: Page): Promise<string[]> {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>(
    'axe.run({ resultTypes: ["violations"], preload: false })',
  );
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target).join(", ")}`);
}

export function scrollsSideways(page: Page, selector = "html"): Promise<boolean> {
  return page.locator(selector).evaluate((box) => box.scrollWidth > box.clientWidth);
}

/** The characters of one line of text, from left to right as they are drawn. */
export function asDrawn(line: Locator): Promise<string> {
  return line.evaluate((box) => {
    const drawn: { character: string; left: number }[] = [];
    const walker = document.createTreeWalker(box, NodeFilter.SHOW_TEXT);
    const range = document.createRange();
    while (walker.nextNode()) {
      for (const [at, character] of [...(walker.currentNode as Text).data].entries()) {
        range.setStart(walker.currentNode, at);
        range.setEnd(walker.currentNode, at + 1);
        drawn.push({ character, left: range.getBoundingClientRect().left });
      }
    }
    return drawn
      .sort((a, b) => a.left - b.left)
      .map(({ character }) => character)
      .join("");
  });
}
