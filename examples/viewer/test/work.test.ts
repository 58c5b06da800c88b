// Nothing that a manager types or chooses is lost, and no control says one thing while the check does another.
import { readFileSync } from "node:fs";
import { zipSync } from "fflate";
import type { Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { describeInBrowser, isWarnedOnLeaving, listed, open, seriousViolations, shown } from "./browser.js";
import { PELLAM, PELLAM_FOLDER } from "./firms.js";
import {
  buildViewer,
  checked,
  choose,
  type Files,
  field,
  pick,
  press,
  saveFirm,
  showGroup,
} from "./viewer.js";

const TODAY = { today: "2025-02-16" };
const AT_FIRST = /^Of 7 people: 2 to chase, 0 not decided, 1 for review/;

const headline = (page: Page) => shown(page, "#headline, .editor-actions div");
const savedJson = async (page: Page, path: string) => JSON.parse((await saveFirm(page)).files[path]!);

async function beginClosing(page: Page, person: string, why: string): Promise<void> {
  await press(page, person);
  await press(page, /^Close this matter/);
  await field(page, "Closed by").fill("Odile Pellam");
  await field(page, "Why").fill(why);
}

describeInBrowser("a manager's work", () => {
  let viewer;
  beforeAll(async () => {
    viewer = await buildViewer();
  });
  afterAll(() => viewer?.remove());

  async function openFirm(more: Files = {}, url = viewer.url): Promise<Page> {
    const page = await open(url, TODAY);
    const files = Object.entries({ ...PELLAM_FOLDER, ...more }).map(([path, text]) => [
      path,
      Buffer.from(text),
    ]);
    await choose(page, { "pellam.zip": zipSync(Object.fromEntries(files)) });
    await page.locator("#subhead").waitFor();
    await checked(page);
    return page;
  }

  describe("closing a matter", () => {
    it("keeps the typed reason through Escape, and through a drag that ends outside the panel", async () => {
      const page = await openFirm();
      await beginClosing(page, "Tomas Ross", "Was abroad");
      await field(page, "Why").hover();
      await page.mouse.down();
      await page.mouse.move(20, 300);
      await page.mouse.up();
      expect(await field(page, "Why").inputValue()).toBe("Was abroad");
      await page.keyboard.press("Escape");
      await shown(page, "#people tr:has-text('Tomas')").toContain("not recorded yet");
      expect(await isWarnedOnLeaving(page)).toBe(true);
      await press(page, "Tomas Ross");
      expect(await field(page, "Why").inputValue()).toBe("Was abroad");
    });

    it("can be corrected, reopened and undone, and leaves the focus where the work was", async () => {
      const page = await openFirm();
      await showGroup(page, "To chase");
      await beginClosing(page, "Tomas Ross", "Was abraod");
      await page.keyboard.press("Enter");
      await shown(page, ".matters li:focus-within").toContain("Closed by Odile Pellam");
      await press(page, /^Correct/);
      await field(page, "Why").fill("Was abroad");
      expect(await seriousViolations(page)).toEqual([]);
      await press(page, "Record it");
      await shown(page, ".matters").toMatch(/Closed.*Was abroad$/s);
      await page.keyboard.press("Escape");
      await shown(page, ":focus").toBe("Wen Zhao");
      expect((await saveFirm(page)).files["resolutions.csv"]!.trim().split("\r\n").slice(1)).toEqual([
        "00102,filed_late,2024-12-31,,2025-02-16,Odile Pellam,Was abroad,",
      ]);

      await showGroup(page, "Everyone");
      await press(page, "Tomas Ross");
      await press(page, /^Reopen/);
      await press(page, "Close");
      await headline(page).toMatch(AT_FIRST);
      await press(page, /^Undo/);
      await headline(page).toContain("1 to chase");
      await press(page, /^Redo/);
      await headline(page).toMatch(AT_FIRST);
    });

    it("can be corrected when the check refuses it, whatever a spreadsheet would make of its text", async () => {
      const page = await openFirm();
      await beginClosing(page, "Tomas Ross", "=1+1; -2");
      await field(page, "Closed by").fill("Tomas Ross");
      await press(page, "Record it");
      await shown(page, "#notices").toContain("error");
      await press(page, /^Correct/);
      await field(page, "Closed by").fill("Odile Pellam");
      await press(page, "Record it");
      await shown(page, ".matters li").toMatch(
        /^[^\n]*\sClosed\s+Correct\s+Reopen.*Odile Pellam[^\n]*=1\+1; -2$/s,
      );
      await shown(page, "#notices").toBe("");
    });

    it("comes back after its follow-up date, and a concern stays until it is closed", async () => {
      const page = await openFirm();
      await beginClosing(page, "Ivo Marsh", "To sell by 13 March");
      await field(page, "Follow up after").fill("2025-03-13");
      await press(page, "Record it");
      await press(page, "Close");
      await press(page, "Nia Okafor");
      await press(page, "Raise a concern");
      await field(page, "The concern").fill("Her brother has joined a client");
      await press(page, "Raise it");
      await press(page, "Close");
      await showGroup(page, "For review");
      await listed(page).toEqual(["Nia Okafor"]);
      expect(await page.locator("#people tbody").innerText()).not.toMatch(/Satisfied|in order/);
      await field(page, "As at").fill("2025-03-14");
      await listed(page).toEqual(["Nia Okafor", "Ivo Marsh"]);
    });

    it("survives a spreadsheet that has dropped the leading zeros", async () => {
      const saved = readFileSync(new URL("fixtures/resolutions-from-libreoffice.csv", import.meta.url));
      expect(String(saved)).toContain("\n102,");
      const page = await openFirm();
      await choose(page, { "resolutions (1).csv": saved });
      await headline(page).toMatch(/^Of 7 people: 1 to chase, 0 not decided, 1 for review.* days\.$/);
      await press(page, "Tomas Ross");
      await shown(page, ".matters").toContain('Was ill; said "sorry", and filed');
      await press(page, /^Reopen/);
      await headline(page).toMatch(AT_FIRST);
    });
  });

  describe("the columns", () => {
    it("are not disturbed by the choices that the arrow keys pass", async () => {
      const page = await openFirm();
      await press(page, "Say what the columns are");
      await field(page, "Department is").focus();
      for (const key of ["Home", ...Array(12).fill("ArrowDown"), "End"]) await page.keyboard.press(key);
      expect(await field(page, "Department is").evaluate((list) => list === document.activeElement)).toBe(
        true,
      );
      expect(await savedJson(page, "layout.json")).toEqual(JSON.parse(PELLAM_FOLDER["layout.json"]));
    });

    it("keep their choices when last week's file is left out", async () => {
      const page = await openFirm({
        "2025-02-16/Confirmation responses old.csv": PELLAM["Confirmation responses.csv"],
      });
      await press(page, "Look at the columns");
      await press(page, "Leave out Confirmation responses old.csv");
      await headline(page).toMatch(AT_FIRST);
      const { files } = await saveFirm(page);
      expect(files["layout.json"]).toBe(PELLAM_FOLDER["layout.json"]);
      expect(files[".left-out/2025-02-16/Confirmation responses old.csv"]).toBe(
        PELLAM["Confirmation responses.csv"],
      );
    });

    it("follow an export that has another name, and another name for a column", async () => {
      const page = await openFirm({
        "2025-02-23/Staff export.csv": PELLAM["Staff list.csv"].replace("Job Title", "Ladder"),
        "2025-02-23/Confirmation responses.csv": PELLAM["Confirmation responses.csv"],
      });
      await press(page, "Look at the columns");
      await page.getByRole("button", { name: /^Undo the first reading/ }).waitFor();
      await checked(page);
      await press(page, 'It is now called "Staff export.csv"');
      await field(page, "Ladder is").selectOption("role");
      await headline(page).toMatch(AT_FIRST);
      const [staff] = JSON.parse(PELLAM_FOLDER["layout.json"]).sources;
      const [renamed] = (await savedJson(page, "layout.json")).sources;
      expect(renamed).toEqual({
        ...staff,
        file: expect.any(String),
        alsoHeaded: { "Job Title": ["Ladder"] },
      });
    });

    it("take the staff list for the roster, though the responses came first", async () => {
      const page = await open(viewer.url, TODAY);
      await choose(page, {
        "responses.csv": "Email,Job Title,Completion time\nodile@pellam.example,Partner,2025-01-06 09:12\n",
      });
      await press(page, "Say what the columns are");
      await headline(page).toMatch(/^Of 1 person/);
      await choose(page, { "Staff list.csv": PELLAM["Staff list.csv"] });
      await headline(page).toMatch(/^Of 7 people/);
      const { sources } = await savedJson(page, "layout.json");
      expect(sources.filter(({ columns }) => columns.role).map(({ file }) => file)).toEqual([
        "Staff list.csv",
      ]);
    });

    it("do not let the headline seem sure while no return is read", async () => {
      const page = await open(viewer.url, TODAY);
      await choose(page, {
        "Staff list.csv": PELLAM["Staff list.csv"],
        "a.json": PELLAM_FOLDER["policy.rulebook.json"],
      });
      await page.locator(".columns").waitFor();
      await press(page, "Done");
      await headline(page).toMatch(/6 to chase.*No return/);
    });

    it("save the characters and the order of dates, which do not spoil the page's own file", async () => {
      const cyrillic = Buffer.from(PELLAM["Staff list.csv"].replace("Tomas", "\xd2\xee\xec"), "latin1");
      const page = await openFirm({ "2025-02-16/Staff list.csv": cyrillic });
      await press(page, "Say what the columns are");
      await pick(page, "Characters", "Cyrillic");
      await pick(page, "Read 05/01/2026 as", "5 January (day first)");
      await press(page, "Done");
      await beginClosing(page, "Том Ross", "Болел");
      await press(page, "Record it");
      await press(page, "Close");
      const again = await open(viewer.url, TODAY);
      const { zip, files } = await saveFirm(page);
      expect(JSON.parse(files["layout.json"]!)).toMatchObject({ encoding: "windows-1251", dateOrder: "dmy" });
      await choose(again, zip);
      await press(again, "Том Ross");
      await shown(again, ".matters").toMatch(/Closed.*Болел/s);
    });
  });

  describe("the rulebook", () => {
    it("shows the deadline that is in force, and changing it changes the check", async () => {
      const page = await openFirm();
      await press(page, "Change PR");
      expect(await field(page, "Partner deadline: month").inputValue()).toBe("01");
      await pick(page, "Partner deadline: month", "February");
      await headline(page).toContain("1 to chase");
      expect(await seriousViolations(page)).toEqual([]);
      const answers = page.getByRole("group", { name: "I have complied with the independence policy" });
      expect((await answers.getByText(/^Yes/).boundingBox())!.height).toBeLessThan(30);
      expect(await page.locator("main").innerText()).not.toMatch(/complies|Gate \d|JSON/);
    });

    it("shows a value that it refuses, and lets no first day excuse those who missed the deadline", async () => {
      const page = await openFirm();
      await press(page, "Change PR");
      const firstDay = page.getByLabel("Check joiners, leavers and events from");
      await firstDay.fill("2025-01-01");
      await field(page, "Grace").fill("-3");
      await field(page, "Name").focus();
      await shown(page, ".refusal").toMatch(
        /whole number.*It is still 0.*would excuse everybody.*It is still 2024-01-01/s,
      );
      expect([await firstDay.inputValue(), await field(page, "Grace").inputValue()]).toEqual([
        "2025-01-01",
        "-3",
      ]);
      await headline(page).toMatch(AT_FIRST);
    });

    it("does not move the periods from under a closing unless that is meant", async () => {
      const page = await openFirm();
      await beginClosing(page, "Tomas Ross", "Was abroad");
      await press(page, "Record it");
      await press(page, "Close");
      await press(page, "Change PR");
      expect(await field(page, "End of the period: day").isDisabled()).toBe(true);
      await field(page, "It changes from").fill("2025-03-01");
      await press(page, "Add: It changes from");
      await pick(page, "How often", "Every quarter");
      await press(page, "Done");
      await field(page, "As at").fill("2025-04-20");
      await shown(page, "#people tr:has-text('Tomas')").toMatch(/Not yet due.*2025-04-30/s);
    });

    it("keeps the job titles, answers and name under another preset, and Undo brings back the dates", async () => {
      const page = await openFirm();
      await press(page, "Change PR");
      await page.getByText("Try the dates of another").click();
      await press(page, /^A report of transactions/);
      await shown(page, ".badge").toBe("All sorted");
      expect(await savedJson(page, "policy.rulebook.json")).toMatchObject({
        id: "PR",
        questions: { complies: ["Yes"] },
      });
      await shown(page, "li:has-text('Receptionist') option:checked").toContain("need not sign");
      await press(page, /^Undo/);
      expect((await saveFirm(page)).files["policy.rulebook.json"]).toBe(
        PELLAM_FOLDER["policy.rulebook.json"],
      );
    });
  });

  describe("saving in place", () => {
    /** The browser's private folder stands in for one on the disk, since no test can answer its picker. */
    async function openFolder(onTestFinished, permission: string) {
      const server = await viewer.host();
      onTestFinished(() => server.close());
      const page = await open(server.resolvedUrls.local[0], { today: "2025-02-23" });
      await page.evaluate(`(async () => {
        const root = await (await navigator.storage.getDirectory()).getDirectoryHandle("pellam", { create: true });
        root.requestPermission = async () => "${permission}";
        window.showDirectoryPicker = async () => root;
        window.write = async (path, text) => {
          const [name, folder] = path.split("/").reverse();
          const within = folder ? await root.getDirectoryHandle(folder, { create: true }) : root;
          await new Blob([text]).stream().pipeTo(await (await within.getFileHandle(name, { create: true })).createWritable());
        };
        window.read = async (folder = root, at = "") => {
          const files = {};
          for await (const [name, each] of folder)
            Object.assign(files, each.kind === "file" ? { [at + name]: await (await each.getFile()).text() } : await read(each, at + name + "/"));
          return files;
        };
        for (const file of ${JSON.stringify(Object.entries(PELLAM_FOLDER))}) await write(...file);
      })()`);
      await page.getByText("Choose a folder").click();
      await beginClosing(page, "Tomas Ross", "Was abroad");
      await press(page, "Record it");
      await press(page, "Close");
      return { page, onDisk: () => page.evaluate<Record<string, string>>("read()") };
    }

    it("writes the week's download and the closings, and moves what was left out", async ({
      onTestFinished,
    }) => {
      const { page, onDisk } = await openFolder(onTestFinished, "granted");
      await press(page, "Leave out Staff list.csv");
      await choose(page, PELLAM);
      await shown(page, "#subhead").toContain("2025-02-23");
      await press(page, "Save changes");
      await shown(page, "#news").toContain("Saved in the folder pellam.");
      const files = await onDisk();
      expect(Object.keys(files).sort()).toEqual([
        ".left-out/2025-02-16/Staff list.csv",
        "2025-02-16/Confirmation responses.csv",
        "2025-02-23/Confirmation responses.csv",
        "2025-02-23/Staff list.csv",
        "layout.json",
        "policy.rulebook.json",
        "resolutions.csv",
      ]);
      expect(files["resolutions.csv"]).toContain("Was abroad");
      expect(await isWarnedOnLeaving(page)).toBe(false);
    });

    it("gives a zip, and writes nothing, if the user declines", async ({ onTestFinished }) => {
      const { page, onDisk } = await openFolder(onTestFinished, "denied");
      expect((await saveFirm(page)).files["resolutions.csv"]).toContain("Was abroad");
      expect(await onDisk()).toEqual(PELLAM_FOLDER);
    });

    it("gives a zip, and writes nothing, if a colleague has saved meanwhile", async ({ onTestFinished }) => {
      const { page, onDisk } = await openFolder(onTestFinished, "granted");
      await page.evaluate('write("resolutions.csv", "theirs")');
      expect((await saveFirm(page)).files["resolutions.csv"]).toContain("Was abroad");
      await shown(page, "#news").toContain("resolutions.csv has changed in the folder");
      expect(await onDisk()).toEqual({ ...PELLAM_FOLDER, "resolutions.csv": "theirs" });
    });
  });

  it("gives a download another day, and puts back a file that was left out", async () => {
    const page = await openFirm();
    await field(page, "Day of the download of 2025-02-16").fill("2025-02-10");
    await press(page, "Change the day");
    await shown(page, "#subhead").toContain("as at 2025-02-10");
    await press(page, "Leave out Staff list.csv");
    await headline(page).toBe("Nothing was checked.");
    await shown(page, ":focus").toContain("Confirmation responses.csv");
    await page.getByText("1 file left out").click();
    await press(page, "Put back Staff list.csv");
    await headline(page).toMatch(AT_FIRST);
  });

  it("says so when a zip is damaged, and keeps what was open", async () => {
    const page = await openFirm();
    await choose(page, { "cut.zip": "PK" });
    await shown(page, "#news").toContain("cut.zip could not be opened");
    await headline(page).toMatch(AT_FIRST);
  });
});
