import { decodeText } from "@attest/register";
import { formatJsonRegisters, parseJsonRegisters, readRegisters } from "@attest/register/files";
import { parseWorkbook } from "@attest/register/table";
import { defineRulebook } from "@attest/rulebook";
import { describe, expect, it } from "vitest";
import { csv, FILED, faults, HEADER, only, refusalOf, rowsOf, UNFILED, verdict } from "./results.js";
import { type Rows, styledNumber, styledWorkbook } from "./workbooks.js";

const book = (sheets: Record<string, Rows>, more?: string) => parseWorkbook(styledWorkbook(sheets, more));
const first = (lines: string[]) => only(csv(lines)).attesters[0];

describe("tentative names", () => {
  it("are read where their cells fit", () => {
    const header =
      "Name,Job title,Hire date,Termination date,Completion time,Period covered,Interests,Date sold";
    const register = only(
      csv([header, "Ann,lead,1 Apr 2019,2026-06-01,4/20/2026 10:15,2026-03-31,Acme shares,2026-01-09"]),
    );
    expect(register.diagnostics).toEqual([]);
    expect(register.attesters[0]).toMatchObject({
      returns: [{ filedOn: "2026-04-20", coversTo: "2026-03-31", declared: "Acme shares" }],
      holdings: [{ relationship: "Acme shares", disposedOn: "2026-01-09" }],
      rosterEvents: [
        { kind: "joined", on: "2019-04-01" },
        { kind: "role_vacated", on: "2026-06-01" },
      ],
    });
  });

  it.each([
    ["Left", "No"],
    ["Joined", "2019"],
    ["Period covered", "Q1 2026"],
    ["Period covered", "2026-01-01 to 2026-03-31"],
    ["Period", "2026-03-31"],
    ["About", "Keen cyclist"],
    ["Closes", "2026-07-31"],
    ["Closed by", "Bo"],
    ["Interests", "No"],
    ["Date signed", "2026-06-01"],
    ["Due date", "2026-05-02"],
    ["Start date", "2026-06-29"],
  ])("%s: %s stays unread", (name, cell) => {
    const [header, row] = ["person,role,filed", "Ann,engagement_lead,2026-04-20"];
    const result = csv([`${header},${name}`, `${row},${cell}`]);
    expect(faults(result)).toEqual(["warning unused_column 1"]);
    expect(only(result).attesters).toEqual(only(csv([header, row])).attesters);
  });

  it("falls to the next name, and reports a mistyped date in a column that fits", () => {
    const lines = [
      `${HEADER},Left,Leaving date`,
      `Ann,${UNFILED},Yes,2026-02-14`,
      `Bo,${UNFILED},Yes,2026-02-31`,
    ];
    expect(verdict(csv(lines))).toEqual({
      people: { Ann: "not_required", Bo: "not_determinable" },
      errors: ["invalid_date 3"],
    });
  });

  it("gives way to a layout's name for another column", () => {
    const layout = { formatVersion: 1 as const, columns: { holding: ["About"], left: ["Gone"] } };
    const { attesters } = only(csv([`${HEADER},About,Gone`, `Ann,${FILED},a loan,2026-06-01`], { layout }));
    expect(attesters[0]).toMatchObject({
      holdings: [{ relationship: "a loan" }],
      rosterEvents: [{ kind: "role_vacated" }],
    });
  });

  it("says why a column does not give the filing dates", () => {
    expect(refusalOf(csv(["person,role,Date signed", "Ann,lead,Yes"])).message).toContain(
      '"Date signed" holds no dates',
    );
  });
});

it.each([",2026-05-02", "Outstanding,", "Not yet filed,2026-05-02"])(
  "a tracker's row with %j is no return",
  (cells) => {
    expect(verdict(csv([HEADER, `Ann,engagement_lead,2025-11-03,${cells},`]))).toEqual({
      people: { Ann: "missing" },
      errors: [],
    });
  },
);

it.each([
  ["a loan\nAcme shares", "", "a loan; Acme shares"],
  ["• a loan;\r\n\r\n2. Acme shares", "Acme shares", "a loan; Acme shares"],
  ["units in a\nproperty fund", "Units in a property fund", "units in a\nproperty fund"],
  ["no interests\nto report", "", "no interests\nto report"],
])("the declaration %j, with the holding %j", (cell, holding, declared) => {
  const lines = [`${HEADER},holding`, `Ann,${FILED.replace("none", `"${cell}"`)},`, `Ann,,,,,,${holding}`];
  expect(first(lines)?.returns[0]?.declared).toBe(declared);
});

describe("references", () => {
  it.each([
    [styledNumber(2, 123), "00123", "00123"],
    [styledNumber(2, 123), 123, "00123"],
    [123, styledNumber(2, 123), "00123"],
    [styledNumber(2, 1234567), "1234567", "1234567"],
    [styledNumber(5, 7), "E-007", "E-007"],
    [styledNumber(5, 1234), "E-1234", "E-1234"],
    [styledNumber(0, "4410.1000000000004"), "4410.1", "4410.1"],
  ])("%s and %s are %s", (listed, filing, ref) => {
    const Team = [
      ["person", "role"],
      [listed, "lead"],
    ];
    const Returns = [
      ["person", "filed"],
      [filing, "2026-04-20"],
    ];
    expect(only(book({ Team, Returns }))).toMatchObject({
      diagnostics: [],
      attesters: [{ ref, returns: [{}] }],
    });
  });

  const [NAME, EMAIL] = ["Ann Lee", "ann@firm.example"];
  it.each([
    ["Name,Email", `${NAME},${EMAIL}`, "Email address", EMAIL],
    ["Email", EMAIL, "Email,Name", `${EMAIL},${NAME}`],
    ["Name,Email", `${NAME},${EMAIL}`, "Email,Name", `${EMAIL},${NAME}`],
    ["person,also known as", `${NAME},1044; ${EMAIL}`, "person", EMAIL],
  ])("a roster by %s (%s) takes returns by %s", (rosterNames, listed, returnNames, filing) => {
    const Team = rowsOf(`${rosterNames},role,cycle opened`, `${listed},engagement_lead,2025-11-03`);
    const Returns = rowsOf(`${returnNames},filed,covers to,declared`, `${filing},2026-04-20,2026-05-02,none`);
    const { people, errors } = verdict(book({ Team, Returns }));
    expect([Object.values(people), errors]).toEqual([["satisfied"], []]);
  });

  it("gives neither of two namesakes a return that has only their name", () => {
    const Team = rowsOf("Staff ID,Name,role", "1001,Sam,engagement_lead", "1002,Sam,engagement_lead");
    expect(faults(book({ Team, Returns: rowsOf("Name,filed", "Sam,2026-04-20") }))).toEqual([
      "error ambiguous_person 2",
      "1001 returns",
      "1002 returns",
    ]);
  });

  it("does not say that people are missing from a header with Email and Name", () => {
    expect(refusalOf(csv(["Survey", "Email,Name,Level,When", `${EMAIL},${NAME},lead,`])).message).toContain(
      'No column is named "role" or "filed"; the names found are: Email, Name',
    );
  });
});

it("passes over a sheet that has no part, unless it is a tab that could be seen", () => {
  const Team = rowsOf(HEADER, `Ann,${FILED}`);
  for (const sheet of ['state="veryHidden" r:id=""', "", 'state="hidden" r:id="gone"']) {
    expect(faults(book({ Team }, `<sheet name="Module1" ${sheet}/>`))).toEqual([]);
  }
  expect(refusalOf(book({ Team }, '<sheet name="Holdings" r:id="gone"/>')).code).toBe("cannot_read");
});

it("decodes a file as it is told to", async () => {
  const bytes = Uint8Array.from([
    ...Buffer.from("person,role,filed\n"),
    0x8f,
    0xac,
    0x93,
    0x63,
    ...Buffer.from(",lead,\n"),
  ]);
  expect(only(await readRegisters(bytes, { encoding: "shift_jis" })).attesters[0]?.ref).toBe("小田");
  expect([decodeText(Uint8Array.of(0x80, 0x92)), decodeText(Uint8Array.of(0x80, 0x92), "latin1")]).toEqual([
    "€’",
    "€’",
  ]);
});

describe("roles through the years", () => {
  const roles = (...rows: string[]) =>
    csv(["person,role,role from,role until,filed", ...rows.map((row) => `Ann,${row}`)]);
  const EARLIER = [
    { role: "senior", until: "2024-12-31" },
    { role: "manager", until: "2026-02-28" },
  ];

  it.each([
    [["partner,,,", "manager,,2026-02-28,", "senior,,2024-12-31,"]],
    [["partner,2026-03-01,,", "senior,2020-01-06,,", "manager,2025-01-01,,"]],
    [["senior,,,", "manager,2025-01-01,2026-02-28,", "partner,2026-03-01,,", "partner,,,2026-04-20"]],
  ])("%j", (rows) => {
    expect(only(roles(...rows))).toMatchObject({
      diagnostics: [],
      attesters: [{ role: "partner", earlierRoles: EARLIER }],
    });
  });

  it("lets one role end on the day that the next begins", () => {
    expect(only(roles("partner,2026-03-01,,", "manager,,2026-03-01,"))).toMatchObject({
      diagnostics: [],
      attesters: [{ role: "partner", earlierRoles: [{ role: "manager", until: "2026-03-01" }] }],
    });
  });

  it.each([
    [["partner,,,", "manager,,,"]],
    [["partner,2026-03-01,,", "manager,2026-03-01,,"]],
    [["partner,2026-03-01,,", "manager,,2026-03-02,"]],
    [["partner,,,", "manager,,2025-06-30,", "senior,,2025-06-30,"]],
    [["partner,,,", "manager,2025-06-30,2025-01-01,"]],
    [["partner,,,", ",,2025-06-30,"]],
  ])("%j is an error", (rows) => {
    expect(faults(roles(...rows))).toEqual([expect.stringContaining("error"), "Ann role"]);
  });
});

describe("kinds, answers and resolutions", () => {
  const rulebook = defineRulebook({
    formatVersion: 1,
    id: "firm",
    grace: { days: 0 },
    roles: { lead: { due: { days: 30 } } },
    kinds: ["annual report"],
    questions: { complies: ["yes"], interests: ["no"] },
  });

  it("reads a return's kind, and the columns that are named for the rulebook's questions", () => {
    const result = csv(
      ["person,role,filed,Kind,Complies?,Interests", "Ann,lead,2026-04-20,Annual-Report,Yes,"],
      { rulebook },
    );
    expect(only(result).attesters[0]?.returns).toMatchObject([
      { kind: "Annual-Report", answers: { complies: "Yes", interests: null } },
    ]);
    expect(faults(result)).toEqual([]);
  });

  it("refuses a kind that no rulebook has", () => {
    expect(faults(csv(["person,role,filed,kind", "Ann,lead,2026-04-20,gifts"], { rulebook }))).toEqual([
      "error unreadable_line 2",
      "Ann returns",
    ]);
  });

  const closing = (cells: string) =>
    csv([
      `${HEADER},closes,period,about,closed on,closed by,note`,
      `Ann,${FILED},,Q1,,,,`,
      `Ann,,,,,,${cells}`,
      "Ann,,,,,,no_return,,,2026-06-01,Bo,",
    ]);

  it("reads a resolution, and says where another would go", () => {
    const result = closing("Filed late,2026-05-02,,2026-06-01,Bo,was ill");
    const register = only(result);
    expect(register).toMatchObject({
      diagnostics: [],
      note: null,
      resolutionSheet: { columns: { person: 0, closes: 6 } },
    });
    expect(register.attesters[0]?.resolutions?.[0]).toEqual({
      closes: "filed_late",
      endsOn: "2026-05-02",
      on: "2026-06-01",
      by: "Bo",
      note: "was ill",
    });
    expect(only(parseJsonRegisters(formatJsonRegisters(result)))).toMatchObject({
      headers: register.headers,
      resolutionSheet: register.resolutionSheet,
    });
  });

  it.each(["late,,,2026-06-01,Bo,", "filed_late,,,,Bo,", "filed_late,,,2026-06-01,?,", ",,,2026-06-01,Bo,"])(
    "%j closes nothing",
    (cells) => {
      expect(faults(closing(cells))).toEqual(["error unreadable_line 3", "Ann rosterEvents"]);
    },
  );
});
