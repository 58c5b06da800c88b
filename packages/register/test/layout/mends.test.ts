// A layout as the weeks go by: what needs no edit, and the mends that are proposed for the rest.
import { draftLayout } from "@attest/register/files";
import { describe, expect, test } from "vitest";
import { annual, checked, drafted, type Files, named, STAFF } from "./drafting.js";

const COMPLIED = "I have complied with the independence policy";
const form = (header: string, ...rows: string[]) => [`Timestamp,Email,${header}`, ...rows];
const FORM = form(
  `Details,${COMPLIED}`,
  "2026-01-12,ada@f.example,none,Yes",
  "2026-01-13,ben@f.example,none,Yes",
);
const FIRST = { "2026-01-19/staff.csv": STAFF, "2026-01-19/form.csv": FORM };
const rulebooks = [annual()];

/** The second week of a firm that drafted its layout in the first. */
async function nextWeek(files: Files) {
  const { layout } = await drafted(FIRST, { rulebooks });
  const download = Object.entries({ "staff.csv": STAFF, ...files }).map(([name, lines]) => [
    `2026-02-16/${name}`,
    lines,
  ]);
  const folder = { ...FIRST, ...Object.fromEntries(download) };
  const draft = await drafted(folder, { layout, rulebooks });
  expect(draft.layout.sources?.slice(0, 2)).toEqual(layout.sources);
  expect((await drafted(folder, { layout: draft.mended, rulebooks })).mends).toEqual([]);
  return { ...draft, edits: draft.mends.flatMap(({ edits }) => edits) };
}

const headed = (lines: string[], from: string, to: string) =>
  lines.map((line, at) => (at ? line : line.replace(from, to)));
const withColumn = (lines: string[], ...cells: string[]) => lines.map((line, at) => `${line},${cells[at]}`);

test("an unchanged export needs no mend", async () => {
  const { mends, asked } = await nextWeek({ "form.csv": FORM });
  expect([mends, asked]).toEqual([[], []]);
});

test.each([
  [1, COMPLIED, "I confirm that I have complied with the independence policy"],
  [1, "Timestamp", "Completion time"],
  [1, "Details", "Please list your interests"],
  [0, "Job Title", "Position"],
])("in source %i, %j may become %j", async (index, from, to) => {
  const { edits, statuses, faults } = await nextWeek({
    "staff.csv": headed(STAFF, from, to),
    "form.csv": headed(FORM, from, to),
  });
  expect(edits).toEqual([{ path: ["sources", index, "alsoHeaded", from], add: [to] }]);
  expect([statuses, faults]).toEqual(["satisfied satisfied missing", []]);
});

test.each([
  [COMPLIED, "I have not complied with the independence policy"],
  [COMPLIED, "I have breached the independence policy"],
  ["Timestamp", "Date sent"],
])("%j is not taken to have become %j, until somebody says so", async (from, to) => {
  const { mends, statuses, choose } = await nextWeek({ "form.csv": headed(FORM, from, to) });
  expect([mends, statuses]).toEqual([[], "missing_column"]);
  expect(choose(`It is now "${to}"`).sources?.[1]?.alsoHeaded).toEqual({ [from]: [to] });
});

test.each([
  ["Office", "Leeds", "York", { ignore: ["Office"] }],
  ["Version", "4", "4", { rows: { Version: { keep: ["4"] } } }],
  [
    "Any gifts? Please list them",
    "none",
    "A case of wine",
    { columns: { declared: ["Details", "Any gifts? Please list them"] } },
  ],
])("a form's new column %j is accounted for", async (header, first, second, source) => {
  const { mends, sources, faults } = await nextWeek({ "form.csv": withColumn(FORM, header, first, second) });
  expect([mends.length, sources[1], faults]).toMatchObject([1, source, []]);
});

test("a new column that varies is asked about, and not mended", async () => {
  const { mends, asked } = await nextWeek({ "form.csv": withColumn(FORM, "Ergebnis", "gut", "schlecht") });
  expect([mends, asked]).toEqual([[], ["ignore"]]);
});

test("a roster's new leaving date is read, and a bare end date is asked about", async () => {
  const staff = (header: string) => ({
    "staff.csv": withColumn(STAFF, header, "", "", "2025-08-29"),
    "form.csv": FORM,
  });
  expect((await nextWeek(staff("Termination Date"))).statuses).toBe("satisfied satisfied not_required");
  const { mends, asked } = await nextWeek(staff("End date"));
  expect([mends, asked]).toEqual([[], ["columns.left"]]);
});

test("a file under a new name keeps its source", async () => {
  const { edits, sources, statuses } = await nextWeek({ "form (responses).csv": FORM });
  expect([edits, sources.length]).toEqual([[{ path: ["sources", 1, "file"], set: "form*.csv" }], 2]);
  expect(statuses).toBe("satisfied satisfied missing");
});

test("a new form gets a source, and the old one's returns still count", async () => {
  const { edits, statuses } = await nextWeek({
    "survey.csv": ["Submitted,Email,Holdings", "2026-01-28,cy@f.example,none"],
  });
  expect([edits, statuses]).toEqual([
    [{ path: ["sources", 1, "optional"], set: true }],
    "satisfied satisfied satisfied",
  ]);
});

test("a form that was reset keeps its earlier returns", async () => {
  const { edits, statuses } = await nextWeek({
    "form.csv": [FORM[0] as string, "2026-01-28,cy@f.example,none,Yes"],
  });
  expect([edits, statuses]).toEqual([
    [{ path: ["sources", 1, "several"], set: true }],
    "satisfied satisfied satisfied",
  ]);
});

test("somebody who has gone from the roster is asked about, and not taken to have left", async () => {
  const { statuses, roster, choose } = await nextWeek({ "staff.csv": STAFF.slice(0, 3), "form.csv": FORM });
  expect([statuses, roster.at(-1)]).toEqual([
    "satisfied satisfied not_determinable",
    { reference: "E103", name: "Cy Marsh" },
  ]);
  expect(choose("Whoever is no longer listed has left").sources?.[0]?.absent).toBe("left");
});

test("a first draft reads every download", async () => {
  const { sources, roles, tables, faults } = await drafted(
    {
      "2025-02-03/staff.csv": headed(STAFF, "Job Title", "Grade").map((line) =>
        line.replace("Senior", "Clerk"),
      ),
      "2025-02-03/old survey.csv": ["Submitted,Email,Holdings", "2025-01-28,cy@f.example,none"],
      ...FIRST,
    },
    { rulebooks },
  );
  expect(sources).toMatchObject([
    { alsoHeaded: { "Job Title": ["Grade"] } },
    { file: "form.csv" },
    { file: "old survey.csv", optional: true },
  ]);
  expect([roles.at(-1)?.value, tables.length, faults]).toEqual(["Clerk", 3, []]);
});

test("a list of staff can take the place of those who filed", async () => {
  const layout = (await drafted({ "form.csv": FORM })).layout;
  const files = { "form.csv": FORM, "staff.csv": STAFF };
  const chosen = (await drafted(files, { layout })).choose("Only the list of staff");
  expect((await checked(files, chosen)).statuses).toBe("satisfied satisfied missing");
});

test("a half-made layout is described, and does not throw", async () => {
  const sources = [
    { file: "form.csv", columns: {}, rows: { Details: { keep: [], drop: [] } }, periods: { "Q1 2026": "" } },
  ];
  const { tables } = await draftLayout(named({ "form.csv": FORM }), {
    layout: { formatVersion: 1, sources },
  });
  expect(tables[0]).toMatchObject({ source: 0, people: null });
});

describe("a new quarter", () => {
  const envelopes = (...rows: [subject: string, day: string][]) => ({
    "staff.csv": STAFF,
    "envelopes.csv": ["Email,Subject,Completed On", ...rows.map((row) => `ada@f.example,${row}`)],
  });
  const returnsUnder = async (files: Files, layout, options?) => {
    const { attesters, faults } = await checked(files, layout, options);
    expect(faults).toEqual([]);
    return attesters[0]?.returns;
  };

  test("needs no edit, in a subject line", async () => {
    const { layout } = await drafted(envelopes(["Q3 2025 Transaction Report", "2025-10-09"]));
    const later = envelopes(["Q4 2025 Transaction Report", "2026-01-12"]);
    expect(await returnsUnder(later, layout)).toMatchObject([{ coversTo: "2025-12-31" }]);
    expect((await drafted(later, { layout })).asked).toEqual([]);
  });

  test("needs no edit, in a grid", async () => {
    const grid = ["Email,Role,Q3 2025", "ada@f.example,Partner,2025-10-09"];
    const { layout } = await drafted({ "grid.csv": grid });
    const later = { "grid.csv": withColumn(grid, "Q4 2025", "2026-01-12") };
    expect(await returnsUnder(later, layout)).toMatchObject([
      { coversTo: "2025-09-30" },
      { coversTo: "2025-12-31" },
    ]);
    expect((await drafted(later, { layout })).mends).toEqual([]);
  });

  test("keeps its kind, where one export has two", async () => {
    const rulebook = annual({ kinds: ["transactions", "holdings"] });
    const first = envelopes(
      ["Q3 2025 Transaction Report", "2025-10-09"],
      ["2024 Holdings Report", "2025-01-09"],
    );
    const { layout } = await drafted(first, { rulebooks: [rulebook] });
    const later = envelopes(["2025 Holdings Report", "2026-01-12"]);
    expect(await returnsUnder(later, layout, { rulebook })).toMatchObject([
      { coversTo: "2025-12-31", kind: "holdings" },
    ]);
  });

  test.each([
    ["Q2 FY26 report", "Q3 FY26 report"],
    ["Q2 2025 report", "Q3 2025 report"],
  ])("is asked about once, where %j ends in September", async (first, second) => {
    const { asked, choose } = await drafted(envelopes([`${first} of transactions`, "2025-10-09"]));
    expect(asked).toContain("values.covers to");
    const layout = choose(`"${first} of transactions" ends on`, "2025-09-30");
    expect(await returnsUnder(envelopes([`${second} of transactions`, "2026-01-12"]), layout)).toMatchObject([
      { coversTo: "2025-12-31" },
    ]);
  });

  test("is not the calendar's, where the rulebook's quarters end on other days", async () => {
    const recurring = { periodsEnd: ["01-31", "04-30", "07-31", "10-31"], trackedFrom: "2025-08-01" };
    const files = envelopes(["Q3 2025 Transaction Report", "2025-11-09"]);
    expect((await drafted(files, { rulebooks: [annual({ recurring })] })).asked).toContain(
      "values.covers to",
    );
  });
});

test("a file with a new name and a new header is asked about", async () => {
  const { layout } = await drafted({ "staff.csv": STAFF, "form.csv": FORM });
  const files = { "staff.csv": STAFF, "survey 2026.csv": headed(FORM, "Timestamp", "Submitted") };
  const { choose } = await drafted(files, { layout });
  const { sources, statuses } = await drafted(files, {
    layout: choose('It is now called "survey 2026.csv"'),
  });
  expect([sources.map(({ file }) => file), statuses]).toEqual([
    ["staff.csv", "survey*.csv"],
    "satisfied satisfied missing",
  ]);
  expect(choose("Stop reading it").sources?.map(({ file }) => file)).toEqual(["staff.csv", "survey*.csv"]);
});

test("a renamed file is still offered once its own source has been saved", async () => {
  const { layout } = await drafted(FIRST, { rulebooks });
  const renamed = headed(STAFF, "Job Title", "Ladder");
  const files = named({ ...FIRST, "2026-02-16/form.csv": FORM, "2026-02-16/status.csv": renamed });
  const labelsOf = ({ questions }) => questions[0].choices.map(({ label }) => label);
  const first = await draftLayout(files, { layout, rulebooks });
  expect(labelsOf(first)).toContain('It is now called "status.csv"');
  expect(labelsOf(await draftLayout(files, { layout: first.layout, rulebooks }))).toEqual(labelsOf(first));
});

test("a table that does not matter can be passed over", async () => {
  const files = { "staff.csv": STAFF, "form.csv": FORM, "lunch.csv": ["Email,Dish", "ada@f.example,Fish"] };
  const { statuses, faults, asked } = await drafted(files, {
    layout: (await drafted(files, { rulebooks })).choose("It does not matter"),
  });
  expect([statuses, faults, asked]).toEqual(["satisfied satisfied missing", [], []]);
});

test("a column that has gone can be let go", async () => {
  const { layout } = await drafted({ "staff.csv": STAFF, "form.csv": FORM }, { rulebooks });
  const files = { "staff.csv": STAFF, "form.csv": form("Details", "2026-01-12,ada@f.example,none") };
  const chosen = (await drafted(files, { layout })).choose(`Stop looking for "${COMPLIED}"`);
  expect((await checked(files, chosen)).statuses).toBe("satisfied missing missing");
});

test("a roster does not become a table of returns by a mend", async () => {
  const staff = withColumn(STAFF, "Date signed", "2026-01-05", "2026-01-06", "2026-01-07");
  const { mends, statuses } = await nextWeek({ "staff.csv": staff, "form.csv": FORM });
  expect([mends, statuses]).toEqual([[], "satisfied satisfied missing"]);
});

test("a state that is known to be unfinished, and a new joiner's name, are listed", async () => {
  const files = (count: number) => ({
    "staff.csv": ["ID,First name,Last name,Role", "E1,Ada,Lund,Partner", "E2,Ben,Okoro,Senior"].slice(
      0,
      count,
    ),
    "form.csv": ["Name,Signed,Status", "Ada Lund,2026-01-12,Completed", "Ben Okoro,2026-01-13,Voided"].slice(
      0,
      count,
    ),
  });
  const { sources, statuses } = await drafted(files(3), { layout: (await drafted(files(2))).layout });
  expect([sources[1], statuses]).toMatchObject([
    { rows: { Status: { drop: ["Voided"] } }, values: { person: { "Ben Okoro": "E2" } } },
    "satisfied missing",
  ]);
});
