import { parseWorkbook } from "@attest/register/table";
import { describe, expect, it } from "vitest";
import { csv, FILED, HEADER, only, rowsOf, UNFILED, verdict as whole } from "./results.js";
import { workbook } from "./workbooks.js";

/** A column that varies beside returns holds them back whoever's they are, which is tested elsewhere. */
function verdict(result: Parameters<typeof whole>[0]) {
  for (const register of result.registers) {
    register.diagnostics = register.diagnostics.filter(({ unexplained }) => !unexplained);
    for (const each of register.attesters)
      each.unreadable = each.unreadable?.filter(({ field }) => field === "role");
  }
  return whole(result);
}

const LOUD = { people: { Sam: "not_determinable" }, errors: [expect.stringContaining("duplicate_person")] };
const FINE = { people: { Sam: "satisfied" }, errors: [] };
const AGAIN = FILED.replace("04-20", "04-22");

describe("rows that differ in a column that is not read", () => {
  // The row with no return comes first, so that only the column can show it.
  const under = (name: string, first: string, second: string, earlier = UNFILED) =>
    verdict(csv([`${HEADER},${name}`, `Sam,${earlier},${first}`, `Sam,${FILED},${second}`]));

  it.each([
    ["Email", "sam@firm.example", "sam2@firm.example"],
    ["Courriel", "sam@firm.example", "sam2@firm.example"],
    ["Surname", "Reed", "Read"],
    ["Payroll #", "1", "2"],
    ["EmployeeNo", "1001", "1002"],
    ["Home address", "1 High St", "9 Low Rd"],
    ["Date of birth", "1980-02-03", "1991-07-08"],
    ["Client", "Acme", "Brill"],
    ["Job code", "4410", "4411"],
    ["Office", "Leeds", "York"],
    ["Head office", "Leeds", "York"],
    ["Service line", "Audit", "Tax"],
    ["Client (year end)", "Acme", "Brill"],
    ["Family name", "Reed", "Read"],
    ["Contact email", "sam@firm.example", "sam2@firm.example"],
    ["Personalnummer", "4471", "5120"],
    ["Start date", "2019-04-01", "2022-09-05"],
    ["Workday ID", "100234", "100871"],
  ])("%s is loud, even where both rows have a return", (name, first, second) => {
    expect(under(name, first, second)).toEqual(LOUD);
    expect(under(name, first, second, AGAIN)).toEqual(LOUD);
  });

  it.each([
    ["Mandant", "Acme", "Brill"],
    ["Company", "Acme", "Brill"],
    ["ID", "E1044", "E2091"],
    ["WBS", "4410.1", "4410.2"],
    ["Work", "Acme 2025", "Brill 2025"],
  ])("%s is loud where one of the rows has no return", (name, first, second) => {
    expect(under(name, first, second)).toEqual(LOUD);
    expect(under(name, first, second, AGAIN)).toEqual(FINE);
  });

  it.each([
    ["#", "7", "8"],
    ["ID", "1", "2"],
    ["Response ID", "R_8f3a", "R_77c1"],
    ["IP address", "192.0.2.1", "192.0.2.7"],
    ["Start date", "2026-04-01 10:00", "2026-04-20 11:15"],
    ["Last updated", "2026-04-01 10:00", "2026-04-20 11:15"],
    ["Quarter", "First", "Second"],
    ["For", "Q4 2025", "Q1 2026"],
    ["Reviewed by", "Ann Lee", "Bo Chan"],
    ["Manager email", "ann@firm.example", "bo@firm.example"],
    ["Status", "Listed", "Submitted"],
    ["Training done", "No", "Yes"],
    ["For", "Q4 2025 return", "Q1 2026 return"],
    ["Email sent", "2026-04-01", "2026-04-15"],
    ["Email status", "Opened", "Clicked"],
    ["Address confirmed", "No", "Yes"],
    ["Hours", "120", "340"],
    ["Client", "", "Acme"],
    ["Email", "n/a", "sam@firm.example"],
    ["Email", "Sam@Firm.example", "sam@firm.example"],
    ["Full name", "Reed Sam", "Sam Reed"],
  ])("%s with %j and %j is ordinary", (name, first, second) => {
    expect(under(name, first, second)).toEqual(FINE);
  });

  it("lets a label say what kind of fact each row has", () => {
    const rows = ["Sam", "Bo"].flatMap((ref) => [
      `${ref},${UNFILED},Listed`,
      `${ref},,,2026-04-20,2026-05-02,none,Attested`,
    ]);
    expect(verdict(csv([`${HEADER},What`, ...rows])).errors).toEqual([]);
  });

  it("names both rows, and the fixes", () => {
    const { diagnostics } = only(csv([`Client,${HEADER}`, `Acme,Sam,${FILED}`, `Brill,Sam,${UNFILED}`]));
    expect(diagnostics.find(({ code }) => code === "duplicate_person")?.message).toMatch(
      /"Brill" under "Client" here, and "Acme" on line 2.*"engagement".*"ignoreColumns"/,
    );
  });

  it("follows a label that is written once for its rows, and a column from sheet to sheet", () => {
    const labelled = [`Acme,Bo,${FILED}`, `,Sam,${UNFILED}`, `Brill,Cy,${FILED}`, `,Sam,${FILED}`];
    expect(verdict(csv([`Client,${HEADER}`, ...labelled])).errors).toEqual(["duplicate_person 5"]);
    const Team = rowsOf("person,role,Email", "Sam,engagement_lead,sam@firm.example");
    const Returns = rowsOf("person,filed,EMAIL", "Sam,2026-04-20,sam2@firm.example");
    expect(verdict(parseWorkbook(workbook({ Team, Returns })))).toEqual(LOUD);
  });

  it("does not carry one person's office down to another's row", () => {
    const rows = [`Leeds,Sam,${UNFILED}`, `York,Bo,${UNFILED}`, `,Sam,${FILED}`];
    expect(verdict(csv([`Office,${HEADER}`, ...rows])).errors).toEqual([]);
  });

  it("lets each holding have a client of its own", () => {
    const Holdings = rowsOf(
      "person,holding,Client,Name",
      "Sam,a loan,Acme,Acme plc",
      "Sam,a bond,Brill,Brill plc",
    );
    expect(
      verdict(parseWorkbook(workbook({ Team: rowsOf(HEADER, `Sam,${FILED}`), Holdings }))).errors,
    ).toEqual([]);
  });

  it("is settled by a layout that names the column, or ignores it", () => {
    const lines = [`Client,${HEADER}`, `Acme,Sam,${FILED}`, `Brill,Sam,${AGAIN}`];
    const named = csv(lines, { layout: { formatVersion: 1, columns: { engagement: ["Client"] } } });
    expect(named.registers.map(({ diagnostics }) => diagnostics)).toEqual([[], []]);
    expect(only(csv(lines, { layout: { formatVersion: 1, ignoreColumns: ["client"] } })).diagnostics).toEqual(
      [],
    );
  });
});

describe("a role that is repeated", () => {
  it.each([
    ["on a later row with nothing else", [`Sam,${FILED}`, `sam,${UNFILED}`]],
    ["on two bare rows", [`Sam,${UNFILED}`, `Sam,${UNFILED}`, "Sam,,,2026-04-20,2026-05-02,none"]],
    ["on a row that is outstanding", [`Sam,${FILED}`, "Sam,Engagement Lead,,Outstanding,,"]],
    ["for a period that an earlier row has filed", [`Sam,${FILED}`, "Sam,engagement_lead,,,2026-05-02,"]],
    ["for a period that a later row has filed", ["Sam,engagement_lead,,,2026-05-02,", `Sam,${FILED}`]],
  ])("%s is loud", (_, rows) => {
    expect(verdict(csv([HEADER, ...rows]))).toEqual(LOUD);
  });

  it.each([
    ["beside a return", [`Sam,${UNFILED}`, `Sam,${FILED}`]],
    ["beside the same return", [`Sam,${FILED}`, `Sam,${FILED}`]],
    ["beside the cycle date", ["Sam,engagement_lead,,2026-04-20,2026-05-02,none", `Sam,${UNFILED}`]],
    ["for a period to come", [`Sam,${FILED}`, "Sam,engagement_lead,2025-11-03,,2026-11-02,"]],
  ])("%s is ordinary", (_, rows) => {
    expect(verdict(csv([HEADER, ...rows]))).toEqual(FINE);
  });

  it("is ordinary on a tracker's row for another quarter, and loud for the same one", () => {
    const tracker = (quarter: string) =>
      verdict(csv([`${HEADER},Quarter`, `Sam,${FILED},Q1`, `Sam,${UNFILED},${quarter}`]));
    expect([tracker("Q2"), tracker("Q1")]).toEqual([FINE, LOUD]);
    expect(verdict(csv([`${HEADER},Form`, `Sam,${FILED},Q1 return`, `Sam,${UNFILED},Q2 return`]))).toEqual(
      FINE,
    );
  });

  it.each([
    [FILED, UNFILED, LOUD],
    [UNFILED, FILED, LOUD],
    [FILED, AGAIN, FINE],
  ])("on two tabs with one header, as %s and %s", (first, second, expected) => {
    const sheets = { Acme: rowsOf(HEADER, `Sam,${first}`), Brill: rowsOf(HEADER, `Sam,${second}`) };
    expect(verdict(parseWorkbook(workbook(sheets)))).toEqual(expected);
  });

  it("is loud on two tabs that give the same facts under other names", () => {
    const Brill = rowsOf("Name,Grade,cycle opened,Date filed,covers to,declared,Notes", `Sam,${FILED},seen`);
    expect(verdict(parseWorkbook(workbook({ Acme: rowsOf(HEADER, `Sam,${UNFILED}`), Brill })))).toEqual(LOUD);
  });

  it.each([
    ["Client: Brill", LOUD],
    ["Client: Acme", FINE],
    ["Page 1 of 2", FINE],
  ])("under the title Client: Acme, and then under %s", (title, expected) => {
    const lines = ["Client: Acme", HEADER, `Sam,${UNFILED}`, title, HEADER, `Sam,${FILED}`];
    expect(verdict(csv(lines))).toEqual(expected);
  });

  it("is ordinary on a tab of returns and a tab for the roster", () => {
    const sheets = {
      Returns: rowsOf(HEADER, `Sam,${FILED}`),
      Team: rowsOf("person,role", "Sam,engagement_lead"),
    };
    expect(verdict(parseWorkbook(workbook(sheets)))).toEqual(FINE);
  });
});

describe("two dates of joining", () => {
  const joining = (first: string, second: string) =>
    csv([`${HEADER},Hire date,Leaving date`, `Sam,${UNFILED},${first}`, `Sam,${FILED},${second}`]);

  it.each([
    ["2019-04-01,", "2022-09-05,", ["duplicate_person 3"]],
    ["2019-04-01,2023-01-31", "2022-09-05,", ["duplicate_person 3"]],
    ["2019-04-01,2021-01-31", "2022-09-05,", []],
    ["09/05/2022,", "04/01/2019,08/31/2022", []],
  ])("%s and %s", (first, second, errors) => {
    expect(verdict(joining(first, second)).errors).toEqual(errors);
  });

  it("one date on each row is one joining", () => {
    const { attesters } = only(joining("2019-04-01,", "1 April 2019,"));
    expect(attesters[0]?.rosterEvents).toEqual([{ kind: "joined", on: "2019-04-01" }]);
  });
});
