// What the page does to layouts and rulebooks, and how it searches. None of it needs a browser.
import { type Layout, parseLayout, type Source } from "@attest/register";
import { defineRulebook, dueDates, findRole, parseRulebook } from "@attest/rulebook";
import { preset } from "@attest/rulebook/authoring";
import { describe, expect, it } from "vitest";
import { received } from "../src/firm/arrivals.js";
import { type Firm, inUse, layoutOf, NO_FIRM, sourcesOf } from "../src/firm/firm.js";
import { resolutionsPath, withRows } from "../src/firm/resolutions.js";
import { tidied, useOf, withCarry, withMeaning, withSorting, withUse } from "../src/views/columns/edits.js";
import {
  spacedFrom,
  termsFrom,
  withAmendment,
  withPeriodsEnd,
  withTerms,
  withTitle,
} from "../src/views/rulebook/edits.js";
import { open } from "../src/worker/intake.js";
import { search, searchTextOf } from "../src/worker/search.js";

const HEADERS = ["ID", "First", "Last", "Email", "Title", "Status"];
const ROSTER: Source = { file: "staff.csv", columns: { person: "id", role: "Title" }, ignore: ["Email"] };
const LAYOUT: Layout = { formatVersion: 1, sources: [ROSTER] };

const CLOSINGS = "person,closes,closed on,closed by";

/** The firm after it is given a folder, or loose files if that has no name. */
async function given(firm: Firm, name: string, files: Record<string, string>, today = "2026-02-16") {
  const listed = Object.entries(files).map(([path, text]) => ({ path, file: new Blob([text]) }));
  return received(firm, [await open({ name, files: listed })], today);
}

const firmOf = (files: Record<string, string> = {}, layout = LAYOUT) =>
  given(NO_FIRM, "firm", { "layout.json": JSON.stringify(layout), ...files });
const pathsOf = ({ files }: Firm) => files.map(({ path }) => path).sort();

describe("saying what a column is", () => {
  it("moves a field to the column, and leaves the old one unsaid so that it is reported", () => {
    const source = tidied(withUse(ROSTER, "Email", "person", HEADERS));
    expect(source).toEqual({ file: "staff.csv", columns: { person: "Email", role: "Title" } });
    expect(useOf(source, "ID")).toBe("");
  });

  it("joins the parts of a name in the file's order, whichever is picked first", () => {
    const source = withUse(withUse(ROSTER, "Last", "name", HEADERS), "First", "name", HEADERS);
    expect(source.columns.name).toEqual(["First", "Last"]);
  });

  it("does not carry what one column's cells stood for over to another", () => {
    const source = withMeaning(ROSTER, "person", "7", "8");
    expect(tidied(withUse(source, "Email", "person", HEADERS)).values).toBeUndefined();
  });

  it("takes a column for the new name of one that has gone, and keeps what was said of that", () => {
    const source = withMeaning(ROSTER, "role", "SM", "Senior Manager");
    expect(tidied(withUse(source, "Grade", "role", ["ID", "Grade"]))).toEqual({
      ...source,
      alsoHeaded: { Title: ["Grade"] },
    });
  });

  it("sorts only the statuses that it is told of", () => {
    let source = withUse(ROSTER, "Status", "rows", HEADERS);
    source = withSorting(withSorting(source, "Status", "Done", "drop"), "Status", "done", "keep");
    expect(source.rows).toEqual({ Status: { keep: ["done"], drop: [] } });
  });

  it("keeps the layout sound when a column is shown in reports, and then is not", () => {
    const shown = tidied(withCarry(ROSTER, "Email", true));
    expect(parseLayout({ ...LAYOUT, sources: [shown] }).ok).toBe(true);
    expect(tidied(withCarry(shown, "Email", false))).toEqual(ROSTER);
  });
});

it("moves a job title from one role to another, however it is spelt", () => {
  const result = parseRulebook(
    withTitle(preset("quarterly-report").rulebook, "Portfolio-Manager", "non_access_person"),
  );
  expect(result.ok && findRole("portfolio manager", result.rulebook)).toEqual({
    name: "non_access_person",
    exempt: true,
  });
});

describe("changing a rulebook", () => {
  const yearly = defineRulebook({
    formatVersion: 1,
    id: "A",
    grace: { days: 0 },
    roles: { staff: { due: { on: ["01-31"] }, aliases: ["Senior"] } },
    recurring: { periodsEnd: ["12-31"], trackedFrom: "2025-01-01" },
  });
  const dueOn = (data, from: string) =>
    dueDates({ role: "Senior", from, rulebook: defineRulebook(data) })?.dueOn;

  it("leaves the deadlines before a change of policy as they were", () => {
    const roles = { staff: { due: { on: ["01-15"] } } };
    const data = withTerms(withAmendment(yearly, "2026-06-01", true), "2026-06-01", { roles });
    expect([dueOn(data, "2025-12-31"), dueOn(data, "2026-12-31")]).toEqual(["2026-01-31", "2027-01-15"]);
    expect(termsFrom(data, "2026-06-01").roles).toEqual(roles);
  });

  it.each(["", "2026-01-01"])("does not leave four quarters with one yearly deadline, from %j", (from) => {
    const data = withPeriodsEnd(
      from ? withAmendment(yearly, from, true) : yearly,
      from,
      spacedFrom("12-31", 4),
    );
    expect(dueOn(data, "2026-03-31")).toBe("2026-04-30");
  });

  it.each([
    ["12-31", 4, ["03-31", "06-30", "09-30", "12-31"]],
    ["06-30", 2, ["06-30", "12-31"]],
    ["11-30", 4, ["02-29", "05-31", "08-31", "11-30"]],
    ["12-15", 2, ["06-15", "12-15"]],
  ])("spaces periods from %s, %i a year", (day, count, ends) => {
    expect(spacedFrom(day, count)).toEqual(ends);
  });
});

describe("where files go", () => {
  it("puts loose exports in the day's download, and an earlier copy of that day aside", async () => {
    const layout = { ...LAYOUT, sources: [{ ...ROSTER, file: "staff*.csv" }] };
    const once = await given(await firmOf({ "2026-02-09/staff.csv": "a" }, layout), "", { "staff.csv": "b" });
    expect(pathsOf(await given(once, "", { "staff (1).csv": "c" }))).toEqual([
      ".left-out/2026-02-16/staff.csv",
      "2026-02-09/staff.csv",
      "2026-02-16/staff (1).csv",
      "layout.json",
    ]);
  });

  it("keeps undated exports as an earlier download when new ones come", async () => {
    const firm = await given(await firmOf({ "exports/staff.csv": "a" }), "", { "staff.csv": "b" });
    expect(pathsOf(firm)).toEqual(["2026-02-15/staff.csv", "2026-02-16/staff.csv", "layout.json"]);
  });

  it("refuses a folder of firms, and mixes none with another", async () => {
    const layout = JSON.stringify(LAYOUT);
    await expect(
      given(NO_FIRM, "clients", { "a/layout.json": layout, "b/layout.json": layout }),
    ).rejects.toThrow("a/layout.json");
  });

  it("gives each setting the name that the command looks for, and takes the layout that the command would", async () => {
    const firm = await firmOf({
      "layout (1).json": JSON.stringify({ ...LAYOUT, engagement: "Other" }),
      "old/Policy (2).json": JSON.stringify(preset("iar-1").rulebook),
      "clients.csv": "Entity,Ticker\nAlder plc,ALD\n",
    });
    expect(pathsOf(firm)).toEqual([
      ".left-out/layout (1).json",
      "Policy.rulebook.json",
      "layout.json",
      "restricted.csv",
    ]);
    expect(layoutOf(firm)).toEqual(LAYOUT);
  });
});

describe("the file of resolutions", () => {
  it("gets one source, which gains a field when a row needs it", async () => {
    const once = withRows(await firmOf(), () => [{ person: "7", closes: "no_return" }]);
    const twice = withRows(once, (rows) => [
      ...rows,
      { person: "7", concern: "A loan", "concern date": "2026-02-16" },
    ]);
    expect(sourcesOf(twice).map(({ file, columns }) => [file, columns.concern])).toEqual([
      ["staff.csv", undefined],
      ["resolutions.csv", "concern"],
    ]);
    expect(parseLayout(layoutOf(twice)).ok).toBe(true);
  });

  it("takes each row of two copies once, with the firm's own columns", async () => {
    const firm = await firmOf({
      "resolutions (1).csv": `${CLOSINGS}\n7,no_return,2026-02-01,Vi\n8,no_return,2026-02-02,Vi\n`,
      "resolutions.csv": `${CLOSINGS},Ticket\n7,no_return,2026-02-01,Vi,T-1\n`,
    });
    const [file, another] = inUse(firm, "resolutions");
    expect([file!.path, another]).toEqual(["resolutions.csv", undefined]);
    expect((await file!.blob.text()).split("\r\n").slice(1)).toEqual([
      "7,no_return,,,2026-02-01,Vi,,,T-1",
      "8,no_return,,,2026-02-02,Vi,,,",
      "",
    ]);
  });

  it("is never a file that the firm already has, or that another source would read", async () => {
    expect(resolutionsPath(await firmOf({ "Resolutions.csv": "Motion,Carried\n" }))).toBe(
      "closed-matters.csv",
    );
    expect(
      resolutionsPath(await firmOf({}, { ...LAYOUT, sources: [{ ...ROSTER, file: "*.csv" }] })),
    ).toBeUndefined();
  });
});

it.each([
  ["a.json", JSON.stringify(preset("iar-1").rulebook), "rulebook"],
  ["a.json", '{ "roles": {,', "rulebook"],
  ["a.json", JSON.stringify(LAYOUT), "layout"],
  ["a.json", '{ "formatVersion": 1, "registers": [{ "attesters": [] }] }', "records"],
  ["a.csv", "Entity,Ticker,Restricted from\nAlder plc,ALD,2026-01-01\n", "restricted"],
  ["a.csv", "Name,Job Title\nAnn Lee,Manager\n", "records"],
  ["a.csv", "person;closes;period;about;closed on;closed by;note;kind\n", "resolutions"],
  ["a.csv", "person,closes,period,about,closed on,closed by,note,note\n", "records"],
  ["a.csv", "person,role,closes,closed on,closed by\n", "records"],
  ["a.csv", "person,Job Title,closes,closed on,closed by\nAnn Lee,Manager,,,\n", "records"],
])("takes %s with %j for %s", async (name, text, kind) => {
  expect((await open({ name: "", files: [{ path: name, file: new Blob([text]) }] })).files[0]!.kind).toBe(
    kind,
  );
});

it.each([
  ["łukasz", ["Lukasz Weiß"]],
  ["weiss lukasz", ["Lukasz Weiß"]],
  ["dsouza", ["Zoë D’Souza"]],
  ["zoe souza", ["Zoë D’Souza"]],
  ["101", ["00101"]],
  ["p-12", ["P-1201"]],
  ["田中", ["山田中一"]],
  ["nobody", []],
])("finds by %j only %j", (query, found) => {
  const names = ["Lukasz Weiß", "Zoë D’Souza", "00101", "01010", "P-1201", "山田中一"];
  expect(search(names, (name) => searchTextOf([name]), query)).toEqual(found);
});
