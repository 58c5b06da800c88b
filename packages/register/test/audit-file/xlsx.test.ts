import type { CheckedRegister, Outcome } from "@attest/register/files";
import { xlsxReport } from "@attest/register/report";
import { readSheets } from "@attest/register/table";
import { strFromU8, unzipSync } from "fflate";
import { afterEach, describe, expect, it, vi } from "vitest";
import { sheetOf } from "../../src/report/xlsx/table.js";
import { streamWorkbook } from "../../src/report/xlsx/workbook.js";
import { check, firm, HOSTILE, lead, namesakes, readByModel, registerText, SOUTH } from "./outcomes.js";

async function readBack(outcomes: Outcome[]) {
  const bytes = await xlsxReport(outcomes);
  const result = readSheets(bytes);
  if (!result.ok) throw new Error(result.diagnostic.message);
  const sheets = Object.fromEntries(
    result.sheets.map(({ name, rows }) => [name, rows.map(({ cells }) => cells)]),
  );
  const column = (sheet: string, title: string): string[] => {
    const [header, ...rows] = sheets[sheet];
    expect(header).toContain(title);
    return rows.map((row: string[]) => row[header.indexOf(title)] ?? "");
  };
  const parts = unzipSync(bytes);
  const xml = (sheet: string) =>
    strFromU8(parts[`xl/worksheets/sheet${Object.keys(sheets).indexOf(sheet) + 1}.xml`]!);
  return { sheets, column, xml, workbookXml: strFromU8(parts["xl/workbook.xml"]!) };
}

const outcomes = await firm();
const { sheets, column, xml, workbookXml } = await readBack(outcomes);

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

describe("the workbook", () => {
  it("has its sheets, each with a frozen header, widths and a print set-up", () => {
    const names = [
      "Summary",
      "Worklist",
      "By person",
      "Needs review",
      "Everyone",
      "Covered",
      "On time",
      "History",
      "Exceptions",
      "Interests",
      "Diagnostics",
      "Inputs",
    ];
    expect(Object.keys(sheets)).toEqual(names);
    for (const name of names)
      expect(xml(name)).toMatch(/fitToPage.*ySplit="1".*state="frozen".*<col .*landscape/);
    expect(xml("Worklist")).toContain('<autoFilter ref="A1:K4"/>');
    expect(workbookXml).toMatch(
      /_FilterDatabase.*'Worklist'!\$A\$1:\$K\$4<.*Print_Titles.*'Worklist'!\$1:\$1</,
    );
  });

  it("opens with the failures, the notice and counts that reconcile", () => {
    expect(sheets.Summary.join("\n")).toMatch(/Not checked: mail.txt.*\nRulebook IAR-1 is illustrative/);
    expect(sheets.Summary.join("\n")).toContain("All registers,,2,1,0,1,1,2,0,7,7,1");
  });

  it("names the engagement of a failure, and has no empty worklist when nothing was checked", async () => {
    const book = await readBack(await check("all.txt", registerText("EAST", []) + registerText("WEST", [])));
    expect(book.sheets.Summary.join("\n")).toMatch(
      /Not checked: EAST \(all.txt\).*\nNot checked: WEST \(all.txt\)/,
    );
    expect(Object.keys(book.sheets)).toEqual(["Summary", "Needs review", "Diagnostics", "Inputs"]);
  });

  it("tells an engagement's registers apart, and gives each its days", async () => {
    const book = await readBack(await namesakes());
    expect(book.sheets.Summary.join("\n")).toMatch(
      /SOUTH \(shares.txt\),2026-06-30.*\nSOUTH \(gifts.txt\),2026-07-31/,
    );
    expect(book.column("Inputs", "Register dated")).toEqual(["2026-06-30", "2026-06-30"]);
    expect(book.column("By person", "As at")[0]).toBe("2026-06-30 to 2026-07-31, by register");
  });

  it("lists the worklist, what needs review, everyone and the diagnostics", () => {
    expect(column("Worklist", "Person")).toEqual(["ANN LEE", "Ann Lee", "Bo Chan"]);
    expect(column("Needs review", "Status")).toEqual([
      "Not checked",
      "Has errors",
      "Contradicted",
      "Not determinable",
      "For review",
    ]);
    expect(column("Everyone", "Person")).toHaveLength(7);
    expect(column("Diagnostics", "Code")).toEqual(["invalid_date", "not_a_register"]);
    expect(column("Diagnostics", "Line")[0]).toBe("21");
    expect(column("Inputs", "File SHA-256")).toEqual(outcomes.map(({ sha256 }) => sha256));
  });

  it("cautions those, and only those, whose register has errors", () => {
    const warned = (sheet: string) =>
      column(sheet, "Person").filter((_, row) => column(sheet, "Next step")[row]!.includes("has errors"));
    expect(warned("Worklist")).toEqual(["Ann Lee", "Bo Chan"]);
    expect(warned("Everyone")).toEqual(["Bo Chan", "Ann Lee"]);
  });

  it("writes a date as a whole serial number that is formatted as a date", () => {
    expect(xml("Worklist")).toMatch(/<c r="E2" s="\d+"><v>46111<\/v>/);
    expect(column("Worklist", "Due")[0]).toBe("2026-03-30");
  });

  it("lists each person once, however their name is cased, with all that they owe", () => {
    expect(column("By person", "Person")).toEqual(["ANN LEE", "Bo Chan", "Di Roy", "Ed Fox", "Cy Dow"]);
    expect(column("By person", "Engagements")[0]).toBe("Missing (SOUTH, NORTH)");
    expect(column("By person", "Earliest due")[0]).toBe("2026-03-30");
    expect(column("By person", "As at")[0]).toBe("2026-06-30");
    expect(column("By person", "Next steps")[0]).toMatch(/2026-03-30. \(SOUTH\)\s.*2026-05-02. \(NORTH\)/);
    expect(column("By person", "Caution")[0]).toMatch(/illustrative.*has errors.*1 input was not checked/s);
  });

  it("keeps declarations and holdings off the sheet that is passed around", () => {
    expect(sheets.Everyone.join()).toMatch(/secret loan.*secret shares.*secret bonds/s);
    expect(sheets["By person"].join()).not.toContain("secret");
  });

  it("marks what a model read, with its quotations and what it dismissed", async () => {
    const book = await readBack(await readByModel());
    expect(book.column("Worklist", "Source")[0]).toMatch(/Read by a model \(small-1\).*line 11: ANN LEE/s);
    expect(book.column("By person", "Caution")[0]).toContain("Read by a model.");
    expect(book.sheets["Dismissed lines"][1]).toEqual(["minutes.txt", "small-1", "40", "Lunch was late."]);
  });

  it.each([
    ["=1+1", "=1+1"],
    ["0042", "0042"],
    [HOSTILE, HOSTILE],
    ["constructor", "constructor"],
    ["__proto__", "__proto__"],
    ["_x0041_", "_x0041_"],
    ["a\u0000\ud800\uffff😀", "a\\u0000\\ud800\\uffff😀"],
    ["long".repeat(10_000), `${"long".repeat(10_000).slice(0, 32_753)} … (cut short)`],
  ])("keeps text as text (%#)", async (ref, shown) => {
    const [checked] = (await check("south.txt", SOUTH)) as [CheckedRegister];
    const book = await readBack([{ ...checked, decisions: [{ ...checked.decisions[0]!, ref }] }]);
    expect(book.column("Everyone", "Person")).toEqual([shown]);
    expect(book.xml("Everyone")).not.toContain("<f>");
  });

  it("writes as text a day that Excel would show wrongly", async () => {
    const text = registerText("OLD", [lead("P-1", "1900-01-01")]);
    const book = await readBack(await check("old.txt", text.replace("2026-06-30", "1900-02-01")));
    expect(book.xml("Inputs")).toMatch(/<c r="D2"[^>]* t="s">/);
  });

  it.each([
    [0, { Everyone: ["n"] }],
    [2, { Everyone: ["n", "0", "1"] }],
    [5, { Everyone: ["n", "0", "1"], "Everyone 2": ["n", "2", "3"], "Everyone 3": ["n", "4"] }],
  ])("goes on in another sheet when %i rows are more than one holds", (count, expected) => {
    const sheet = sheetOf({
      name: "Everyone",
      columns: [{ title: "n", cell: (n) => n }],
      rows: Array(count).keys(),
    });
    const result = readSheets(Buffer.concat([...streamWorkbook([sheet], 2)]));
    const read =
      result.ok && result.sheets.map(({ name, rows }) => [name, rows.flatMap(({ cells }) => cells)]);
    expect(read).toEqual(Object.entries(expected));
  });

  it("is written before its last row is made", () => {
    let made = 0;
    const sheet = sheetOf({
      name: "Everyone",
      columns: [{ title: "n", cell: () => ++made }],
      rows: Array(50_000).keys(),
    });
    const [first] = streamWorkbook([sheet]);
    expect(first?.length).toBeGreaterThan(0);
    expect(made).toBeLessThan(10_000);
  });

  it("is the same bytes at any time, in any zone", async () => {
    const first = await xlsxReport(outcomes);
    vi.useFakeTimers({ now: new Date("2031-07-01T03:04:05Z"), toFake: ["Date"] });
    for (const zone of ["Pacific/Kiritimati", "America/St_Johns"]) {
      vi.stubEnv("TZ", zone);
      expect(new Date().getTimezoneOffset()).not.toBe(0);
      expect(Buffer.compare(await xlsxReport(outcomes), first)).toBe(0);
    }
  });
});
