import type { DateOrder } from "@attest/register";
import { assemble, dayStated, FileDates } from "@attest/register/stages";
import { expect, test } from "vitest";

/** Each date of a file as it is read, or why it is not; or why the file is refused. */
function read(texts: string[], dateOrder?: DateOrder): string[] {
  const dates = new FileDates({ dateOrder });
  const stated = texts.map((text, at) => dates.read(text, { line: at + 1, text }));
  const days = texts.map((text, at) => dayStated(stated[at]) ?? dates.whyInvalid(text));
  const { failures } = assemble({ registers: [], dates: [dates.evidence] }, {});
  return (
    failures[0]?.diagnostics.map(
      ({ code, severity, line, message }) => `${severity} ${code} ${line}: ${message}`,
    ) ?? days
  );
}

test.each([
  "2026-01-05",
  "2026-1-5",
  "2026/01/05",
  "2026.01.05",
  "20260105",
  "2026-Jan-05",
  "2026–01–05",
  "２０２６-01-05",
  "5 Jan 2026",
  "5th January 2026",
  "5th of January, 2026",
  "05-Jan-2026",
  "05-JAN-26",
  "05JAN2026",
  "5. Jan. 2026",
  "January 5, 2026",
  "Jan. 5th 2026",
  "Jan 05,2026",
  "Monday, 5 January 2026",
  "Mon. 5 Jan 2026",
  " 2026-01-05. ",
  "2026-01-05T23:59:59.999Z",
  "2026-01-05T23:30:00-08:00",
  "2026-01-05 0:10 +1400",
  "2026-01-05 09:30 UTC+1",
  "5 Jan 2026 at 11:30 p.m.",
  "Jan 5, 2026, 9am",
  "5 Jan 2026 9.30 pm CEST",
  "2026-January-5",
  "2026-01-05;",
  "5.Jan.2026",
  "2026-01-05".padStart(80),
  ..."Tue Tues Wed Wednesday Thu Thur Thursday Fri Sat Saturday Sun"
    .split(" ")
    .map((day) => `${day} 2026-1-5`),
])("%j is 5 January 2026", (text) => {
  expect(read([text, text])).toEqual(["2026-01-05", "2026-01-05"]);
});

test("every month has its name, whole or cut short", () => {
  const names = "January Feb March Apr May June Jul August Sept October Nov December".split(" ");
  const days = names.map((_, at) => `2026-${String(at + 1).padStart(2, "0")}-22`);
  expect(read(names.map((name) => `22nd ${name} 2026`))).toEqual(days);
});

test.each(["2026-02-29", "2026-13-01", "1899-12-31", "3000-01-01", "31/02/2026", "13/13/26"])(
  "%j is no day",
  (text) => {
    expect(read([text])).toEqual([
      `"${text}" is not a real day from 1900 to 2999. Write the date as yyyy-mm-dd.`,
    ]);
  },
);

test.each([
  "2026-01/05",
  "5/1.2026",
  "2026-01",
  "5 Janvier 2026",
  "5 Ja 2026",
  "5 Jan 202",
  "202601051",
  "46027",
  "2026-01-05 or so",
  "2026-01-05 10",
  "x2026-01-05",
  "5 Mon Jan 2026",
  "2026-Ja-05",
  "25/01/202",
  "x5 Jan 2026",
  "x Jan 5 2026",
  "Jan 5 2026 x",
  "x25/01/2026",
  "25/01/2026x",
  "120260105",
  "2026-01-05 10:00 x",
])("%j is no date", (text) => {
  expect(read([text])).toEqual([
    `"${text}" is not written in a way that is read as a date. Write it as yyyy-mm-dd.`,
  ]);
});

const FIX = "Give the date order, or write the dates as yyyy-mm-dd.";

test.each<[string[], DateOrder | undefined, string[]]>([
  [["05/01/2026", "25.1.2026"], undefined, ["2026-01-05", "2026-01-25"]],
  [["05/01/2026 10:00", "1-25-2026"], undefined, ["2026-05-01", "2026-01-25"]],
  [["05/05/2026", "25/01/2026", "01/26/2026"], undefined, ["2026-05-05", "2026-01-25", "2026-01-26"]],
  [["05/01/2026", "5/1/26"], "mdy", ["2026-05-01", "2026-05-01"]],
  [
    ["01/25/2026"],
    "dmy",
    ['"01/25/2026" is not a real day in the order dmy. Write it as yyyy-mm-dd, or change the date order.'],
  ],
  [
    ["25/01/26"],
    undefined,
    ['"25/01/26" has a two-digit year. Write the year in full, or give the date order.'],
  ],
  [
    ["01/25/26"],
    undefined,
    ['"01/25/26" has a two-digit year. Write the year in full, or give the date order.'],
  ],
  [["05/05/2026"], undefined, ["2026-05-05"]],
  [["05/01/2026", "25/01/2026"], "dmy", ["2026-01-05", "2026-01-25"]],
  [[" "], undefined, ["A date is missing. Write it as yyyy-mm-dd."]],
  [
    ["25/01/26", "05/01/2026", "06/01/2026"],
    undefined,
    [
      `error ambiguous_date 2: "05/01/2026" could be day first or month first, and no other date in the file shows which. ${FIX}`,
    ],
  ],
  [
    ["05/01/2026", "25/01/2026", "01/26/2026"],
    undefined,
    [
      `error ambiguous_date 1: "05/01/2026" could be day first or month first, and the file has both "25/01/2026" on line 2 and "01/26/2026" on line 3. ${FIX}`,
    ],
  ],
])("%j with the order %s", (texts, order, days) => {
  expect(read(texts, order)).toEqual(days);
});

test("a date is not looked for in long text", () => {
  expect(read(["2026-01-05".padEnd(81)])[0]).toContain("is not written in a way");
});

test("an order that does not exist is the caller's mistake", () => {
  expect(() => read([], "ymd" as never)).toThrow(
    new TypeError('dateOrder must be "dmy" or "mdy", not "ymd"'),
  );
});
