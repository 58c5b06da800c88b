import type { ReadOptions } from "@attest/register";
import { isRestrictedList, readRestricted } from "@attest/register/files";
import { expect, test } from "vitest";
import { workbook } from "../table/workbooks.js";

/** The entities, or each problem as a line. */
async function read(content: string | Uint8Array, options?: ReadOptions) {
  const result = await readRestricted(typeof content === "string" ? new Blob([content]) : content, options);
  return result.ok
    ? [...result.restricted]
    : result.problems.map(({ path, message }) => `${path}: ${message}`);
}

const ALDER = {
  name: "Alder, Inc",
  aliases: ["Alder Fresh", "AF"],
  symbols: ["ALD", "ALD.L"],
  from: "2025-07-01",
  until: "2026-01-31",
};

test.each([
  'name,aliases,symbols,from,until\n"Alder, Inc",Alder Fresh; AF,ALD;ALD.L,2025-07-01,2026-01-31\n',
  '\ufeffRestricted list\r\n\r\nPartner;ENTITY;Affiliates;Ticker(s);Restricted from;Restricted until\r\nAda;Alder, Inc;"Alder Fresh\nAF";ALD, ALD.L;01/07/2025;31/01/2026\r\n',
  "Issuer\tClient\tAlias\tTickr\tISIN\tFrom\tUntil\nAlder, Inc\tAlder Fresh\tAF\tALD\tALD.L\t1 July 2025\tJan 31, 2026",
])("%j is one entity", async (text) => {
  expect(await read(text)).toEqual([ALDER]);
});

test("every sheet of a workbook is read, and a number may be a date", async () => {
  const bytes = workbook({
    Clients: [
      ["Entity", "From"],
      ["Alder", 45839],
    ],
    Funds: [
      ["Name", "Ticker"],
      ["Birch", "n/a"],
    ],
    Spare: [],
  });
  expect(await read(bytes)).toEqual([{ name: "Alder", from: "2025-07-01" }, { name: "Birch" }]);
});

test("a column of owners is not taken for a remark", async () => {
  expect(await read("Name,Added by,Stock code\nAlder,Kim,ALD\n")).toEqual([
    { name: "Alder", symbols: ["ALD"] },
  ]);
  expect(await read("Name,Owned by\nAlder,Birch\n")).toEqual([expect.stringContaining("may hold names")]);
});

test("the order of dates and the encoding can be given", async () => {
  const bytes = Uint8Array.of(...new TextEncoder().encode("from,name\n01/07/2025,"), 0x93, 0x8c);
  expect(await read(bytes, { dateOrder: "mdy", encoding: "shift_jis" })).toEqual([
    { name: "東", from: "2025-01-07" },
  ]);
});

test.each([
  ["", ": lists no entity"],
  ["name,symbols\n", ": lists no entity"],
  ["Alder\nBirch\n", ': has no header "name"'],
  ["%PDF-1.7", ": This is a PDF"],
  ["name,symbols\n,ALD\n", "line 2, name: write text with a letter or digit"],
  ["name,symbols\nAlder, Inc,ALD\n", "line 2: has more cells than the header"],
  ['name,symbols\n"Alder,ALD\nBirch,BIR\n', "line 2: has a quotation mark"],
  ["name,symbols\nAlder; Birch,\n", "line 2, name: holds several names"],
  ["name,from\nAlder,01/07/2025\n", 'line 2, from: "01/07/2025" could be day first or month first'],
  ["name,until\nAlder,soon\n", 'line 2, until: "soon" is not written in a way that is read as a date'],
  ["name,from,until\nAlder,,\nBirch,2026-01-01,2025-01-01\n", 'line 3, until: is before "from"'],
  ["name,symbols,from\nAlder,ALD,\nBirch,BI", "line 3: stops short"],
])("%j is refused: %s", async (text, problem) => {
  expect(await read(text)).toEqual([expect.stringContaining(problem)]);
});

test.each([
  ["Entity", true],
  ["Name,Ticker", true],
  ["Client,Restricted from", true],
  ["Name", false],
  ["Client,Code,From,Until", false],
  ["Employee,Security,Ticker,Acquired", false],
])("the header %j shows a restricted list: %s", async (header, expected) => {
  expect(await isRestrictedList(new Blob([`${header}\n`]))).toBe(expected);
});
