import type { Layout } from "@attest/register";
import { outlineText } from "@attest/register";
import { expect, test } from "vitest";

/** Each heading, as its section and its line. */
function headings(text: string, layout?: Layout): string {
  const { parts } = outlineText(text, { layout });
  return parts.flatMap(({ section, heading }) => (heading ? `${section} ${heading}` : [])).join(", ");
}

const CHANGES = "Roster Changes\nx\n";

test.each([
  ["Roster Changes: 2", ""],
  ["Roster: Changes", ""],
  ["Roster 1. Changes", ""],
  ["Roster#Changes", "rosterChanges 1"],
  [`Roster${" ".repeat(187)}Changes`, "rosterChanges 1"],
  [`Roster${" ".repeat(188)}Changes`, ""],

  // A heading that is not known must be marked, and must not be the last line of a section that a rule closes.
  [`${CHANGES}### Training`, "rosterChanges 1, unknown 3"],
  [`${CHANGES}#Training`, "rosterChanges 1"],
  [`${CHANGES}Item # 1`, "rosterChanges 1"],
  [`${CHANGES}**Training**`, "rosterChanges 1, unknown 3"],
  [`${CHANGES}**Training** is due`, "rosterChanges 1"],
  [`${CHANGES}Élèves\n---`, "rosterChanges 1, unknown 3"],
  [`${CHANGES}élèves\n---`, "rosterChanges 1"],
  [`${CHANGES}the Training\n---`, "rosterChanges 1"],
  [`${CHANGES}Training\n--`, "rosterChanges 1"],
  [`${CHANGES}  Training\n---`, "rosterChanges 1"],
  [`${CHANGES}Training\n  ---`, "rosterChanges 1, unknown 3"],
  [`${CHANGES}\n\\Training\n---`, "rosterChanges 1"],
  [`${CHANGES}\nNone\n---`, "rosterChanges 1"],
  [`${CHANGES}\nP-1 role vacated\n---`, "rosterChanges 1"],
  [`${CHANGES}${"X".repeat(200)}\n---`, "rosterChanges 1, unknown 3"],
  [`${CHANGES}${"X".repeat(201)}\n---`, "rosterChanges 1"],
  ["Roster Changes\nTraining\n---", "rosterChanges 1"],
  ["Roster Changes\n## Training", "rosterChanges 1, unknown 2"],

  // Titles
  ["Title\n===\nx\nRoster Changes", "preamble 1, rosterChanges 4"],
  ["# A\n# B\n\nnone\nRoster Changes", "preamble 1, preamble 2, rosterChanges 5"],
  ["# A\n# B\n\nx\nRoster Changes", "preamble 1, unknown 2, rosterChanges 5"],
  ["Roster Changes\n# A\nEngagement", "rosterChanges 1, preamble 2, engagement 3"],
  ["Roster Changes\n# A\nPrepared By", "rosterChanges 1, unknown 2, preparedBy 3"],
  ["# Engagmnt", "unknown 1"],
  ["# Engagmn", "preamble 1"],

  // In free text, a bare word is a heading only where the file's headings are bare.
  ["Register Notes\nEngagement", "notes 1, engagement 2"],
  ["Roster Changes\nEngagement\n## Register Notes\nPrepared By", "rosterChanges 1, engagement 2, notes 3"],
  ["## Engagement\n## Roster Changes\nRegister Notes\nPrepared By", "engagement 1, rosterChanges 2, notes 3"],
  ["## Engagement\nRegister Notes\nPrepared By", "engagement 1, notes 2, preparedBy 3"],
  ["## Register Notes\nPrepared By\n———", "notes 1, preparedBy 2"],
  ["## Register Notes\nPrepared By\n---x", "notes 1, preparedBy 2"],
  ["## Register Notes\nPrepared By\n-x", "notes 1"],
  ["## Register Notes\nPrepared By\n\\----", "notes 1"],

  // Under a return, a heading may be the rest of its declaration.
  ["Returns Filed\nx\nEngagement", "returns 1, engagement 3"],
  ["Returns Filed\nx\n Engagement", "returns 1"],
  ["Returns Filed\n Engagement", "returns 1, engagement 2"],
  ["## Returns Filed\nx\n\n Engagement", "returns 1, engagement 4"],
  ["## Roster Changes\nx\n Engagement", "rosterChanges 1, engagement 3"],
])("%j has the headings %j", (text, expected) => {
  expect(headings(text)).toBe(expected);
});

test.each([
  ["# Our team", "roster 1"],
  ["«team»", "roster 1"],
  ["# Our tam", "unknown 1"],
  ["# Or tam", "preamble 1"],
])("with a layout, %j has the headings %j", (text, expected) => {
  expect(headings(text, { formatVersion: 1, headings: { roster: ["Our team", "«Team»"] } })).toBe(expected);
});

test.each([
  ["\uFEFFa\vb\u0085c\u2028d\u2029e\x1A", ["a", "b", "c", "d", "e"]],
  ["a\x1A\uFEFF\n\n", ["a\x1A\uFEFF", ""]],
])("%j has the lines %j", (text, lines) => {
  expect(outlineText(text).lines).toEqual(lines);
});
