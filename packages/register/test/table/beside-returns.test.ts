// Every column beside a return is accounted for, in a plain sheet and under a layout alike.
import { assess, type Source } from "@attest/register";
import { formatJsonRegisters, parseJsonRegisters } from "@attest/register/files";
import { defineRestricted, defineRulebook } from "@attest/rulebook";
import { describe, expect, test } from "vitest";
import { check, checked, codes, csv, FORM, one, POLICY, STAFF, statuses } from "../sources/firm.js";
import { only, csv as sheet } from "./results.js";

const REFS = ["001", "002", "003"];
const restricted = defineRestricted([{ name: "Corvane Energy plc" }]);

const formWith = (header: string, cells: string[]) => ({
  "form.csv": csv(`Email,Signed,${header}`, ...REFS.map((ref, at) => `${ref},2026-04-15,${cells[at]}`)),
});

/** Who is held back, which must be the same by both ways in. */
async function held(header: string, cells: string[]): Promise<string> {
  const rows = REFS.map((ref, at) => `${ref},analyst,2026-04-15,2026-03-31,none,${cells[at]}`);
  const other = csv(`person,role,filed,covers to,declared,${header}`, ...rows);
  const files = { ...formWith(header, cells), "other.csv": other };
  const [underLayout, plain] = (await check(files, undefined, { restricted })).map((outcome) => {
    const refs = REFS.filter((ref) => statuses(checked(outcome))[ref] !== "satisfied");
    const errors = outcome.diagnostics.filter(({ severity }) => severity === "error");
    expect(errors).toHaveLength(refs.length > 0 ? 1 : 0);
    return refs.join();
  });
  expect(plain).toBe(underLayout);
  return plain!;
}

test.each([
  ["I have complied", "Yes|Yes|No"],
  ["box___1", "1|1|0"],
  ["Policy version", "4.0|4.0|3.1"],
  ["Version no", "1|2|3"],
  ["Punkte", "95|88|40"],
  ["Tila", "Valmis|Valmis|Kesken"],
  ["Anything else?", "||My wife has shares"],
  ["Withdrawn on", "||2026-04-20"],
  ["Manager approval", "Yes|Yes|Rejected"],
  ["Signature", "001|002|"],
  ["Signature", "001|002|pp 003"],
  ["Signature", "Ann Lund|Bo Pell|Not Signing"],
  ["Envelope ID", "8f3a1|8f3a2|VOIDED"],
  ["Reviewed by", "Kim Noon|Kim Noon|Rejected"],
  ["Signed at", "2026-04-15 09:00|2026-04-15 10:00|1900-01-01 00:00"],
  ["Voimassa", "2027-04-14|2027-04-15|2026-04-16"],
  ["Voided on", "2026-04-16|2026-04-17|2026-04-18"],
  ["Breach report", "||Submitted"],
  ["Grade", "85|90|40"],
  ["Grade", "Pass|Pass|Fail"],
  ["Title", "Annual confirmation|Annual confirmation|Gift register"],
  ["Response", "understood|affirmative|disagreed"],
  ["", "||see me"],
  ["Status", "Draft|Draft|Draft"],
  ["I have complied", "No|No|No"],
  ["i_confirm___1", "0|0|0"],
  ["Do you hold any shares?", "Yes|Yes|Yes"],
  ["Held", "Corvane Energy|Corvane Energy|Corvane Energy"],
])("%j with %j holds every return back", async (header, cells) => {
  expect(await held(header, cells.split("|"))).toBe("001,002,003");
});

test.each([
  ["Status", "Completed|Submitted|Expired", "003"],
  ["Status", "Approved||Completed", "002"],
  ["Status", "Approved|Approved|Approved?", "003"],
  ["Employee", "001|002|001", "003"],
])("%s with %j holds back only %s", async (header, cells, refs) => {
  expect(await held(header, cells.split("|"))).toBe(refs);
});

test.each([
  ["#", "1|2|5"],
  ["Lfd.", "7|8|9"],
  ["Tunniste", "R_07Kq|R_17Kq|R_3xAb"],
  ["Envelope ID", "a|a|b"],
  ["Aloitettu", "2026-04-15 09:00|2026-04-15 09:00|2026-04-15 11:30"],
  ["Start time", "2026-04-14|2026-04-14|2026-04-14"],
  ["Sähköposti", "ann@x.example|bo@x.example|cy@x.example"],
  ["Office", "Leeds||York"],
  ["Line Manager", "Kim Noon|Ivo Lund|Kim Noon"],
  ["Reviewed by", "Kim Noon||"],
  ["Chased on", "|2026-04-01|"],
  ["IP Address", "192.0.2.1|192.0.2.1|192.0.2.7"],
  ["IPAddress", "192.0.2.1|192.0.2.1|192.0.2.7"],
  ["Enrolled on", "2026-01-02|2026-01-02|2026-01-05"],
  ["Allekirjoitettu", "2026-04-13|2026-04-14|2026-04-15"],
  ["Grade", "Partner|Senior|Senior"],
  ["Dauer (Sekunden)", "120|95|120"],
  ["Direct manager", "Kim Noon||Ivo Lund"],
  ["Duration (in seconds)", "120|95|120"],
  ["Status", "Completed|Submitted|Completed"],
  ["Form", "Annual|Annual|annual"],
  ["Anything else?", "||"],
  ["I have complied", "Yes|Yes|Yes"],
  ["Do you hold any shares?", "No|No|No"],
  ["Is there anything else?", "No|No|No"],
])("%s with %j is quiet", async (header, cells) => {
  expect(await held(header, cells.split("|"))).toBe("");
});

test("a column under any header is quiet if the roster shows that it names each row's own person", async () => {
  const outcome = await one(formWith("Nimi", ['"Lund, Ann"', "Bo", "CY SHAH"]));
  expect(codes(outcome)).toEqual([]);
  expect(codes(await one(formWith("Nimi", ["Ann Lund", "Bo Pell", "Ann Lund"])))).toEqual(["unused_column"]);
});

test.each([
  ["Signature", "Ann Lund|Bo Pell|Cy Shah (under protest)"],
  ["Signature", "Ann Lund|Bo Pell|pp Cy Shah"],
  ["Last name", "Lund|Pell|Lund"],
])("%s with %j does not name the last row's own person", async (header, cells) => {
  expect(statuses(await one(formWith(header, cells.split("|"))))["003"]).toBe("not_determinable");
});

test("a plain sheet's second column of names is compared with its first", () => {
  const { diagnostics } = only(
    sheet([
      "person,role,filed,Name",
      "Ann Lund,lead,2026-04-15,Ann Lund",
      "Bo Pell,lead,2026-04-15,Ann Lund",
    ]),
  );
  expect(diagnostics[0]?.unexplained?.columns.map(({ header }) => header)).toEqual(["Name"]);
});

test.each([
  ["Active", "TRUE"],
  ["Is active?", "1"],
  ["Statut", "Actif"],
])("an unread %j of %j belies a leaving date", (header, cell) => {
  const read = sheet([
    `person,role,cycle opened,filed,left,${header}`,
    `Ann,engagement_lead,2025-01-03,,2025-02-01,${cell}`,
  ]);
  const result = assess(only(read), { asAt: "2026-06-30" });
  expect(result.ok && result.decisions[0]?.status).toBe("not_determinable");
});

test("rows without a return are no part of the comparison", async () => {
  const text = csv("Email,Signed,Tila", "001,2026-04-15,Valmis", "002,,Kesken");
  expect(statuses(await one({ "form.csv": text }))).toMatchObject({ "001": "satisfied", "002": "missing" });
});

test("the files of one source are compared with each other", async () => {
  const file = (ref: string, cell: string) => csv("Email,Signed,Tila", `${ref},2026-04-15,${cell}`);
  const files = { "form.csv": file("001", "Valmis"), "form.txt": file("002", "Kesken") };
  const outcome = await one(files, [STAFF, { ...FORM, several: true }]);
  expect([statuses(outcome)["002"], codes(outcome)]).toEqual(["not_determinable", ["unused_column"]]);
});

describe("the error", () => {
  const files = formWith("Status,,Lunch", ["Completed,,Fish", "Completed,,Fish", "Voided,x,Soup"]);

  test("gives every column with its values, and lines that settle them when they are pasted", async () => {
    const [{ message, unexplained }, ...others] = (await one(files)).diagnostics;
    expect(others).toEqual([]);
    expect(unexplained.source).toBe(1);
    expect(unexplained.columns.map(({ header }) => header)).toEqual(["Status", "Lunch", "column D"]);
    expect(unexplained.columns[0].values).toEqual([
      { value: "Completed", count: 2 },
      { value: "Voided", count: 1 },
    ]);
    expect(message).not.toContain("rest");
    const { Status } = JSON.parse(/"rows": (\{.*\}\})/.exec(message)![1]!);
    const mended = await one(files, [STAFF, { ...FORM, rows: { Status }, ignore: ["Lunch", "column D"] }]);
    expect([Object.values(statuses(mended)), codes(mended)]).toEqual([
      ["satisfied", "satisfied", "missing"],
      [],
    ]);
  });
});

test.each([
  ["I have complied", "Yes|Yes|No", { keep: ["Yes"], drop: [] }],
  ["Halten Sie Aktien?", "Nein|Nein|Ja", { keep: [], drop: [] }],
])("the lines for %j sort only the cells whose meaning is known", async (header, cells, lists) => {
  const [{ message }] = (await one(formWith(header, cells.split("|")))).diagnostics;
  expect(message).toContain(JSON.stringify({ [header]: lists }));
});

test("an answer is read only if a rulebook of the run asks its question", async () => {
  const files = formWith("Complied?", ["Yes", "Yes", "No"]);
  const sources: Source[] = [STAFF, { ...FORM, answers: { complies: "Complied?" }, ignore: "rest" }];
  expect(codes(await one(files, sources))).toEqual(["unused_column"]);
  const rulebook = defineRulebook({ ...POLICY, questions: { complies: ["yes"] } });
  expect(codes(await one(files, sources, { rulebook }))).toEqual([]);
});

describe("a note beside a return", () => {
  const statusWith = (note: string) => {
    const read = sheet([
      "person,role,cycle opened,filed,covers to,declared,note",
      `Ann,engagement_lead,2025-11-03,2026-04-20,2026-05-02,none,${note}`,
    ]);
    // The list is given only to the check, and after the register has been stored.
    const result = assess(only(parseJsonRegisters(formatJsonRegisters(read))), {
      asAt: "2026-06-30",
      restricted,
    });
    return result.ok && [result.decisions[0]?.status, result.diagnostics.length];
  };

  test.each([
    "Withdrawn on 2 May",
    "form was never signed",
    "sent in error",
    "wife holds Corvane Energy shares",
  ])("holds its person if it says %j", (note) => expect(statusWith(note)).toEqual(["not_determinable", 1]));

  test.each(["Chased twice", "Signed in the Leeds office"])("may say %j", (note) =>
    expect(statusWith(note)).toEqual(["satisfied", 0]),
  );
});

test("a plain sheet's own column of names shows who filed for somebody else", () => {
  const errorsWith = (by: string) =>
    only(
      sheet([
        "Staff ID,Name,role,filed,Submitted by,Signature",
        "E1,Ann Lund,lead,2026-04-15,Ann Lund,A. Lund",
        `E2,Bo Pell,lead,2026-04-15,${by},bo pell`,
      ]),
    ).diagnostics.flatMap(({ unexplained }) => unexplained?.columns.map(({ header }) => header) ?? []);
  expect(["Bo Pell", "Ann Lund", "Cy Shah", "Not submitted"].map(errorsWith)).toEqual([
    [],
    ...Array(3).fill(["Submitted by"]),
  ]);
});

test("one person's returns may differ in the office and the name that they typed", async () => {
  const text = csv(
    "Email,Signed,Office,Name",
    "001,2026-04-15,Leeds,Ann Lund",
    "001,2026-04-16,York,Annie Lund",
  );
  expect((await one({ "form.csv": text })).needsOwnerReview).toBe(false);
});
