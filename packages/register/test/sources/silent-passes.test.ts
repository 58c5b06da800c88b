// What an export may say that could clear, excuse or misplace somebody if it went unread.
import { decodeText, parseRegisters, type Source } from "@attest/register";
import { readRegisters, readRestricted } from "@attest/register/files";
import { parseCsv, parseWorkbook } from "@attest/register/table";
import { defineRulebook } from "@attest/rulebook";
import { describe, expect, test } from "vitest";
import { faults, only } from "../table/results.js";
import { styledNumber, styledWorkbook } from "../table/workbooks.js";
import {
  codes,
  csv,
  FORM,
  factsOf,
  form,
  one,
  POLICY,
  STAFF,
  staff,
  statuses,
  USUAL,
  unreadable,
} from "./firm.js";

describe("a tracker, which gives both people and returns", () => {
  const tracker: Source = {
    ...FORM,
    file: "staff.csv",
    columns: { person: "Name", role: "Title", filed: "Back" },
  };
  const withRows = (rows: string[], more: Partial<Source> = {}) =>
    one({ "staff.csv": csv("Name,Title,Back,State", ...rows), "form.csv": undefined }, [
      { ...tracker, rows: { State: { keep: ["Done"], drop: ["Draft"] } }, ...more },
    ]);

  test("loses only the return of a row that is dropped or unsorted", async () => {
    const rows = [
      "Ann,analyst,2026-04-15,Done",
      "Bo,analyst,2026-04-15,Draft",
      "Cy,analyst,,",
      "Di,analyst,2026-04-15,Lost",
    ];
    const outcome = await withRows(rows);
    expect(statuses(outcome)).toEqual({
      Ann: "satisfied",
      Bo: "missing",
      Cy: "missing",
      Di: "not_determinable",
    });
    expect(unreadable(outcome)).toEqual(["Di returns"]);
  });

  test("has the guard against namesakes, and lets one person have a draft and a return", async () => {
    expect(codes(await withRows(["Sam,analyst,2026-04-15,Done", "Sam,analyst,,Draft"]))).toEqual([
      "duplicate_person",
    ]);
    expect(codes(await withRows(["Sam,analyst,2026-04-15,Done", "Sam,analyst,2026-04-14,Draft"]))).toEqual(
      [],
    );
  });

  test("does not take two addresses for one name's", async () => {
    const rows = ["Sam Reed,analyst,,sam@x.example", "Sam Reed,analyst,2026-04-15,reed@x.example"];
    const columns = { ...tracker.columns, "also known as": "State" };
    expect(codes(await withRows(rows, { rows: {}, columns }))).toEqual(["duplicate_person"]);
  });
});

describe("whether somebody is in post", () => {
  const withStatus = (rows: string[], source: Source) =>
    one(
      {
        "staff.csv": csv(
          "ID,Name,Email,Title,Hired,Left,Status",
          "001,Ann,ann@x.example,analyst,,,",
          ...rows.map((row) => `002,Bo,,analyst,${row}`),
        ),
      },
      [source, FORM],
    );
  const values = { "in post": { Active: "yes", Terminated: "no" } };
  const READ: Source = { ...STAFF, columns: { ...STAFF.columns, "in post": "Status" }, values };

  test.each([
    [["2020-01-06,2025-08-29,Active"], "not_determinable"],
    [["2020-01-06,,Terminated"], "not_determinable"],
    [["2020-01-06,2025-08-29,Terminated"], "not_required"],
    [["2020-01-06,2026-09-30,Active"], "missing"],
    [["2024-01-08,2022-01-05,Active"], "missing"],
    [["2015-01-05,2018-01-05,Terminated", "2024-01-08,,Active"], "missing"],
  ])("%j is %s, whether or not the layout reads the status", async (rows, status) => {
    expect(statuses(await withStatus(rows, READ))["002"]).toBe(status);
    expect(statuses(await withStatus(rows, STAFF))["002"]).toBe(status);
  });

  test("is settled by a leaving date in another source, and must be yes or no", async () => {
    const files = {
      "staff.csv": csv("ID,Title,On", "002,analyst,no", "003,analyst,soon"),
      "form.csv": csv("Who,Left", "002,2025-08-29"),
    };
    const outcome = await one(files, [
      { file: "staff.csv", columns: { person: "ID", role: "Title", "in post": "On" } },
      { file: "form.csv", columns: { person: "Who", left: "Left" } },
    ]);
    expect(unreadable(outcome)).toEqual(["003 rosterEvents"]);
  });
});

describe("closed matters", () => {
  const fields = ["person", "closes", "period", "closed on", "closed by", "until", "concern", "concern date"];
  const closed: Source = {
    file: "closed.csv",
    columns: Object.fromEntries(fields.map((field) => [field, field])),
  };
  const withRow = (row: string) => one({ "closed.csv": csv(fields.join(), row) }, [STAFF, FORM, closed]);
  const closing = (ref: string, by: string) =>
    withRow(`${ref},no_return,2026-03-31,2026-05-10,${by},2026-06-30,,`);

  test.each(["YOUR NAME", "<name>", "TBC", "002", "Bo Pell", "B. Pell", '"PELL, Bo"', "bo@x.example"])(
    "%s closes nothing",
    async (by) => {
      const outcome = await closing("002", by);
      expect([factsOf(outcome, "002").resolutions, codes(outcome)]).toEqual([undefined, ["unreadable_line"]]);
    },
  );

  test.each(["002", "2"])("a row for %s closes the matter until its follow-up date", async (ref) => {
    const outcome = await closing(ref, "Ann Lund");
    expect(factsOf(outcome, "002").resolutions).toMatchObject([{ by: "Ann Lund", until: "2026-06-30" }]);
    expect(codes(outcome)).toEqual([]);
  });

  test("share their file with concerns", async () => {
    const outcome = await withRow("001,,,,,,A gift,2026-05-01");
    expect(factsOf(outcome, "001").concerns).toEqual([{ about: "A gift", on: "2026-05-01" }]);
    expect(unreadable(await withRow("001,,,,,,A gift,"))).toEqual(["001 rosterEvents"]);
  });
});

test("a plain sheet gives events, concerns and the kind of an extension", () => {
  const text = csv(
    "person,role,filed,event,event date,concern,concern date,roster change,until,kind",
    "Ann,lead,,report signed,2026-02-27,a gift,2026-03-01,extended,2026-04-30,holdings",
  );
  expect(only(parseCsv(text)).attesters[0]).toMatchObject({
    events: [{ name: "report signed", on: "2026-02-27" }],
    concerns: [{ about: "a gift", on: "2026-03-01" }],
    rosterEvents: [{ kind: "extended", returnKind: "holdings" }],
  });
});

test("a fixed event happens only on the rows that have its date", async () => {
  const jobs: Source = {
    file: "jobs.csv",
    columns: { person: "Who", "event date": "On" },
    fixed: { event: "signed" },
  };
  const rulebook = defineRulebook({ ...POLICY, recurring: { ...POLICY.recurring, events: { signed: {} } } });
  const outcome = await one({ "jobs.csv": csv("Who,On", "001,2026-02-27", "002,") }, [STAFF, FORM, jobs], {
    rulebook,
  });
  expect([factsOf(outcome, "001").events?.length, factsOf(outcome, "002").events, codes(outcome)]).toEqual([
    1,
    undefined,
    [],
  ]);
});

describe("time stamps", () => {
  const filedOn = async (text: string | Uint8Array, more: Partial<Source> = {}) =>
    factsOf(
      await one({ "form.csv": text }, [STAFF, { ...FORM, ...more }], { timeZone: "Australia/Sydney" }),
      "001",
    ).returns[0]?.filedOn;
  const ROW = "001,2026-04-30 22:00:00";
  const IN_UTC = { columns: { person: "Email", filed: "Signed (UTC)" } };

  test("take their zone from the header, from a row of import IDs, or from the source", async () => {
    const ids = '"{""ImportId"":""email""}","{""ImportId"":""signed"",""timeZone"":""America/Denver""}"';
    const book = styledWorkbook({
      A: [
        ["Email", "Signed (UTC)"],
        ["001", styledNumber(3, 46142 + 22 / 24)],
      ],
    });
    expect([
      await filedOn(csv("Email,Signed (UTC)", ROW), IN_UTC),
      await filedOn(book, IN_UTC),
      await filedOn(csv("Q1,Q2", "Email,Signed", ids, ROW)),
      await filedOn(csv("Email,Signed", "Your address,The day", ids, ROW)),
      await filedOn(csv("Email,Signed", ROW), { stampedIn: "UTC" }),
      await filedOn(csv("Email,Signed", `${ROW} Mountain Standard Time`)),
    ]).toEqual(Array(6).fill("2026-05-01"));
    expect(await filedOn(csv("Email,Signed", ROW))).toBe("2026-04-30");
    expect(await filedOn(csv("Email,Signed", `${ROW} +10:00`), { stampedIn: "UTC" })).toBe("2026-04-30");
  });

  test.each([
    ["2026-04-30T22:00:00Z", true],
    ["2026-05-01T02:00:00Z", true],
    ["2026-04-30T02:00:00Z", false],
    ["2026-04-15T22:00:00Z", false],
    ["2026-05-15T22:00:00Z", false],
    ["2026-04-30T22:00:00-05:00", false],
  ])("with no zone for the firm, whether %s is held is %s", async (stamp, isHeld) => {
    const outcome = await one({ "form.csv": form(`002,${stamp}`) });
    expect(statuses(outcome)["002"] === "not_determinable").toBe(isHeld);
    expect(outcome.diagnostics.map(({ message }) => message)).toEqual(
      isHeld ? [expect.stringContaining("time zone")] : [],
    );
  });

  test("1980-01-01 is no filing date, and may be a day of joining", async () => {
    const outcome = await one({
      "form.csv": form("002,1980-01-01 00:00:00"),
      "staff.csv": staff("004,Di,,clerk,1980-01-01,"),
    });
    expect(unreadable(outcome)).toEqual(["002 returns"]);
  });
});

test("a carried cell comes from the row of the present role, even if that is blank", async () => {
  const rows = [
    "004,Di,old@x.example,clerk,2015-01-05,2018-01-05",
    "004,Di,new@x.example,analyst,2024-01-08,",
    "005,Ed,gone@x.example,clerk,2015-01-05,2018-01-05",
    "005,Ed,,analyst,2024-01-08,",
  ];
  const { register } = await one({ "staff.csv": staff(...rows) }, [{ ...STAFF, carry: ["Email"] }, FORM]);
  expect(register.people?.slice(3).map(({ details }) => details.Email)).toEqual(["new@x.example", ""]);
});

test.each(["Date downloaded 05/15/2026 9:41 am", "Exporté le 15/05/2026", "Date downloaded,2026-05-15"])(
  "a footer %j with no line ending is no file cut short",
  async (footer) => {
    const outcome = await one({ "staff.csv": `${staff()}\n${footer}` });
    expect([statuses(outcome), outcome.needsOwnerReview]).toEqual([USUAL, false]);
  },
);

describe("headers", () => {
  test("may be worded otherwise", async () => {
    const outcome = await one({ "form.csv": csv("Email,Completed", "001,2026-04-15") }, [
      STAFF,
      { ...FORM, alsoHeaded: { Signed: ["Completed"] } },
    ]);
    expect([statuses(outcome), codes(outcome)]).toEqual([USUAL, []]);
  });

  test("may have a row of options below them, each of which is a column to account for", async () => {
    const text = csv(
      "Respondent ID,Email,Signed,Do you hold,",
      ",Open-Ended Response,,Shares,Loans",
      "71,001,2026-04-15,,",
      "72,002,2026-04-15,,Loans",
    );
    const { diagnostics } = await one({ "form.csv": text });
    expect(diagnostics.flatMap(({ unexplained }) => unexplained?.columns ?? [])).toMatchObject([
      { header: "Do you hold: Loans" },
    ]);
  });

  test("may come again in another order", async () => {
    const outcome = await one({ "form.csv": form("Signed,Email", "2026-04-15,002") });
    expect([statuses(outcome)["002"], codes(outcome)]).toEqual(["satisfied", []]);
  });
});

test("a sheet that no source reads counts against whoever it names", async () => {
  const book = styledWorkbook({
    A: [
      ["Email", "Signed"],
      ["001", "2026-04-15"],
    ],
    B: [["Withdrawn"], ["ann@x.example"]],
  });
  expect(unreadable(await one({ "form.csv": book }))).toEqual(["001 returns"]);
});

describe("a restricted list", () => {
  const read = (...lines: string[]) => readRestricted(Buffer.from(csv(...lines)));

  test("loses no alias, and reads the usual names of its other columns", async () => {
    const result = await read(
      "Client,Group Companies,Date Added,Sector,Notes",
      'Corvane plc,"Brill, Inc., Aldo Ltd\nZenith S.A.; Quill",2026-01-05,Oil,see file',
    );
    expect(result.ok && result.restricted[0]).toEqual({
      name: "Corvane plc",
      aliases: ["Brill, Inc.", "Aldo Ltd", "Zenith S.A.", "Quill"],
      from: "2026-01-05",
    });
  });

  test.each([
    ["Töchter", "Brill GmbH"],
    ["Seit", "2026-01-05"],
  ])("is refused for a column %s that holds %s", async (header, cell) => {
    expect(await read(`Entity,${header}`, `Corvane plc,${cell}`, "Total,")).toMatchObject({
      ok: false,
      problems: [{ path: `"${header}"` }],
    });
  });

  test("takes no company for a total", async () => {
    const result = await read("Entity,Ticker", "Corvane plc,CVE", "Total,");
    expect(result.ok && result.restricted.map(({ name }) => name)).toEqual(["Corvane plc", "Total"]);
  });
});

describe("character sets", () => {
  test("one that is given does not break a file that is UTF-8", () => {
    const texts = ["\uFEFFZoë", "Zoë"].map((text) => decodeText(Buffer.from(text), "shift_jis"));
    expect(texts).toEqual(["Zoë", "Zoë"]);
  });

  test("one accent is enough, however far into the file", () => {
    const text = `${"and the other people in the office\n".repeat(500)}Núñez\n`;
    expect([decodeText(Buffer.from(text)), decodeText(Buffer.from(text, "latin1"))]).toEqual([text, text]);
  });

  test("a file that cannot be read names the flag, and a layout may give the encoding", async () => {
    const bytes = Buffer.from("\xd1\xee\xf2\xf0\xf3\xe4\xed\xe8\xea,role,filed\nP-1,lead,\n", "latin1");
    expect((await readRegisters(bytes)).failures[0]?.diagnostics[0]?.message).toContain("--encoding");
    const layout = {
      formatVersion: 1 as const,
      encoding: "windows-1251",
      columns: { person: ["Сотрудник"] },
    };
    expect(faults(await readRegisters(bytes, { layout }))).toEqual([]);
  });
});

test("each reader throws on a misspelt option, and on a stream", async () => {
  const options = { ruleBook: defineRulebook(POLICY) } as object;
  for (const parse of [parseCsv, parseRegisters]) expect(() => parse("", options)).toThrow("ruleBook");
  expect(() => parseWorkbook(new Uint8Array(), options)).toThrow("ruleBook");
  await expect(readRegisters(new Uint8Array(), options)).rejects.toThrow("ruleBook");
  await expect(readRegisters(new Blob(["a"]).stream() as never)).rejects.toThrow("is a stream");
});
