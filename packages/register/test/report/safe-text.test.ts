import fc from "fast-check";
import { expect, test } from "vitest";
import { csvText, printable, printableJson } from "../../src/report/safe-text.js";

const awkward = fc.string({
  unit: fc.constantFrom(...'a é=+-@;"\t\r\n\u0000\u001b\u007f\u0085\u009b\u200f\u2028\u202e\u2066'),
});
const UNSAFE = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/u;

test("printable text holds no control, line break or reversal", () => {
  fc.assert(fc.property(awkward, (text) => !UNSAFE.test(printable(text))));
});

test("ordinary text in any script is left alone", () => {
  const text = "Zoë O’Neill, 山田 太郎, مريم, می\u200cشود; a-b@c.example";
  expect([printable(text), csvText(text)]).toEqual([text, text]);
});

test("JSON is made safe without changing its value", () => {
  fc.assert(
    fc.property(
      awkward,
      (text) => !UNSAFE.test(printableJson(text)) && JSON.parse(printableJson(text)) === text,
    ),
  );
});

test("no cell begins a formula, even where a semicolon ends a cell", () => {
  fc.assert(fc.property(awkward, (text) => !/^\s*[=+@-]|;[=+@-]/.test(csvText(text))));
});
