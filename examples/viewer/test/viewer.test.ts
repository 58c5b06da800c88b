import { registerTemplate } from "@attest/register/files";
import { findInputs } from "@attest/register/node";
import { csvReport, htmlReport, jsonReport, type Report, xlsxReport } from "@attest/register/report";
import type { Page } from "playwright-core";
import { createServer } from "vite";
import { afterAll, beforeAll, expect, it } from "vitest";
import {
  ARABIC_SHEET,
  firm,
  HOSTILE,
  HOSTILE_REGISTER,
  lead,
  NORTH,
  registerText,
  SOUTH,
} from "../../../packages/register/test/audit-file/outcomes.js";
import { folderOf } from "../../../packages/register/test/cli/files.js";
import {
  asDrawn,
  describeInBrowser,
  open,
  PHONE,
  scrollsSideways,
  seriousViolations,
  takeFaults,
} from "./browser.js";
import { checked, choose, download, drop, serveBuiltViewer, VIEWER } from "./viewer.js";

const FIRM = { "north.txt": NORTH, "south.txt": SOUTH, "mail.txt": "Dear all," };
const SLOW = {
  formatVersion: 1,
  id: "SLOW-1",
  roles: { engagement_lead: { due: { days: 400 } } },
  grace: { days: 0 },
};

const text = (page: Page, selector: string) => page.locator(selector).innerText();
const poll = <Value>(read: () => Promise<Value>) => expect.poll(read, { timeout: 60_000 });
const listed = (page: Page) => poll(() => page.locator("#people-rows button").allInnerTexts());

async function openPerson(page: Page, name: string): Promise<void> {
  await page.getByRole("button", { name, exact: true }).click();
  await page.getByRole("dialog").waitFor();
}

describeInBrowser("the viewer", () => {
  let viewer;
  beforeAll(async () => {
    viewer = await serveBuiltViewer();
  });
  afterAll(() => viewer?.close());

  async function openWith(files: Parameters<typeof choose>[2], options = {}): Promise<Page> {
    const page = await open(viewer.url, options);
    await choose(page, "Choose registers", files);
    return page;
  }

  it("says that nothing is checked yet, checks a dropped file, and says so again once it is removed", async () => {
    const page = await open(viewer.url);
    expect(await text(page, "#headline")).toBe("Not checked yet");
    expect(await seriousViolations(page)).toEqual([]);
    await page.evaluate((register) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([register], "south.txt"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, SOUTH);
    await listed(page).toEqual(["ANN LEE", "Cy Dow"]);
    await page.getByLabel("Remove south.txt").click();
    await poll(() => text(page, "#headline")).toBe("Not checked yet");
  });

  it.each([
    ["dropped", drop],
    ["chosen", (page: Page, path: string) => page.getByLabel("Choose a folder").setInputFiles(path)],
  ])("reads the files that the command does from a folder that is %s", async (_, give) => {
    const many = Array.from({ length: 120 }, (_, index) => [`firm/many/${index}.TXT`, SOUTH]);
    const at = folderOf({
      ...Object.fromEntries(many),
      "firm/a/register.txt": NORTH,
      "firm/a-b/register.txt": SOUTH,
      "firm/a.md": SOUTH,
      "firm/scan.pdf": "%PDF",
      "firm/~$open.xlsx": "",
      "firm/.old/register.txt": NORTH,
    });
    const page = await open(viewer.url);
    await give(page, at("firm"));
    await poll(() => text(page, "#subhead")).toContain("123 registers");
    const { registers, failures }: Report = JSON.parse(String(await download(page, "JSON")));
    expect(registers.map(({ source }) => at(source))).toEqual(
      findInputs([at("firm")]).map(({ path }) => path),
    );
    expect(failures).toEqual([]);
    await page.getByLabel("Remove firm/").click();
    await poll(() => text(page, "#headline")).toBe("Not checked yet");
  });

  it("reports a folder with no register as not checked, beside a file dropped with it", async () => {
    const at = folderOf({ "scans/a.pdf": "%PDF", "south.txt": SOUTH });
    const page = await open(viewer.url);
    await drop(page, at("scans"), at("south.txt"));
    await listed(page).toEqual(["ANN LEE", "Cy Dow"]);
    await poll(() => text(page, "#registers")).toMatch(/scans.*Not checked.*holds no register/s);
  });

  it("says when a file replaces one of the same name", async () => {
    const page = await openWith({ "register.txt": NORTH });
    await choose(page, "Choose registers", { "register.txt": SOUTH });
    await listed(page).toEqual(["ANN LEE", "Cy Dow"]);
    expect(await text(page, "#replaced")).toBe("Replaced the earlier register.txt.");
  });

  it("checks every sample, under its own rulebook", async () => {
    const page = await open(viewer.url);
    const [, ...samples] = await page.locator("#sample option").allInnerTexts();
    expect(samples.length).toBeGreaterThan(1);
    for (const label of samples) {
      await page.getByLabel("pick a sample").selectOption({ label });
      await checked(page);
      expect(await text(page, "#headline")).toMatch(/^[1-9]\d* of \d+ on the worklist/);
      expect(await text(page, "#notices")).toMatch(/^Rulebook \S+ is illustrative/);
    }
  });

  it("goes back to the user's rulebook when their files replace a sample", async () => {
    const page = await open(viewer.url);
    await choose(page, "Load a rulebook", { "slow.json": JSON.stringify(SLOW) });
    await page.getByLabel("pick a sample").selectOption({ index: 2 });
    await choose(page, "Choose registers", { "south.txt": SOUTH });
    expect(await text(page, "#headline")).toBe("0 of 2 on the worklist");
  });

  it("shows failures and errors, and filters, searches and moves the date", async () => {
    const page = await openWith(FIRM);
    expect(await text(page, "#notices")).toMatch(
      /1 input was not checked.*1 register has errors.*illustrative/s,
    );
    await poll(() => text(page, "#registers")).toMatch(/mail.txt.*Not checked.*Line 21.*filed 2026-02-30/s);
    expect(await seriousViolations(page)).toEqual([]);
    await page.getByText("Needs review 3").click();
    await listed(page).toEqual(["Bo Chan", "Di Roy", "Ed Fox"]);
    await page.getByText("Missing 2").click();
    await listed(page).toEqual(["ANN LEE", "Ann Lee"]);
    await page.getByLabel("As at").last().fill("2026-12-31");
    await listed(page).toEqual(["ANN LEE", "Ann Lee", "Cy Dow"]);
    await page.getByRole("searchbox").fill("south ann");
    await listed(page).toEqual(["ANN LEE"]);
    await page.getByLabel("As at").last().fill("1066-10-14");
    await poll(() => text(page, "#results")).toMatch(/^Nothing was checked.*as-at date cannot be used/s);
  });

  it("warns against chasing those, and only those, whose register has errors", async () => {
    const page = await openWith(FIRM);
    const warned = page.locator("#people-rows tr", { hasText: "before chasing" });
    expect(await warned.getByRole("button").allInnerTexts()).toEqual(["Ann Lee", "Bo Chan"]);
    await openPerson(page, "Ann Lee");
    expect(await text(page, "dialog")).toContain("before chasing");
  });

  it("shows a person's gates, timeline and highlighted lines, at the width of a phone", async () => {
    const page = await openWith(FIRM, PHONE);
    expect(await scrollsSideways(page)).toBe(false);
    await openPerson(page, "Bo Chan");
    expect(await text(page, ".gates .stopped")).toContain("Does it agree");
    expect(await page.locator(".events time").allInnerTexts()).toEqual([
      "2025-11-03",
      "2026-01-09",
      "2026-05-01",
      "2026-05-02",
      "2026-05-16",
      "2026-06-30",
    ]);
    expect(await page.locator("mark").allInnerTexts()).toEqual(
      NORTH.split("\n").filter((line) => line.startsWith("Bo Chan")),
    );
    expect(await text(page, ".source")).toContain("Ann Lee");
    expect(await scrollsSideways(page, "dialog")).toBe(false);
    expect(await seriousViolations(page)).toEqual([]);
  });

  it("works by keyboard alone", async () => {
    const page = await open(viewer.url);
    const tabTo = async (selector: string) => {
      for (let presses = 0; (await page.locator(`${selector}:focus`).count()) === 0; presses++) {
        expect(presses).toBeLessThan(30);
        await page.keyboard.press("Tab");
      }
    };
    await tabTo("#register-files");
    await tabTo("#sample");
    await page.keyboard.press("ArrowDown");
    await checked(page);
    await tabTo("[name=filter]");
    await page.keyboard.press("ArrowRight");
    await poll(() => text(page, "#people-rows")).not.toContain("Satisfied");
    await tabTo("#people-rows button");
    const name = await text(page, ":focus");
    await page.keyboard.press("Enter");
    await poll(() => text(page, "#panel-title")).toContain(name);
    await page.keyboard.press("Escape");
    await poll(() => text(page, ":focus")).toBe(name);
  });

  it("applies a rulebook and puts it in words, and checks nothing under a bad one", async () => {
    const page = await openWith({ "south.txt": SOUTH });
    await choose(page, "Load a rulebook", { "slow.json": `\ufeff${JSON.stringify(SLOW)}` });
    expect(await text(page, "#headline")).toBe("0 of 2 on the worklist");
    expect(await text(page, "#notices")).toBe("");
    await page.getByText("Read in words").click();
    await poll(() => text(page, "dialog")).toContain("400 days");
    expect(await seriousViolations(page)).toEqual([]);
    await page.keyboard.press("Escape");

    await choose(page, "Load a rulebook", {
      "bad.json": JSON.stringify({ ...SLOW, grace: undefined, roels: 1 }),
    });
    expect(await text(page, "#results")).toMatch(/^Nothing was checked.*bad.json cannot be used/s);
    expect(await page.locator("#notices code").allInnerTexts()).toEqual(
      expect.arrayContaining(["grace", "roels"]),
    );
    expect(await page.locator("#people:visible, #downloads:visible").count()).toBe(0);
    await choose(page, "Load a rulebook", { "bad.json": "{" });
    expect(await text(page, "#notices")).toContain("not valid JSON");
  });

  it("reads spreadsheets, with a date order and a layout", async () => {
    const sheet = "as at,colleague,role,cycle opened,filed\n2026-06-30,P-1,engagement_lead,05/01/2026,";
    const page = await openWith({ "a.csv": sheet, "blank.xlsx": await registerTemplate("xlsx") });
    await poll(() => text(page, "#registers")).toMatch(/blank.xlsx.*roster/s);
    await page.getByText("Date order and layout").first().click();
    await choose(page, "Load a layout", {
      "layout.json": '{"formatVersion":1,"columns":{"person":["colleague"]}}',
    });
    await poll(() => text(page, "#registers")).toContain("choose the order");
    await page.getByLabel("Read 05/01/2026 as").selectOption("dmy");
    await poll(() => text(page, "#people-rows")).toContain("2026-07-04");
  });

  it("downloads the reports that the packages make, byte for byte", async () => {
    const page = await openWith(FIRM, { timezoneId: "Pacific/Auckland" });
    const outcomes = await firm();
    const reports = { "Report to print": htmlReport, Excel: xlsxReport, CSV: csvReport, JSON: jsonReport };
    for (const [title, report] of Object.entries(reports)) {
      expect((await download(page, title)).equals(Buffer.from(await report(outcomes))), title).toBe(true);
    }
  });

  it("draws a date that follows a right-to-left name in its own order and place", async () => {
    const page = await openWith({ "a.csv": ARABIC_SHEET });
    await openPerson(page, "مريم حسن");
    expect(await asDrawn(page.locator("mark"))).toMatch(/^\P{N}+2025-11-03/u);
  });

  it("shows hostile text as text", async () => {
    const page = await openWith({ [`${HOSTILE}\u202e.txt`]: HOSTILE_REGISTER }, PHONE);
    await openPerson(page, HOSTILE);
    expect(await text(page, "#panel-title")).toContain(HOSTILE);
    expect(await page.locator("main img, dialog img, body script").count()).toBe(0);
    expect(await text(page, "dialog")).toContain(`${HOSTILE}\\u202e.txt`);
    expect(await scrollsSideways(page)).toBe(false);
  });

  it("is forbidden by its policy to connect, even to its own server", async () => {
    const page = await openWith({ "south.txt": SOUTH });
    for (const scope of [page, page.workers()[0]!]) {
      expect(
        await (scope as Page).evaluate(
          (url) =>
            fetch(url).then(
              () => "sent",
              () => "refused",
            ),
          viewer.url,
        ),
      ).toBe("refused");
    }
    await page.close();
    for (const fault of takeFaults()) expect(fault).toContain("Content Security Policy");
  });

  it("keeps 20,000 people off the page, and finds any of them", async () => {
    const roster = Array.from({ length: 20_000 }, (_, index) => lead(`P-${index + 1}`));
    const page = await openWith({ "big.txt": registerText("BIG", roster) });
    expect(await text(page, "#headline")).toBe("20,000 of 20,000 on the worklist");
    await page.locator("#people").getByText("Next", { exact: true }).click();
    await listed(page).toEqual(Array.from({ length: 50 }, (_, index) => `P-${index + 51}`));
    await page.getByRole("searchbox").fill("P-19999");
    await listed(page).toEqual(["P-19999"]);
  });

  it("runs from the development server, as `npm run viewer` does", async ({ onTestFinished }) => {
    const server = await (
      await createServer({ ...VIEWER, server: { port: 0, strictPort: false, watch: null } })
    ).listen();
    onTestFinished(() => server.close());
    const page = await open(server.resolvedUrls!.local[0]!);
    await choose(page, "Choose registers", FIRM);
    expect(await text(page, "#headline")).toBe("3 of 7 on the worklist");
    expect((await download(page, "Excel")).subarray(0, 2).toString()).toBe("PK");
  });
});
