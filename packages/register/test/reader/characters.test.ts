import { decodeText, referenceKey } from "@attest/register";
import { expect, test } from "vitest";
import { isWithinSlips, shortened } from "../../src/model/characters.js";
import { isLongerThan, MAX_FILE_BYTES, MAX_WORKBOOK_BYTES, tooLarge } from "../../src/model/limits.js";

const TEXT = "Zoë O’Neill – €5";
const utf16 = (text: string) => Buffer.from(text, "utf16le");

test.each([
  ["UTF-8", Buffer.from(TEXT), TEXT],
  [
    "UTF-8 with a mark, and a damaged byte",
    Buffer.from([...Buffer.from(`\uFEFF${TEXT}`), 0xff]),
    `${TEXT}\uFFFD`,
  ],
  ["UTF-16 LE", utf16("\uFEFF李"), "李"],
  ["UTF-16 BE", utf16("\uFEFF李").swap16(), "李"],
  ["UTF-16 LE with no mark", utf16(TEXT), TEXT],
  [
    "UTF-16 BE with no mark, and few Latin letters",
    utf16(`${"李".repeat(400)} 1\n`).swap16(),
    `${"李".repeat(400)} 1\n`,
  ],
  ["Windows-1252", Buffer.from("Zo\xEB O\x92Neill \x96 \x805 \x9F", "latin1"), `${TEXT} Ÿ`],
  ["text with a stray zero or two", Buffer.from("a\0b\0"), "a\0b\0"],
  ["UTF-16 with three zeros", utf16("abc"), "abc"],
  ["more zeros on one side, but many on both", Buffer.from("\0\0\0\0a\0a\0a\0a\0"), "\0\0\0\0a\0a\0a\0a\0"],
  ["zeros far into a file", Buffer.from(`${"a".repeat(4096)}a\0a\0a\0`), `${"a".repeat(4096)}a\0a\0a\0`],
  ...["ï»a", "ïa¿", "a»¿", "ÿa", "aþ", "þa", "aÿ"].map((text): [string, Buffer, string] => [
    `${text}, a part of a mark`,
    Buffer.from(text, "latin1"),
    text,
  ]),
  ["zeros on both sides", Buffer.alloc(9), "\0".repeat(9)],
  ["nothing", Buffer.alloc(0), ""],
])("decodes %s", (_, bytes, text) => {
  expect([bytes, bytes].map(decodeText)).toEqual([text, text]);
});

test.each([
  [" P-1 ", "p-1"],
  ["Ann   Lee", "ann lee"],
  ["a\u200Dé\u200Cb", "aéb"],
  ["é\u200Cé\u200Dé", "é\u200Cé\u200Dé"],
  ["P−1", "p-1"],
  ["\x1B[1;31mA\x1B[0m\0\tb", "a b"],
  ["\u200BＰ–1\u00A0\t“O’Neill” Zoe\u0308 ", 'p-1 "o\'neill" zoë'],
])("the key of %j is %j", (ref, key) => {
  expect(referenceKey(ref)).toBe(key);
});

test.each([
  ["filed", 0],
  ["fled", 1],
  ["filled", 1],
  ["filex", 1],
  ["field", 1],
  ["ifled", 1],
  ["file", 1],
  ["fil", 2],
  ["xilex", 2],
  ["fixld", 2],
  ["fiexd", 2],
  ["ifeld", 2],
  ["xxxed", 3],
])("%j is %i slips from filed", (word, slips) => {
  expect([0, 1, 2, 3].find((most) => isWithinSlips(word, "filed", most))).toBe(slips);
});

test("a quotation is cut between characters", () => {
  expect([shortened("abcd", 4), shortened("abcde", 4), shortened("😀😀😀", 4)]).toEqual([
    "abcd",
    "abc…",
    "😀…",
  ]);
});

test("limits are in bytes of UTF-8, and are refused by name", () => {
  expect(["€€", "€€a", "aaaaaa", "aaaaaaa"].map((text) => isLongerThan(text, 6))).toEqual([
    false,
    true,
    false,
    true,
  ]);
  expect([MAX_FILE_BYTES, MAX_WORKBOOK_BYTES]).toEqual([2 ** 27, 2 ** 29]);
  expect(tooLarge("file").message).toContain("128 MiB");
  expect(tooLarge("workbook").message).toContain("512 MiB");
});
