import { createHash } from "node:crypto";
import type { Source } from "@attest/register";
import { defineRulebook } from "@attest/rulebook";
import { describe, expect, test } from "vitest";
import { sheetXml, workbook } from "../table/workbooks.js";
import {
  check,
  checked,
  codes,
  csv,
  FORM,
  factsOf,
  form,
  one,
  POLICY,
  refusal,
  STAFF,
  staff,
  statuses,
  USUAL,
  unreadable,
} from "./firm.js";

const withForm = (change: Partial<Source>) => [STAFF, { ...FORM, ...change }];
const containing = (...texts: string[]) => texts.map((text) => expect.stringContaining(text));
const SHEET = [
  ["Email", "Signed"],
  ["ann@x.example", "2026-04-15"],
];

describe("files and sheets", () => {
  test("are joined into one register, which lists them and has no date of its own", async () => {
    const outcome = await one();
    expect(statuses(outcome)).toEqual(USUAL);
    expect(outcome.diagnostics).toEqual([]);
    expect(outcome.register).toMatchObject({
      engagementRef: "Firm",
      asAt: null,
      source: "staff.csv, form.csv",
    });
    const sha256 = createHash("sha256").update(form()).digest("hex");
    expect(outcome.register.sources?.[1]).toEqual({
      file: "form.csv",
      sheet: null,
      sha256,
      rows: 1,
      read: 1,
      dropped: 0,
      notUnderstood: 0,
    });
    expect(new Set(outcome.register.factLines[0]?.map(({ file }) => file))).toEqual(
      new Set(["staff.csv", "form.csv"]),
    );
  });

  test("one that is absent fails them all, unless it is optional", async () => {
    expect(await refusal({ "form.csv": undefined })).toEqual(
      containing('missing_source: No file fits the source "form.*"'),
    );
    expect(statuses(await one({ "form.csv": undefined }, withForm({ optional: true })))["001"]).toBe(
      "missing",
    );
  });

  test("two that fit one source are named, unless several may", async () => {
    const files = {
      "old/Staff (1).csv": csv("ID,Name,Email,Title,Hired,Left", "004,Di Quill,,analyst,2020-01-06,"),
    };
    expect(await refusal(files)).toEqual(containing("staff.csv, old/Staff (1).csv"));
    expect(statuses(await one(files, [{ ...STAFF, several: true }, FORM]))).toEqual({
      ...USUAL,
      "004": "missing",
    });
  });

  test.each<[string, string | Uint8Array, string]>([
    ["has no bytes", "", "cannot_read: form.csv is empty"],
    ["has only its header", "Email,Signed\n", "missing_source: form.csv is empty but for its header"],
    ["is a PDF", "%PDF-1.7\n", "not_a_register: form.csv: "],
    ["is a damaged workbook", workbook({ A: SHEET }).slice(0, 200), "cannot_read: form.csv: "],
    [
      "is cut short",
      "Email,Signed\nann@x.example,2026-04-15\nbo@x.exa",
      "cannot_read: form.csv stops in the middle",
    ],
    [
      "is cut inside quotes",
      'Email,Signed\nann@x.example,"2026-04-1',
      "cannot_read: form.csv stops in the middle",
    ],
    [
      "has lost a column",
      "Title\nEmail,Signed on,Z\na,b,c\n",
      'missing_column: form.csv has no column named "Signed" (the nearest is "Signed on")',
    ],
    ["does not show the order of its dates", form("bo@x.example,04/05/2026"), "ambiguous_date: "],
  ])("one that %s fails them all", async (_, bytes, reason) => {
    expect(await refusal({ "form.csv": bytes })).toEqual(containing(reason));
  });

  test("all that are at fault are named at once", async () => {
    expect(await refusal({ "staff.csv": "", "form.csv": undefined })).toHaveLength(2);
  });

  test("a file that fits no source is checked by itself", async () => {
    const other = csv("person,role,filed", "P-1,analyst,");
    const outcomes = await check({ "other.csv": other });
    expect(outcomes.map((each) => checked(each).register.engagementRef)).toEqual(["Firm", "other"]);
  });

  test("the first sheet is read unless one is named, and others are reported", async () => {
    const files = {
      "form.csv": undefined,
      "form.xlsx": workbook({ Notes: [["Read me"]], "Q 1": SHEET, Empty: [] }),
    };
    expect(await refusal(files)).toEqual(containing('missing_column: Sheet "Notes" of form.xlsx'));
    expect(await refusal(files, withForm({ sheet: "Q2" }))).toEqual(
      containing('Its sheets are "Notes", "Q 1" and "Empty"'),
    );
    const outcome = await one(files, withForm({ sheet: "q1" }));
    expect(statuses(outcome)).toEqual(USUAL);
    expect(outcome.diagnostics).toMatchObject([
      { code: "unused_sheet", severity: "warning", file: "form.xlsx", sheet: "Notes" },
    ]);
  });

  test("a sheet of people that no source reads is an error, and several sources may read one file", async () => {
    const files = {
      "form.csv": undefined,
      "form.xlsx": workbook({ A: SHEET, B: [SHEET[0]!, ["bo@x.example", "2026-04-16"]] }),
    };
    expect(await one(files)).toMatchObject({
      needsOwnerReview: true,
      diagnostics: [{ code: "unused_sheet", severity: "error" }],
    });
    const both = await one(files, [STAFF, FORM, { ...FORM, sheet: "B" }]);
    expect([statuses(both)["002"], codes(both)]).toEqual(["satisfied", []]);
  });

  test("a source has its own encoding", async () => {
    const bytes = Buffer.concat([
      Buffer.from(staff().trimEnd()),
      Buffer.from("\n004,\x93\x63\x92\x86,,analyst,,\n", "latin1"),
    ]);
    const { register } = await one({ "staff.csv": bytes }, [{ ...STAFF, encoding: "shift_jis" }, FORM]);
    expect(register.people?.[3]?.name).toBe("田中");
  });
});

describe("headers", () => {
  test("the first row that has them all is the header, in any case and spacing", async () => {
    const text =
      "\uFEFFResponses;\r\nEmail;\r\n\r\n SIGNED ;e mail\r\n2026-04-15;ANN@x.example\r\n SIGNED ;e mail\r\nTotal;1\r\n";
    const outcome = await one({ "form.csv": text });
    expect([statuses(outcome), codes(outcome)]).toEqual([USUAL, []]);
    expect(outcome.register.sources?.[1]).toMatchObject({ rows: 3, read: 1, dropped: 2 });
    expect(outcome.register.headers?.[1]).toMatchObject({ file: "form.csv", line: 4 });
  });

  test("a row above the header is not lost", async () => {
    const outcome = await one({
      "form.csv": `bo@x.example,2026-04-15\n${form()}`,
      "staff.csv": `000,Al,,analyst,,\n${staff()}`,
    });
    expect([codes(outcome), unreadable(outcome)]).toEqual([
      ["unreadable_line", "unreadable_line"],
      ["002 returns"],
    ]);
  });

  test("a footer is nobody", async () => {
    const outcome = await one({ "staff.csv": `${staff()}Generated on 15 May 2026` });
    expect([statuses(outcome), outcome.needsOwnerReview]).toEqual([USUAL, false]);
  });

  test("other columns are one warning, unless they are carried or ignored", async () => {
    const files = {
      "form.csv": csv("Email,Signed,Desk,IP", "ann@x.example,2026-04-15,7,", "bo@x.example,2026-04-15,,"),
    };
    expect((await one(files)).diagnostics).toMatchObject([
      {
        code: "unused_column",
        severity: "warning",
        file: "form.csv",
        message: expect.stringContaining('"Desk", "IP"'),
      },
    ]);
    expect(codes(await one(files, withForm({ ignore: "rest" })))).toEqual([]);
    const outcome = await one(files, withForm({ carry: ["desk"], ignore: ["IP", "Gone"] }));
    expect(codes(outcome)).toEqual([]);
    expect(outcome.register.people?.[0]).toEqual({
      name: "Ann Lund",
      alsoKnownAs: ["ann@x.example"],
      details: { desk: "7" },
    });
  });

  test("several are joined, or are more items or references", async () => {
    const outcome = await one(
      {
        "staff.csv": csv("First,Last,Work,Home,Title", "Ann,Lund,a@x.example,a@home.example,analyst"),
        "form.csv": csv("Email,Signed,Shares,Family,Family", "a@home.example,2026-04-15,Acme,none,a loan"),
      },
      [
        {
          file: "staff.csv",
          columns: {
            person: ["First", "Last"],
            name: ["Last", "First"],
            "also known as": ["Work", "Home"],
            role: "Title",
          },
        },
        { file: "form.csv", columns: { person: "Email", filed: "Signed", declared: ["Shares", "Family"] } },
      ],
    );
    expect(outcome.register.people?.[0]).toMatchObject({
      name: "Lund Ann",
      alsoKnownAs: ["a@x.example", "a@home.example"],
    });
    expect(factsOf(outcome, "Ann Lund").returns[0]?.declared).toBe("Acme; a loan");
  });

  test("two columns of one name must agree", async () => {
    const text = csv(
      "Email,Signed,Signed",
      "ann@x.example,,2026-04-15",
      "bo@x.example,2026-04-15,2026-05-15",
    );
    expect(statuses(await one({ "form.csv": text }))).toEqual({ ...USUAL, "002": "not_determinable" });
  });
});

describe("cells", () => {
  const subjects = withForm({
    columns: {
      person: "Email",
      filed: "Signed",
      "covers to": "Subject",
      declared: "Interests",
      kind: "Form",
    },
    fixed: {},
    values: {
      "covers to": { "Q1 report": "2026-03-31" },
      declared: { "": "none", "See HR": null },
      filed: { "2026-01-01": null },
    },
    blank: ["Outstanding"],
  });
  const responses = (...rows: string[]) => ({
    "form.csv": csv("Email,Signed,Subject,Interests,Form", ...rows),
  });

  test("values say what a cell stands for, and others stand for themselves", async () => {
    const outcome = await one(
      responses("001,2026-04-15,q1  REPORT,,", "002,2026-04-15,2026-03-31,See HR,"),
      subjects,
    );
    expect(factsOf(outcome, "001").returns).toMatchObject([{ coversTo: "2026-03-31", declared: "none" }]);
    expect(factsOf(outcome, "002").returns).toMatchObject([{ coversTo: "2026-03-31", declared: null }]);
  });

  test("a cell that is a name of every object is only text", async () => {
    const outcome = await one(responses("001,2026-04-15,Q1 report,constructor,"), subjects);
    expect(factsOf(outcome, "001").returns[0]?.declared).toBe("constructor");
  });

  test("with no filing date there is no return, but a declaration is not lost", async () => {
    const rows = [
      "001,outstanding,Q9,No interests to report,annual",
      "002,2026-01-01,Q1 report,,",
      "003,,,Acme shares,",
    ];
    const outcome = await one(responses(...rows), subjects);
    expect(statuses(outcome)).toEqual({ "001": "missing", "002": "missing", "003": "not_determinable" });
    expect(outcome.diagnostics).toMatchObject([{ code: "unreadable_line", file: "form.csv", line: 4 }]);
  });

  test("a kind that no rulebook lists is not understood, if they all list kinds", async () => {
    const withKinds = (id: string, kinds?: string[]) =>
      defineRulebook({ ...POLICY, id, ...(kinds && { kinds }) });
    const files = responses("001,2026-04-15,Q1 report,,Trades", "002,2026-04-15,Q1 report,,gifts");
    const [trades, holdings] = [withKinds("A", ["trades"]), withKinds("B", ["holdings"])];
    const limited = (await check(files, subjects, { rulebooks: [trades, holdings] })).map(checked);
    expect(limited.map(unreadable)).toEqual([["002 returns"], ["002 returns"]]);
    const open = await check(files, subjects, { rulebooks: [trades, withKinds("C")] });
    expect(open.map(codes)).toEqual([[], ["kinds_not_listed"]]);
  });

  test("answers belong to the row's return", async () => {
    const text = csv("Email,Signed,I confirm", "001,2026-04-15,Yes", "002,2026-04-15,", "003,,No");
    const { register, diagnostics } = await one(
      { "form.csv": text },
      withForm({ answers: { complies: "i confirm" } }),
      { rulebook: defineRulebook({ ...POLICY, questions: { complies: ["yes"] } }) },
    );
    expect(register.attesters.map(({ returns }) => returns.map(({ answers }) => answers))).toEqual([
      [{ complies: "Yes" }],
      [{ complies: null }],
      [],
    ]);
    expect(diagnostics).toEqual([]);
  });

  test("other fixed values hold on every row", async () => {
    const leave: Source = {
      file: "leave.csv",
      columns: { person: "Who", until: "Back" },
      fixed: { "roster change": "on leave" },
    };
    const outcome = await one({ "leave.csv": csv("Who,Back", "002,2026-09-01") }, [STAFF, FORM, leave]);
    expect(statuses(outcome)["002"]).toBe("not_required");
  });

  test("a stamp with an offset falls on its day in the layout's zone, or in the one that is given", async () => {
    const files = { "form.csv": csv("Email,Signed", "001,2026-05-01T02:00:00Z", "002,2026-05-01 02:00") };
    const days = async (...args: [object, object]) =>
      (await one(files, undefined, ...args)).register.attesters.flatMap(({ returns }) =>
        returns.map(({ filedOn }) => filedOn),
      );
    expect(await days({}, { timeZone: "America/New_York" })).toEqual(["2026-04-30", "2026-05-01"]);
    expect(await days({ timeZone: "Asia/Tokyo" }, { timeZone: "America/New_York" })).toEqual([
      "2026-05-01",
      "2026-05-01",
    ]);
  });

  test("each source has its own order of dates", async () => {
    const files = {
      "staff.csv": staff("004,Di,,analyst,04/05/2020,"),
      "form.csv": form("bo@x.example,04/05/2026"),
    };
    const outcome = await one(files, withForm({ dateOrder: "mdy" }), { dateOrder: "dmy" });
    expect([
      factsOf(outcome, "004").rosterEvents[0]?.on,
      factsOf(outcome, "002").returns[0]?.filedOn,
    ]).toEqual(["2020-05-04", "2026-04-05"]);
  });

  test("a later filing is set aside, unless a source gives the register's date", async () => {
    const files = { "form.csv": form("bo@x.example,2026-06-01") };
    expect(statuses(await one(files))).toEqual(USUAL);
    const dated = await one(files, [{ ...STAFF, fixed: { "as at": "2026-05-15" } }, FORM], {
      asAt: undefined,
    });
    expect([dated.register.asAt, codes(dated)]).toEqual(["2026-05-15", ["filed_after_as_at"]]);
    expect(await refusal({}, undefined, { asAt: undefined })).toEqual(containing("no_as_at"));
  });

  test("a row with no person is not understood, and may be the rest of the one above", async () => {
    const holdings: Source = { file: "held.csv", columns: { person: "Who", holding: "What" } };
    const outcome = await one(
      { "held.csv": csv("Who,What", "001,Acme", ",Zenith"), "staff.csv": staff(",Di Quill,,,,") },
      [STAFF, FORM, holdings],
    );
    expect([codes(outcome), unreadable(outcome)]).toEqual([
      ["unreadable_line", "unreadable_line"],
      ["001 holdings"],
    ]);
  });

  test("a row that is out of line is not dropped for what stands under its status", async () => {
    const text = csv(
      "Note,Status,Email,Signed",
      "Draft,Draft,Completed,bo@x.example,2026-04-15",
      ",Completed,001,2026-04-15",
    );
    const outcome = await one(
      { "form.csv": text },
      withForm({ rows: { Status: { keep: ["Completed"], drop: "rest" } }, ignore: "rest" }),
    );
    expect(statuses(outcome)).toEqual({ ...USUAL, "002": "not_determinable" });
  });
});

describe("what could clear somebody in a plain sheet is an error in a source too", () => {
  test.each([
    [
      "a reference that is none",
      form("#N/A,2026-04-15", "1.23457E+11,2026-04-15"),
      ["unreadable_line", "unreadable_line"],
    ],
    ["a date for never", form("002,1900-01-01"), ["invalid_date"]],
  ])("%s", async (_, text, expected) => {
    const outcome = await one({ "form.csv": text });
    expect([codes(outcome), statuses(outcome)["001"]]).toEqual([expected, "satisfied"]);
  });

  test("the end of time is no leaving, and blank may name another date for never", async () => {
    const files = {
      "staff.csv": staff("004,Di,,analyst,2020-01-06,9999-12-31", "005,Ed,,analyst,2020-01-06,1900-01-01"),
    };
    const outcome = await one(files, [{ ...STAFF, blank: ["1900-01-01"] }, FORM]);
    expect([statuses(outcome), codes(outcome)]).toEqual([
      { ...USUAL, "004": "missing", "005": "missing" },
      [],
    ]);
  });

  test("a fact that is merged across two people is unreadable for both", async () => {
    const sheet = sheetXml([...SHEET, ["bo@x.example"]], '<mergeCells><mergeCell ref="B2:B3"/></mergeCells>');
    const outcome = await one({ "form.csv": undefined, "form.xlsx": workbook({ A: sheet }) });
    expect([codes(outcome), unreadable(outcome)]).toEqual([
      ["unreadable_line"],
      ["001 returns", "002 returns"],
    ]);
  });
});

describe("rows", () => {
  const text = csv(
    "Email,Signed,Status",
    "001,2026-04-15,completed",
    "002,2026-04-15,Draft",
    "003,2026-04-15,Expired",
    "nobody,soon,Draft",
  );
  const sorted = (keep: string[] | "rest", drop: string[] | "rest") =>
    one({ "form.csv": text }, withForm({ rows: { Status: { keep, drop } } }));

  test("a cell that is neither kept nor dropped is unreadable for its person, and the rows add up", async () => {
    const outcome = await sorted(["Completed"], ["Draft"]);
    expect(statuses(outcome)).toEqual({ ...USUAL, "003": "not_determinable" });
    expect(outcome.diagnostics).toMatchObject([
      { code: "unreadable_line", file: "form.csv", line: 4, column: 3 },
    ]);
    expect(outcome.register.sources?.[1]).toMatchObject({ rows: 4, read: 1, dropped: 2, notUnderstood: 1 });
  });

  test("either list may be the rest", async () => {
    expect(statuses(await sorted(["Completed"], "rest"))).toEqual(USUAL);
    expect(statuses(await sorted("rest", ["Draft"]))).toEqual({ ...USUAL, "003": "satisfied" });
  });

  test("somebody whose roster row is unsorted stays on the roster, with their references", async () => {
    const rows = { Title: { keep: ["analyst"], drop: [] } };
    const outcome = await one(
      { "staff.csv": staff("004,Di,di@x.example,clerk,,"), "form.csv": form("di@x.example,2026-04-15") },
      [{ ...STAFF, rows }, FORM],
    );
    expect([statuses(outcome)["004"], codes(outcome)]).toEqual(["not_determinable", ["unreadable_line"]]);
  });
});

describe("a grid", () => {
  const periods = { Q1: "2026-03-31", Q2: "2026-06-30", Q3: "2026-09-30" };
  const grid: Source = {
    file: "form.csv",
    columns: { person: "Email" },
    fixed: { declared: "none" },
    periods,
    blank: ["Due"],
  };
  const files = {
    "form.csv": csv("Email,Q1,Q2", "001,2026-04-15,2026-07-15", "002,due,", "003,yes,2026-07-15"),
  };

  test("has a return for each period with a date", async () => {
    const outcome = await one(files, [STAFF, grid], { asAt: "2026-08-15" });
    expect(statuses(outcome)).toEqual({ ...USUAL, "003": "not_determinable" });
    expect(factsOf(outcome, "001").returns.map(({ coversTo }) => coversTo)).toEqual([
      "2026-03-31",
      "2026-06-30",
    ]);
    expect(outcome.diagnostics).toMatchObject([{ code: "invalid_date", line: 4, column: 2 }]);
    expect(outcome.register.sources?.[1]).toMatchObject({ rows: 3, read: 2, notUnderstood: 1 });
  });

  test("may lack a period only while its day is still to come", async () => {
    const lacking = containing('missing_column: form.csv has no column named "Q3"');
    expect(await one(files, [STAFF, grid], { asAt: "2026-09-29" })).toMatchObject({ ok: true });
    expect(await refusal(files, [STAFF, grid], { asAt: "2026-09-30" })).toEqual(lacking);
    expect(
      await refusal(files, [{ ...STAFF, fixed: { "as at": "2026-10-01" } }, grid], { asAt: undefined }),
    ).toEqual(lacking);
  });
});

describe("one wrong setting gives one message", () => {
  const all = (...cells: string[]) => ({
    "form.csv": csv("Email,Signed", ...cells.map((cell, at) => `00${(at % 3) + 1},${cell}`)),
  });

  test.each<[string, string[], Partial<Source>]>([
    [
      "a status that nobody has sorted",
      ["2026-04-15", "2026-04-15", "2026-04-15"],
      { rows: { Signed: { keep: [], drop: [] } } },
    ],
    ["a word for nothing", ["Soon", "Soon", "Soon", ...Array(6).fill("2026-04-15")], {}],
    ["a column that holds no dates", ["Oslo", "Lima", "Pune"], {}],
    ["years of two digits", ["4/15/26", "4/16/26", "4/17/26"], {}],
  ])("%s", async (_, cells, change) => {
    const outcome = await one(all(...cells), withForm(change));
    expect(outcome.diagnostics).toMatchObject([
      { message: expect.stringContaining("There are 3 such rows in form.csv"), line: 2 },
    ]);
    expect(unreadable(outcome)).toEqual(["001 returns", "002 returns", "003 returns"]);
  });

  test("the wrong order of dates fails the register, since the dates that fit it are misread", async () => {
    const order = withForm({ dateOrder: "dmy" });
    expect(await refusal(all("04/15/2026", "04/16/2026", "05/04/2026"), order)).toEqual(
      containing('"dateOrder": "mdy"'),
    );
    expect(codes(await one(all("04/15/2026", "04/16/2026", "17/04/2026"), order))).toEqual([
      "invalid_date",
      "invalid_date",
    ]);
  });
});
