import { checkFile, type Outcome } from "@attest/register/files";
import {
  buildReport,
  closingOf,
  diffReports,
  entriesOf,
  exceptionsOf,
  historyReport,
  htmlReport,
  interestsOf,
  onTimeRates,
  xlsxReport,
} from "@attest/register/report";
import { readSheets } from "@attest/register/table";
import { strFromU8, unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { filed, register } from "../cli/files.js";
import { CLOSED_HEADER, checkFirm, csvRows, FILES, HALF_YEARLY, layoutOf, QUARTERLY } from "./firm.js";

const outcomes = await checkFirm();
const named = (name: string, checked: Outcome[] = outcomes) =>
  [...entriesOf(checked)].find((entry) => entry.name === name)!;
const checkText = (text: string, name = "a.txt") =>
  checkFile(Buffer.from(text), { name, asAt: "2026-06-30" });

describe("the history", () => {
  test("has each return that was owed, a leaver's too, and says who could not be decided", () => {
    const rows = csvRows(historyReport(outcomes)).filter(({ outcome }) => outcome !== "not_yet_due");
    expect(rows.map((row) => Object.values(row).slice(2, -2).join())).toEqual([
      "Ann Lee,QTR,period,2026-03-31,2026-04-30,2026-04-10,0,on_time,,",
      "Ann Lee,QTR,period,2026-06-30,2026-07-30,2026-07-10,0,on_time,,",
      "Bo Chan,QTR,period,2026-03-31,2026-04-30,,,missing,,",
      "Bo Chan,QTR,period,2026-06-30,2026-07-30,,,missing,,",
      "Cy Dow,QTR,period,2026-03-31,2026-04-30,2026-04-30,0,on_time,,",
      "Cy Dow,QTR,period,2026-06-30,2026-07-30,2026-08-04,5,late,,",
      "Di Roy,QTR,period,2026-03-31,2026-04-30,,,missing,,",
      "Ed Fox,QTR,,,,,,not_determinable,,",
      "Flo Gil,QTR,period,2026-03-31,2026-04-30,2026-05-01,1,in_grace,,",
      "Flo Gil,QTR,period,2026-06-30,2026-07-30,2026-08-03,4,late,2026-08-05,Ivy Oak",
    ]);
  });

  test.each([
    ["an unreadable return", { returns: [filed("P-1", "2026-02-30")] }],
    ["a return dated after the register", { returns: [filed("P-1", "2026-07-30")] }],
    ["an unknown role", { roster: ["P-1   pilot   cycle opened 2025-11-03"] }],
  ])("does not excuse a leaver with %s", async (_, parts) => {
    const checked = await checkText(register({ ...parts, changes: ["P-1   role vacated 2026-06-01"] }));
    expect(csvRows(historyReport(checked))).toMatchObject([
      { person_ref: "P-1", outcome: "not_determinable" },
    ]);
  });

  test("has a row for what was not checked", async () => {
    expect(csvRows(historyReport(await checkText("Dear all,")))).toMatchObject([
      { outcome: "not_checked", caution: expect.stringContaining("a.txt") },
    ]);
  });
});

describe("the on-time rate", () => {
  const ratesOf = (checked: Outcome[]) =>
    onTimeRates(checked).map(({ rulebookId, periods, notDecided }) => [
      rulebookId,
      notDecided,
      ...periods.map(
        ({ label, outcomes, counted, rate }) => `${label}: ${outcomes.on_time} of ${counted}, ${rate}`,
      ),
    ]);
  const expected = [
    "QTR",
    1,
    "Period to 2026-03-31: 2 of 5, 0.4",
    "Period to 2026-06-30: 1 of 4, 0.25",
    "Period to 2026-09-30 (still open): 0 of 0, null",
  ];

  test("counts leavers and closed matters, and sets aside those who were not decided", () => {
    expect(ratesOf(outcomes)).toEqual([expected]);
  });

  test("counts a return once, however many engagements it serves", async () => {
    const files = { "jobs.csv": "ID,Client\n01,North\n01,South\n05,North\n05,South\n" };
    expect(ratesOf(await checkFirm({ files }))).toEqual([expected]);
  });

  test("is kept apart for each rulebook, and says when a period is still open", async () => {
    const [first, second] = ratesOf(await checkFirm({ rulebooks: [QUARTERLY, HALF_YEARLY] }));
    expect(first).toEqual(expected);
    expect(second).toContain("Period to 2026-06-30 (still open): 3 of 3, 1");
  });
});

test("an interest is listed though a later return leaves it out, and a nil declaration is not", () => {
  expect(interestsOf(named("Ann Lee"))).toEqual([
    { item: "secret bonds", filedOn: "2026-04-10", coversTo: "2026-03-31" },
  ]);
});

describe("the log of exceptions", () => {
  const withRows = (rows: string) => checkFirm({ files: { "closed.csv": FILES["closed.csv"] + rows } });
  const logOf = (name: string, checked: Outcome[]) =>
    exceptionsOf(named(name, checked)).map(({ state, code, endsOn, resolution }) =>
      [state, code, endsOn, resolution?.note].join(),
    );

  test("has what needs or needed a decision, and no ordinary declaration", () => {
    expect(logOf("Ann Lee", outcomes)).toEqual([]);
    expect(logOf("Cy Dow", outcomes)).toEqual(["open,filed_late,2026-06-30,"]);
    expect(logOf("Flo Gil", outcomes)).toEqual(["closed,filed_late,2026-06-30,Was in hospital"]);
    expect(logOf("Di Roy", outcomes)).toEqual(["open,no_return,2026-03-31,"]);
  });

  test.each([
    ["2026-08-06,Final,Why,03,Ivy Oak,filed_late,,2026-03-31", "another period end"],
    ["2026-09-01,Final,Why,03,Ivy Oak,filed_late,,2026-06-30", "after the day of the check"],
  ])("says why %s closes nothing, as a warning does", async (row, why) => {
    const checked = await withRows(`${row}\n`);
    expect(exceptionsOf(named("Cy Dow", checked))[1]).toMatchObject({
      state: "recorded",
      sentence: expect.stringContaining(why),
    });
    expect(checked[0]?.diagnostics.filter(({ code }) => code === "no_effect")).toMatchObject([
      { file: "closed.csv", line: 3, message: expect.stringContaining(why) },
    ]);
  });

  test("warns of no resolution that one rulebook uses, or whose missed return has since been filed", async () => {
    const files = {
      "closed.csv": `${FILES["closed.csv"]}2026-08-02,Final,Gave up,03,Ivy Oak,no_return,,2026-06-30\n`,
    };
    const checked = await checkFirm({ files, rulebooks: [HALF_YEARLY, QUARTERLY] });
    expect(
      checked.flatMap(({ diagnostics }) => diagnostics).filter(({ code }) => code === "no_effect"),
    ).toEqual([]);
  });

  test("warns of an extension that moves no date", async () => {
    const [checked] = await checkText(
      register({ changes: ["P-1   extension granted 2026-04-01 until 2026-04-20"] }),
    );
    expect(checked?.diagnostics).toMatchObject([{ code: "no_effect", severity: "warning" }]);
  });

  test.each([
    ["has arisen again", 'P-1   concern "a gift" on 2026-06-10', ""],
    ["was closed only until a day that has passed", "", " until 2026-06-15"],
  ])("keeps the earlier closing beside a concern that %s", async (_, again, until) => {
    const closing = `P-1   closed concern_raised about "a gift" on 2026-05-20${until} by Ivy Oak -- to be returned`;
    const checked = await checkText(
      register({
        returns: [filed("P-1")],
        changes: ['P-1   concern "a gift" on 2026-05-10', closing, again],
      }),
    );
    expect([...entriesOf(checked)].flatMap(exceptionsOf)).toMatchObject([
      {
        state: "open",
        code: "concern_raised",
        resolution: null,
        earlier: [{ by: "Ivy Oak", on: "2026-05-20" }],
      },
    ]);
    expect(htmlReport(checked)).toMatch(/Closed before:.*Ivy Oak.*to be returned/);
    expect(checked[0]?.diagnostics).toEqual([]);
  });
});

describe("the audit file", () => {
  test("the workbook has the evidence, and a chart of its own cells", async () => {
    const bytes = await xlsxReport(outcomes);
    const result = readSheets(bytes);
    const rows = (name: string) =>
      result.ok && result.sheets.find((sheet) => sheet.name === name)?.rows.map(({ cells }) => cells.join());
    expect(rows("On time")).toContain("QTR,Period to 2026-03-31,0.4,2,5,1,0,0,2,0,0");
    expect(rows("On time")).toContainEqual(expect.stringContaining("1 person is in no rate"));
    expect(rows("History")).toContain(
      "06,Flo Gil,Firm,Period,2026-06-30,2026-07-30,2026-08-03,4,Late,2026-08-05,Ivy Oak,Was in hospital",
    );
    expect(rows("Exceptions")).toContainEqual(
      expect.stringMatching(/^06,Flo Gil,Firm,Closed,Filed late.*Ivy Oak,Was in hospital$/),
    );
    expect(rows("Covered")).toContain("04,Di Roy,Firm,staff,2026-01-01,2026-06-01");
    expect(rows("Interests")).toContain("01,Ann Lee,Firm,secret bonds,2026-04-10,2026-03-31");
    const [, chart] = Object.entries(unzipSync(bytes)).find(([path]) => path.startsWith("xl/charts/"))!;
    expect(strFromU8(chart)).toMatch(/'On time'!\$B\$2:\$B\$4.*'On time'!\$C\$2:\$C\$4.*>0.4<.*>0.25</);
  });

  test("so has the printed report, with the command that makes it again", () => {
    const page = htmlReport(outcomes, { dueWithin: 7 });
    const words = page.replace(/<\/?time>/g, "").replace(/(<[^>]*>|\s)+/g, " ");
    expect(page).toContain('<rect class="green" width="40.0%"');
    for (const part of [
      "Period to 2026-03-31 40.0% 2 5",
      "Flo Gil period to 2026-06-30 2026-07-30 2026-08-03 4 Late 2026-08-05 Ivy Oak Was in hospital",
      "Di Roy 04 Open Since: 2026-05-01 No return, 2026-03-31",
      "Ann Lee 01 secret bonds 2026-04-10",
      "This may be incomplete: not everybody could be decided.",
      "attest check hr.csv forms.csv closed.csv --layout layout.json --rulebook QTR.json --as-at 2026-08-10 --due-within 7 --output report.html",
    ]) {
      expect(words).toContain(part);
    }
  });
});

describe("what would close a matter does close it, once pasted", () => {
  const lateness = (checked: Outcome[]) => {
    const entry = [...entriesOf(checked)].find(({ decision }) => decision.reason === "filed_late")!;
    const matter = entry.decision.matters!.find(({ code }) => code === "filed_late")!;
    return closingOf(entry, matter, { by: "Oak, Ivy", note: 'Said "sorry"; ill', layout: layoutOf() });
  };
  const expectClosed = (before: Outcome[], after: Outcome[]) => {
    expect(
      after.flatMap(({ diagnostics }) => diagnostics.filter(({ code }) => code !== "unknown_role")),
    ).toEqual([]);
    expect(diffReports(buildReport(before), buildReport(after)).resolved).toMatchObject([
      { closed: [{ code: "filed_late", by: "Oak, Ivy", note: 'Said "sorry"; ill' }] },
    ]);
  };

  test("in the firm's own columns", async () => {
    const { where, header, text } = lateness(outcomes);
    expect([where, header]).toEqual(["Add this row to closed.csv.", CLOSED_HEADER]);
    expectClosed(outcomes, await checkFirm({ files: { "closed.csv": `${FILES["closed.csv"]}${text}\n` } }));
  });

  test("in a file that the layout allows for, and nobody has made yet", async () => {
    const before = await checkFirm({ files: { "closed.csv": null } });
    const { where, header, text } = lateness(before);
    expect(where).toContain("a file named closed.csv");
    expectClosed(before, await checkFirm({ files: { "closed.csv": `${header}\n${text}\n` } }));
  });

  test("in a text register", async () => {
    const parts = { returns: [filed("P-1", "2026-06-01")] };
    const before = await checkText(register(parts));
    expectClosed(before, await checkText(register({ ...parts, changes: [lateness(before).text] })));
  });

  test("in a plain sheet, which is given the columns that it lacks", async () => {
    const row = "P-1,engagement_lead,2025-11-03,2026-06-01,2026-05-02,none";
    const before = await checkText(`Person,Role,Cycle opened,Filed,Covers to,Declared\n${row}\n`, "a.csv");
    const { header, text } = lateness(before);
    expectClosed(before, await checkText(`${header}\n${row}\n${text}\n`, "a.csv"));
  });

  test("in a JSON register", async () => {
    const returns = [{ filedOn: "2026-06-01", coversTo: "2026-05-02", declared: [] }];
    const person = {
      ref: "P-1",
      role: "engagement_lead",
      cycleOpenedOn: "2025-11-03",
      returns,
      holdings: [],
      rosterEvents: [],
    };
    const facts = { formatVersion: 1, engagementRef: "E", asAt: null, rulebookId: null, note: null };
    const check = (resolutions: unknown[]) =>
      checkText(JSON.stringify({ ...facts, attesters: [{ ...person, resolutions }] }), "stdin");
    const before = await check([]);
    expectClosed(before, await check([JSON.parse(lateness(before).text)]));
  });
});
