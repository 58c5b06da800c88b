// Beside returns, the draft ignores only what cannot clear anybody, and pins or asks about the rest.
import { editLayout } from "@attest/register/files";
import { defineRestricted } from "@attest/rulebook";
import fc from "fast-check";
import { expect, test } from "vitest";
import { annual, checked, drafted, STAFF } from "./drafting.js";

const PEOPLE = ["ada", "ben", "cy"];
const ALL_IN = "satisfied satisfied satisfied";
const NONE_COUNTS = "not_determinable not_determinable not_determinable";

/** A form that everybody has sent in time, with one more column. */
function form(header: string, ...cells: string[]) {
  const rows = cells.map((cell, at) => `2026-01-1${at} 09:00,${PEOPLE[at]}@f.example,none,${cell}`);
  return { "staff.csv": STAFF, "form.csv": [`Completion time,Email,Interests,${header}`, ...rows] };
}

test.each([
  ["I have complied with the policy", "Yes", "No"],
  ["i_confirm___1", "1", "0"],
  ["Policy version", "4.0", "3.0"],
  ["Policy", "Policy 2025", "Policy 2024"],
  ["Status", "Lähetetty", "Luonnos"],
  ["Résultat", "Réussi", ""],
  ["Anything else about your family?", "", "My brother is a client's director"],
  ["Any other relationships?", "", "My brother is a client's director"],
  ["Independence declaration", "I am independent", "I am not independent"],
  ["Conflict check", "Clear", "Flagged"],
  ["Form type", "Annual", "Gift"],
  ["Autre chose ?", "", "Mon frère est directeur"],
])("%j is pinned to %j, so that next week's %j is seen", async (header, good, bad) => {
  const { layout, tables, statuses, faults } = await drafted(form(header, good, good, good), {
    rulebooks: [annual()],
  });
  expect([statuses, faults]).toEqual([ALL_IN, []]);
  expect(tables[1]?.pins.map(({ column }) => column)).toEqual([header]);
  const nextWeek = form(header, good, good, bad);
  expect((await checked(nextWeek, layout)).statuses).toBe("satisfied satisfied not_determinable");
  expect((await drafted(nextWeek, { layout })).statuses).toBe("satisfied satisfied not_determinable");
  expect((await drafted(nextWeek)).statuses).toBe(NONE_COUNTS);
});

test("a made-up column in which one row differs never clears that row, under this week's draft or last week's", async () => {
  const word = fc.stringMatching(/^[qxz][a-z]{5,8}$/);
  const words = fc.uniqueArray(word, { minLength: 3, maxLength: 3 });
  await fc.assert(
    fc.asyncProperty(words, fc.boolean(), async ([header = "", usual = "", other = ""], isBlank) => {
      const now = form(header, usual, usual, isBlank ? "" : other);
      const { layout } = await drafted(form(header, usual, usual));
      for (const { statuses } of [await drafted(now), await checked(now, layout)])
        expect(statuses).toMatch(/not_determinable$/);
    }),
    { numRuns: 20 },
  );
});

test.each([
  ["Response ID", "R_1", "R_2", "R_3"],
  ["Office", "Leeds", "York", "Leeds"],
  ["Start time", "2026-01-10 08:00", "2026-01-11 08:10", "2026-01-12 08:20"],
  ["Your name", "Ada Lund", '"Okoro, Ben"', "Cy"],
])("%j is quiet", async (header, ...cells) => {
  const { statuses, faults, asked, tables } = await drafted(form(header, ...cells));
  expect([statuses, faults, asked, tables[1]?.pins]).toEqual([ALL_IN, [], [], []]);
});

test.each([
  ["Signed at", "2026-01-10 08:00", "2026-01-11 08:10", "2026-01-12 08:20"],
  ["Unterschrieben am", "2026-01-10", "2026-01-11", "2026-01-12"],
  ["Certificate number", "C-1001", "C-1002", "C-1003"],
])("%j is quiet while every return has one, and next week's blank is seen", async (header, a, b, c) => {
  const { statuses, faults, asked, layout } = await drafted(form(header, a, b, c));
  expect([statuses, faults, asked]).toEqual([ALL_IN, [], []]);
  expect((await checked(form(header, a, b, ""), layout)).statuses).toMatch(/not_determinable$/);
});

test('"Yes" to a question about interests is held, where the details are those of another question', async () => {
  const { statuses } = await drafted(form("Do you hold office in a client?", "No", "No", "Yes"));
  expect(statuses).toBe("satisfied satisfied not_determinable");
});

test("a header's zone does not hide what it is", async () => {
  const files = {
    "staff.csv": STAFF,
    "form.csv": ["Email,Submitted (Pacific Time)", "ada@f.example,2026-01-12 09:00"],
  };
  expect((await drafted(files)).sources[1]?.columns.filed).toBe("Submitted (Pacific Time)");
});

test.each([
  ["a refusal", "I have complied", "No"],
  ["an unfinished state", "Envelope", "Expired"],
  ["a restricted entity", "Employer of partner", "Corvane Energy"],
  ["a comment", "Comments", ""],
])("%s is not pinned, though every row has it", async (_, header, cell) => {
  const restricted = defineRestricted([{ name: "Corvane Energy plc" }]);
  const { sources } = await drafted(form(header, cell, cell, cell), { restricted, rulebooks: [annual()] });
  expect(sources[1]?.rows?.[header]?.keep ?? []).not.toContain(cell);
  expect(sources[1]?.ignore).toBeUndefined();
});

test('next week\'s "Yes" to a question about interests is seen, though it has no details', async () => {
  const files = (header: string, ...cells: string[]) => ({
    "staff.csv": STAFF,
    "form.csv": [
      `Timestamp,Email,${header}`,
      ...cells.map((cell, at) => `2026-01-12,${PEOPLE[at]}@f.example,${cell}`),
    ],
  });
  const underLastWeeks = async (header: string, before: string[], now: string) => {
    const { layout } = await drafted(files(header, ...before), { rulebooks: [annual()] });
    return checked(files(header, ...before, now), layout);
  };
  const detailed = await underLastWeeks("Do you hold shares?,Details", ["No,", "Yes,Alder"], "Yes,");
  expect(JSON.stringify(detailed.attesters[2]?.returns)).toContain("Yes");
  const bare = await underLastWeeks("Do you hold shares?", ["No", "No"], "Yes");
  expect(bare.statuses).toBe("satisfied satisfied not_determinable");
});

test("what the only return says is not pinned", async () => {
  expect((await drafted(form("Sonstiges", "Ich halte Aktien"))).tables[1]?.pins).toEqual([]);
});

test("one person's return for another counts for neither, this week or next", async () => {
  const forAnother = form("Employee name", "Ada Lund", "Ben Okoro", "Ada Lund");
  const { layout } = await drafted(form("Employee name", "Ada Lund", "Ben Okoro"));
  for (const { statuses } of [await drafted(forAnother), await checked(forAnother, layout)])
    expect(statuses).toMatch(/not_determinable$/);
});

test("of two versions of a form, the commoner is not taken for the right one", async () => {
  const { statuses } = await drafted(form("Form", "Confirmation v3", "Confirmation v3", "Confirmation v4"));
  expect(statuses).toBe(NONE_COUNTS);
});

test("a question that the rulebook asks is left to the rulebook", async () => {
  const files = form("I have complied", "Yes", "Yes", "No");
  const { sources, asked } = await drafted(files, {
    rulebooks: [annual({ questions: { complies: ["yes"] } })],
  });
  expect([sources[1]?.answers, sources[1]?.rows, asked]).toEqual([
    { complies: "I have complied" },
    undefined,
    [],
  ]);
});

test.each([
  ['Only "Fish" is in order', "satisfied satisfied not_determinable"],
  ["It does not matter, whatever it says", ALL_IN],
])("the answer %j settles a column that varies", async (label, expected) => {
  const files = form("Lunch", "Fish", "Fish", "Pie");
  const { statuses, asked } = await drafted(files, { layout: (await drafted(files)).choose(label) });
  expect([statuses, asked.includes("ignore")]).toEqual([expected, false]);
});

test("a pin that is undone stays undone", async () => {
  const files = form("Lunch", "Fish", "Fish", "Fish");
  const { layout, tables } = await drafted(files);
  const again = await drafted(files, {
    layout: editLayout(layout, tables[1]?.pins[0]?.choices[0]?.edits ?? []),
  });
  expect([again.sources[1]?.ignore, again.sources[1]?.rows, again.mends]).toEqual([["Lunch"], undefined, []]);
});

test("a tracker's pin does not hold those who have not filed", async () => {
  const { statuses, faults } = await drafted({
    "tracker.csv": [
      "Email,Role,Date received,Version",
      "a@f.example,Partner,2026-01-12,4",
      "b@f.example,Senior,,",
      "c@f.example,Senior,2026-01-14,4",
    ],
  });
  expect([statuses, faults]).toEqual(["satisfied missing satisfied", []]);
});

test.each(["Timestamp", "Zeitstempel"])("a stamp under %j outranks a typed date", async (header) => {
  const { statuses } = await drafted({
    "staff.csv": STAFF,
    "form.csv": [
      `${header},Email,Date signed`,
      "2026-01-12 09:00,ada@f.example,2026-01-12",
      "2026-01-13 09:00,ben@f.example,2026-01-13",
      "2026-02-09 09:00,cy@f.example,2026-01-30",
    ],
  });
  expect(statuses).toBe("satisfied satisfied stale");
});

test("a roster's status is set against its dates", async () => {
  const { statuses, choose } = await drafted({
    "staff.csv": [
      "Email,Role,Status,Termination Date",
      "a@f.example,Partner,Active,2025-08-29",
      "b@f.example,Partner,Terminated,2025-08-29",
      "c@f.example,Partner,Sabbatical,",
    ],
  });
  expect(statuses).toBe("not_determinable not_required not_determinable");
  expect(choose('"Sabbatical" still works here').sources?.[0]?.values?.["in post"]?.Sabbatical).toBe("yes");
});

test('"Yes" under any status is not taken for a finished state', async () => {
  expect((await drafted(form("Exception status", "No", "No", "Yes"))).statuses).toBe(NONE_COUNTS);
});
