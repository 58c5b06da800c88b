import * as report from "@attest/register/report";
import { expect, test } from "vitest";
import { checkFirm } from "./firm.js";

const outcomes = await checkFirm();
const entry = [...report.entriesOf(outcomes)][1]!;

test.each([
  "buildReport",
  "cautionsOf",
  "csvReport",
  "entriesOf",
  "headlineOf",
  "historyReport",
  "htmlReport",
  "jsonReport",
  "remindersOf",
  "remindersReport",
  "xlsxReport",
] as const)("%s refuses a misspelt option", async (name) => {
  await expect(async () => report[name](outcomes, { dueWitin: 7 } as object)).rejects.toThrow(
    'write "dueWithin"',
  );
});

test("so do entryOf and closingOf", () => {
  expect(() => report.entryOf(entry.checked, 0, { duewithin: 7 } as object)).toThrow('write "dueWithin"');
  expect(() => report.closingOf(entry, entry.decision.matters![0]!, { notes: "x" } as object)).toThrow(
    'write "note"',
  );
});
