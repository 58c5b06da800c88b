import { fitsSource, parseLayout } from "@attest/register";
import { expect, test } from "vitest";
import { FORM, STAFF } from "./firm.js";

function problems(layout: object): string[] {
  const result = parseLayout({ formatVersion: 1, ...layout });
  return result.ok ? [] : result.problems.map(({ path, message }) => `${path}: ${message}`);
}

test("a layout with sources is copied whole", () => {
  const layout = { formatVersion: 1, engagement: "Firm", timeZone: "Asia/Tokyo", sources: [STAFF, FORM] };
  expect(parseLayout(layout)).toStrictEqual({ ok: true, layout });
});

test("every slip is listed, of shape and of meaning, and only a like key is suggested", () => {
  const sources = [
    { ...STAFF, colums: {}, zebra: 1, dateOrder: "ymd", encoding: "klingon", periods: { Q1: "2026-02-30" } },
    {
      file: "a/b.csv",
      columns: { person: "A", role: ["B", "C"], filled: "D" },
      rows: { S: { keep: ["x"] } },
    },
    { file: "c.csv", columns: { declared: "A" } },
  ];
  expect(problems({ timeZone: "Mars/Olympus", sources })).toEqual([
    expect.stringMatching(/^timeZone: write a time zone/),
    'sources[0].colums: is not a known key: remove it, or write "columns" if that is meant',
    expect.stringMatching(/^sources\[0\].zebra: is not a known key: remove it. The keys here are file, /),
    expect.stringMatching(/^sources\[0\].periods.Q1: write a real date/),
    expect.stringMatching(/^sources\[0\].dateOrder: write "dmy" or "mdy"/),
    expect.stringMatching(/^sources\[0\].encoding: write an encoding/),
    expect.stringMatching(/^sources\[1\].file: write a file's name without its folder/),
    'sources[1].columns.filled: is not a known key: remove it, or write "filed" if that is meant',
    expect.stringMatching(/^sources\[1\].columns.role: write a header/),
    expect.stringMatching(/^sources\[1\].rows.S.drop: is absent/),
    expect.stringMatching(/^sources\[2\].columns.person: is absent/),
    expect.stringMatching(/^sources\[2\].columns.declared: says nothing without "filed"/),
  ]);
});

test.each<[object, string]>([
  [{ rows: { S: { keep: "rest", drop: "rest" } } }, 'rows.S: has "rest" twice'],
  [{ rows: { S: { keep: ["Done"], drop: [" DONE"] } } }, 'rows.S: "Done" is both kept and dropped'],
  [{ fixed: { filed: "2026-01-01" } }, 'fixed.filed: is in "columns" too'],
  [{ values: { role: { a: "b" } } }, "values.role: is not a field of this source"],
  [{ values: { person: { a: "b", A: "c" } } }, "values.person.A: is listed twice"],
  [{ columns: { person: "A" }, answers: { q: "B" } }, 'answers: says nothing without "filed"'],
  [{ columns: { person: "A" }, periods: { Q1: "2026-03-31" } }, "periods: says what each return covers to"],
  [
    { columns: { person: "A", closes: "B", "closed on": "C" } },
    'columns.closes: says nothing without "closed by"',
  ],
])("a source with %j is refused", (change, problem) => {
  expect(problems({ sources: [STAFF, { ...FORM, ...change }] })).toEqual([
    expect.stringContaining(`sources[1].${problem}`),
  ]);
});

test("some source must list people", () => {
  expect(problems({ sources: [FORM] })).toEqual([
    expect.stringContaining('sources: has no source with "role"'),
  ]);
  expect(problems({ sources: [] })).toEqual(["sources: write a list of at least one source"]);
});

test.each([
  ["staff.csv", "C:\\exports\\STAFF.CSV", true],
  ["staff*.csv", "exports/staff.csv", true],
  ["*", "anything", true],
  ["a*b*c", "a-b-b-c", true],
  ["staff (1).csv", "Staff (1).csv", true],
  ["équipe.csv", "e\u0301quipe.csv", true],
  ["staff.csv", "staffxcsv", false],
  ["staff*.csv", "staff/old.csv", false],
  ["ab*ba", "aba", false],
  ["*b*", "a", false],
])("%s and %s fit: %s", (file, name, fits) => {
  expect(fitsSource(name, { file })).toBe(fits);
});
