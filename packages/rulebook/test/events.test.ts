// The facts and options of events, renewal and concerns: how they are checked, and what the other functions say of them.
import { decide, dueDates, history, parseRulebook } from "@attest/rulebook";
import { factSchemas, shapeProblems } from "@attest/rulebook/internal";
import { expect, test } from "vitest";
import { argumentsOf, attesterOf, rulebookOf } from "./notation.js";

const inWords = (problems) => problems.map(({ path, message }) => `${path}: ${message}`);
const trackedFrom = "2026-01-01";
const least = { formatVersion: 1, id: "A", roles: { lead: { due: {} } }, grace: {} };
const events = { signing: {} };
const A_PERIOD = 'write a period, such as { "days": 14 }, not 3';

// biome-ignore format: a row for each case
test.each([
  [{ recurring: { trackedFrom, events } }, []],
  [{ recurring: { trackedFrom, renewal: { days: 1 }, events: {} } }, []],
  [{ recurring: { trackedFrom, periodsEnd: ["12-31"], events: {} } }, []],
  [{ recurring: { trackedFrom, events: {} }, amendments: [{ from: "2026-02-01" }, { from: "2026-03-01", events }] }, []],
  [{ recurring: { trackedFrom } }, ['recurring.periodsEnd: is absent: write it, or "events" or "renewal"']],
  [{ recurring: { trackedFrom, events: {} }, amendments: [{ from: "2026-02-01" }] }, ["recurring.events: has no events, so nobody would owe anything: add at least one"]],
  [{ recurring: { trackedFrom, renewal: { months: 0 } } }, ["recurring.renewal: is no time at all: write at least one day"]],
  [{ recurring: { trackedFrom, events: { "a-b": {}, "A b": {} } } }, ["recurring.events.A b: compares alike with recurring.events.a-b: remove or rename one of them"]],
  [{ recurring: { trackedFrom, events }, amendments: [{ from: "2026-02-01", events: { " ": {} } }] }, ["amendments[0].events. : is blank: write a name"]],
  [{ amendments: [{ from: "2026-02-01", events }] }, ['amendments[0].events: needs "recurring": add that, or remove "events"']],
  [{ recurring: { trackedFrom, events }, roles: { lead: { due: {}, periodsEnd: ["12-31"] } } }, ['roles.lead.periodsEnd: needs "periodsEnd" in "recurring": add that, or remove this']],
  [{ recurring: { trackedFrom, events: ["signing"] } }, ["recurring.events: write an object that has each event under its name, not a list"]],
  [{ recurring: { trackedFrom, events: { a: true, b: { on: "2026-01-01" } } } }, ['recurring.events.a: write an object, such as { "due": { "days": 30 } }, not true', 'recurring.events.b.on: write a list of up to 1,000 dates, not "2026-01-01"']],
  [{ recurring: { trackedFrom, events, signEarly: 3 }, disposeWithin: 3 }, [`recurring.signEarly: ${A_PERIOD}`, `disposeWithin: ${A_PERIOD}`]],
])("the problems of %j", (options, problems) => {
  expect(inWords(parseRulebook({ ...least, ...options }).problems ?? [])).toEqual(problems);
});

// biome-ignore format: a row for each case
test.each([
  [{ events: [{ name: "?", on: "2026-02-01" }] }, 'events[0].name: pass text that names the event, not "?"'],
  [{ events: [{ name: "a", on: null }] }, 'events[0].on: pass a real day from 1900 to 2999 as "yyyy-mm-dd", not null'],
  [{ concerns: [{ on: "2026-02-01" }] }, "concerns[0].about: is absent: pass text that says what the concern is"],
  [{ concerns: [{ about: "a" }] }, 'concerns[0].on: is absent: pass a real day from 1900 to 2999 as "yyyy-mm-dd"'],
  [{ rosterEvents: [{ kind: "waived", on: null, until: "2026-12-31", returnKind: 7 }] }, "rosterEvents[0].returnKind: pass text, or null if not recorded, not 7"],
  [{ resolutions: [{ closes: "no_return", on: "2026-02-01", by: "A", until: 7 }] }, 'resolutions[0].until: pass a real day from 1900 to 2999 as "yyyy-mm-dd", or null if not recorded, not 7'],
  [{ holdings: [{ relationship: "a", acquiredOn: "2026-02-02", disposedOn: "2026-02-01" }] }, 'holdings[0].disposedOn: is before "acquiredOn", 2026-02-02: correct one of them'],
])("%j is unreadable", (facts, problem) => {
  const { status, problems } = decide({ ...attesterOf("nothing filed"), ...facts }, { asAt: "2026-06-30" });
  expect([status, inWords(problems)]).toEqual(["not_determinable", [problem]]);
});

test("the schema of each fact says what is wanted of it, and of each of its keys", async () => {
  const lines = Object.entries(factSchemas()).flatMap(([name, schema]) => {
    const wrong = Object.fromEntries(Object.keys(schema.entries).map((key) => [key, 7]));
    return inWords([7, wrong].flatMap((value) => shapeProblems(schema, value, name)));
  });
  await expect(`${lines.join("\n")}\n`).toMatchFileSnapshot("fixtures/fact-problems.txt");
});

test("dueDates counts from an event, and names it as the rulebook does", () => {
  const rulebook = rulebookOf('Occasional {"events":{"Report signed":{"due":{"days":1}},"other":{}}}');
  const datesOf = (event) => dueDates({ role: "engagement_lead", from: "2026-03-01", event, rulebook });
  expect(["report-signed", "other", "unknown"].map(datesOf)).toStrictEqual([
    { dueOn: "2026-03-02", graceEndsOn: "2026-03-07", event: "Report signed" },
    { dueOn: "2026-03-31", graceEndsOn: "2026-04-05", event: "other" },
    null,
  ]);
});

test("cycles and the history name each event once, in the order of their names", () => {
  const rulebook = 'Quarterly {"events":{"B":{"on":["2026-03-31"]},"a":{}}}';
  const facts = 'event "b" on 2026-03-31; event "A" on 2026-03-31; event "a" on 2026-03-31';
  const given = argumentsOf(rulebook, facts, "2026-03-31");
  for (const entries of [decide(...given).cycles, history(...given)]) {
    expect(entries.map((entry) => ("event" in entry ? entry.event : entry.kind))).toEqual([
      "period",
      "a",
      "B",
    ]);
  }
});
