// What real systems write, and what one wrong line of a layout does.
import type { Source } from "@attest/register";
import { closingOf, entriesOf } from "@attest/register/report";
import { defineRulebook } from "@attest/rulebook";
import { describe, expect, test } from "vitest";
import { type Rows, styledText, styledWorkbook, workbook } from "../table/workbooks.js";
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
  STAFF,
  staff,
  statuses,
  USUAL,
  unreadable,
} from "./firm.js";

describe("a column that the layout forgot", () => {
  const files = {
    "form.csv": csv(
      "Email,Signed,State",
      "ann@x.example,2026-04-15,Done",
      "bo@x.example,2026-04-15,Draft",
      "cy@x.example,,Draft",
    ),
  };

  test("does not let a draft pass for a return", async () => {
    const outcome = await one(files);
    expect(statuses(outcome)).toEqual({ ...USUAL, "002": "not_determinable" });
    expect(codes(outcome)).toEqual(["unused_column"]);
    expect(outcome.register.sources?.[1]).toMatchObject({ read: 2, notUnderstood: 1 });
  });

  test.each<[Source["ignore"]]>([[["State"]], ["rest"]])("says nothing once ignored: %s", async (ignore) => {
    const outcome = await one(files, [STAFF, { ...FORM, ignore }]);
    expect([statuses(outcome)["002"], codes(outcome)]).toEqual(["satisfied", []]);
  });
});

test("the rulebook's own word for nothing, beside no filing date, is no return and no error", async () => {
  const outcome = await one(
    { "form.csv": csv("Email,Signed,Items", "ann@x.example,2026-04-15,none", "bo@x.example,,Nothing  New") },
    [
      STAFF,
      { ...FORM, columns: { ...FORM.columns, declared: "Items" }, fixed: { "covers to": "2026-03-31" } },
    ],
    { rulebook: defineRulebook({ ...POLICY, nilDeclarations: ["none", "nothing new"] }) },
  );
  expect([statuses(outcome), codes(outcome)]).toEqual([USUAL, []]);
});

test("the end of a booking on no engagement is not a leaving of the firm, though its row has a role", async () => {
  const jobs = { file: "jobs.csv", columns: { person: "Who", engagement: "Job", role: "As", left: "End" } };
  const outcome = await one({ "jobs.csv": csv("Who,Job,As,End", "002,,analyst,2025-06-30") }, [
    STAFF,
    FORM,
    jobs,
  ]);
  expect([statuses(outcome)["002"], codes(outcome)]).toEqual(["not_determinable", ["unreadable_line"]]);
});

describe("a cell that cannot be relied on", () => {
  const [ann, day, failed] = ["ann@x.example", "2026-04-15", '<c t="e"><v>#N/A</v></c>'];
  const struck = (text: string) => styledText(1, text);
  const grid = {
    columns: { person: "Email" },
    fixed: { declared: "none" },
    periods: { Signed: "2026-03-31" },
  };
  const withRow = (row: Rows[number], more: Partial<Source>) =>
    one(
      { "form.csv": undefined, "form.xlsx": styledWorkbook({ Form: [["Email", "Signed", "More"], row] }) },
      [STAFF, { ...FORM, ignore: "rest", ...more }],
      { rulebook: defineRulebook({ ...POLICY, ...(more.answers && { questions: { complies: ["yes"] } }) }) },
    );

  test.each<[string, Rows[number], Partial<Source>]>([
    ["a struck person in a grid", [struck(ann), day], grid],
    ["a struck status", [ann, day, struck("Done")], { rows: { More: { keep: ["Done"], drop: [] } } }],
    ["a status that failed", [ann, day, failed], { rows: { More: { keep: "rest", drop: ["Draft"] } } }],
    ["a struck answer", [ann, day, struck("Yes")], { answers: { complies: "More" } }],
  ])("clears nobody: %s", async (_, row, more) => {
    const outcome = await withRow(row, more);
    expect([statuses(outcome)["001"], codes(outcome)]).toEqual(["not_determinable", ["unreadable_line"]]);
  });

  test("is kept if it is an error that the source lists", async () => {
    const outcome = await withRow([ann, day, failed], { rows: { More: { keep: ["#N/A"], drop: "rest" } } });
    expect([statuses(outcome), codes(outcome)]).toEqual([USUAL, []]);
  });
});

test("a fixed declaration may be blank, where the rulebook takes a blank for nothing", async () => {
  const outcome = await one({}, [STAFF, { ...FORM, fixed: { ...FORM.fixed, declared: "" } }], {
    rulebook: defineRulebook({ ...POLICY, nilDeclarations: [""] }),
  });
  expect([statuses(outcome), codes(outcome)]).toEqual([USUAL, []]);
});

describe("a job history", () => {
  const columns = { person: "Who", role: "Role", "role from": "From", "role until": "To" };
  const withHistory = (...rows: string[]) =>
    one({ "jobs.csv": csv("Who,Role,From,To", ...rows) }, [STAFF, FORM, { file: "jobs.csv", columns }]);

  test.each([
    ["partner", "2026-03-31"],
    ["clerk", "2026-03-30"],
  ])("may end %s on the day that the next role begins, which excuses nobody", async (role, until) => {
    const outcome = await withHistory(`002,${role},2020-01-06,2026-03-31`, "002,analyst,2026-03-31,");
    expect([statuses(outcome), codes(outcome)]).toEqual([USUAL, []]);
    expect(factsOf(outcome, "002")).toMatchObject({ role: "analyst", earlierRoles: [{ role, until }] });
  });

  test.each([[["002,analyst,2020-01-06,"]], [[]]])(
    "may have a move that is still to come",
    async (earlier) => {
      const outcome = await withHistory(...earlier, "002,clerk,2026-09-01,");
      expect([statuses(outcome), codes(outcome)]).toEqual([USUAL, []]);
      expect(factsOf(outcome, "002")).toMatchObject({
        role: "clerk",
        earlierRoles: [{ role: "analyst", until: "2026-08-31" }],
      });
    },
  );

  test.each([
    [["002,clerk,2020-01-06,"]],
    [["002,clerk,2020-01-06,", "002,partner,2026-09-01,"]],
    [["002,clerk,2020-01-06,2026-04-01", "002,analyst,2026-03-31,"]],
  ])("must agree with itself, and with the roster on today's role: %j", async (rows) => {
    const outcome = await withHistory(...rows);
    expect([unreadable(outcome), codes(outcome)]).toEqual([["002 role"], ["duplicate_person"]]);
  });

  test("has one error for a date that cannot be read", async () => {
    const outcome = await withHistory("002,analyst,2020-01-06,9999-12-31");
    expect([statuses(outcome)["002"], codes(outcome)]).toEqual(["not_determinable", ["invalid_date"]]);
  });
});

describe("one wrong setting gives one message", () => {
  const refs = Array.from({ length: 30 }, (_, at) => `E${at}`);
  const files = { "staff.csv": staff(...refs.map((ref) => `${ref},Name ${ref},,analyst,2020-01-06,`)) };

  test("for a role that is read from the wrong column", async () => {
    const outcome = await one(files, [
      { ...STAFF, columns: { ...STAFF.columns, role: "Name" }, ignore: "rest" },
      FORM,
    ]);
    expect(codes(outcome)).toEqual(["unknown_role"]);
    expect(outcome.diagnostics[0]?.message).toMatch(
      /"Ann Lund".*32 other roles, such as "Bo Pell".*wrong column/,
    );
  });

  test("for two rosters that differ on most people", async () => {
    const outcome = await one(
      { ...files, "grades.csv": csv("Who,Grade", ...refs.map((ref) => `${ref},partner`)) },
      [STAFF, FORM, { file: "grades.csv", columns: { person: "Who", role: "Grade" } }],
    );
    expect(codes(outcome)).toEqual(["duplicate_person"]);
    expect(outcome.diagnostics[0]?.message).toContain("There are 30 such rows");
    expect(unreadable(outcome)).toHaveLength(30);
  });
});

describe.each(["=A1", "+44 7700", "-7", "@dee", "x;=y"])("a closing row with %s in it", (text) => {
  const fields = ["person", "closes", "period", "closed on", "closed by", "note"];
  const columns = Object.fromEntries(fields.map((field) => [field, field]));
  const sources = [STAFF, FORM, { file: "closed.*", optional: true, columns }];
  const files = {
    "staff.csv": staff(`${text},Dee Oak,dee@x.example,analyst,2020-01-06,`),
    "form.csv": form("dee@x.example,2026-05-10"),
  };

  test.each(["csv", "xlsx"])("is guarded, and reads back from %s", async (format) => {
    const entry = [...entriesOf(await check(files, sources))].find(({ decision }) => decision.ref === text)!;
    const closing = closingOf(entry, entry.decision.matters![0]!, { by: `${text} Ethics`, note: text });
    expect(closing.text).toContain("'");
    const rows = [closing.header!, closing.text];
    const cells = rows.map((row) => row.replaceAll('"', "").split(","));
    const closed = format === "csv" ? csv(...rows) : workbook({ Closed: cells });
    const after = checked((await check({ ...files, [`closed.${format}`]: closed }, sources))[0]);
    expect(factsOf(after, text).resolutions).toEqual([closing.resolution]);
    expect(codes(after).filter((code) => code !== "unused_column")).toEqual([]);
  });
});
