import { parseWorkbook } from "@attest/register/table";
import { expect, it } from "vitest";
import { csv, only } from "./results.js";
import { workbook } from "./workbooks.js";

const HEADER = "Client,person,role,filed,office";
const ROWS = ["Acme,A,lead,2026-01-05,", "Acme,B,lead,,Leeds"];
const messages = (lines: string[]) => only(csv(lines)).diagnostics.map(({ message }) => message);
const USUAL = expect.stringContaining("is not read. If it holds facts");

it("says whose rows were merged across a column that may name engagements", () => {
  expect(only(csv([HEADER, ...ROWS, "Bolt,a,lead,,"])).diagnostics).toMatchObject([
    {
      code: "unused_column",
      severity: "warning",
      message:
        'Column A, "Client", is not read. a is under both "Acme" on line 2 and "Bolt" on line 4, and those rows were merged, so a return on either counts for both. If these are different engagements, rename the column "engagement", or name it in a layout, and check again.',
    },
    { message: USUAL },
  ]);
});

it("follows a label that is written once for its rows", () => {
  expect(messages([HEADER, ...ROWS, "Bolt,C,lead,,York", ",B,lead,,"])).toEqual([
    expect.stringContaining('B is under both "Acme" on line 3 and "Bolt" on line 5'),
    USUAL,
  ]);
});

it("follows a column from sheet to sheet", () => {
  const [One, Two] = [ROWS, ["Bolt,A,lead,,"]].map((rows) => [HEADER, ...rows].map((row) => row.split(",")));
  const { diagnostics } = only(parseWorkbook(workbook({ One: One!, Two: Two! })));
  expect(diagnostics[0]?.message).toContain('row 2 of sheet "One" and "Bolt" on row 2 of sheet "Two"');
});

it.each([
  ["nobody is under two values", [HEADER, ...ROWS, "Bolt,C,lead,,", "ACME,A,,2026-02-05,"]],
  ["the engagements are named", [`${HEADER},engagement`, "Acme,A,lead,,,E1", "Bolt,A,lead,,,E1"]],
])("gives the usual warning where %s", (_, lines) => {
  expect(messages(lines)).toEqual([USUAL, USUAL]);
});

it("keeps the engagements apart once a layout names the column", () => {
  const layout = { formatVersion: 1 as const, columns: { engagement: ["Client"] } };
  const { registers } = csv([HEADER, ...ROWS, "Bolt,A,lead,,"], { layout });
  expect(registers.map(({ attesters }) => attesters[0]?.returns.length)).toEqual([1, 0]);
});
