// Spoils good CSV, XLSX and JSON registers at random. Whatever comes of it must be a sound result.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { assess, type ParseResult } from "@attest/register";
import { formatJsonRegisters, parseJsonRegisters, readRegisters } from "@attest/register/files";
import { parseCsv, parseWorkbook } from "@attest/register/table";
import fc from "fast-check";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { isError } from "../../src/model/diagnostics.js";
import type { Target } from "./target.js";

const fixture = (name: string) => readFileSync(new URL(`../../test/table/fixtures/${name}`, import.meta.url));

const CSV = fixture("clean.csv").toString().replaceAll("\r", "");
const JSON_TEXT = JSON.stringify(JSON.parse(formatJsonRegisters(parseCsv(CSV))));
const WORKBOOKS = ["libreoffice-1904.xlsx", "sheet-per-section.xlsx"].map(fixture);
const PARTS = WORKBOOKS.map((bytes) => unzipSync(bytes));

export const CSV_PIECES = [
  '"',
  '""',
  ",",
  ";",
  "\t",
  "\n",
  "\r",
  " ",
  "-",
  "none",
  "Total",
  "person",
  "sep=",
  "05/01/2026",
  "46027",
  "\uFEFF",
];
export const JSON_PIECES = [
  "null",
  "[]",
  "{}",
  '""',
  "0",
  "-1",
  "1e999",
  "true",
  '"__proto__"',
  '"ref"',
  '"returns"',
  '"attesters"',
  '"waived"',
  "[[[]]]",
  '{"toString":1}',
  '" "',
];
const XML_PIECES = [
  "",
  "0",
  "-1",
  "1e999",
  "e",
  "s",
  "b",
  "d",
  "str",
  "XFD1048576",
  "A1:XFD9",
  "&#x110000;",
  "_xD800_",
  "..",
  "person",
  "<",
  "<!--",
];
export const JSON_TOKEN = /("(?:[^"\\]|\\.)*"|\[\]|null|\d+)/;
const XML_VALUE = /((?<==")[^"]*|(?<=>)[^<]+)/;

type Edit = [at: number, dropped: number, put: string];

export function edits(pieces: string[], maxLength = 5): fc.Arbitrary<Edit[]> {
  const put = fc.oneof(
    { arbitrary: fc.constantFrom(...pieces), weight: 9 },
    { arbitrary: fc.string({ unit: "binary", maxLength: 2 }), weight: 1 },
  );
  return fc.array(fc.tuple(fc.noBias(fc.nat()), fc.nat(12), put), { minLength: 1, maxLength });
}

export function spliced(text: string, changes: Edit[]): string {
  return changes.reduce((whole, [at, dropped, put]) => {
    const start = at % (whole.length + 1);
    return whole.slice(0, start) + put + whole.slice(start + dropped);
  }, text);
}

/** Swaps whole tokens, so that the text mostly keeps its syntax and the reader gets to its meaning. */
export function swapped(text: string, token: RegExp, changes: Edit[]): string {
  const pieces = text.split(token);
  for (const [at, , put] of changes) pieces[(at * 2 + 1) % Math.max(pieces.length - 1, 1)] = put;
  return pieces.join("");
}

function checkSound(result: ParseResult): void {
  assert(result.registers.length + result.failures.length > 0, "the file vanished");
  for (const { diagnostics } of result.failures) assert(diagnostics.length > 0, "a failure has no reason");
  for (const register of result.registers) {
    assert.equal(register.factLines.length, register.attesters.length);
    assess(register, { asAt: "2026-03-31" });
  }
}

function checkTable(result: ParseResult): void {
  checkSound(result);
  for (const { attesters, diagnostics } of result.registers) {
    const hasError = diagnostics.some(isError);
    assert(
      hasError || attesters.every(({ unreadable }) => !unreadable),
      "a field is unreadable with no error",
    );
  }
  const facts = ({ registers }: ParseResult) => registers.map(({ attesters }) => attesters);
  assert.deepEqual(facts(parseJsonRegisters(formatJsonRegisters(result))), facts(result));
}

/** In a file that is read with no diagnostic, each line that has a person's fact is cited for somebody. */
function checkNothingLost(text: string, { registers, failures }: ParseResult): void {
  if (failures.length > 0 || registers.some(({ diagnostics }) => diagnostics.length > 0)) return;
  const cited = registers.flatMap(({ factLines }) => factLines.flat().map((line) => line.text)).join("\n");
  for (const line of CSV.trim().split("\n").slice(1)) {
    assert(!text.includes(`\n${line}\n`) || cited.includes(line), `this line vanished: ${line}`);
  }
}

export const tableTarget: Target = {
  name: "table",
  property: fc.asyncProperty(edits(CSV_PIECES), async (changes) => {
    const text = spliced(CSV, changes);
    const result = parseCsv(text);
    checkTable(result);
    checkNothingLost(text, result);
    checkSound(await readRegisters(strToU8(text)));
  }),
};

export const workbookTarget: Target = {
  name: "workbook",
  property: fc.property(fc.nat(1), fc.nat(), edits(XML_PIECES, 3), (which, pick, changes) => {
    const parts = PARTS[which] ?? {};
    const names = Object.keys(parts).filter((name) => /sheet|workbook|Strings|styles/.test(name));
    const name = names[pick % names.length] as string;
    const spoilt = strToU8(swapped(strFromU8(parts[name] as Uint8Array), XML_VALUE, changes));
    checkTable(parseWorkbook(zipSync({ ...parts, [name]: spoilt }, { level: 0 })));

    const bytes = Uint8Array.from(WORKBOOKS[which] ?? []);
    for (const [at, bit] of changes) bytes[at % bytes.length] = bit * 21;
    checkTable(parseWorkbook(bytes));
  }),
};

export const jsonTarget: Target = {
  name: "json",
  property: fc.property(edits(JSON_PIECES), fc.jsonValue(), (changes, value) => {
    checkSound(parseJsonRegisters(swapped(JSON_TEXT, JSON_TOKEN, changes)));
    checkSound(parseJsonRegisters(spliced(JSON_TEXT, changes)));
    checkSound(parseJsonRegisters(JSON.stringify({ formatVersion: 1, attesters: [value], note: value })));
  }),
};
