// Where a wrong guess could clear somebody, the draft leaves the column out and asks.
import { draftLayout } from "@attest/register/files";
import { defineRulebook } from "@attest/rulebook";
import fc from "fast-check";
import { expect, test } from "vitest";
import { drafted, named, STAFF } from "./drafting.js";

const withStaff = (...lines: string[]) => drafted({ "staff.csv": STAFF, "export.csv": lines });

test.each(["Contract End Date", "End Date", "Probation ends", "Leave start", "Visa expiry", "Last review"])(
  "%j excuses nobody",
  async (header) => {
    const { statuses } = await drafted({
      "staff.csv": [`Email,Role,${header}`, "ada@f.example,Partner,2025-06-30"],
    });
    expect(statuses).toBe("missing");
  },
);

test.each([
  "Training completed",
  "Contract signed",
  "Sent On",
  "Due date",
  "Start time",
  "Created",
  "Date",
  "Reviewed on",
])("%j is no filing date", async (header) => {
  const { statuses } = await withStaff(`Email,${header}`, "ada@f.example,2026-01-12");
  expect(statuses).not.toContain("satisfied");
});

test.each([
  ["Course,Completed On", "Ethics refresher,2026-01-12"],
  ["Subject,Completed On", "Please sign: lease.pdf,2026-01-12"],
  ["Subject,Completed On", "Q4 2025 expense statement,2026-01-12"],
])("%j with %j is no return", async (headers, cells) => {
  const { sources, asked } = await withStaff(`Email,${headers}`, `ada@f.example,${cells}`);
  expect(sources).toHaveLength(1);
  expect(asked).toContain("sources");
});

test.each([
  ["a status that it does not know", "Status", "Completed", "Escalated", "rows.Status"],
  ["a filing with no status", "Status", "Completed", "", "rows.Status"],
  ["another document", "Subject", "Independence confirmation", "Offer letter", "rows.Subject"],
  ["another document's period", "Subject", "Q4 2025 attestation", "Q4 2025 bonus letter", "values.covers to"],
])("%s is loud", async (_, header, known, unknown, key) => {
  const { statuses, asked } = await withStaff(
    `Email,Signed,${header}`,
    `ada@f.example,2026-01-12,${known}`,
    `ben@f.example,2026-01-12,${unknown}`,
  );
  expect(statuses).toBe("satisfied not_determinable missing");
  expect(asked).toContain(key);
});

test.each([
  ["Anything else?", "I own 40 Alder shares"],
  ["Comments", "my wife works at Alder"],
  ["Security name", "Alder Foods"],
  ["Company name", "Alder Foods"],
  ["Number of transactions", "3"],
  ["Q7", "Yes"],
])("a return with %j is not taken to declare nothing", async (header, cell) => {
  const { sources, asked } = await withStaff(`Email,Signed,${header}`, `ada@f.example,2026-01-12,${cell}`);
  expect(sources[1]?.fixed).toBeUndefined();
  expect(asked).toContain("fixed.declared");
});

test('"Yes" with no details stays a declaration', async () => {
  const { sources } = await withStaff(
    "Email,Signed,Do you hold any shares?,Details",
    "ada@f.example,2026-01-12,Yes,n/a",
  );
  expect(sources[1]?.values).toEqual({ declared: { No: "none" } });
});

test('"No" to a question that wants "Yes" declares nothing away', async () => {
  const { sources } = await withStaff(
    "Email,Signed,Have you reported all your holdings?",
    "ada@f.example,2026-01-12,No",
  );
  expect([sources[1]?.values, sources[1]?.fixed]).toEqual([undefined, undefined]);
});

test("the day of an export is not taken for the day that its returns cover to", async () => {
  const { sources, asked } = await withStaff("As of,Email,Signed", "2026-02-16,ada@f.example,2025-01-12");
  expect([sources[1]?.columns["covers to"], asked[0]]).toEqual([undefined, "columns.covers to"]);
});

test("a tick among a grid's dates is asked about", async () => {
  const { asked, statuses } = await drafted({
    "grid.csv": ["Email,Role,Q4 2025", "ada@f.example,Partner,2026-01-12", "ben@f.example,Senior,✓"],
  });
  expect([asked[0], statuses]).toEqual(["blank", "satisfied not_determinable"]);
});

test("an address is not believed against the names beside it", async () => {
  const { statuses } = await withStaff("Name,Copy to,Signed", "Ada Lund,ben@f.example,2026-01-12");
  expect(statuses).toBe("satisfied missing missing");
});

test("days of joining that are not dates are asked about", async () => {
  const { asked } = await drafted({ "staff.csv": ["Email,Role,Hire Date", "ada@f.example,Partner,45839"] });
  expect(asked).toContain("columns.joined");
});

test("a leaver with no date is neither dropped nor chased", async () => {
  const { statuses } = await drafted({
    "staff.csv": ["Email,Role,Status", "ada@f.example,Partner,Active", "ben@f.example,Manager,Terminated"],
  });
  expect(statuses).toBe("missing not_determinable");
});

test("somebody who was hired again is not taken to have left", async () => {
  const { statuses } = await drafted({
    "staff.csv": [
      "Email,Role,Hire Date,Termination Date,Rehire Date",
      "ada@f.example,Partner,2015-02-02,2020-05-29,2023-09-04",
    ],
  });
  expect(statuses).toBe("missing");
});

test("the numbers of responses are not taken for those of people", async () => {
  const { sources } = await drafted({
    "staff.csv": ["Employee #,Email,Role", "1,ada@f.example,Partner", "2,ben@f.example,Manager"],
    "form.csv": ["ID,Email,Submitted", "1,ben@f.example,2026-01-12"],
  });
  expect(sources[1]?.columns.person).toBe("Email");
});

test("a return under a name that two people have is neither's", async () => {
  const { statuses, asked } = await drafted({
    "staff.csv": [
      "Staff ID,First name,Last name,Role",
      "E1,Ada,Lund,Partner",
      "E2,Ada,Lund,Senior",
      "E3,Ben,Okoro,Senior",
    ],
    "form.csv": ["Name,Submitted", "Ada Lund,2026-01-12", "Ben Okoro,2026-01-12"],
  });
  expect(statuses).toMatch(/^(?:(?:missing|not_determinable) ){2}satisfied$/);
  expect(asked).toContain("columns.person");
});

test("a matter in the firm's own words is asked about, and stays open", async () => {
  const { statuses, asked } = await withStaff(
    "Email,Issue,Period,Closed on,Closed by",
    "ada@f.example,Missed,2025-12-31,2026-02-09,Ben",
  );
  expect(statuses).toBe("not_determinable missing missing");
  expect(asked).toContain("values.closes");
});

test("an order of dates that nothing shows is not chosen", async () => {
  const { statuses, asked } = await withStaff("Email,Signed", "ada@f.example,02/01/2026");
  expect([statuses, asked.includes("dateOrder")]).toEqual(["ambiguous_date", true]);
});

test("a time zone is asked for only where a stamp has an offset", async () => {
  const asks = async (stamp: string) =>
    (await withStaff("Email,Signed", `ada@f.example,${stamp}`)).asked.includes("timeZone");
  expect([await asks("2026-01-12T09:00:00Z"), await asks("2026-01-12 09:00")]).toEqual([true, false]);
});

test("questions and kinds take the names that the rulebooks give them", async () => {
  const rulebook = defineRulebook({
    ...{ formatVersion: 1, id: "G", grace: { days: 0 }, roles: { staff: { exempt: true } } },
    ...{ kinds: ["gifts"], questions: { "read policy": ["yes"] } },
  });
  const files = {
    "staff.csv": STAFF,
    "gift returns.csv": [
      "Email,Signed,I confirm that I have read the policy",
      "ada@f.example,2026-01-12,Yes",
    ],
  };
  expect((await drafted(files, { rulebooks: [rulebook] })).sources[1]).toMatchObject({
    answers: { "read policy": "I confirm that I have read the policy" },
    fixed: { kind: "gifts" },
  });
});

test("a firm's own sources are kept, and described as they are", async () => {
  const sources = [
    { file: "staff.csv", columns: { person: "Employee ID", role: "Job Title" } },
    {
      file: "form.csv",
      columns: { person: "Wer", filed: "Wann" },
      rows: { Stand: { keep: ["fertig"], drop: [] } },
    },
  ];
  const files = {
    "staff.csv": STAFF,
    "form.csv": ["Wer,Wann,Stand", "E101,2026-01-12,fertig", "E1O2,2026-01-12,offen"],
    "history.csv": ["Employee ID,Job Title,End Date", "E103,Clerk,2024-06-30"],
  };
  const draft = await drafted(files, { layout: { formatVersion: 1, sources } });
  expect(draft.layout.sources?.slice(0, 2)).toEqual(sources);
  expect(draft.tables.map(({ source, takenFor }) => [source, takenFor])).toEqual([
    [0, "the roster"],
    [1, "returns"],
    [2, "job history"],
  ]);
  expect(draft.tables[1]).toMatchObject({
    firstRows: [
      ["E101", "2026-01-12", "fertig"],
      ["E1O2", "2026-01-12", "offen"],
    ],
    people: { total: 2, matched: 1, unmatched: [{ reference: "E1O2", looksLike: "E102" }] },
    questions: [{ key: "rows.Stand" }, { key: "fixed.declared" }, { key: "values.person" }],
  });
  expect(draft.roles.map(({ value }) => value)).toEqual(["Partner", "Manager", "Senior", "Clerk"]);
});

test("what is no export is passed over, with the reason", async () => {
  const { layout, passedOver } = await draftLayout(
    named({
      "a.pdf": ["%PDF-1.7"],
      "b.json": ["{}"],
      "c.csv": [""],
      "d.csv": ["Entity,Ticker", "Alder,ALD"],
      "e.txt": ["Hello, all"],
    }),
  );
  expect(layout.sources).toBeUndefined();
  expect(passedOver.map(({ why }) => why)).toEqual(
    ["a PDF", "not a table", "no row of headers", "restricted entities", "no row of headers"].map((why) =>
      expect.stringContaining(why),
    ),
  );
});

test("any headers over any cells give a valid layout, or none, and so do its mends", async () => {
  const header = fc.constantFrom(
    ...[
      "Email",
      "ID",
      "Staff ID",
      "Name",
      "First name",
      "Last name",
      "Role",
      "Status",
      "Signed",
      "Subject",
      "Q4 2025",
      "Period",
      "Client",
    ],
    ...[
      "Hire date",
      "Rehire date",
      "Start date",
      "End date",
      "Left",
      "Details",
      "Do you own shares?",
      "Holding",
      "Sold",
      "Matter",
      "Date",
      "Approver",
      "Kind",
      "__proto__",
      "constructor",
    ],
  );
  const cell = fc.constantFrom(
    "",
    "ada@f.example",
    "E101",
    "7",
    "Ada Lund",
    "Partner",
    "2026-01-12",
    "02/01/2026",
    "Yes",
    "No",
    "no",
    "Completed",
    "Draft",
    "Active",
    "Q4 2025 return",
    "Response",
    "Total",
    "filed_late",
  );
  const table = fc
    .array(header, { minLength: 2, maxLength: 8 })
    .chain((headers) =>
      fc
        .array(fc.tuple(...headers.map(() => cell)), { maxLength: 4 })
        .map((rows) => [headers, ...rows].map(String)),
    );
  await fc.assert(
    fc.asyncProperty(table, table, fc.boolean(), async (a, b, hasStaff) => {
      const staff = hasStaff ? { "staff.csv": STAFF } : {};
      const { layout } = await drafted({ "a.csv": a, "b.csv": b, ...staff });
      await drafted({ "a.csv": b, "b.csv": a, ...staff }, { layout });
    }),
    { numRuns: 100 },
  );
});
