import { parseRegisters } from "@attest/register";
import { expect, test } from "vitest";
import { places } from "./register-text.js";

const SECTIONS: Record<string, string> = {
  E: "## Engagement\nE-1",
  D: "## Register As At\n2026-06-30",
  B: "## Cycle Rulebook\nIAR-1",
  A: "## Attesters On Record\nP-1  senior_manager",
  R: "## Returns Filed\nP-1  filed 2026-01-05",
  H: "## Holdings And Relationships On File\nnone",
  C: "## Roster Changes\nnone",
  N: "## Register Notes\nA note.",
};

/** A file with a section for each letter. The spaces show what its writer meant for one register. */
const parsed = (letters: string) =>
  parseRegisters([...letters.replaceAll(" ", "")].map((letter) => SECTIONS[letter]).join("\n"));

test.each([
  ["EARHC REAHC", 0, 2],
  ["EARHCN HEARC", 0, 2],
  ["EARHC AERHC", 0, 2],
  ["EBARHC BEARHC", 0, 2],
  ["EARHC RBEAHC", 0, 2],
  ["REAHC REAHC REAHC", 0, 3],
  ["DEARHC DEARHC DEARHC", 0, 3],
  ["ARHCE ARHCE ARHCE", 0, 3],
  ["EARHC EARHC REAHC EARHC", 2, 2],
])("%s checks no register that may have gained or lost a section", (letters, checked, failed) => {
  const { registers, failures } = parsed(letters);
  expect(registers.map(places)).toEqual(Array(checked).fill(""));
  expect(failures.map(({ diagnostics }) => diagnostics[0]?.code)).toEqual(
    Array(failed).fill("mixed_registers"),
  );
});

test.each([
  ["DEARHC EDARHC", ["", ""]],
  ["EARHCR EARHC EAHCR", ["warning repeated_section 11:1", "", ""]],
  ["EARHC EARH", ["", "missing_section"]],
  ["EARRHC EAHC", ["warning repeated_section 7:1", "missing_section"]],
  ["EARHCN NEARHC", ["warning repeated_section 13:1", ""]],
])("%s leaves no doubt whose each section is", (letters, expected) => {
  expect(parsed(letters).registers.map(places)).toEqual(expected);
});

test("both failures point to the section", () => {
  const message =
    'This "Returns Filed" could belong to the register above it or to the one below. Start each register with its "Engagement" heading, and give it each section once.';
  const firsts = parsed("EARHC REAHC").failures.map(({ diagnostics }) => diagnostics[0]);
  expect(firsts).toMatchObject(Array(2).fill({ line: 11, message }));
});
