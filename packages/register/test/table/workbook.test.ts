import { assess } from "@attest/register";
import { parseWorkbook } from "@attest/register/table";
import { strToU8, zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { faults, fixture, only, refusalOf } from "./results.js";
import { declaringSize, type Rows, sheetXml, workbook, workbookParts } from "./workbooks.js";

const HEADER = ["person", "role", "filed"];
const TEAM: Rows = [HEADER, ["A", "lead"]];
const read = (sheets: Record<string, Rows | string>) => parseWorkbook(workbook(sheets));
const filedIn = (cell: string | number) => read({ S: [HEADER, ["A", "lead", cell]] });

it.each(["libreoffice.xlsx", "libreoffice-1904.xlsx"])(
  "reads %s: a title, dates, merged cells, formulas, a hidden row and a total",
  (name) => {
    const register = only(parseWorkbook(fixture(name)));
    expect(register).toMatchObject({
      engagementRef: "ENG-1",
      asAt: "2026-03-31",
      attesters: [
        { ref: "Zoë Adeyemi", returns: [{ filedOn: "2026-01-05", coversTo: "2026-01-10" }] },
        { ref: "Ravi Shah", returns: [{ coversTo: "2026-01-10" }], holdings: [{ disposedOn: "2025-12-01" }] },
        { ref: "Mei Lin" },
      ],
      diagnostics: [{ code: "unreadable_line", sheet: "Register", line: 7, column: 10 }],
    });
    expect(assess(register)).toMatchObject({
      decisions: [{ status: "satisfied" }, { status: "contradicted" }, { status: "not_determinable" }],
    });
  },
);

describe("cells", () => {
  it.each([
    [46027.99, "2026-01-05"],
    [20000, "1954-10-03"],
    [80000, "2119-01-11"],
    [20260105, "2026-01-05"],
    ['<c t="d"><v>2026-01-05T23:30:00Z</v></c>', "2026-01-05"],
    ['<c t="str"><f>X</f><v>5 Jan 2026</v></c>', "2026-01-05"],
    ['<c t="str"><f>""</f><v></v></c>', undefined],
    [
      '<c t="inlineStr"><is><r><t>2026-</t></r><r><t><![CDATA[01]]>&#45;_x0030_5</t></r><rPh><t>x</t></rPh></is></c>',
      "2026-01-05",
    ],
  ])("%j in a date column is %s", (cell, day) => {
    const { attesters, diagnostics } = only(filedIn(cell));
    expect([attesters[0]?.returns[0]?.filedOn, diagnostics]).toEqual([day, []]);
  });

  it.each([
    [19999, "invalid_date"],
    [80001, "invalid_date"],
    ["46027", "invalid_date"],
    ['<c t="b"><v>1</v></c>', "invalid_date"],
    ['<c t="e"><v>#REF!</v></c>', "unreadable_line"],
    ["<c><f>A1</f><v/></c>", "unreadable_line"],
  ])("%j in a date column is an error, never a blank", (cell, code) => {
    expect(faults(filedIn(cell))).toEqual([`error ${code} 2`, "A returns"]);
  });

  it("passes over a total beside its engagement, whose formula has no saved result", () => {
    const rows = [
      ["engagement", ...HEADER],
      ["E1", "A", "lead"],
      ["E1", "Total", "<c><f>COUNTA(C2)</f></c>", 0],
    ];
    expect(faults(read({ S: rows }))).toEqual([]);
  });

  it("keeps a number in another column as a number", () => {
    expect(only(read({ S: [HEADER, [46027, "lead"]] })).attesters[0]?.ref).toBe("46027");
  });

  it("finds a cell in the far corner, with its row number", () => {
    const corner = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>';
    expect(faults(read({ S: sheetXml(TEAM).replace("</sheetData>", corner) }))).toEqual([
      "warning unused_column 1048576",
    ]);
  });

  it("joins the runs of a shared string, with the spaces between them", () => {
    const runs = ["Zoë", " ", "Adeyemi\u200B"].map(
      (text) => `<x:r><x:rPr><x:b/></x:rPr><x:t xml:space="preserve">${text}</x:t></x:r>`,
    );
    const parts = workbookParts({ S: [HEADER, ["<c t='s'><v>1</v></c>", "lead"]] });
    parts["xl/sharedStrings.xml"] = strToU8(`<x:sst>\n<x:si/>\n<x:si>\n${runs.join("\n")}</x:si></x:sst>`);
    expect(only(parseWorkbook(zipSync(parts))).attesters[0]?.ref).toBe("Zoë Adeyemi");
  });

  it("reads XML with prefixes, and text that spans many pieces of the zip", () => {
    const people = Array.from({ length: 3000 }, (_, at) => [`Zoë & ${at}`, "lead"]);
    const xml = sheetXml([HEADER, ...people]).replace(/<(\/?)/g, "<$1x:");
    const { attesters } = only(parseWorkbook(zipSync(workbookParts({ S: xml }), { level: 0 })));
    expect(attesters.map(({ ref }) => ref)).toEqual(people.map(([ref]) => ref));
  });
});

describe("sheets", () => {
  it("passes over an empty sheet, and warns of one with no header", () => {
    expect(faults(read({ Team: TEAM, Empty: [], Lists: [["lead"], ["manager"]] }))).toEqual([
      "warning unknown_section 1",
    ]);
  });

  it("makes unreadable somebody whom a sheet with no header names", () => {
    expect(faults(read({ Team: TEAM, Late: [["Late"], ["A", 46027]] }))).toEqual([
      "warning unknown_section 1",
      "error unknown_section 2",
      "A returns",
    ]);
  });

  it("takes the engagement and its date from a sheet of their own", () => {
    expect(
      only(
        read({
          Cover: [
            ["engagement", "as at"],
            ["E1", 46027],
          ],
          Team: TEAM,
        }),
      ),
    ).toMatchObject({ engagementRef: "E1", asAt: "2026-01-05", diagnostics: [] });
  });

  it("refuses a sheet with no engagement column in a file that has several", () => {
    const Team = [
      ["engagement", ...HEADER],
      ["E1", "A", "lead"],
      ["E2", "A", "lead"],
    ];
    expect(refusalOf(read({ Team, More: [HEADER, ["A", "", 46027]] }))).toMatchObject({
      code: "mixed_registers",
      sheet: "More",
      line: 2,
    });
  });
});

describe("archives", () => {
  const stored = Buffer.from(zipSync(workbookParts({ S: TEAM }), { level: 0 }));

  it.each([
    ["declares over 512 MiB", declaringSize(stored, 2 ** 29), "too_large"],
    ["holds more than it declares", declaringSize(workbook({ S: " ".repeat(2 ** 20) }), 10), "too_large"],
    ["is cut short", stored.subarray(0, -30), "cannot_read"],
    [
      "has one letter changed",
      Buffer.from(stored.toString("latin1").replace("lead", "load"), "latin1"),
      "cannot_read",
    ],
    ["has a sheet that stops half way", workbook({ S: sheetXml(TEAM).slice(0, -30) }), "cannot_read"],
    ["has no workbook", zipSync({ "a.txt": strToU8("a") }), "not_a_register"],
  ])("refuses one that %s", (_, bytes, code) => {
    expect(refusalOf(parseWorkbook(bytes)).code).toBe(code);
  });
});
