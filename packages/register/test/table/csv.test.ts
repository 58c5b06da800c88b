import { readFileSync } from "node:fs";
import { parseCsv, readSheets } from "@attest/register/table";
import { describe, expect, it } from "vitest";
import { FIELD_RECORDS } from "../../src/model/fields.js";
import { csv, faults, only, refusalOf } from "./results.js";

const HEADER = "person,role,filed,declared,holding";
const A = "A,lead,2026-01-05,a loan,";
const B = "B,lead,,,";
const CLEAN = [HEADER, A, B];

describe("as people save it", () => {
  it.each(["\r\n", "\r"])("reads lines that end in %j as those that end in a line feed", (end) => {
    const text = `sep=;\nperson;declared\nA;"a loan\n\nshares"\n\nB;"none"\nC;\n`;
    const rowsOf = (saved: string) => readSheets(Buffer.from(saved));
    const rows = [{ line: 2 }, { line: 3, cells: ["A", "a loan\n\nshares"] }, { line: 7 }, { line: 8 }];
    expect(rowsOf(text)).toMatchObject({ sheets: [{ rows }] });
    expect(rowsOf(text.replaceAll("\n", end))).toEqual(rowsOf(text));
  });

  it.each(
    Object.entries({
      semicolons: CLEAN.map((line) => line.replaceAll(",", ";")),
      tabs: CLEAN.map((line) => line.replaceAll(",", "\t")),
      "a sep= line": ["sep=^", ...CLEAN.map((line) => line.replaceAll(",", "^"))],
      "a byte-order mark and mixed line ends": [`\uFEFF${HEADER}\r`, `${A}\r${B}`],
      "titles and empty rows": [
        "Register; 2026; final",
        "Prepared by,A",
        ",,,",
        "",
        HEADER,
        "",
        A,
        ",,,,",
        B,
      ],
      "a title and header on each page": ["Register", HEADER, A, "Register", HEADER, B],
      "a fence, a rule and NUL padding": ["```csv", HEADER, "---,---", A.replace("loan", "loan\0"), B, "```"],
      "a total": [...CLEAN, "Total,2,1,,"],
      "a total in words": [...CLEAN, "Total: 2 attesters"],
      "a Markdown table": [HEADER, ":---,---,---:", A, B].map((line) => `| ${line.replaceAll(",", " | ")} |`),
      "quotes and padding": [HEADER, '"A", "lead" ,="2026-01-05",  a loan,', B],
      "short rows and trailing commas": [HEADER, `${A},,`, "B,lead"],
      "other names and order": [
        "GRADE,Declaration,Date_Filed (dd/mm/yyyy),name",
        "lead,a loan,2026-01-05,A",
        "lead,,,B",
      ],
      "a table for each section": [
        "Team",
        "person,role",
        "A,lead",
        "B,lead",
        "",
        "Returns",
        "person,filed,declared",
        "A,2026-01-05,a loan",
      ],
    }),
  )("%s", (_, lines) => {
    expect(only(csv(lines))).toMatchObject({ attesters: only(csv(CLEAN)).attesters, diagnostics: [] });
  });

  it("keeps quotes that an export did not escape", () => {
    const { attesters, diagnostics } = only(csv([HEADER, '"A",lead,2026-01-05,"Acme" shares,', B]));
    expect([attesters[0]?.returns[0]?.declared, diagnostics]).toEqual(['"Acme" shares', []]);
  });

  it("counts lines through a cell that has several", () => {
    const { factLines } = only(csv(["sep=,", HEADER, 'A,lead,2026-01-05,"a,\nloan",', B]));
    expect(factLines[1]).toEqual([{ line: 5, text: B, field: "roster", index: null }]);
  });
});

describe("nothing with content vanishes", () => {
  const spoilt = ["error unreadable_line 2", "A role", "A returns", "A holdings"];

  it.each([
    ["an unclosed quote", ['A,lead,2026-01-05,"a loan,', B]],
    ["a quote that a later cell closes", ['A,lead,2026-01-05,"a loan,', 'B,"lead",,,']],
    ["two stray quotes in one column", ['A,lead,2026-01-05,"a loan,', 'B,lead,2026-01-05,pipes of 5",']],
    ["two stray quotes in two columns", ['A,lead,2026-01-05,"a loan,', 'B,lead,,,pipes of 5"']],
    ["a cell beyond the header", [`${A},shares`, B]],
    ["a comma that was not quoted", ["A,lead,2026-01-05,a loan, secured,", B]],
  ])("%s spoils its own row only", (_, rows) => {
    const result = csv([HEADER, ...rows]);
    expect(faults(result)).toEqual(spoilt);
    expect(only(result).attesters[1]).toMatchObject({ ref: "B", role: "lead" });
  });

  it.each([
    ["an unclosed quote", ['A,lead,2026-01-05,"a loan,']],
    ["three quotes", ['A,lead,2026-01-05,"a "loan",']],
    ["two stray quotes", ['A,lead,2026-01-05,"a loan,', 'D,lead,2026-01-05,pipes of 5",']],
  ])("reads cells of several lines after %s", (_, rows) => {
    const wrapped = ['B,lead,2026-01-05,"a ""B"" share,\n\na loan" ,"a\nloan"', 'C,lead,,,"units" '];
    const result = csv([HEADER, ...rows, ...wrapped]);
    expect(faults(result)).toEqual(spoilt);
    expect(only(result).attesters.slice(-2)).toMatchObject([
      { returns: [{ declared: 'a "B" share; a loan' }], holdings: [{ relationship: "a\nloan" }] },
      { holdings: [{ relationship: "units" }] },
    ]);
    expect(only(result).factLines.at(-1)?.[0]?.line).toBe(rows.length + 6);
  });

  it("sees a file that is cut inside a line", () => {
    expect(faults(parseCsv(`${CLEAN.join("\n")}\nB,,2026-01-05,a lo`))).toEqual([
      "error unreadable_line 4",
      "A returns",
      "B returns",
      "B holdings",
    ]);
  });

  it("sees rows that a sort put above the header", () => {
    expect(faults(csv(["A,,,,shares", "C,senior_manager", ...CLEAN]))).toEqual([
      "error unreadable_line 1",
      "error unreadable_line 2",
      "A holdings",
    ]);
  });

  it("takes the last name of a table for no title of the next", () => {
    expect(faults(csv([...CLEAN, "C", "", "person,filed"]))).toEqual(["error unknown_person 4"]);
  });

  it("refuses a file whose header is not in its first thousand rows", () => {
    expect(refusalOf(csv([...Array(1000).fill("a,b"), ...CLEAN])).code).toBe("missing_column");
  });

  it("warns of a footer", () => {
    expect(faults(csv([...CLEAN, "Generated on 5 January"]))).toEqual(["warning unknown_section 4"]);
  });

  it("takes no row of a person's for a header or a total", () => {
    const { attesters } = only(csv([...CLEAN, "C,employee,,filed,", "Total,lead,,,"]));
    expect(attesters.map(({ ref }) => ref)).toEqual(["A", "B", "C", "Total"]);
  });

  it("refuses a line over 64 KiB", () => {
    expect(refusalOf(csv([HEADER, A + "x".repeat(65_536)]))).toMatchObject({ code: "too_large", line: 2 });
  });

  it.each([
    ["unreadable roles", (at) => `P-${at},a,b,c,d,e`, 100_002],
    ["changes of header", (at) => `person,role,${at % 2}`, 100_001],
  ])("refuses over 100,000 %s", (_, row, line) => {
    const rows = Array.from({ length: 100_002 }, (_, at) => row(at));
    expect(refusalOf(csv([HEADER, ...rows]))).toMatchObject({ code: "too_large", line });
  });
});

describe("columns", () => {
  it.each([
    ["office", "Leeds", ["warning unused_column 1"]],
    ["", "Leeds", ["warning unused_column 2"]],
    ["", "", []],
    ["dispsoed", "", ["error unused_column 1", "A holdings"]],
    ["Covers too", "", ["error unused_column 1", "A returns"]],
    ["untill", "", ["warning unused_column 1"]],
    ["holdin", "", ["warning unused_column 1"]],
    ["filed", "2026-01-05", []],
    ["Filed", "2026-03-05", ["error unreadable_line 2", "A returns"]],
  ])("one more, named %j and holding %j", (name, value, expected) => {
    expect(faults(csv([`${HEADER},${name}`, `${A},${value}`]))).toEqual(expected);
  });

  it("ranks a column's own name, then a layout's, then a synonym", () => {
    const layout = { formatVersion: 1 as const, columns: { person: ["Kürzel"] } };
    const ref = (header: string) =>
      only(csv([`${header},role,filed`, "first,second,lead,"], { layout })).attesters[0]?.ref;
    expect(["name,person", "name,KÜRZEL", "Kürzel,person", "name,staff id"].map(ref)).toEqual(
      Array(4).fill("second"),
    );
  });

  it.each([
    ["person,role", '"filed"'],
    ["who,role,filed", '"person"'],
    ["fruit,price", '"person" or "role" or "filed"'],
  ])("refuses a file with only %s", (header, missing) => {
    expect(refusalOf(csv([header, "A,b"]))).toMatchObject({
      code: "missing_column",
      message: expect.stringContaining(`named ${missing};`),
    });
  });

  it("has the names that the docs list", () => {
    const page = readFileSync(new URL("../../../../docs/spreadsheets.md", import.meta.url), "utf8");
    const [usual, tentative] = page
      .split("| Column | Holds |")
      .slice(1)
      .map((table) => {
        const rows = table
          .split("\n\n")[0]!
          .split("\n")
          .slice(2)
          .map((row) => row.split("|"));
        const namesIn = (cell = "") =>
          cell
            .replaceAll("`", "")
            .split(",")
            .flatMap((name) => name.trim() || []);
        return Object.fromEntries(
          rows.flatMap((cells) => namesIn(cells[1]).map((column) => [column, namesIn(cells[3])])),
        );
      });
    const named = (key: "headers" | "tentative") =>
      Object.entries(FIELD_RECORDS).flatMap(([column, { [key]: names }]) =>
        names ? [[column, names.filter((name) => name !== column)]] : [],
      );
    expect(usual).toEqual(Object.fromEntries(named("headers")));
    expect(tentative).toEqual(Object.fromEntries(named("tentative")));
  });
});

it("reads the bare cells of any table", () => {
  const read = (text: string) => readSheets(Buffer.from(text, "utf16le"));
  expect(read("\uFEFFa;b;c\n\n1,5;;x\n")).toEqual({
    ok: true,
    sheets: [
      {
        rows: [
          { line: 1, cells: ["a", "b", "c"] },
          { line: 3, cells: ["1,5", "", "x"] },
        ],
      },
    ],
  });
  expect(read('a,b\n"1,2\n')).toMatchObject({ ok: false, diagnostic: { code: "cannot_read", line: 2 } });
});
