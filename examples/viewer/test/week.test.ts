// A manager's first week and their second, from the single file, with nothing but a mouse and the firm's exports.
import { spawnSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { Report } from "@attest/register/report";
import type { Page } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { folderOf } from "../../../packages/register/test/cli/files.js";
import {
  describeInBrowser,
  listed,
  open,
  PHONE,
  scrollsSideways,
  seriousViolations,
  shown,
  takeFaults,
} from "./browser.js";
import { buildViewer, checked, choose, drop, press, save } from "./viewer.js";

const inRepository = (path: string) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));
const firmFile = (name: string) => readFileSync(inRepository(`examples/audit-firm/${name}`));

const DAY = "2026-02-16";
const NOTE = 'Was ill; said "sorry", and filed';

const field = (page: Page, label: string) => page.getByLabel(label, { exact: true });
const pick = (page: Page, label: string, choice: string) =>
  page.getByRole("combobox", { name: label }).first().selectOption({ label: choice });

async function showGroup(page: Page, title: string): Promise<void> {
  await page.locator(".groups label", { hasText: title }).click();
}

async function closeMatter(page: Page, person: string, note: string): Promise<void> {
  await press(page, person);
  await press(page, /^Close this matter/);
  await field(page, "Closed by").fill("Imogen Thornbury");
  await field(page, "Why").fill(note);
  await press(page, "Add to resolutions.csv");
  await shown(page, ".matters").toContain(`Closed by Imogen Thornbury on ${DAY}`);
}

/** Tries to leave, and stays if the browser asks. */
async function isWarnedOnLeaving(page: Page): Promise<boolean> {
  const outcome = Promise.race([
    page.waitForEvent("dialog").then(() => true),
    page.waitForEvent("close").then(() => false),
  ]);
  await page.close({ runBeforeUnload: true });
  const isWarned = await outcome;
  expect(takeFaults()).toEqual(isWarned ? ["A script opened a dialog: beforeunload "] : []);
  return isWarned;
}

describeInBrowser("a manager's week", () => {
  let viewer;
  beforeAll(async () => {
    viewer = await buildViewer();
  });
  afterAll(() => viewer?.remove());

  it("goes from raw exports to a worklist and a closed matter, which next week's page and the command both read", async () => {
    const at = folderOf({ "restricted.csv": String(firmFile("restricted.csv")) });
    cpSync(inRepository("examples/audit-firm/exports"), at("exports"), { recursive: true });
    const keep = async (page: Page, button: string, folder = "") => {
      const { name, bytes } = await save(page, button);
      writeFileSync(at(`${folder}${name}`), bytes);
      return name;
    };
    const page = await open(viewer.url);
    await field(page, "As at").fill(DAY);
    await drop(page, at("exports"), at("restricted.csv"));

    await shown(page, ".badge").toContain("13 of 14 people on the roster");
    expect(await seriousViolations(page)).toEqual([]);
    await page
      .getByLabel("maya.brandt@thornbury.example is on the roster as")
      .fill("maya.castellano@thornbury.example");
    await press(page, /^Same person/);
    await shown(page, ".badge").not.toContain("13 of 14");
    await page.getByLabel("Firm's name").fill("Thornbury & Vale");
    await pick(page, "Time zone", "America/New York");
    expect(await keep(page, "Save the layout")).toBe("layout.json");

    await shown(page, "#headline").toMatch(/0 to chase, 14 not decided/);
    await press(page, "Make your rulebook");
    for (const title of ["Audit Manager", "Audit Senior", "Audit Associate"]) {
      await pick(page, `${title} counts as`, "Professional staff (owes returns)");
    }
    await pick(page, "Office Coordinator counts as", "Support staff (exempt)");
    await shown(page, ".badge").toBe("All sorted");
    await shown(page, ".editor-actions").toContain('Say which answers to "complies" are in order');
    await page.getByRole("group", { name: "complies" }).getByLabel(/^Yes/).check();
    await page.getByRole("group", { name: "interests" }).getByLabel("Do not look").check();
    await page.getByLabel("First day that counts").fill("2025-10-01");
    await page.getByRole("group", { name: "Partner: due on" }).getByLabel("Day").selectOption("15");
    await field(page, "Name").fill("TV 2026");
    await page.getByLabel("This is our firm's policy").check();
    expect(await seriousViolations(page)).toEqual([]);
    expect(await keep(page, "Save the rulebook")).toBe("tv-2026.rulebook.json");

    await shown(page, "#subhead").toBe(
      `Thornbury & Vale, as at ${DAY}, under rulebook TV 2026, with 3 restricted entities.`,
    );
    expect(await page.locator("#notices").innerText()).toBe("");
    await showGroup(page, "For review");
    await shown(page, "#people tbody").toMatch(/Declan Foy.*restricted entity.*Samir Haddad.*"complies"/s);
    await showGroup(page, "To chase");
    await listed(page).toEqual(["Tobias Wren", "Noel Abara", "Rafael Quintero", "Jonah Whitlock"]);
    await pick(page, "Coming due means within", "30 days");
    const reminders = String((await save(page, "Download Reminders")).bytes);
    expect(reminders.match(/[\w.]+@thornbury\.example/g)).toEqual(
      ["tobias.wren", "noel.abara", "bea.okonkwo"].map((name) => `${name}@thornbury.example`),
    );

    await closeMatter(page, "Rafael Quintero", NOTE);
    await shown(page, "dialog h2").toContain("Satisfied");
    expect(await seriousViolations(page)).toEqual([]);
    await press(page, "Close");
    await listed(page).toEqual(["Tobias Wren", "Noel Abara", "Jonah Whitlock"]);
    expect(await isWarnedOnLeaving(page)).toBe(true);
    await press(page, "Remove all");
    await press(page, "Keep it");
    await keep(page, "Save resolutions.csv", "exports/");
    expect(await isWarnedOnLeaving(page)).toBe(false);

    const nextWeek = await open(viewer.url);
    await field(nextWeek, "As at").fill("2026-02-23");
    await drop(
      nextWeek,
      ...["exports", "layout.json", "tv-2026.rulebook.json", "restricted.csv"].map((name) => at(name)),
    );
    await showGroup(nextWeek, "To chase");
    await listed(nextWeek).toEqual(["Tobias Wren", "Noel Abara", "Jonah Whitlock"]);

    const flags =
      "--layout layout.json --rulebook tv-2026.rulebook.json --restricted restricted.csv --as-at 2026-02-23 --due-within 14 --format json";
    const command = [
      inRepository("packages/register/bin/attest.js"),
      "check",
      "exports",
      ...flags.split(" "),
    ];
    const { stdout } = spawnSync(process.execPath, command, { cwd: at("."), encoding: "utf8" });
    const report: Report = JSON.parse(stdout);
    expect(report).toEqual(JSON.parse(String((await save(nextWeek, "Download JSON")).bytes)));
    expect(report.registers[0]!.people.find(({ ref }) => ref === "01007")!.status).toBe("satisfied");
    expect(report.registers[0]!.sources!.find(({ file }) => file.endsWith("resolutions.csv"))!.read).toBe(4);
  });

  it("gives a layout that has no place for resolutions one, and keeps each closing", async () => {
    const layout = JSON.parse(String(firmFile("layout.json")));
    layout.sources = layout.sources.filter(({ file }) => !file.startsWith("resolutions"));
    const names = ["employees-2026-02-16.csv", "independence-confirmation.csv", "job-history.csv"];
    const page = await open(viewer.url);
    await field(page, "As at").fill(DAY);
    await choose(page, {
      ...Object.fromEntries(names.map((name) => [name, firmFile(`exports/${name}`)])),
      "ours.json": JSON.stringify(layout),
      "policy.json": firmFile("independence.rulebook.json"),
    });
    for (const person of ["Rafael Quintero", "Samir Haddad"]) {
      await closeMatter(page, person, NOTE);
      await press(page, "Close");
    }
    await press(page, "Rafael Quintero");
    await shown(page, ".matters").toContain(`${DAY}: ${NOTE}`);
    await shown(page, "dialog .notice button").toBe("Save ours.json\nSave resolutions.csv");
  });

  it("mends a layout whose file was renamed and lost a column, and keeps what it said of the rest", async () => {
    const page = await open(viewer.url);
    await field(page, "As at").fill(DAY);
    await choose(page, {
      "employees.csv": String(firmFile("exports/employees-2026-02-16.csv")).replace(
        "Reporting To",
        "Manager",
      ),
      "responses.csv": firmFile("exports/independence-confirmation.csv"),
      "job-history.csv": firmFile("exports/job-history.csv"),
      "layout.json": firmFile("layout.json"),
      "policy.json": firmFile("independence.rulebook.json"),
    });
    await press(page, "Say what the columns are");
    await press(page, "Stop looking for Reporting To");
    await page.getByLabel("Show in reports: Manager").check();
    await pick(page, "It is now called", "responses.csv");
    await shown(page, ".who").toContain("is maya.castellano@thornbury.example");
    await press(page, "Try it first");
    await shown(page, "#headline").toMatch(/^Of 16 people: \d to chase, 0 not decided.* days\.$/);
  });

  it("takes columns that nobody could guess by pointing, on a phone, and counts the matches as it goes", async () => {
    const page = await open(viewer.url, PHONE);
    await field(page, "As at").fill(DAY);
    await page.getByLabel("Preset").selectOption("quarterly-report");
    await choose(page, {
      "staff.csv":
        "Email,Name,Job Title,Since\nann@x.example,Ann Lee,Trader,2025-10-06\nbo@x.example,Bo Chan,Analyst,2025-10-06\n",
      "log.csv": [
        "Email,C1,C2,C3,C4",
        "ann@x.example,hr@x.example,2025-10-09,Autumn,Green",
        "ann@x.example,hr@x.example,2026-01-09,Winter,Green",
        "bo@x.example,hr@x.example,2025-10-09,Autumn,Green",
        "bo@x.example,hr@x.example,2026-01-09,Winter,Amber\n",
      ].join("\n"),
    });
    await page.locator(".columns").first().waitFor();
    const log = page.getByRole("region", { name: "log.csv" });
    await press(page, "Use it: log.csv");
    const say = (header: string, use: string) =>
      log.getByLabel(`${header} is`, { exact: true }).selectOption(use);
    await say("C1", "person");
    await shown(page, ".badge").toContain("0 of 1 person on the roster");
    await say("Email", "person");
    await shown(page, ".badge").toBe("2 of 2 people on the roster\n2 of 2 people on the roster");
    await say("C1", "ignore");
    await say("C2", "filed");
    await say("C3", "covers to");
    await field(page, "Autumn").fill("2025-10-06");
    await field(page, "Winter").fill("2025-12-31");
    await say("C4", "rows");
    await shown(page, ".editor-actions").toContain("say which rows count, under C4");
    await pick(page, "Green", "Counts");
    await pick(page, "Amber", "Does not count");
    await page.getByLabel("does not record what people declared").check();
    await field(page, "Since is").selectOption("joined");
    expect(await scrollsSideways(page)).toBe(false);

    await press(page, "Cancel");
    await press(page, "Keep it");
    await press(page, "Try it first");
    await checked(page);
    await shown(page, "#headline").toMatch(/^Of 2 people: 1 to chase, 0 not decided/);
    await shown(page, "#people tbody tr:first-child").toMatch(/Bo Chan.*Missing.*2025-12-31/s);
    await shown(page, ".unsaved").toContain("Save layout.json");
  });
});
