import { type CheckedRegister, checkFile, checkRegister } from "@attest/register/files";
import { entriesOf, headlineOf, remindersOf, remindersReport } from "@attest/register/report";
import { describe, expect, test } from "vitest";
import { filed, folderOf, lead, register } from "../cli/files.js";
import { run } from "../cli/run.js";
import {
  type Changes,
  checkFirm,
  csvRows,
  FILES,
  HALF_YEARLY,
  QUARTERLY,
  WITH_ERROR,
  withReturnOf,
} from "./firm.js";

const JOBS = { "jobs.csv": "ID,Client\n02,North\n02,South\n" };
const checkText = (text: string, asAt = "2026-06-30") => checkFile(Buffer.from(text), { asAt });

describe("the headline", () => {
  test("counts those who could not be decided as people", async () => {
    const roster = ["P-1", "P-2", "P-3"].map((ref) => `${ref}   pilot   cycle opened 2025-11-03`);
    expect(headlineOf(await checkText(register({ roster }))).sentence).toBe(
      "Of 3 people: 0 to chase, 3 not decided, 0 for review.",
    );
  });

  test("counts somebody once across engagements and rulebooks", async () => {
    const outcomes = await checkFirm({
      files: JOBS,
      rulebooks: [QUARTERLY, HALF_YEARLY],
      asAt: "2026-09-10",
    });
    expect([...entriesOf(outcomes)].filter(({ toChase }) => toChase)).toHaveLength(5);
    expect(headlineOf(outcomes)).toMatchObject({ toChase: 2, notDecided: 1 });
  });

  test("is no all-clear where anything was left unread", async () => {
    const outcomes = [...(await checkFirm({ files: WITH_ERROR })), ...(await checkText("Dear all,"))];
    expect(headlineOf(outcomes, { passedOver: ["a.pdf"] }).sentence).toMatch(
      /1 register has errors. 1 input was not checked. 1 document was left out.$/,
    );
  });
});

describe("coming due", () => {
  const dueOf = async (dueWithin: number, changes: Changes, name = "Ann Lee") =>
    [...entriesOf(await checkFirm(changes), { dueWithin })]
      .find((entry) => entry.name === name)
      ?.comingDue.map(({ dueOn }) => dueOn);

  test.each([
    ["the last day of the span", "2026-10-25", 5, ["2026-10-30"]],
    ["no day after it", "2026-10-25", 4, []],
    ["the day of the check", "2026-10-30", 0, ["2026-10-30"]],
    ["nothing that is overdue", "2026-10-31", 5, []],
    ["a period that is still running", "2026-09-25", 40, ["2026-10-30"]],
    ["a period that has not begun", "2026-09-25", 130, ["2026-10-30", "2027-01-30"]],
    ["nothing that is filed", "2026-07-25", 7, []],
    ["a return that was filed after the day of the check", "2026-03-20", 140, ["2026-04-30", "2026-07-30"]],
  ])("takes in %s", async (_, asAt, days, expected) => {
    expect(await dueOf(days, { asAt })).toEqual(expected);
  });

  test("leaves out leavers and those who were not decided, and not those on the worklist", async () => {
    const due = (name: string) => dueOf(7, { asAt: "2026-10-25" }, name);
    expect([await due("Di Roy"), await due("Ed Fox"), await due("Cy Dow")]).toEqual([[], [], ["2026-10-30"]]);
  });

  test.each([
    ["ends before", "2026-04-28", 1],
    ["outlasts", "2026-06-01", 0],
  ])("sees past a waiver that %s the due date", async (_, until, count) => {
    const text = register({ changes: [`P-1   waived 2026-04-01 until ${until}`] });
    const [entry] = entriesOf(await checkText(text, "2026-04-25"), { dueWithin: 10 });
    expect(entry?.decision.reason).toBe("waived");
    expect(entry?.comingDue).toHaveLength(count);
  });

  test("has its own section, and does not fail a job", async () => {
    const args = ["check", "-", "--as-at", "2026-04-27", "--due-within", "5", "--fail-on", "worklist"];
    const { code, stdout } = await run(args, { stdin: register() });
    expect(code).toBe(0);
    expect(stdout).toMatch(
      /Nobody is on the worklist.*\n\nComing due: 1 to remind\n-+\ncoming due {2}P-1 {2}due 2026-05-02/,
    );
  });

  test.each(["-1", "1.5", "soon", "", "732"])("refuses %j days", async (days) => {
    const result = await run(["check", "-", "--due-within", days], { stdin: register() });
    expect(result).toMatchObject({
      code: 2,
      stdout: "",
      stderr: expect.stringContaining("whole number of days"),
    });
  });
});

describe("reminders", () => {
  test("ask only those from whom a return is needed, for each period, and hold no declaration", async () => {
    const outcomes = await checkFirm();
    const owed = "period to 2026-03-31 (due 2026-04-30), period to 2026-06-30 (due 2026-07-30)";
    expect(csvRows(remindersReport(outcomes))).toEqual([
      {
        person_ref: "02",
        name: "Bo Chan",
        Email: "bo@firm.example",
        due_on: "2026-04-30",
        days_overdue: "102",
        owed,
        message: expect.stringMatching(
          /^Your return for the period to 31 March 2026 was due on 30 April 2026. Your return for the period to 30 June 2026 was due on 30 July 2026. Please/,
        ),
        caution: "",
      },
    ]);
    expect(remindersOf(outcomes).sentence).toBe("1 reminder. 1 held back: 1 who already filed.");
    expect(remindersReport(outcomes, { dueWithin: 90 })).not.toContain("secret");
  });

  test("ask somebody who was late for the next return alone", async () => {
    const { reminders, heldBack } = remindersOf(await checkFirm({ asAt: "2026-10-25" }), { dueWithin: 7 });
    expect(reminders.map(({ name }) => name)).toEqual(["Bo Chan", "Ann Lee", "Cy Dow", "Flo Gil"]);
    expect(reminders[2]).toMatchObject({ daysOverdue: 0, owed: "period to 2026-09-30 (due 2026-10-30)" });
    expect(heldBack.alreadyFiled).toBe(0);
  });

  test("have one row for somebody on several engagements and rulebooks", async () => {
    const outcomes = await checkFirm({
      files: JOBS,
      rulebooks: [QUARTERLY, HALF_YEARLY],
      asAt: "2026-09-10",
    });
    expect(remindersOf(outcomes).reminders.map(({ owed }) => owed)).toEqual([
      "period to 2026-03-31 (QTR, North and South, due 2026-04-30), period to 2026-06-30 (QTR, North and South, due 2026-07-30), period to 2026-06-30 (HALF, North and South, due 2026-08-29)",
    ]);
  });

  test.each(["b.chan@home.example", '"Chan, Bobby"', "Bo Chen"])(
    "are held back from Bo by a return of %s",
    async (who) => {
      expect(remindersOf(await checkFirm({ files: withReturnOf(who) }))).toMatchObject({
        reminders: [],
        heldBack: { alreadyFiled: 1, errors: 1 },
      });
    },
  );

  test.each(["zed@firm.example", "07", "Bo Whitlock"])(
    "go to Bo with a caution, beside a return of %s",
    async (who) => {
      expect(remindersOf(await checkFirm({ files: withReturnOf(who) }))).toMatchObject({
        reminders: [{ name: "Bo Chan", cautions: [expect.stringContaining("has errors")] }],
        heldBack: { errors: 0 },
      });
    },
  );

  test("are held back from everybody by a line that could be anybody's, and not by somebody's own", async () => {
    const roster = [lead("P-1"), lead("P-2")];
    const asked = async (line: string) =>
      remindersOf(await checkText(register({ roster, returns: [line] }))).reminders.map(({ ref }) => ref);
    expect(await asked("received in May, signature illegible")).toEqual([]);
    expect(await asked("P-1   received in May, signature illegible")).toEqual(["P-2"]);
    expect(await asked(filed("P-1", "2026-02-30"))).toEqual(["P-2"]);
  });

  test.each([
    ["Ann Lee", "Bo Chan", 2],
    ["Zoë Ash", "ASH, Zoe", 1],
    ["Ann Lee", null, 1],
  ])("for one ID, named %s and %s, are %i", async (one, other, count) => {
    const outcomes = await Promise.all(
      [one, other].map((name, at) => {
        const attester = {
          ref: "7",
          role: "engagement_lead",
          cycleOpenedOn: "2025-11-03",
          returns: [],
          holdings: [],
          rosterEvents: [],
        };
        const people = [{ name, alsoKnownAs: [], details: {} }];
        return checkRegister(
          { engagementRef: `E${at}`, attesters: [attester], people },
          { asAt: "2026-06-30" },
        );
      }),
    );
    expect(remindersOf(outcomes).reminders).toHaveLength(count);
    expect(headlineOf(outcomes).toChase).toBe(count);
  });

  test("keep a message within a merge field, however much is owed", async () => {
    const { reminders } = remindersOf(await checkFirm({ files: JOBS, asAt: "2027-02-10" }), {
      dueWithin: 90,
    });
    expect(Math.max(...reminders.map(({ message }) => message.length))).toBeLessThanOrEqual(255);
    expect(reminders[0]?.message).toMatch(
      /^We need 5 returns from you. Your return on North and South for the period to 31 March 2026 was due/,
    );
  });

  test("have no two headers that a mail merge would take for one", async () => {
    const [checked] = (await checkFirm()) as [CheckedRegister];
    for (const person of checked.register.people!) person.details = { Name: "a", NAME: "b", "Due on": "c" };
    expect(Object.keys(csvRows(remindersReport([checked]))[0]!).slice(1, 6)).toEqual([
      "name",
      "Name (carried)",
      "NAME (carried) (carried)",
      "Due on (carried)",
      "due_on",
    ]);
  });

  test("ask for the right period where the return on file is for another", async () => {
    const text = register({ returns: [filed("P-1").replace("2026-05-02", "2026-03-31")] });
    expect(remindersOf(await checkText(text)).reminders[0]?.owed).toBe(
      "cycle to 2026-05-02 (due 2026-05-02)",
    );
  });

  test("warn the sender of a return that was filed after the day of the check", async () => {
    const { reminders } = remindersOf(await checkFirm({ asAt: "2026-08-02" }));
    expect(reminders.find(({ name }) => name === "Cy Dow")?.cautions.join()).toContain(
      "may have filed since",
    );
  });

  test("say on standard error how many were held back", async () => {
    const at = folderOf({
      "a.txt": register({ roster: [lead("P-1"), lead("P-2")], returns: [filed("P-2", "2026-06-01")] }),
    });
    const { stdout, stderr } = await run(["check", at(), "--format", "reminders"]);
    expect(csvRows(stdout)).toMatchObject([
      { person_ref: "P-1", caution: expect.stringContaining("illustrative") },
    ]);
    expect(stderr).toContain("1 reminder. 1 held back");
  });

  test("carry a cell that is blank for the first person", async () => {
    const files = { "hr.csv": FILES["hr.csv"]!.replace("bo@firm.example", "") };
    expect(csvRows(remindersReport(await checkFirm({ files })))[0]).toMatchObject({
      name: "Bo Chan",
      Email: "",
    });
  });
});

test("a return that names nobody holds back every reminder", async () => {
  expect(remindersOf(await checkFirm({ files: withReturnOf("") })).reminders).toEqual([]);
});
