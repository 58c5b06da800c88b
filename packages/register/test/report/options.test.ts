import * as report from "@attest/register/report";
import { expect, test } from "vitest";
import { checkFirm } from "./firm.js";

const outcomes = await checkFirm();
const entry = [...report.entriesOf(outcomes)][1]!;

const TAKE_OPTIONS = /^(?:\w+Report|cautionsOf|entriesOf|headlineOf|remindersOf)$/;

test.each(Object.entries(report).filter(([name]) => TAKE_OPTIONS.test(name)))(
  "%s refuses a misspelt option",
  async (_, make) => {
    await expect(async () =>
      (make as typeof report.buildReport)(outcomes, { dueWitin: 7 } as object),
    ).rejects.toThrow('write "dueWithin"');
  },
);

test("so do entryOf and closingOf", () => {
  expect(() => report.entryOf(entry.checked, 0, { duewithin: 7 } as object)).toThrow('write "dueWithin"');
  expect(() =>
    report.closingOf(entry, entry.decision.matters![0]!, { Until: "2026-09-01" } as object),
  ).toThrow('write "until"');
});
