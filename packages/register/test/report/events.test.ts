// What reports make of returns that count from events, and of those who owe none.
import { checkRegister } from "@attest/register/files";
import {
  entriesOf,
  headlineOf,
  historyReport,
  htmlReport,
  onTimeRates,
  remindersOf,
} from "@attest/register/report";
import { defineRulebook } from "@attest/rulebook";
import { expect, test } from "vitest";
import { checkFirm, csvRows, FILES, QUARTERLY } from "./firm.js";

const rules = (recurring: object) =>
  defineRulebook({
    formatVersion: 1,
    id: "SIGN",
    grace: { days: 0 },
    roles: { staff: { due: { days: 10 } } },
    recurring: { trackedFrom: "2026-01-01", ...recurring },
  });
const BEFORE_SIGNING = rules({ events: { "report signed": { due: { days: 0 }, lookBack: { days: 30 } } } });

const person = (ref: string, facts = {}) => ({
  ref,
  role: "staff",
  cycleOpenedOn: null,
  returns: [],
  holdings: [],
  rosterEvents: [],
  ...facts,
});
const TEAM = [person("Ann", { events: [{ name: "report signed", on: "2026-02-27" }] }), person("Idle Ivo")];
const check = async (asAt: string, rulebook = BEFORE_SIGNING, attesters = TEAM) => [
  await checkRegister({ engagementRef: "ALD-25", attesters }, { asAt, rulebook }),
];

test("an event that is still to come is coming due, and is named", async () => {
  const outcomes = await check("2026-02-20");
  expect(remindersOf(outcomes, { dueWithin: 6 }).reminders).toEqual([]);
  expect(remindersOf(outcomes, { dueWithin: 7 }).reminders).toMatchObject([
    {
      ref: "Ann",
      message: expect.stringContaining(
        'Your return on ALD-25 is due before the event "report signed", on 27 February 2026.',
      ),
    },
  ]);
});

test("so is a renewal, once", async () => {
  const returns = [{ filedOn: "2026-01-05", coversTo: "2026-01-01", declared: "none" }];
  const outcomes = await check("2026-12-20", rules({ renewal: { months: 12 } }), [
    person("Ann", { returns }),
  ]);
  expect([...entriesOf(outcomes, { dueWithin: 30 })][0]?.comingDue).toMatchObject([
    { kind: "renewal", dueOn: "2027-01-05" },
  ]);
});

test("the history and the rates name the event, and account for somebody who owed nothing", async () => {
  const outcomes = await check("2026-03-10");
  expect(csvRows(historyReport(outcomes))).toMatchObject([
    { person_ref: "Ann", kind: "event", event: "report signed", outcome: "missing" },
    { person_ref: "Idle Ivo", outcome: "nothing_owed" },
  ]);
  expect(onTimeRates(outcomes)[0]?.periods).toMatchObject([{ label: "On report signed", rate: 0 }]);
});

test("the printed report only counts somebody who owes nothing", async () => {
  const page = htmlReport(await check("2026-03-10"));
  expect(page).not.toContain("Idle Ivo");
  expect(page).toMatch(/\(1 person\).*Owed nothing/);
});

test("the headline says when a rulebook passes over a round that was answered", async () => {
  const late = { ...QUARTERLY, recurring: { ...QUARTERLY.recurring, trackedFrom: "2026-04-01" } } as never;
  expect(headlineOf(await checkFirm({ rulebooks: [late] })).sentence).toContain(
    "passes over the period to 2026-03-31",
  );
  expect(headlineOf(await checkFirm()).sentence).not.toContain("passes over");
});

test("and when no return was read for a firm, though not when one engagement has none", async () => {
  const others = FILES["forms.csv"]!.replace(/^(\w+@firm.example),2026/gm, "$1,2027");
  expect(headlineOf(await checkFirm({ files: { "forms.csv": others } })).sentence).toContain(
    "No returns were read",
  );
  expect(
    headlineOf(await checkFirm({ files: { "jobs.csv": "ID,Client\n02,North\n" } })).sentence,
  ).not.toContain("No returns");
});
