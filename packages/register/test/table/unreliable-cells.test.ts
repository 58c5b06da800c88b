import { parseCsv, parseWorkbook, readSheets } from "@attest/register/table";
import { describe, expect, it } from "vitest";
import { csv, FILED, faults, HEADER, only, rowsOf, UNFILED, verdict } from "./results.js";
import { type Rows, sheetXml, styledNumber, styledText, styledWorkbook } from "./workbooks.js";

const BO = `Bo,${FILED}`;
const book = (sheets: Record<string, Rows | string>) => parseWorkbook(styledWorkbook(sheets));
const annIsUnreadable = (error: string) => ({
  people: { Bo: "satisfied", Ann: "not_determinable" },
  errors: [error],
});
const BOTH_FINE = { people: { Bo: "satisfied", Ann: "satisfied" }, errors: [] };

describe("references", () => {
  it.each(["n/a", "N/A", "#N/A", "#REF!", "1.23457E+11", "-", "?", "TBC", "null"])("%s is nobody", (ref) => {
    expect(verdict(csv([HEADER, BO, `${ref},${FILED}`, `${ref},${UNFILED}`]))).toEqual({
      people: { Bo: "satisfied" },
      errors: ["unreadable_line 3", "unreadable_line 4"],
    });
  });

  it.each(["Na", "Nil", "#1044", "1E5", "0"])("%s is somebody", (ref) => {
    expect(verdict(csv([HEADER, `${ref},${FILED}`]))).toEqual({ people: { [ref]: "satisfied" }, errors: [] });
  });

  it("a blank beside a name is loud", () => {
    const lines = ["staff id,name,role,filed", "1001,Bo,engagement_lead,", ",Cy,,"];
    expect(verdict(csv(lines)).errors).toEqual(["unreadable_line 3"]);
  });
});

describe("cells that are not read", () => {
  const beside = (name: string, cell: string, ann = FILED) =>
    verdict(csv([`${HEADER},${name}`, BO, `Ann,${ann},${cell}`]));

  it.each([
    ["Grade", "senior_manager", "not_determinable"],
    ["Acting as", "Engagement Lead", "not_determinable"],
    ["Grade", "engagement_administrator", "not_required"],
    ["Grade", "B2", "not_required"],
    ["Reviewer role", "senior_manager", "not_required"],
    ["Reports to", "engagement_lead", "not_required"],
  ])("an exempt role beside %s: %s", (name, cell, status) => {
    const { people, errors } = beside(name, cell, "engagement_administrator,,,,");
    expect([people.Ann, errors.length]).toEqual([status, status === "not_required" ? 0 : 1]);
  });

  const DECLARES = FILED.replace("none", "Acme shares");
  it.each(["Exit", "Ceased", "Approved on"])("dates under %s, only beside interests, are loud", (name) => {
    expect(beside(name, "9 Jan 2026", DECLARES)).toEqual(annIsUnreadable("unused_column 1"));
  });

  it.each([
    ["Sold", "No", "2026-01-09"],
    ["Date sold", "Still held", "2026-01-09"],
    ["Exit date", "", "46031"],
  ])("so are dates under %s among cells such as %j", (name, other, date) => {
    const lines = [`${HEADER},${name}`, `${BO},${other}`, `Ann,${DECLARES},${date}`, `Bo,${FILED},${other}`];
    expect(faults(csv(lines))).toContain("Ann holdings");
  });

  it("other dates are ordinary", () => {
    const errors = (...lines: string[]) => verdict(csv(lines)).errors;
    expect(errors(`${HEADER},Exit`, `${BO},2026-01-09`, `Ann,${DECLARES},2026-01-09`)).toEqual([]);
    expect(errors(`${HEADER},Due date,Start date`, `Ann,${DECLARES},2026-05-02,2020-01-06`)).toEqual([]);
  });

  it("a layout can say that a column does not matter", () => {
    const layout = { formatVersion: 1 as const, ignoreColumns: ["Exit", "stage", "Left"] };
    const lines = [`${HEADER},Exit,Stage,Left`, `Ann,${DECLARES},2026-01-09,Draft,2026-01-09`];
    expect(only(csv(lines, { layout }))).toMatchObject({
      diagnostics: [],
      attesters: [{ rosterEvents: [] }],
    });
  });
});

describe("somebody with a role in cells that were not read", () => {
  const withTab = (...lines: string[]) =>
    verdict(book({ Team: rowsOf(HEADER, `Bo Chan,${FILED}`), More: rowsOf(...lines) })).errors;

  it.each([
    [["Cy,engagement_lead"], 1],
    [["Wer,Rolle", "Cy Dean,Senior Manager"], 2],
    [["senior_manager,Cy Dean"], 1],
    [["senior_manager,Cy,2025-11-03"], 1],
    [["1044,senior_manager"], 1],
  ])("the tab %j is loud", (lines, line) => {
    expect(withTab(...lines)).toEqual([`unreadable_line ${line}`]);
  });

  it.each([
    [["Roles", "engagement_lead", "senior_manager"]],
    [["Offices,Roles", "Leeds,engagement_lead", "York,senior_manager"]],
    [["Roles,States,Offices", "engagement_lead,Draft,Leeds", "senior_manager,Done,York"]],
    [["engagement_lead,4,75%", "senior_manager,12 months"]],
    [["Prepared by,Cy Dean,senior_manager"]],
  ])("the tab %j is ordinary", (lines) => {
    expect(withTab(...lines)).toEqual([]);
  });

  it.each([
    ["beside another row", [HEADER, `${BO},,Cy,${UNFILED}`], ["unreadable_line 2"]],
    ["on a row of its own", [`${HEADER},A,B`, BO, `,,,,,,Cy,${UNFILED}`], ["unreadable_line 3"]],
    [
      "under other names, past a gap",
      [`${HEADER},,Wer,Rolle`, `${BO},,Cy,senior_manager`],
      ["unreadable_line 2"],
    ],
    ["a list of roles to pick from", [HEADER, `${BO},,senior_manager`], []],
    ["a reviewer", [`${HEADER},Reviewer,Level`, `${BO},Cy,senior_manager`], []],
  ])("to one side: %s", (_, lines, errors) => {
    expect(verdict(book({ Team: rowsOf(...lines) })).errors).toEqual(errors);
  });
});

it("finds somebody right of their role, on a sheet whose first row says where people are", () => {
  const sheets = { Team: rowsOf(HEADER, BO), More: rowsOf("Level,Who", "engagement_lead,Cy") };
  expect(verdict(parseWorkbook(styledWorkbook(sheets))).errors).toEqual(["unreadable_line 2"]);
});

it("finds a blank reference beside a surname", () => {
  expect(verdict(csv([`${HEADER},Surname`, `${BO},Chan`, ",,,,,,Reed"])).errors).toEqual([
    "unreadable_line 3",
  ]);
});

it("does not take a role for somebody else's because its column begins with Lead", () => {
  const { people } = verdict(
    csv(["person,role,filed,Lead role", "Cy,engagement_administrator,,engagement_lead"]),
  );
  expect(people).toEqual({ Cy: "not_determinable" });
});

describe("values that stand for nothing", () => {
  it.each([
    ...["0", "12.5", "£500", "500 €", "($12.50)", "1 200", "1.2E+21", "2026-01-09", "9 Jan 2026"],
    ...["TRUE", "false", "#REF!", "#N/A", "#NAME?"],
  ])("%s names no interest", (cell) => {
    expect(faults(csv([HEADER, `Ann,${FILED.replace("none", cell)}`]))).toEqual([
      "error unreadable_line 2",
      "Ann returns",
    ]);
    expect(faults(csv([`${HEADER},holding`, `Ann,${FILED},${cell}`]))).toEqual([
      "error unreadable_line 2",
      "Ann holdings",
    ]);
  });

  it.each(["3M", "£500 loan", "株7203", "100 shares in Acme", "401(k)", "True Corp", "Bond of 9 Jan 2026"])(
    "%s is an interest",
    (cell) => {
      expect(faults(csv([`${HEADER},holding`, `Ann,${FILED.replace("none", cell)},${cell}`]))).toEqual([]);
    },
  );

  it.each([
    "1899-12-30",
    "30/12/1899",
    "1900-01-01",
    "01/01/1970",
    "1970-01-01T00:00:00Z",
    "9999-12-31",
    "12/31/9999",
  ])("%s is no date", (date) => {
    const result = csv([HEADER, BO, `Ann,${FILED.replace("2026-04-20", date)}`]);
    expect(verdict(result)).toEqual(annIsUnreadable("invalid_date 3"));
    expect(only(result).diagnostics[0]?.message).toContain("where it has no date");
  });

  it.each(["9999-12-31", "31/12/9999", "9999-12-31 23:59:59", "31-Dec-9999", styledNumber(3, 2958465)])(
    "%s under left is a blank",
    (cell) => {
      const Team = [...rowsOf(`${HEADER},left`), [...`Ann,${UNFILED}`.split(","), cell]];
      expect(only(book({ Team }))).toMatchObject({ diagnostics: [], attesters: [{ rosterEvents: [] }] });
    },
  );
});

describe("how a workbook shows a fact", () => {
  const withAnn = (change: (cell: string, at: number) => string) =>
    verdict(book({ Team: [...rowsOf(HEADER, BO), `Ann,${FILED}`.split(",").map(change)] }));
  const run = (text: string, isStruck: boolean) =>
    `<r><rPr>${isStruck ? "<strike/>" : ""}</rPr><t>${text}</t></r>`;

  it.each([[[0]], [[1]], [[3]], [[5]], [[0, 1, 2, 3, 4, 5]]])(
    "cells %j, struck through, give one error",
    (struck) => {
      expect(withAnn((cell, at) => (struck.includes(at) ? styledText(1, cell) : cell))).toEqual(
        annIsUnreadable("unreadable_line 3"),
      );
    },
  );

  it("sees a part of a cell that is struck through, and no strike that is turned off", () => {
    const partly = `<c t="inlineStr"><is>${run("a loan; ", true)}${run("a bond", false)}</is></c>`;
    expect(withAnn((cell, at) => (at === 5 ? partly : cell))).toEqual(annIsUnreadable("unreadable_line 3"));
    expect(withAnn((cell) => styledText(4, cell))).toEqual(BOTH_FINE);
  });

  it("does not rely on a fact on a hidden sheet, but takes the register's date from one", () => {
    const Team = rowsOf(HEADER, BO, `Ann,${UNFILED}`);
    const Hidden = rowsOf("person,filed,covers to,declared", "Ann,2026-04-20,2026-05-02,none");
    expect(verdict(book({ Team, Hidden }))).toEqual(annIsUnreadable("unreadable_line 2"));
    expect(only(book({ Team, Hidden: rowsOf("engagement,as at", "E1,2026-06-30") }))).toMatchObject({
      asAt: "2026-06-30",
      diagnostics: [],
    });
  });

  const merging = (range: string, ...lines: string[]) =>
    faults(
      book({
        Team: sheetXml(rowsOf(HEADER, ...lines), `<mergeCells><mergeCell ref="${range}"/></mergeCells>`),
      }),
    );

  it("does not give two people a return or an exemption that is merged across their rows", () => {
    expect(merging("D2:D3", BO, "Ann,engagement_lead,2025-11-03,,2026-05-02,none")).toEqual([
      "error unreadable_line 3",
      "Bo returns",
      "Ann returns",
    ]);
    expect(merging("B2:B3", "Bo,engagement_administrator", "Ann")).toEqual([
      "error unreadable_line 3",
      "Bo role",
      "Ann role",
    ]);
  });

  it("reads a merge over one person's rows, and a role that excuses nobody", () => {
    expect(merging("D2:D3", BO, "bo,,,,2026-05-02,none")).toEqual([]);
    expect(merging("B2:B3", BO, "Ann,,2025-11-03")).toEqual([]);
  });
});

describe("a file that is cut short", () => {
  it.each(["Cy", "Cy,eng", "Cy,engagement_lead,2025-11-03,", `Cy,${FILED.replace("none", '"a lo')}`])(
    "in %j satisfies nobody",
    (last) => {
      const { people, errors } = verdict(parseCsv(`${HEADER}\n${BO}\n${last}`));
      expect(people.Bo).toBe("not_determinable");
      expect(errors).toContain("unreadable_line 3");
    },
  );

  it("sends each of its registers to review", () => {
    const { registers } = parseCsv(`engagement,${HEADER}\nE1,${BO}\nE2,${BO}\nE2,Cy,eng`);
    expect(registers.map(({ diagnostics }) => diagnostics.map(({ line }) => line))).toEqual([[4], [4]]);
    expect(registers.map(({ attesters }) => attesters[0]?.unreadable?.[0]?.field)).toEqual([
      "returns",
      "returns",
    ]);
  });

  it.each([
    ["a whole last line", `${BO}\nCy,${UNFILED}`],
    ["a line ending", `${BO}\nCy,engagement_lead\n`],
    ["rows that leave off their blanks", `${BO}\nDi,engagement_lead\nCy,engagement_lead`],
    ["a total", `${BO}\nTotal,1`],
    ["the day of the report", `${BO}\nReport generated 2026-05-01`],
    ["who ran the report", `${BO}\nRun by Di Fox`],
    ["a copyright", `${BO}\nCopyright (c) 2026 Acme`],
  ])("is not one with %s", (_, rows) => {
    expect(verdict(parseCsv(`${HEADER}\n${rows}`))).toMatchObject({
      people: { Bo: "satisfied" },
      errors: [],
    });
  });
});

it("readSheets refuses a workbook with a password", () => {
  const bytes = new Uint8Array(1024);
  bytes.set([0xd0, 0xcf, 0x11, 0xe0, 0xa1, 0xb1, 0x1a, 0xe1]);
  bytes.set(Buffer.from("EncryptedPackage", "utf16le"), 512);
  expect(readSheets(bytes)).toMatchObject({
    ok: false,
    diagnostic: { message: expect.stringContaining("password") },
  });
});
