import { assess, type ParseResult } from "@attest/register";
import { parseWorkbook } from "@attest/register/table";
import { IAR1 } from "@attest/rulebook";
import { describe, expect, it } from "vitest";
import { csv } from "./results.js";
import { workbook } from "./workbooks.js";

const HEADER = "engagement,person,role,cycle opened,filed,covers to,declared,holding,disposed";
const inOrder = (ref: string) => `E1,${ref},senior_manager,2025-01-10,2026-01-05,2026-01-10,a loan,,`;
const [A, B] = [inOrder("A"), inOrder("B")];
const BOTH_FINE = ["satisfied", "satisfied"];
const A_UNREADABLE = ["not_determinable", "satisfied"];
const BOTH_UNREADABLE = ["not_determinable", "not_determinable"];

function statuses({ registers }: ParseResult): string[] {
  const result = assess(registers[0]!, { asAt: "2026-03-31" });
  return result.ok ? result.decisions.map(({ status }) => status) : [];
}

describe("a misspelt column makes everybody unreadable only if it could change an answer", () => {
  it.each([
    ["E1", BOTH_FINE],
    ["-", BOTH_FINE],
    ["E2", BOTH_UNREADABLE],
  ])("engagment, holding E1 and %s", (other, expected) => {
    const result = csv([HEADER.replace("engagement", "engagment"), A, B, inOrder("A").replace("E1", other)]);
    expect(result.registers[0]?.diagnostics[0]).toMatchObject({ code: "unused_column", severity: "error" });
    expect(statuses(result)).toEqual(expected);
  });

  it("engagment, on a sheet of another engagement", () => {
    const [One, Two] = [
      [HEADER, A, B],
      ["engagment,person,role", "E2,A,senior_manager"],
    ].map((lines) => lines.map((line) => line.split(",")));
    expect(statuses(parseWorkbook(workbook({ One: One!, Two: Two! })))).toEqual(BOTH_UNREADABLE);
  });

  it.each([
    ["iar-1", undefined, BOTH_FINE],
    ["FIRM-2", IAR1, BOTH_FINE],
    ["FIRM-2", undefined, BOTH_UNREADABLE],
  ])("rulebok, holding %s (case %#)", (id, rulebook, expected) => {
    expect(statuses(csv([`${HEADER},rulebok`, `${A},${id}`, B], { rulebook }))).toEqual(expected);
  });
});

describe("nobody whom a lost row names is satisfied", () => {
  it.each([
    ["slipped to the left", [A, B, "A,,,,,,a loan,2025-12-01,"]],
    ["slipped to the right", [A, "E1,C", "E1,,A,,,,,,a loan", B]],
    ["under an engagement that looks like theirs", [A, B, "E-l,A,,,,,,a loan,2025-12-01"]],
    ["broken by a line break that is not quoted", [A.replace("a loan", "a loan;\nshares"), B]],
  ])("%s", (_, rows) => {
    expect(statuses(csv([HEADER, ...rows]))).toEqual(A_UNREADABLE);
  });

  it.each(["persno", "who"])("on a sheet whose people are under %j", (name) => {
    const Team = [HEADER, A, B].map((line) =>
      line.split(",").map((cell) => (cell === "A" ? "Shah, Ravi" : cell)),
    );
    const Holdings = [
      [name, "holding", "disposed"],
      ["Shah, Ravi", "a loan", "2025-12-01"],
    ];
    expect(statuses(parseWorkbook(workbook({ Team, Holdings })))).toEqual(A_UNREADABLE);
  });

  it.each(["A", "A."])("with a bad date for %s, above the row that lists them", (ref) => {
    expect(statuses(csv([HEADER, `E1,${ref},,,soon`, A, B]))).toEqual(A_UNREADABLE);
  });

  it("leaves them alone when the row is plainly another engagement's", () => {
    expect(statuses(csv([HEADER, A, B, "E2,A,,,,,,a loan,2025-12-01"]))).toEqual(BOTH_FINE);
  });

  it("takes no short row of somebody's for the rest of the one above", () => {
    const rows = [HEADER, A.slice(0, -2), "E1,B,senior_manager", B];
    expect(csv(rows).registers[0]?.diagnostics).toEqual([]);
  });
});
