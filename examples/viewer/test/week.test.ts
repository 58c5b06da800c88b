// Two firms, each from nothing to its second year, with a mouse and the firm's downloads.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import type { Page } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { folderOf } from "../../../packages/register/test/cli/files.js";
import {
  describeInBrowser,
  isWarnedOnLeaving,
  listed,
  open,
  PHONE,
  scrollsSideways,
  seriousViolations,
  shown,
} from "./browser.js";
import { KESTREL, KESTREL_YEAR_TWO, PELLAM, PELLAM_YEAR_TWO } from "./firms.js";
import { buildViewer, checked, choose, field, pick, press, save, saveFirm, showGroup } from "./viewer.js";

const COMMAND = fileURLToPath(new URL("../../../packages/register/bin/attest.js", import.meta.url));

/** What holds of every screen. */
async function look(page: Page): Promise<void> {
  await checked(page);
  expect(await seriousViolations(page)).toEqual([]);
  expect(await scrollsSideways(page)).toBe(false);
  expect(await page.locator("main").innerText()).not.toMatch(
    /\{ ?"|In the layout:|\s--[a-z]|attest (check|layout)/,
  );
}

async function closeMatter(page: Page, person: string, by: string): Promise<void> {
  await press(page, person);
  await press(page, /^Close this matter/);
  await field(page, "Closed by").fill(by);
  await field(page, "Why").fill("Seen on paper");
  await press(page, "Record it");
  await shown(page, ".matters").toContain(`Closed by ${by}`);
  await look(page);
  await press(page, "Close");
}

describeInBrowser("a firm's first two years", () => {
  let viewer;
  beforeAll(async () => {
    viewer = await buildViewer();
  });
  afterAll(() => viewer?.remove());

  it("takes an audit firm from two exports to a zip that the page and the command both open", async () => {
    const first = await open(viewer.url, { today: "2025-02-17" });
    await choose(first, PELLAM);
    await shown(first, ".notice").toContain('What is "Read the handbook"?');
    await look(first);
    await press(first, "It does not matter, whatever it says");
    await pick(first, "cleo.hart@pellam.example is", "Cleo Brandt (00131)");
    await press(first, /^Same person/);
    await field(first, "Firm's name").fill("Pellam & Ross");
    await press(first, "Done");

    await press(first, "Make your rulebook");
    await press(first, /^A yearly confirmation/);
    for (const title of ["Audit Manager", "Audit Senior"])
      await pick(first, `${title} counts as`, "Professional staff (must sign)");
    await pick(first, "Receptionist counts as", "Support staff (need not sign)");
    await shown(first, ".editor-actions").toContain(
      '"I have complied with the independence policy" are in order',
    );
    await first.getByLabel(/^Yes/).check();
    await pick(first, "The first return to check", "Due 2025-01-31, for the period to 2024-12-15");
    await first.getByLabel("This is our firm's policy").check();
    expect((await first.locator(".words").innerText()).split(/\s+/).length).toBeLessThan(200);
    await look(first);
    await press(first, "Done");
    await shown(first, "#headline").toMatch(
      /^Of 7 people: 2 to chase, 0 not decided, 1 for review.* days\.$/,
    );
    expect(await first.locator("#notices").innerText()).toBe("");
    await closeMatter(first, "Tomas Ross", "Odile Pellam");
    expect(await isWarnedOnLeaving(first)).toBe(true);
    const { zip } = await saveFirm(first);
    await look(first);
    expect(await isWarnedOnLeaving(first)).toBe(false);

    const second = await open(viewer.url, { today: "2026-02-16" });
    await choose(second, zip);
    await shown(second, "#subhead").toContain("as at 2025-02-17");
    await choose(second, PELLAM_YEAR_TWO);
    await shown(second, "#headline").toBe("Nothing was checked.");
    await look(second);
    await press(second, "Look at the columns");
    await shown(second, ".notice").toContain('No column has the header "Job Title"');
    await look(second);
    await press(second, 'It is now "Ladder"');
    for (const mend of ["another wording", "has been reset"])
      await second.locator(".notice", { hasText: mend }).getByRole("button").click();
    await press(second, "Whoever is no longer listed has left");
    await look(second);
    await press(second, "Done");
    await press(second, "Settle it in Our policy");
    await pick(second, "Graduate counts as", "Professional staff (must sign)");
    await press(second, "Done");
    await shown(second, "#headline").toMatch(
      /^Of 8 people: 1 to chase, 0 not decided, 2 for review.* days\.$/,
    );
    await shown(second, "#people tbody").toMatch(
      /^Nia Okafor.*Missing.*Ivo Marsh.*2025-01-19.*Wen Zhao.*Bo Lindgren.*Not yet due/s,
    );
    await look(second);

    const { files } = await saveFirm(second);
    const at = folderOf(
      Object.fromEntries(Object.entries(files).map(([path, text]) => [`firm/${path}`, text])),
    );
    const command = [COMMAND, ..."check firm --due-within 14 --format json".split(" ")];
    const { stdout } = spawnSync(process.execPath, command, { cwd: at(), encoding: "utf8" });
    expect(JSON.parse(stdout)).toEqual(JSON.parse(String((await save(second, "Download JSON")).bytes)));
  });

  it("takes an adviser's tracker through a change of policy, on a phone, and loses nobody who is outstanding", async () => {
    const first = await open(viewer.url, { ...PHONE, today: "2025-02-17" });
    await choose(first, KESTREL);
    await pick(first, "Outstanding (3 rows)", "Does not count");
    await look(first);
    await press(first, "Done");
    await press(first, "Make your rulebook");
    await press(first, /^A report of transactions/);
    await pick(first, "Compliance Officer counts as", "Access person (must sign)");
    await pick(first, "How often", "Every year");
    await pick(first, "The first return to check", "Due 2025-01-30, for the period to 2024-12-31");
    await look(first);
    await press(first, "Done");
    await shown(first, "#headline").toMatch(/^Of 7 people: 3 to chase, 0 not decided/);
    await closeMatter(first, "Cara Voss", "Fay Dunn");
    await closeMatter(first, "Eli Roth", "Fay Dunn");
    const { zip } = await saveFirm(first);

    const second = await open(viewer.url, { ...PHONE, today: "2026-02-16" });
    await choose(second, { ...zip, ...KESTREL_YEAR_TWO });
    await press(second, "Look at the columns");
    await press(second, "That is right");
    await press(second, "Done");
    await showGroup(second, "To chase");
    await listed(second).toEqual(["Gus Hale"]);
    await shown(second, "#people tbody").toMatch(/2024-12-31.*2025-12-31/s);
    await look(second);

    await press(second, "Change Our policy");
    await field(second, "It changes from").fill("2026-02-01");
    await press(second, "Add: It changes from");
    await field(second, "Another event").fill("New code");
    await press(second, "Add: Another event");
    await field(second, "A day on which it happens to everybody").fill("2026-02-02");
    await press(second, /^Add: A day/);
    await shown(second, ".words").toMatch(/From 2026-02-01.*New code/);
    await look(second);
    await press(second, "Done");
    await shown(second, "#people tr:has-text('Ada Quill')").toMatch(/Not yet due.*2026-03-04/s);
    await shown(second, "#people tr:has-text('Gus Hale')").toMatch(/Missing.*2025-01-30/s);
  });

  it("takes columns that nobody could guess, and counts the matches as it goes", async () => {
    const page = await open(viewer.url, { today: "2026-02-16" });
    await choose(page, {
      "rulebook.json": JSON.stringify({
        formatVersion: 1,
        id: "Q",
        grace: { days: 0 },
        roles: { trader: { due: { days: 30 } } },
        recurring: { periodsEnd: ["09-30", "12-31"], trackedFrom: "2025-07-01" },
      }),
      "staff.csv": "Email,Name,Job Title\nann@x.example,Ann Lee,Trader\nbo@x.example,Bo Chan,Trader\n",
      "log.csv": [
        "Email,C1,C2,C3,C4",
        "ann@x.example,hr@x.example,2025-10-09,Autumn,Green",
        "ann@x.example,hr@x.example,2026-01-09,Winter,Green",
        "bo@x.example,hr@x.example,2025-10-09,Autumn,Green",
        "bo@x.example,hr@x.example,2026-01-09,Winter,Amber\n",
      ].join("\n"),
    });
    await press(page, "Use it: log.csv");
    const say = (header: string, use: string) =>
      page
        .getByRole("region", { name: "log.csv" })
        .getByLabel(`${header} is`, { exact: true })
        .selectOption(use);
    await say("C1", "person");
    await shown(page, ".badge").toContain("0 of 1 person on the roster");
    await say("Email", "person");
    await shown(page, ".badge").toBe("2 of 2 people on the roster\n2 of 2 people on the roster");
    await say("C1", "ignore");
    await say("C3", "covers to");
    await page.getByText("Give or change the last day").click();
    await field(page, "Autumn").fill("2025-09-30");
    await field(page, "Winter").fill("2025-12-31");
    await say("C4", "rows");
    await shown(page, ".editor-actions").toContain('Say which column is "Date filed or signed"');
    await look(page);

    // Half made, it is saved and taken up again.
    const again = await open(viewer.url, { today: "2026-02-16" });
    await choose(again, (await saveFirm(page)).zip);
    await press(again, "Finish it");
    await field(again, "C2 is").selectOption("filed");
    await shown(again, ".editor-actions").toContain("Say which rows count under C4");
    await pick(again, "Green (3 rows)", "Counts");
    await pick(again, "Amber (1 row)", "Does not count");
    await again.getByLabel("does not record what people declared").check();
    await press(again, "Done");
    await shown(again, "#headline").toMatch(/^Of 2 people: 1 to chase, 0 not decided/);
    await shown(again, "#people tbody tr:first-child").toMatch(/Bo Chan.*Missing.*2025-12-31/s);
  });
});
