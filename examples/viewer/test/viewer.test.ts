import { checkFiles, registerTemplate } from "@attest/register/files";
import { findInputs } from "@attest/register/internal";
import * as reports from "@attest/register/report";
import type { Page } from "playwright-core";
import { createServer } from "vite";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import {
  ARABIC_SHEET,
  filed,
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
  eventually,
  listed,
  open,
  PHONE,
  scrollsSideways,
  seriousViolations,
  shown,
  takeFaults,
} from "./browser.js";
import { buildViewer, checked, choose, drop, type Files, press, save, VIEWER } from "./viewer.js";

const FIRM = { "mail.txt": "Dear all,", "north.txt": NORTH, "south.txt": SOUTH };
const SLOW = {
  formatVersion: 1,
  id: "SLOW-1",
  roles: { engagement_lead: { due: { days: 400 } } },
  grace: { days: 0 },
};
const QUARTERLY = JSON.stringify({
  ...SLOW,
  roles: { access_person: { due: { days: 30 }, aliases: ["analyst", "trader"] } },
  recurring: {
    periodsEnd: ["03-31", "06-30", "09-30", "12-31"],
    trackedFrom: "2025-01-01",
    joiners: { due: { days: 10 } },
  },
});
const MANY = registerText(
  "BIG",
  Array.from({ length: 120 }, (_, index) => lead(`P-${index + 1}`)),
);

const asAt = (page: Page) => page.getByLabel("As at", { exact: true });

async function openPerson(page: Page, name: string): Promise<void> {
  await press(page, name);
  await page.getByRole("dialog").waitFor();
}

/** How many presses of Tab it takes to bring the focus to something. */
async function tabTo(page: Page, selector: string): Promise<number> {
  let presses = 0;
  for (; (await page.locator(selector).and(page.locator(":focus")).count()) === 0; presses++) {
    expect(presses).toBeLessThan(30);
    await page.keyboard.press("Tab");
  }
  return presses;
}

describeInBrowser("the viewer", () => {
  let viewer;
  beforeAll(async () => {
    viewer = await buildViewer();
  });
  afterAll(() => viewer?.remove());

  async function openWith(files: Files, options = {}, url = viewer.url): Promise<Page> {
    const page = await open(url, options);
    await choose(page, files);
    await page.locator("#subhead").waitFor();
    await checked(page);
    return page;
  }

  describe("taking files", () => {
    it("says that nothing is checked yet, offers the templates, and says so again once a file is removed", async () => {
      const page = await open(viewer.url);
      await shown(page, "#results").toContain("Nothing has been checked yet");
      expect(await seriousViolations(page)).toEqual([]);
      const template = await save(page, "CSV template");
      expect(template).toEqual({ name: "register.csv", bytes: Buffer.from(await registerTemplate("csv")) });
      await choose(page, { "register.txt": NORTH });
      await listed(page).toHaveLength(5);
      await choose(page, { "register.txt": SOUTH });
      await listed(page).toEqual(["ANN LEE", "Cy Dow"]);
      await shown(page, "#news").toContain("two copies of register.txt");
      await press(page, "Leave out register.txt");
      await shown(page, "#results").toContain("Nothing has been checked yet");
    });

    it("reads from a folder, dropped or chosen, the files that the command does, and names a PDF", async () => {
      const many = Array.from({ length: 110 }, (_, index) => [
        `firm/many/${index}.TXT`,
        registerText(`E-${index}`, [lead("P-1")]),
      ]);
      const at = folderOf({
        ...Object.fromEntries(many),
        "firm/a/register.txt": NORTH,
        "firm/a-b/register.txt": SOUTH,
        "firm/scan.pdf": "%PDF",
        "firm/logo.png": "",
        "firm/~$open.xlsx": "",
        "firm/.old/register.txt": NORTH,
        "scans/a.pdf": "%PDF",
      });
      const page = await open(viewer.url);
      for (const give of [
        () => drop(page, at("firm")),
        () => page.getByLabel("Choose a folder").setInputFiles(at("firm")),
      ]) {
        await page.locator(".drop").waitFor();
        await give();
        await shown(page, "#subhead").toContain("112 engagements");
        await shown(page, ".banner").toMatch(/1 document was left out.*firm\/scan.pdf/s);
        const { registers, failures }: reports.Report = JSON.parse(
          String((await save(page, "Download JSON")).bytes),
        );
        expect(registers.map(({ source }) => at(source))).toEqual(
          findInputs([at("firm")]).map(({ path }) => path),
        );
        expect(failures).toEqual([]);
        await press(page, "Close all");
      }
      await drop(page, at("scans"));
      await shown(page, "#news").toContain("scans holds no text, CSV, Excel or JSON file.");
    });

    it("checks every sample cleanly, under its own rulebook", async () => {
      const page = await open(viewer.url);
      await page.locator(".tiles").waitFor();
      const titles = await page.locator(".tiles b").allInnerTexts();
      expect(titles).toHaveLength(3);
      for (const title of titles) {
        await press(page, new RegExp(`^${title}`));
        await shown(page, "#headline").toMatch(/: [1-9]\d* to chase/);
        expect(await page.locator("#notices .error").allInnerTexts()).toEqual([]);
        await press(page, "Close the sample");
      }
    });

    it("applies a rulebook and puts it in words, and checks nothing under a bad one", async () => {
      const page = await openWith({ "south.txt": SOUTH, "slow.json": `\ufeff${JSON.stringify(SLOW)}` });
      await shown(page, "#headline").toMatch(/^Of 2 people: 0 to chase/);
      await shown(page, "#subhead").toBe("SOUTH, as at 2026-06-30, under rulebook SLOW-1.");
      await press(page, "Read in words");
      await shown(page, "dialog").toContain("400 days");
      await page.keyboard.press("Escape");

      await choose(page, { "slow.json": JSON.stringify({ ...SLOW, grace: undefined, roels: 1 }) });
      await shown(page, "#results").toMatch(
        /^Nothing was checked.*slow.rulebook.json cannot be used.*roels/s,
      );
      expect(await page.locator("#people, .downloads").count()).toBe(0);
      await choose(page, { "slow.json": '{"roles": {' });
      await shown(page, "#notices").toContain("It is not valid JSON");
    });

    it("answers what a sheet leaves unsaid with its own controls, and never with a command", async () => {
      const page = await openWith({
        "a.csv": "person,role,cycle opened,filed\nP-1,engagement_lead,05/01/2026,",
        "b.txt": "Dear all,",
      });
      const said: string[] = [];
      for (const remedy of ["Read dates day first", "Check as at today"]) {
        said.push(await page.locator("main").innerText());
        await press(page, remedy);
        await checked(page);
      }
      await shown(page, "#people tbody").toContain("2026-07-04");
      expect(said.join()).not.toMatch(/\s--[a-z]|attest (template|check|layout|rulebook)/);
    });
  });

  describe("showing results", () => {
    it("puts failures and errors in the banner, and warns against chasing from a register with errors", async () => {
      const page = await openWith(FIRM);
      await shown(page, "#headline").toMatch(
        /2 to chase, 1 not decided.*1 register has errors. 1 input was not checked.$/,
      );
      await shown(page, "#notices").toMatch(/mail.txt was not checked.*NORTH.*1 error.*illustrative/s);
      await shown(page, "#registers").toMatch(/mail.txt.*Not checked.*line 21.*filed 2026-02-30/s);
      const warned = page.locator("#people tr", { hasText: "Take care: This register has errors" });
      expect(await warned.getByRole("button").allInnerTexts()).toEqual(["Ann Lee", "Bo Chan"]);
      expect(await seriousViolations(page)).toEqual([]);

      await page.getByText("Not decided", { exact: false }).and(page.locator("label")).click();
      await listed(page).toEqual(["Di Roy"]);
      await page.locator("label", { hasText: "To chase" }).click();
      await page.getByLabel("Status").selectOption("missing");
      await listed(page).toEqual(["ANN LEE", "Ann Lee"]);
      await asAt(page).fill("2026-11-20");
      await page.locator("label", { hasText: "Coming due" }).first().click();
      await listed(page).toEqual(["Cy Dow"]);
    });

    it("downloads the reports that the packages make, byte for byte", async () => {
      const page = await openWith(FIRM, { timezoneId: "Pacific/Auckland" });
      const outcomes = await checkFiles(
        Object.entries(FIRM).map(([name, text]) => ({ name, bytes: Buffer.from(text) })),
      );
      const writers = {
        Workbook: reports.xlsxReport,
        "Report to print": reports.htmlReport,
        History: reports.historyReport,
        CSV: reports.csvReport,
        JSON: reports.jsonReport,
        Reminders: reports.remindersReport,
      };
      for (const [title, write] of Object.entries(writers)) {
        const { bytes } = await save(page, `Download ${title}`);
        expect(bytes.equals(Buffer.from(await write(outcomes, { dueWithin: 14 }))), title).toBe(true);
      }
      await shown(page, ".downloads").toMatch(/1 reminder\. \d held back/);
    });

    it("works by keyboard alone", async () => {
      const page = await open(viewer.url);
      await tabTo(page, ".tiles button");
      await page.keyboard.press("Enter");
      await shown(page, "#people tbody").toContain("Satisfied");
      await tabTo(page, "[name=group]");
      await page.keyboard.press("ArrowRight");
      await shown(page, "#people tbody").not.toContain("Satisfied");
      await tabTo(page, "#people tbody button");
      const name = await page.locator(":focus").innerText();
      await page.keyboard.press("Enter");
      await shown(page, "dialog h2").toContain(name);
      await page.keyboard.press("Escape");
      await shown(page, ":focus").toBe(name);
    });

    it("gives the entry to paste where a register holds its own resolutions", async () => {
      const page = await openWith({ "south.txt": SOUTH });
      await openPerson(page, "ANN LEE");
      await press(page, /^Close this matter/);
      await page.getByLabel("Closed by", { exact: true }).fill("R. Vane");
      await page.getByLabel("Why", { exact: true }).fill("Seen on paper");
      await press(page, "Write the entry");
      await shown(page, ".to-paste").toContain("R. Vane");
      await page.keyboard.press("Escape");
      await openPerson(page, "ANN LEE");
      await choose(page, {
        "south.txt": `${SOUTH}${await page.locator(".to-paste").innerText()}\n`,
      });
      await shown(page, "#headline").toMatch(/^Of 2 people: 0 to chase, 0 not decided/);
    });

    it("shows hostile text as text, and a date after a right-to-left name in its own order", async () => {
      const page = await openWith(
        { [`${HOSTILE}\u202e.txt`]: HOSTILE_REGISTER, "a.csv": ARABIC_SHEET },
        PHONE,
      );
      await openPerson(page, HOSTILE);
      await shown(page, "dialog").toContain(`${HOSTILE}\\u202e.txt`);
      expect(await page.locator("body :is(img, script)").count()).toBe(0);
      expect(await page.locator("body").innerText()).not.toContain("\u202e");
      expect(await scrollsSideways(page)).toBe(false);
      await page.keyboard.press("Escape");
      await openPerson(page, "مريم حسن");
      expect(await asDrawn(page.locator("mark"))).toMatch(/^\P{N}+2025-11-03/u);
    });
  });

  describe("what a user would trip over", () => {
    it("searches the role as written and names however they are typed, counts what it finds, and starts afresh", async () => {
      const people = [
        "Pat O’Brien,trader,Desk 3",
        "Søren Holm,analyst,Desk 1",
        "P-3,analyst,Desk 1",
        "P-4,analyst,Desk 30",
      ];
      const desks = ["person,role,engagement,as at,filed", ...people.map((row) => `${row},2025-06-30,`)].join(
        "\n",
      );
      const page = await openWith({ "desks.csv": `${desks}\n`, "rulebook.json": QUARTERLY });
      const finds = {
        trader: "Pat O’Brien",
        soren: "Søren Holm",
        "O'Brien": "Pat O’Brien",
        "desk 30": "P-4",
        "desk 3": "Pat O’Brien",
      };
      for (const [query, name] of Object.entries(finds)) {
        await page.getByRole("searchbox").fill(query);
        await listed(page).toEqual([name]);
      }
      expect(await page.locator(".groups b").allInnerTexts()).toEqual(["1", "1", "0", "0", "0"]);
      await choose(page, { "south.txt": SOUTH });
      await listed(page).toHaveLength(6);
      expect(await page.getByRole("searchbox").inputValue()).toBe("");
    });

    it("tries the user's rulebook on a sample, and puts the sample away for their own records", async () => {
      const page = await open(viewer.url);
      await press(page, /^Six engagements/);
      await listed(page).not.toEqual([]);
      await choose(page, { "slow.json": JSON.stringify(SLOW) });
      await shown(page, ".banner").toMatch(/under rulebook SLOW-1.*This is a sample/s);
      await choose(page, { "south.txt": SOUTH });
      await shown(page, "#subhead").toBe("SOUTH, as at 2026-06-30, under rulebook SLOW-1.");
    });

    it("checks by what its controls show after Back", async () => {
      const page = await open(viewer.url);
      await asAt(page).fill("2026-12-31");
      await page.goto("about:blank");
      await page.goBack();
      const day = (await asAt(page).inputValue()) || "2026-06-30";
      await choose(page, { "south.txt": SOUTH });
      await shown(page, "#subhead").toBe(`SOUTH, as at ${day}, under rulebook IAR-1.`);
    });

    it("names a report for the day that it holds, though the date has only just changed", async () => {
      const page = await openWith({ "south.txt": SOUTH });
      const saving = page.waitForEvent("download");
      await asAt(page).evaluate((input: HTMLInputElement) => {
        for (input.value of ["2026-07-01", "2026-12-31"]) input.dispatchEvent(new Event("input"));
        document.querySelector<HTMLElement>('[aria-label="Download JSON"]')!.click();
      });
      const saved = await saving;
      const { registers } = JSON.parse(
        Buffer.concat(await (await saved.createReadStream()).toArray()).toString(),
      );
      expect([saved.suggestedFilename(), registers[0].asAt]).toEqual([
        "attest-2026-12-31.json",
        "2026-12-31",
      ]);
    });

    it("keeps a person open after a double click, and closes them on a click outside", async () => {
      const page = await openWith({ "south.txt": SOUTH });
      await page.getByRole("button", { name: "ANN LEE" }).hover();
      for (const clickCount of [1, 2]) {
        await page.mouse.down({ clickCount });
        await page.mouse.up({ clickCount });
        await page.getByRole("dialog").waitFor();
      }
      expect(await seriousViolations(page)).toEqual([]);
      expect(await page.getByRole("dialog").count()).toBe(1);
      await page.mouse.click(20, 300);
      await page.getByRole("dialog").waitFor({ state: "detached" });
    });

    it("keeps the results in view while a date is typed", async () => {
      const page = await openWith({ "south.txt": SOUTH }, { locale: "en-US" });
      await asAt(page).focus();
      for (const key of "01052027") {
        await page.keyboard.press(key);
        await checked(page);
        expect(await page.locator("#headline").innerText()).toMatch(/^Of 2 people/);
      }
      await shown(page, "#subhead").toContain("as at 2027-01-05");
    });

    it("tells two files of one engagement apart, and quotes a row under its header", async () => {
      const header = "engagement,as at,person,role,cycle opened,filed";
      const gifts = `${header}\nSOUTH,2026-06-30,Al Tan,engagement_lead,2026-06-01,\nSOUTH,2026-06-30,Bo Chan,engagement_lead,2026-06-01,\nSOUTH,2026-06-30,Cy Dow,engagement_lead,2026-06-01,\n`;
      const page = await openWith({ "shares.txt": SOUTH, "gifts.csv": gifts });
      await shown(page, "#people tbody th:has-text('Cy Dow')").toMatch(/gifts\.csv.*shares\.txt/s);
      await openPerson(page, "Bo Chan");
      await shown(page, ".source li").toMatch(/^1\s+engagement\W+as at.*\n3\s+SOUTH.*Bo Chan[^\n]*$/s);
    });

    it("marks a return that was set aside, shows no grace where there is none, and says what each return is owed for", async () => {
      const rows = ["Jo,analyst,joined,2025-03-31,,,", "Jo,,,,2025-08-01,2025-06-30,none"];
      const sheet = ["person,role,roster change,change date,filed,covers to,declared", ...rows].join("\n");
      const page = await openWith({ "a.csv": `${sheet}\n`, "rulebook.json": QUARTERLY });
      await asAt(page).fill("2025-07-15");
      await openPerson(page, "Jo");
      await shown(page, ".events").toMatch(/2025-08-01\s+Set aside/);
      await shown(page, ".events").not.toMatch(/grace|Return filed/);
      await shown(page, "dialog tbody th").toMatch(/^Joining on 2025-03-31\nPeriod to 2025-03-31\n/);
    });

    it("shows the verdict on a phone without scrolling, with each date on one line", async () => {
      const page = await open(viewer.url, PHONE);
      await page.getByText("Dates and characters").click();
      await choose(page, { "north.txt": NORTH.replace(/Di Roy +filed.*/, filed("Di Roy", "none")) });
      await listed(page).toHaveLength(5);
      const { y, height } = (await page.locator("#headline").boundingBox())!;
      expect([y > 0, y + height < PHONE.viewport.height]).toEqual([true, true]);
      await openPerson(page, "Bo Chan");
      await shown(page, ".gates .stopped").toContain("Does it agree");
      expect(await page.locator("mark").allInnerTexts()).toEqual(
        NORTH.split("\n").filter((line) => line.startsWith("Bo Chan")),
      );
      const brokenDates = await page.evaluate(() => {
        const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
        const broken: string[] = [];
        while (walker.nextNode()) {
          for (const { 0: date, index } of (walker.currentNode as Text).data.matchAll(/\d{4}-\d\d-\d\d/g)) {
            const range = document.createRange();
            range.setStart(walker.currentNode, index);
            range.setEnd(walker.currentNode, index + date.length);
            if (range.getClientRects().length > 1) broken.push(date);
          }
        }
        return broken;
      });
      expect(brokenDates).toEqual([]);
      expect([await scrollsSideways(page), await scrollsSideways(page, "dialog")]).toEqual([false, false]);
      expect(await seriousViolations(page)).toEqual([]);
    });

    it("shows fifty people at a time, with the pager beside the search box", async () => {
      const page = await openWith({ "big.txt": MANY });
      await page.getByRole("searchbox").focus();
      expect(await tabTo(page, "button:text-is('Next')")).toBe(3);
      await page.keyboard.press("Enter");
      await listed(page).toEqual(Array.from({ length: 50 }, (_, index) => `P-${index + 51}`));
    });
  });

  describe("wherever it is served from", () => {
    it("works from the folder on a web server, and is forbidden to connect even to that", async ({
      onTestFinished,
    }) => {
      const server = await viewer.host();
      onTestFinished(() => server.close());
      const hosted = server.resolvedUrls.local[0];
      const at = folderOf({ "firm/2026/south.txt": SOUTH });
      for (const url of [hosted, viewer.url]) {
        const page = await open(url);
        // As in Firefox and Safari, which list a dropped folder in another way.
        if (url === hosted) await page.evaluate("delete DataTransferItem.prototype.getAsFileSystemHandle");
        await drop(page, at("firm"));
        await listed(page).toEqual(["ANN LEE", "Cy Dow"]);
        for (const scope of [page, page.workers()[0] as unknown as Page]) {
          const send = (to: string) =>
            fetch(to, { mode: "no-cors" }).then(
              () => "sent",
              () => "refused",
            );
          expect(await scope.evaluate(send, hosted)).toBe("refused");
        }
        await page.close();
      }
      for (const fault of takeFaults()) expect(fault).toContain("Content Security Policy");
    });

    it("runs from the development server, as `npm run viewer` does", async ({ onTestFinished }) => {
      const server = await createServer({ ...VIEWER, server: { port: 0, strictPort: false, watch: null } });
      onTestFinished(() => server.close());
      const page = await openWith(FIRM, {}, (await server.listen()).resolvedUrls!.local[0]!);
      await eventually(() => page.locator("#people tbody tr").count()).toBe(7);
    });
  });
});
