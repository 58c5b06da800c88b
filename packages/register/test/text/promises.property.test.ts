import fc from "fast-check";
import { test } from "vitest";
import { datesAreReadRightly } from "../../bench/fuzz/dates.js";
import { anyTextIsReadSoundly, formatThenParse, oneSlipClearsNobody } from "../../bench/fuzz/text.js";

// `npm run fuzz` runs the same properties for longer, and from other seeds.

test("formatting and then parsing gives the same facts, and never cleaner ones", () => {
  fc.assert(formatThenParse, { numRuns: 200 });
});

test("no text makes the parser throw, lose a line or read a fact that the rules refuse", () => {
  fc.assert(anyTextIsReadSoundly, { numRuns: 300 });
});

test("one slip of the keyboard outside a number never clears anybody without owner review", () => {
  fc.assert(oneSlipClearsNobody, { numRuns: 100 });
});

test("a date is read as the platform wrote it", () => {
  fc.assert(datesAreReadRightly, { numRuns: 500 });
});
