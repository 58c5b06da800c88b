import { parseLayout } from "@attest/register";
import { expect, test } from "vitest";

test("a layout is copied, less its $schema", () => {
  const layout = {
    formatVersion: 1,
    headings: { roster: ["Team", "team"] },
    columns: { "as at": ["On"] },
    absentSections: ["holdings"],
  };
  expect(parseLayout({ $schema: "layout.schema.json", ...layout })).toStrictEqual({ ok: true, layout });
});

test.each<[unknown, string[]]>([
  [null, [': write an object, such as { "formatVersion": 1 }, not null']],
  [{}, ["formatVersion: is absent: write 1"]],
  [
    { formatVersion: 2, more: 1 },
    ["formatVersion: 2 is newer than this version of attest reads: upgrade attest"],
  ],
  [
    { formatVersion: 1, heading: {}, columns: [], absentSections: ["roster"] },
    [
      'heading: is not a known key: remove it, or write "headings" if that is meant',
      "columns: write an object of lists of names, not a list",
      'absentSections[0]: write "returns", "holdings" or "rosterChanges", not "roster"',
    ],
  ],
  [
    { formatVersion: 1, headings: { roster: "Team", notes: ["Notes", "--"] } },
    [
      'headings.roster: write a list of names, such as ["Team"], not "Team"',
      'headings.notes[1]: write a name of up to 100 characters, with a letter or digit, not "--"',
    ],
  ],
  [
    {
      formatVersion: 1,
      headings: { notes: ["returns filed:"] },
      columns: { role: ["Who"], person: ["WHO", "As_At"] },
    },
    [
      'headings.notes[0]: "returns filed:" already stands for "returns": give each name one meaning',
      'columns.person[0]: "WHO" already stands for "role": give each name one meaning',
      'columns.person[1]: "As_At" already stands for "as at": give each name one meaning',
    ],
  ],
  [
    { formatVersion: 1, columns: { until: ["Filed (dd/mm/yyyy)", "ｒｏｌｅ"] } },
    [
      'columns.until[0]: "Filed (dd/mm/yyyy)" already stands for "filed": give each name one meaning',
      'columns.until[1]: "ｒｏｌｅ" already stands for "role": give each name one meaning',
    ],
  ],
])("%j", (value, problems) => {
  const result = parseLayout(value);
  expect(result.ok || result.problems.map(({ path, message }) => `${path}: ${message}`)).toEqual(problems);
});
