import type { ParseResult } from "@attest/register";
import { parseWorkbook } from "@attest/register/table";
import { expect, it } from "vitest";
import { csv, faults } from "./results.js";
import { workbook } from "./workbooks.js";

const HEADER = "engagement,person,role,filed,holding";
const [A, B, C] = ["E1,A,lead,2026-01-05,", "E1,B,lead,,", "E2,C,partner,,"];

function summary({ registers, failures }: ParseResult): string[] {
  return [...registers, ...failures].map((each) => {
    const refs = "attesters" in each ? each.attesters.map(({ ref }) => ref) : [];
    return [each.engagementRef, ...refs, ...each.diagnostics.map(({ code }) => code)].join(" ");
  });
}

it.each(
  Object.entries({
    "below each engagement": [A, B, "E1 Total,2,,1,", C, "E2 Total,1,,0,", "Grand Total,3,,1,"],
    "above each engagement": ["Grand Count,3", "E1 Count,2", A, B, "E2 Count,1", C],
    "with no figures": [A, B, "E1 Total", C, "E2 Total", "Grand Total"],
    "of engagements that are written once": [A, ",B,lead,,", "E1 Total,2,,,", C, "E2 Total,1,,,"],
    "by person": [A, ",A Count,,1,", B, ",B Count,,0,", C, ",Grand Count,,1,"],
    "by role, with the count to the left": [A, B, ",2,lead Count,,", C, ",3,Grand Total,,"],
    "whose count is formatted as a date": [A, B, "E1 Count,,,01/01/1900,", C],
  }),
)("passes over subtotals %s", (_, rows) => {
  const lines = [HEADER, ...rows];
  const book = workbook({ S: lines.map((line) => line.split(",")) });
  expect(summary(csv(lines))).toEqual(["E1 A B", "E2 C"]);
  expect(summary(parseWorkbook(book))).toEqual(["E1 A B", "E2 C"]);
});

it.each([
  ["a group that the table does not have", "E9 Total,2,,,", "E9 Total no_roster"],
  ["a date", "E1 Total,7,,2026-01-05,", "E1 Total no_roster"],
  ["a role", "E1 Total,7,lead,,", "E1 Total 7"],
])("reads a row with %s", (_, row, expected) => {
  expect(summary(csv([HEADER, A, row]))).toEqual(["E1 A", expected]);
});

it("takes no holding for a subtotal", () => {
  const { registers } = csv([HEADER, "E1,7,lead,,Acme", ",7,,,Acme Total"]);
  expect(registers[0]?.attesters[0]?.holdings).toHaveLength(2);
});

it("takes nobody's name for a subtotal", () => {
  const result = csv([HEADER, "E1,Ann,lead,,", "E1,Ann Sum,lead,,", ",Ann Sum,,46027,"]);
  expect(faults(result)).toEqual(["error invalid_date 4", "Ann Sum returns"]);
});
