// What the page does to layouts and rulebooks, and how it searches. None of it needs a browser.
import { type Layout, parseLayout, type Source } from "@attest/register";
import { findRole, parseRulebook } from "@attest/rulebook";
import { preset } from "@attest/rulebook/authoring";
import { describe, expect, it } from "vitest";
import { placeForResolutions } from "../src/resolutions.js";
import { tidied, useOf, withCarry, withMeaning, withSorting, withUse } from "../src/views/columns/edits.js";
import { withTitle } from "../src/views/rulebook/edits.js";
import { type Held, open } from "../src/worker/intake.js";
import { search, searchTextOf } from "../src/worker/search.js";

const HEADERS = ["ID", "First", "Last", "Email", "Title", "Status"];
const ROSTER: Source = { file: "staff.csv", columns: { person: "id", role: "Title" }, ignore: ["Email"] };
const LAYOUT: Layout = { formatVersion: 1, sources: [ROSTER] };

const held = (name: string, kind: Held["kind"]): Held => ({ name, kind, blob: new Blob() });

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

describe("the place for resolutions", () => {
  it("is given a source once", () => {
    const { layout } = placeForResolutions(LAYOUT, [])!;
    expect(parseLayout(layout).ok).toBe(true);
    expect(placeForResolutions(layout!, [])).toEqual({ name: "resolutions.csv" });
    const copy = held("week/resolutions (1).csv", "resolutions");
    expect(placeForResolutions(layout!, [copy])).toEqual({ name: copy.name, file: copy });
  });

  it("is never a file that the firm already has, or that another source would read", () => {
    expect(placeForResolutions(LAYOUT, [held("Resolutions 2026.csv", "records")])?.name).toBe(
      "closed-matters.csv",
    );
    expect(placeForResolutions({ ...LAYOUT, sources: [{ ...ROSTER, file: "*.csv" }] }, [])).toBeUndefined();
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
  ["a.csv", "person,closes,period,about,closed on,closed by,note,kind,Ticket\n", "records"],
])("takes %s with %j for %s", async (name, text, kind) => {
  expect((await open({ name, file: new Blob([text]) })).kind).toBe(kind);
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
