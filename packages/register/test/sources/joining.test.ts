import type { Source } from "@attest/register";
import { parseCsv } from "@attest/register/table";
import { describe, expect, test } from "vitest";
import {
  check,
  checked,
  codes,
  csv,
  type Files,
  FORM,
  factsOf,
  form,
  one,
  STAFF,
  staff,
  statuses,
  USUAL,
  unreadable,
} from "./firm.js";

const translating = (person: Record<string, string>) => [STAFF, { ...FORM, values: { person } }];

describe("who is who", () => {
  test("a source with a role lists everybody, even where the role is blank", async () => {
    const outcome = await one({ "staff.csv": staff("004,Di Quill,,,,") });
    expect([statuses(outcome)["004"], codes(outcome)]).toEqual(["not_determinable", []]);
  });

  test("references may come from any source, and lead on to others", async () => {
    const logins: Source = { file: "logins.csv", columns: { person: "Email", "also known as": "Login" } };
    const files = {
      "logins.csv": csv("Email,Login", "BO@x.example,bpell"),
      "form.csv": form("bpell,2026-04-15"),
    };
    expect(statuses(await one(files, [FORM, logins, STAFF]))["002"]).toBe("satisfied");
  });

  test("a source with no role lists nobody, even with a cycle date", async () => {
    const cycles: Source = { file: "cycles.csv", columns: { person: "Who", "cycle opened": "Opened" } };
    const outcome = await one(
      { "cycles.csv": csv("Who,Opened", "bo@x.example,2026-01-01", "zed,2026-01-01") },
      [STAFF, FORM, cycles],
    );
    expect([statuses(outcome), codes(outcome)]).toEqual([USUAL, ["unknown_person"]]);
    expect(factsOf(outcome, "002").cycleOpenedOn).toBe("2026-01-01");
  });

  test("a fact that fits two people is unreadable for both, and their own rows stay their own", async () => {
    const outcome = await one({
      "staff.csv": staff("004,Al Lund,ann@x.example,analyst,2020-01-06,", "005,Ed,002,clerk,,"),
    });
    expect([codes(outcome), unreadable(outcome)]).toEqual([
      ["ambiguous_person"],
      ["001 returns", "004 returns"],
    ]);
    expect(factsOf(outcome, "002").rosterEvents).toHaveLength(1);
  });

  test("values may give an old address a new one, but not take somebody else's", async () => {
    const files = { "form.csv": form("bo.old@x.example,2026-04-15") };
    expect(statuses(await one(files, translating({ "bo.old@x.example": "bo@x.example" })))["002"]).toBe(
      "satisfied",
    );
    const outcome = await one({}, translating({ "ann@x.example": "bo@x.example" }));
    expect([codes(outcome), unreadable(outcome)]).toEqual([
      ["ambiguous_person"],
      ["001 returns", "002 returns"],
    ]);
    expect(statuses(await one({}, translating({ "ann@x.example": "001" })))).toEqual(USUAL);
  });

  test("two names under one reference are an error, and one name written two ways is not", async () => {
    const outcome = await one({ "staff.csv": staff("001,Al Marsh,,analyst,,", '002,"Pell, Bo",,analyst,,') });
    expect([codes(outcome), unreadable(outcome)]).toEqual([["duplicate_person"], ["001 role"]]);
  });

  test("the name on a form is no second name, and the roster's stands", async () => {
    const named: Source = { ...FORM, columns: { ...FORM.columns, name: "Name" } };
    const outcome = await one({ "form.csv": csv("Email,Signed,Name", "001,2026-04-15,Annie") }, [
      named,
      STAFF,
    ]);
    expect([codes(outcome), outcome.register.people?.[0]?.name]).toEqual([[], "Ann Lund"]);
  });

  test.each(["2", "OO2", "b.o@x.example", '"Pell, Bo"', "Bo Pell"])(
    "%s is not merged with the one whom it looks like",
    async (ref) => {
      const outcome = await one({ "form.csv": form(`${ref},2026-04-15`) });
      expect(statuses(outcome)).toEqual({ ...USUAL, "002": "not_determinable" });
      expect(outcome.diagnostics).toMatchObject([{ code: "unknown_person", file: "form.csv", line: 3 }]);
      expect(outcome.register.sources?.[1]).toMatchObject({ rows: 2, read: 1, notUnderstood: 1 });

      const { values } = JSON.parse(`{${/"values".*\}/.exec(outcome.diagnostics[0]!.message)![0]}}`);
      const mended = await one({ "form.csv": form(`${ref},2026-04-15`) }, translating(values.person));
      expect([statuses(mended)["002"], codes(mended)]).toEqual(["satisfied", []]);
    },
  );

  test("a name that two people have is unreadable for both, and no merging is suggested", async () => {
    const outcome = await one({
      "staff.csv": staff("004,Bo Pell,,analyst,,"),
      "form.csv": form("Bo Pell,2026-04-15"),
    });
    expect(unreadable(outcome)).toEqual(["002 returns", "004 returns"]);
    expect(outcome.diagnostics[0]?.message).not.toContain("values");
  });

  test("a plain sheet has the same look-alikes", () => {
    const text = csv(
      "person,role,filed",
      "E-007,partner,",
      "Bo Pell,partner,",
      "E-70,partner,",
      "E-7,,2026-01-05",
      '"Pell, Bo",,2026-01-05',
    );
    const { attesters } = parseCsv(text).registers[0]!;
    expect(attesters.map((each) => each.unreadable?.length)).toEqual([1, 1, undefined]);
  });

  test("somebody who is only named must be on the roster too", async () => {
    const outcome = await one({ "form.csv": form("zed@x.example,") });
    expect([statuses(outcome), codes(outcome)]).toEqual([USUAL, ["unknown_person"]]);
  });

  test("where most of a source fits nobody, one message suggests the right column", async () => {
    const text = csv(
      "Email,Signed,Work",
      "r1,2026-04-15,ann@x.example",
      "r2,2026-04-15,bo@x.example",
      "r3,2026-04-15,cy@x.example",
    );
    const { diagnostics } = await one({ "form.csv": text }, [STAFF, { ...FORM, ignore: "rest" }]);
    expect(diagnostics).toMatchObject([
      {
        code: "unknown_person",
        message: expect.stringMatching(/"Email", is probably the wrong one.*"person": "Work"/),
      },
    ]);
  });

  test("or the roster's column that it lacks", async () => {
    const roster: Source = { file: "staff.csv", columns: { person: "ID", role: "Title" }, ignore: "rest" };
    const { diagnostics } = await one({ "form.csv": form("bo@x.example,2026-04-15") }, [roster, FORM]);
    expect(diagnostics).toMatchObject([{ message: expect.stringContaining('under "Email" in staff.csv') }]);
  });
});

describe("facts", () => {
  test("the same one in two exports is one, with both rows", async () => {
    const files = {
      "form.txt": csv("Email,Signed", "001,15 Apr 2026", "001,2026-04-16"),
      "staff 2.csv": staff(),
    };
    const outcome = await one(files, [
      { ...STAFF, several: true },
      { ...FORM, several: true },
    ]);
    const { returns, rosterEvents } = factsOf(outcome, "001");
    expect([returns.map(({ filedOn }) => filedOn), rosterEvents.length, codes(outcome)]).toEqual([
      ["2026-04-15", "2026-04-16"],
      1,
      [],
    ]);
    const cited = outcome.register.factLines[0]?.filter(
      ({ field, index }) => field === "returns" && index === 0,
    );
    expect(cited?.map(({ file }) => file)).toEqual(["form.csv", "form.txt"]);
  });

  test("a rehire has a row for each spell, or a joining after their leaving", async () => {
    const rows = [
      "004,Di,,clerk,2015-01-05,2018-01-05",
      "004,Di,,analyst,2024-01-08,",
      "005,Ed,,analyst,2024-01-08,2018-01-05",
      "006,Fay,,analyst,2015-01-05,2018-01-05",
    ];
    const outcome = await one({ "staff.csv": staff(...rows) });
    expect(statuses(outcome)).toEqual({
      ...USUAL,
      "004": "missing",
      "005": "missing",
      "006": "not_required",
    });
    expect(factsOf(outcome, "004")).toMatchObject({
      role: "analyst",
      earlierRoles: [{ role: "clerk", until: "2018-01-05" }],
    });
  });

  test("two rows with two joinings and no leaving between may be two people", async () => {
    const outcome = await one({ "staff.csv": staff("002,Bo Pell,,analyst,2026-05-01,") });
    expect([codes(outcome), statuses(outcome)["002"]]).toEqual([["duplicate_person"], "not_determinable"]);
  });

  test("two roles at once are an error", async () => {
    expect(unreadable(await one({ "staff.csv": staff("001,Ann Lund,,clerk,2020-01-06,") }))).toEqual([
      "001 role",
    ]);
  });

  test("earlier roles belong to whoever has the reference, and otherwise list their person", async () => {
    const history: Source = {
      file: "jobs.csv",
      columns: { person: "Who", role: "Title", "role until": "Ended" },
    };
    const jobs = csv(
      "Who,Title,Ended",
      "bo@x.example,clerk,2026-04-30",
      "bo@x.example,analyst,",
      "009,clerk,2020-01-01",
    );
    const outcome = await one({ "jobs.csv": jobs }, [history, STAFF, FORM]);
    expect(outcome.register.attesters.map(({ ref }) => ref)).toEqual(["001", "002", "003", "009"]);
    expect(factsOf(outcome, "002")).toMatchObject({
      role: "analyst",
      earlierRoles: [{ role: "clerk", until: "2026-04-30" }],
    });
  });

  test("a role ends the day before the next begins", async () => {
    const history: Source = {
      file: "staff.csv",
      columns: { person: "ID", role: "Title", "role from": "From" },
    };
    const files = {
      "staff.csv": csv("ID,Title,From", "1,partner,2026-03-01", "1,analyst,2020-01-06"),
      "form.csv": undefined,
    };
    expect(factsOf(await one(files, [history]), "1")).toMatchObject({
      role: "partner",
      earlierRoles: [{ role: "analyst", until: "2026-02-28" }],
    });
  });

  test("a resolution has its own fields, and its table is known even with no rows", async () => {
    const columns = {
      person: "Who",
      closes: "Matter",
      period: "Period",
      "closed on": "On",
      "closed by": "By",
      note: "Why",
    };
    const sources = [STAFF, FORM, { file: "closed.csv", optional: true, columns }];
    const header = "Who,Matter,Period,On,By,Why";
    const outcome = await one(
      { "closed.csv": csv(header, "bo@x.example,no_return,2026-03-31,2026-05-10,Ethics,Ill") },
      sources,
    );
    expect(factsOf(outcome, "002").resolutions).toEqual([
      { closes: "no_return", endsOn: "2026-03-31", on: "2026-05-10", by: "Ethics", note: "Ill" },
    ]);
    expect(outcome.register.note).toBeNull();
    const { register } = await one({ "closed.csv": csv(header) }, sources);
    expect(register.resolutionSheet).toMatchObject({ file: "closed.csv", columns: { person: 0, note: 5 } });
  });
});

describe("engagements", () => {
  const JOBS: Source = {
    file: "jobs.csv",
    columns: { engagement: "Job", person: "Who", role: "As", joined: "On", left: "Off" },
  };
  const jobs = (...rows: string[]) => csv("Job,Who,As,On,Off", ...rows);
  async function registers(files: Files, sources = [STAFF, FORM, JOBS]) {
    const outcomes = (await check(files, sources)).map(checked);
    return new Map(outcomes.map((each) => [each.register.engagementRef, each]));
  }
  const allStatuses = (found: Awaited<ReturnType<typeof registers>>) =>
    Object.fromEntries([...found].map(([name, outcome]) => [name, statuses(outcome)]));

  test("each has its people with the firm's facts, and the firm's register has everybody else", async () => {
    const found = await registers({
      "jobs.csv": jobs("A,ann@x.example,,,", "B,001,,,", "a,bo@x.example,,,"),
    });
    expect(allStatuses(found)).toEqual({
      Firm: { "003": "missing" },
      A: { "001": "satisfied", "002": "missing" },
      B: { "001": "satisfied" },
    });
    expect(found.get("B")?.register.people?.[0]?.name).toBe("Ann Lund");
  });

  test("its own role and joining replace the firm's, and rolling off excuses nobody from the firm's return", async () => {
    const found = await registers({
      "jobs.csv": jobs("A,001,partner,,", "A,002,,2026-05-01,", "A,003,,,2026-02-01"),
    });
    expect(allStatuses(found)).toEqual({
      Firm: USUAL,
      A: { "001": "stale", "002": "not_yet_due", "003": "not_required" },
    });
    expect(factsOf(found.get("A")!, "002").rosterEvents).toEqual([{ kind: "joined", on: "2026-05-01" }]);
  });

  test("somebody who left the firm and came back is not gone from an engagement that they joined before", async () => {
    const files = {
      "staff.csv": staff("004,Di,,analyst,2024-01-08,2022-01-05"),
      "jobs.csv": jobs("A,004,,2021-01-04,"),
    };
    expect(allStatuses(await registers(files)).A).toEqual({ "004": "missing" });
  });

  test("a fact with an engagement holds only there", async () => {
    const signed = { ...FORM, columns: { ...FORM.columns, engagement: "Job" } };
    const files = { "form.csv": csv("Email,Signed,Job", "001,2026-04-15,A"), "jobs.csv": jobs("B,001,,,") };
    expect(allStatuses(await registers(files, [STAFF, signed, JOBS]))).toMatchObject({
      A: { "001": "satisfied" },
      B: { "001": "missing" },
    });
  });

  test("an error goes where its person is, and one about nobody goes to the firm", async () => {
    const found = await registers({
      "form.csv": form("2,2026-04-15", "zed,2026-04-15", "003,soon"),
      "jobs.csv": jobs("A,002,,,", "B,003,,,"),
    });
    expect([...found].map(([name, outcome]) => [name, codes(outcome), unreadable(outcome)])).toEqual([
      ["Firm", ["unknown_person"], []],
      ["A", ["unknown_person"], ["002 returns"]],
      ["B", ["invalid_date"], ["003 returns"]],
    ]);
  });

  test("with nobody left for the firm's register, each engagement has the errors about nobody", async () => {
    const found = await registers({
      "form.csv": form("zed,2026-04-15"),
      "jobs.csv": jobs("A,001,,,", "A,002,,,", "B,003,,,"),
    });
    expect([...found].map(([name, outcome]) => [name, codes(outcome)])).toEqual([
      ["A", ["unknown_person"]],
      ["B", ["unknown_person"]],
    ]);
  });

  test("a staffing row that fits nobody is an error on its engagement", async () => {
    const staffing: Source = { file: "jobs.csv", columns: { engagement: "Job", person: "Who" } };
    const found = await registers({ "jobs.csv": csv("Job,Who", "A,001", "A,2") }, [STAFF, FORM, staffing]);
    expect([statuses(found.get("A")!), codes(found.get("A")!)]).toEqual([
      { "001": "satisfied" },
      ["unknown_person"],
    ]);
  });

  test("a staffing list of which no row fits is one error, and no failure for each engagement", async () => {
    const staffing: Source = { file: "jobs.csv", columns: { engagement: "Job", person: "Who" } };
    const found = await registers({ "jobs.csv": csv("Job,Who", "A,x", "B,y", "C,z") }, [
      STAFF,
      FORM,
      staffing,
    ]);
    expect([...found].map(([name, outcome]) => [name, codes(outcome)])).toEqual([
      ["Firm", ["unknown_person"]],
    ]);
  });

  test("a staffing row's leaving is not taken for the firm's when its engagement is blank", async () => {
    const staffing: Source = { file: "jobs.csv", columns: { engagement: "Job", person: "Who", left: "Off" } };
    const found = await registers({ "jobs.csv": csv("Job,Who,Off", ",002,2026-02-01") }, [
      STAFF,
      FORM,
      staffing,
    ]);
    expect(allStatuses(found)).toEqual({ Firm: { ...USUAL, "002": "not_determinable" } });
  });

  test("where only engagements list people, the firm has no register", async () => {
    const files = { "staff.csv": undefined, "jobs.csv": jobs("A,ann@x.example,analyst,2020-01-06,") };
    expect(allStatuses(await registers(files, [JOBS, FORM]))).toEqual({
      A: { "ann@x.example": "satisfied" },
    });
  });
});
