import type { Source } from "@attest/register";
import type { CheckedRegister } from "@attest/register/files";
import { describe, expect, test } from "vitest";
import { checked, codes, csv, factsOf, statuses, unreadable } from "../sources/firm.js";
import { ANN, BO, check, each, FORM, form, one, STAFF, staff } from "./firm.js";

const DAYS = ["2025-03-03", "2025-06-02", "2025-09-01", "2025-12-01"];
const LEFT: Source = { ...STAFF, absent: "left" };
const LEAVERS: Source = { file: "leavers.csv", columns: { person: "ID", left: "Left" } };

const lists = (...texts: string[]) =>
  each("staff.csv", Object.fromEntries(texts.map((text, at) => [DAYS[at], text])));
/** Ann is in every download, and Bo has these rows, or none. */
const bo = (...rows: (string | null)[]) => lists(...rows.map((row) => (row ? staff(ANN, row) : staff(ANN))));
const movements = (result: CheckedRegister, ref = "bo") =>
  factsOf(result, ref)
    .rosterEvents.map(({ kind, on }) => `${on} ${kind}`)
    .sort();

describe("somebody who is not in the latest download", () => {
  test("stays with their last row, and their missed return is still seen", async () => {
    const result = await one(bo(BO, "bo,Senior,2020-01-06,2025-04-30", null));
    expect([codes(result), statuses(result).bo]).toEqual([[], "not_required"]);
    expect(result.decisions[1]?.findings.map(({ code }) => code)).toContain("left_while_overdue");
    expect(result.register.factLines[1]?.[0]).toMatchObject({ file: "firm/2025-06-02/staff.csv", line: 3 });
    expect(result.register.sources?.map(({ file, rows, read }) => [file, rows, read])).toEqual([
      ["firm/2025-09-01/staff.csv", 1, 1],
      ["firm/2025-06-02/staff.csv", 2, 1],
    ]);
  });

  test("still owns their return in the latest form", async () => {
    const files = {
      ...bo("bo,Senior,2020-01-06,2025-02-28", null),
      "2025-06-02/form.csv": form("bo,2025-01-10"),
    };
    const result = await one(files);
    expect([codes(result), factsOf(result, "bo").returns.length]).toEqual([[], 1]);
  });

  test("is held if nothing gives their leaving date, and the error says how to give it", async () => {
    const result = await one(bo(BO, null, null));
    expect([codes(result), unreadable(result)]).toEqual([["absent_person"], ["bo rosterEvents"]]);
    expect(result.diagnostics[0]?.message).toMatch(/download of 2025-06-02 lacks .*: bo\..*"absent": "left"/);
  });

  test("shares one error with those who went with them", async () => {
    const result = await one(lists(staff(ANN, BO, "cy,Senior,,"), staff(ANN)));
    expect([codes(result), unreadable(result)]).toEqual([
      ["absent_person"],
      ["bo rosterEvents", "cy rosterEvents"],
    ]);
    expect(result.diagnostics[0]?.message).toContain("no leaving date: bo, cy.");
  });

  test("is held if their only leaving date is that of an earlier spell", async () => {
    expect(codes(await one(bo("bo,Senior,2020-01-06,2018-05-31", null)))).toEqual(["absent_person"]);
  });

  test.each([STAFF, LEFT])("left on the day that another source gives", async (source) => {
    const result = await one({ ...bo(BO, null), "leavers.csv": csv("ID,Left", "bo,2025-04-30") }, [
      source,
      LEAVERS,
    ]);
    expect([codes(result), movements(result)]).toEqual([
      [],
      ["2020-01-06 joined", "2025-04-30 role_vacated"],
    ]);
  });

  test('with "absent": "left", left on the day of the first download that lacks them', async () => {
    const result = await one(bo(BO, null, null), [LEFT]);
    expect([codes(result), movements(result)]).toEqual([
      [],
      ["2020-01-06 joined", "2025-06-02 role_vacated"],
    ]);
  });

  test("left on the day that is given, although their last row was slow to say so", async () => {
    const source = { ...STAFF, columns: { person: "ID", role: "Title", "in post": "Active" } };
    const rows = [["ann,Senior,yes", "bo,Senior,yes"], ["ann,Senior,yes"]];
    const files = lists(...rows.map((each) => csv("ID,Title,Active", ...each)));
    const result = await one({ ...files, "leavers.csv": csv("ID,Left", "bo,2025-02-28") }, [source, LEAVERS]);
    expect([codes(result), statuses(result).bo]).toEqual([[], "not_required"]);
  });

  test("never started, if their joining had yet to come", async () => {
    expect(statuses(await one(bo("bo,Senior,2025-07-01,", null, null), [LEFT]))).toEqual({ ann: "missing" });
  });

  test("never started, if their joining was put off and then called off", async () => {
    const files = bo("bo,Senior,2025-03-17,", "bo,Senior,2025-10-01,", null);
    expect(statuses(await one(files, [LEFT]))).toEqual({ ann: "missing" });
  });

  test("is still a leaver, if their return to the firm was called off", async () => {
    const result = await one(bo(BO, null, "bo,Senior,2025-12-08,", null), [LEFT]);
    expect([codes(result), movements(result)]).toEqual([
      [],
      ["2020-01-06 joined", "2025-06-02 role_vacated"],
    ]);
  });

  test.each([STAFF, LEFT])("never left, if they are back with the same joining", async (source) => {
    const result = await one(bo(BO, null, BO), [source]);
    expect([codes(result), movements(result)]).toEqual([[], ["2020-01-06 joined"]]);
  });

  test("has not left because an earlier export came out empty", async () => {
    const result = await one(lists(staff(ANN, BO), staff(), staff(ANN)), [LEFT]);
    expect(movements(result)).toContain("2025-09-01 role_vacated");
  });

  test.each([
    [["home", "paris"], []],
    [["home", "paris", "home"], []],
    [["home", "paris", "neither"], ["2025-09-01 role_vacated"]],
  ])("does not leave by moving between offices' lists: %j", async (places, leavings) => {
    const paris = places.map((place, at) => [
      DAYS[at],
      staff("cy,Senior,,", ...(place === "paris" ? [BO] : [])),
    ]);
    const files = {
      ...bo(...places.map((place) => (place === "home" ? BO : null))),
      ...each("paris.csv", Object.fromEntries(paris)),
    };
    const result = await one(files, [LEFT, { ...LEFT, file: "paris.csv" }]);
    expect([codes(result), movements(result)]).toEqual([[], ["2020-01-06 joined", ...leavings]]);
  });
});

describe("many who go at once", () => {
  const people = (count: number) => Array.from({ length: count }, (_, at) => `p${at},Senior,2020-01-06,`);

  test.each([
    [29, 6, ["absent_person"]],
    [30, 6, []],
    [10, 5, []],
  ])("of %i people, %i give %j", async (count, going, expected) => {
    const result = await one(lists(staff(...people(count)), staff(...people(count - going))), [LEFT]);
    expect([codes(result), unreadable(result).length]).toEqual([expected, expected.length * going]);
  });

  test("are held if they are a small office whose file was left out", async () => {
    const all = people(60);
    const main = staff(...all.slice(6));
    const files = { ...lists(main, main), "2025-03-03/staff-york.csv": staff(...all.slice(0, 6)) };
    const result = await one(files, [{ ...LEFT, several: true }]);
    expect([codes(result), unreadable(result).length]).toEqual([["absent_person"], 6]);
  });

  test("are settled by leaving dates in any source", async () => {
    const leavers = csv("ID,Left", ...[2, 3, 4, 5, 6, 7].map((at) => `p${at},2025-04-30`));
    const files = { ...lists(staff(...people(8)), staff(...people(2))), "leavers.csv": leavers };
    expect(codes(await one(files, [LEFT, LEAVERS]))).toEqual([]);
  });

  test("are no error once a whole export has them again", async () => {
    expect(codes(await one(lists(...[8, 2, 8].map((count) => staff(...people(count)))), [LEFT]))).toEqual([]);
  });
});

describe("an engagement", () => {
  const STAFFING: Source = { file: "jobs.csv", columns: { engagement: "Job", person: "ID" } };
  const files = {
    ...bo(BO, BO),
    ...each("jobs.csv", {
      "2025-03-03": csv("Job,ID", "A,ann", "A,bo"),
      "2025-06-02": csv("Job,ID", "A,ann"),
    }),
  };

  test("keeps somebody whom the staffing list has dropped, and holds them there", async () => {
    const result = await one(files, [STAFF, STAFFING]);
    expect([result.register.engagementRef, unreadable(result)]).toEqual(["A", ["bo rosterEvents"]]);
  });

  test('is what they left, with "absent": "left"', async () => {
    const result = await one(files, [STAFF, { ...STAFFING, absent: "left" }]);
    expect(statuses(result)).toEqual({ ann: "missing", bo: "not_required" });
  });

  test("is left by leaving the firm", async () => {
    const left = { ...files, "2025-06-02/staff.csv": staff(ANN, "bo,Senior,2020-01-06,2025-04-30") };
    expect(codes(await one(left, [STAFF, STAFFING]))).toEqual([]);
  });

  test("is left by dropping out of the firm's roster", async () => {
    const result = await one({ ...files, ...bo(BO, null) }, [STAFFING, LEFT]);
    expect([codes(result), statuses(result).bo]).toEqual([[], "not_required"]);
  });

  test("is left on the day of the download, by somebody who leaves the firm later", async () => {
    const left = { ...files, "2025-06-02/staff.csv": staff(ANN, "bo,Senior,2020-01-06,2026-04-30") };
    const outcomes = (await check(left, [STAFF, { ...STAFFING, absent: "left" }])).map(checked);
    expect(outcomes.map((each) => `${each.register.engagementRef} ${statuses(each).bo}`)).toContain(
      "A not_required",
    );
  });

  test("is not left because its form was reset", async () => {
    const source = { ...FORM, columns: { ...FORM.columns, engagement: "Job" } };
    const forms = each("form.csv", {
      "2025-03-03": csv("ID,Signed,Job", "bo,2025-01-10,A"),
      "2025-06-02": csv("ID,Signed,Job", "ann,2025-05-10,A"),
    });
    const result = await one({ ...bo(BO, BO), ...forms }, [STAFF, source]);
    expect([codes(result), statuses(result).bo]).toEqual([[], "satisfied"]);
  });
});

describe("another role in an earlier download", () => {
  const titled = (...titles: string[]) => bo(...titles.map((title) => `bo,${title},2020-01-06,`));
  const earlierRoles = (result: CheckedRegister) =>
    (factsOf(result, "bo").earlierRoles ?? []).map(({ role, until }) => `${role} ${until}`);

  test.each([
    [["Senior", "Clerk"], ["Senior 2025-06-01"]],
    [["Clerk", "Senior"], ["Clerk 2025-03-03"]],
    [
      ["Senior", "Senior", "Manager", "Clerk"],
      ["Senior 2025-08-31", "Manager 2025-11-30"],
    ],
    [["Senior", "Clerk", "Senior"], []],
    [
      ["Senior", "Clerk", "Clerk", "Senior"],
      ["Senior 2025-06-01", "Clerk 2025-09-01"],
    ],
    [["Senior", "SENIOR", "", "Senior"], []],
  ])("%j gives the earlier roles %j, and lists each", async (titles, expected) => {
    const result = await one(titled(...titles));
    expect([codes(result), earlierRoles(result)]).toEqual([[], expected]);
    expect(result.register.downloads?.inferredRoles).toHaveLength(expected.length);
  });

  test("keeps a missed return that a new title would erase", async () => {
    const { decisions } = await one(titled("Senior", "Clerk"));
    expect(decisions[1]?.matters).toMatchObject([{ code: "no_return", endsOn: "2024-12-31" }]);
  });

  test("raises a first return on a promotion from an exempt role", async () => {
    expect((await one(titled("Clerk", "Senior"))).decisions[1]).toMatchObject({
      status: "missing",
      dueOn: "2025-04-03",
    });
  });

  const HISTORY: Source = {
    file: "history.csv",
    columns: { person: "ID", role: "Title", "role until": "Until" },
  };
  test.each([
    ["bo,Senior,2025-01-15", ["Senior 2025-01-15"]],
    ["bo,Manager,2025-04-01", ["Manager 2025-04-01"]],
    ["bo,Manager,2022-01-15", ["Manager 2022-01-15", "Senior 2025-06-01"]],
    ["ann,Manager,2025-04-01", ["Senior 2025-06-01"]],
  ])("gives way to a job history that speaks of that time: %s", async (row, expected) => {
    const files = { ...titled("Senior", "Clerk"), "history.csv": csv("ID,Title,Until", row) };
    expect(earlierRoles(await one(files, [STAFF, HISTORY]))).toEqual(expected);
  });

  test("ends the day before the first day that a roster gives to the present role", async () => {
    const source = { file: "staff.csv", columns: { person: "ID", role: "Title", "role from": "Since" } };
    const files = lists(
      ...["bo,Senior,2020-01-06", "bo,Clerk,2025-04-14"].map((row) => csv("ID,Title,Since", row)),
    );
    expect(earlierRoles(await one(files, [source]))).toEqual(["Senior 2025-04-13"]);
  });

  test("is not lost when the job history drops its row", async () => {
    const history = each("history.csv", {
      "2025-03-03": csv("ID,Title,Until", "bo,Manager,2025-01-15"),
      "2025-06-02": csv("ID,Title,Until", "ann,Manager,2025-04-01"),
    });
    const result = await one({ ...titled("Clerk", "Clerk"), ...history }, [STAFF, HISTORY]);
    expect([codes(result), earlierRoles(result)]).toEqual([[], ["Manager 2025-01-15"]]);
  });
});

describe("another joining in an earlier download", () => {
  const BACK = "bo,Senior,2025-08-18,";
  const spells = (left: string) => ["2020-01-06 joined", `${left} role_vacated`, "2025-08-18 joined"];

  test.each([
    ["a leaving date", bo(BO, "bo,Senior,2020-01-06,2025-04-30", BACK), "2025-04-30"],
    ["an absence", bo(BO, null, BACK), "2025-06-02"],
    [
      "a leaving date that was cleared for the rehire",
      bo(BO, "bo,Senior,2020-01-06,2025-04-30", BO, BACK),
      "2025-04-30",
    ],
    ["a leaving date that the new row still has", bo(BO, null, `${BACK}2025-04-30`), "2025-04-30"],
    [
      "a row that HR has since dropped",
      bo(`bo,Senior,2020-01-06,2025-04-30\n${BACK}`, BACK, BACK),
      "2025-04-30",
    ],
  ])("is an earlier spell if %s ended it", async (_, files, left) => {
    const result = await one(files);
    expect([codes(result), movements(result)]).toEqual([[], spells(left)]);
  });

  test("ends the role of that spell with it", async () => {
    const result = await one(bo("bo,Manager,2020-01-06,2025-02-28", null, BACK));
    expect(factsOf(result, "bo").earlierRoles).toEqual([{ role: "Manager", until: "2025-02-28" }]);
  });

  test.each([
    ["moved earlier", "bo,Senior,2025-02-03,", BO],
    ["moved later, past nothing that was owed", BO, "bo,Senior,2021-01-06,"],
    ["moved by a few days", "bo,Senior,2025-02-03,", "bo,Senior,2025-02-10,"],
    ["put off before it came", "bo,Senior,2025-03-17,", "bo,Senior,2025-05-26,"],
    ["rid of its leaving date", "bo,Senior,2020-01-06,2025-02-28", BO],
    ["moved later while they were exempt", "bo,Clerk,2020-01-06,", "bo,Clerk,2025-05-05,"],
  ])("is a correction if it was %s", async (_, earlier, latest) => {
    const result = await one(bo(earlier, latest));
    expect([codes(result), movements(result)]).toEqual([[], [`${latest.split(",")[2]} joined`]]);
  });

  test("is a correction if they were promoted from an exempt role only after the later joining", async () => {
    const files = bo("bo,Clerk,2024-12-20,", "bo,Senior,2024-12-20,", "bo,Senior,2025-01-06,");
    expect(codes(await one(files))).toEqual([]);
  });

  test.each([
    ["was owed in an earlier role", [BO, "bo,Clerk,2020-01-06,", "bo,Clerk,2025-08-18,"]],
    ["was owed after a notice was withdrawn", ["bo,Senior,2020-01-06,2024-11-30", BO, BACK]],
  ])("holds the person if it has moved past a return that %s", async (_, rows) => {
    expect(codes(await one(bo(...rows)))).toEqual(["moved_joining"]);
  });

  test("holds the person if it has moved past a return that they owed, until a source gives the spell", async () => {
    const files = bo(BO, BO, BACK);
    const held = await one(files);
    expect([codes(held), unreadable(held)]).toEqual([["moved_joining"], ["bo rosterEvents"]]);
    expect(held.diagnostics[0]?.message).toMatch(/due on 2025-01-31.*from 2025-03-03 to 2025-06-02/);
    const given = await one({ ...files, "leavers.csv": csv("ID,Left", "bo,2025-06-30") }, [STAFF, LEAVERS]);
    expect([codes(given), movements(given)]).toEqual([[], spells("2025-06-30")]);
  });
});

test("a return under an address that an earlier download gave somebody holds them, and says whose it may be", async () => {
  const source = { file: "staff.csv", columns: { person: "ID", role: "Title", "also known as": "Email" } };
  const addresses = ["brandt", "castellano", "castellano"].map((name) => `maya,Senior,${name}@x.example`);
  const files = {
    ...lists(...addresses.map((row) => csv("ID,Title,Email", row))),
    "form.csv": form("brandt@x.example,2025-01-10"),
  };
  const result = await one(files, [source, FORM]);
  expect([codes(result), unreadable(result)]).toEqual([["unknown_person"], ["maya returns"]]);
  expect(result.diagnostics[0]?.message).toContain('{ "brandt@x.example": "maya" }');
});

test("a check says who appeared, who went and whose role changed between the last two downloads", async () => {
  const { register } = await one(
    lists(
      staff(ANN, BO, "old,Senior,,", "di,Senior,,"),
      staff(ANN, BO, "cy,Senior,,", "di,Senior,,"),
      staff("ann,Manager,2020-01-06,", "cy,Senior,,", "di,Senior,,2025-08-29", "ed,Clerk,,"),
    ),
    [LEFT],
  );
  const change = {
    ref: "ann",
    earlierRole: "Senior",
    role: "Manager",
    lastSeenOn: "2025-06-02",
    firstSeenOn: "2025-09-01",
  };
  expect(register.downloads).toMatchObject({
    read: DAYS.slice(0, 3).map((day) => ({ day, files: [{ name: `firm/${day}/staff.csv` }] })),
    appeared: [{ ref: "ed", role: "Clerk", engagement: null }],
    went: [{ ref: "di" }, { ref: "bo" }],
    changedRole: [change],
    inferredRoles: [change],
  });
});
