import { decide, findRole } from "@attest/rulebook";
import { describe, expect, test } from "vitest";
import { attesterOf, rulebookOf } from "./notation.js";

function decideDeclarations(declarations, rulebook?) {
  const returns = declarations.map((declared) => ({
    filedOn: "2026-04-20",
    coversTo: "2026-05-02",
    declared,
  }));
  return decide({ ...attesterOf("nothing filed"), returns }, { asAt: "2026-06-30", rulebook });
}

describe("two declarations", () => {
  test.each([
    ["a loan", "A LOAN"],
    ["a loan", " a \t\u00a0loan .,;: "],
    ["a loan", "a loan:"],
    ["a loan", "ａ ｌｏａｎ"],
    ["café", "cafe\u0301"],
    ["zoe's 'x'", "zoe’s ‘x‛"],
    ['"x"', "“x”"],
    ["a-b-c-d", "a–b—c−d"],
    ["фонд–один", "фонд—один"],
    ["a; b", "b；a;a"],
    ["a; b", ["b", "a"]],
    ["a", "a; none; --; Nil."],
    ["none", []],
    ["No interests to report.", "n/a"],
    ["tm", "™"],
  ])("%j and %j agree", (one, other) => {
    expect(decideDeclarations([one, other]).reason).toBe("in_order");
  });

  test.each([
    ["a loan", "aloan"],
    ["a loan", "a-loan"],
    ["a loan", ".a loan"],
    ["a loan", "a loan!"],
    ["café", "cafe"],
    ["zoe’s", "zoes"],
    ["“x”", "x"],
    ["a–b", "ab"],
    ["a; b", "a, b"],
    ["a; b", "a"],
    ["a", "a; b"],
    ["a; b", "a; c"],
    ["ab", ["a", "b"]],
    ["none", "none held"],
    ["none", "0"],
  ])("%j and %j disagree", (one, other) => {
    expect(decideDeclarations([one, other]).reason).toBe("returns_disagree");
  });
});

test.each([
  [null],
  [""],
  [" ; - "],
  [[""]],
  ["tbc"],
  ["TBD."],
  ["a loan; Pending"],
  [["unknown"]],
  ["Not  stated"],
])("%j is not stated", (declared) =>
  expect(decideDeclarations([declared]).reason).toBe("declaration_not_stated"),
);

test("a rulebook's own wordings for nothing replace the usual ones", () => {
  const rulebook = rulebookOf('IAR-1 {"nilDeclarations":["Keine.", "", "pending"]}');
  expect(decideDeclarations(["keine", null, "-", "Pending"], rulebook)).toMatchObject({
    reason: "in_order",
    findings: [],
  });
  expect(decideDeclarations(["keine", "none"], rulebook).reason).toBe("returns_disagree");
});

describe("findRole", () => {
  test.each(["senior_manager", "Senior Manager", " SENIOR – manager. ", "senior__manager_"])(
    "finds %j",
    (text) => {
      expect(findRole(text)).toEqual({ name: "senior_manager", exempt: false });
    },
  );

  test.each(["seniormanager", "senior managers", "", "constructor"])("does not find %j", (text) => {
    expect(findRole(text)).toBeNull();
  });

  test("finds an alias, and says what is exempt", () => {
    const rulebook = rulebookOf('IAR-1 {"roles":{"clerk":{"exempt":true,"aliases":["Team PA"]}}}');
    expect(findRole("team-pa", rulebook)).toEqual({ name: "clerk", exempt: true });
  });
});
