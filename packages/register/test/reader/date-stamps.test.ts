import { dayOf } from "@attest/rulebook";
import fc from "fast-check";
import { expect, test } from "vitest";
import { spelledDate, whyNotADate } from "../../src/read/date-spellings.js";

function day(text: string, timeZone?: string): string | null {
  const spelled = spelledDate(text, timeZone);
  return spelled && typeof spelled === "object" ? (spelled.mdy ?? spelled.dmy) : spelled;
}

// Each is late on 30 January where it was written, and on the 31st in Berlin.
test.each([
  "2026/01/30 10:05:11 PM EST",
  "2026/01/30 10:05:11 p.m. GMT-5",
  "2026/01/30 10:05:11 p. m. GMT-3:30",
  "1/30/2026 | 10:05:11 PM PST",
  "Jan 30, 2026 | 22:05 PST",
  "30 January 2026 | 23:05 GMT",
  "2026-01-30 - 11:05:11 PM GMT",
  "Jan 30, 2026 22:05 EST",
  "January 30, 2026 at 10:05:11\u202fPM EST",
  "Friday, January 30, 2026 at 10:05 p.m. Eastern Standard Time",
  "Jan 30, 2026 @ 10pm ET",
  "2026-01-30 23:05 Mountain Standard Time",
  "2026-01-30 23:05 GMT Standard Time",
  "1/30/2026 10:05 PM (UTC-08:00) Pacific Time (US & Canada)",
  "1/30/2026 10:05 PM (EST)",
  "1/30/2026 11:05 PM Coordinated Universal Time",
  "Fri Jan 30 2026 22:05:11 GMT-0500 (EST)",
  "Fri Jan 30 2026 22:05:11 GMT-0600 (hora estándar central)",
  "Fri Jan 30 22:05:11 EST 2026",
  "Fri, 30 Jan 2026 22:05:11 -0500",
  "2026-01-30T23:05:11.1230000Z",
  "2026-01-30T23:05:11.000+0000",
  "2026-01-30 23:05:11.123456+00",
  "2026-01-30 22:05:11 -0500 EST",
  "2026-01-30T22:05:11-05:00[America/New_York]",
  "2026-01-30 22:05:11 America/Argentina/Buenos_Aires",
  "30-JAN-26 10.05.11.000000 PM US/Pacific",
  "2026 01 30 22 05 11 123 -0800",
  "20260130T230511Z",
])("%j falls on its day in the time zone", (text) => {
  expect([day(text), day(text, "Pacific/Honolulu"), day(text, "Europe/Berlin")]).toEqual([
    "2026-01-30",
    "2026-01-30",
    "2026-01-31",
  ]);
});

test.each([
  "1/30/26 23:05:11",
  "01/30/2026 11:05:11.123 PM",
  "Jan 30 2026 11:05PM",
  "Jan 30 2026 11:05:11:123PM",
  "30/Jan/26 11:05 PM",
  "Friday, January 30, 2026 23:05",
  "Fri Jan 30 23:05:11 2026",
  "2026年1月30日 23:05",
  "2026-01-30-08:00",
  "2026-01-30Z",
  ..."CST CDT IST BST AST GST SST EST+1 +25:00".split(" ").map((zone) => `2026-01-30 23:05 ${zone}`),
])("%j gives no one offset, and is taken as written", (text) => {
  const zones = [undefined, "Pacific/Honolulu", "Pacific/Auckland"];
  expect(zones.map((zone) => day(text, zone))).toEqual(zones.map(() => "2026-01-30"));
});

test.each([
  ["2026-01-30 12:00 AM UTC", "America/New_York", "2026-01-29"],
  ["2026-01-30 12:00 PM UTC", "America/New_York", "2026-01-30"],
  ["2026-01-30 04:59 UTC", "America/New_York", "2026-01-29"],
  ["2026-01-30 05:00 UTC", "America/New_York", "2026-01-30"],
  ["2026-07-30 04:00 UTC", "America/New_York", "2026-07-30"],
  ["2026-01-30 18:29 UTC", "Asia/Kolkata", "2026-01-30"],
  ["2026-01-30 18:30 UTC", "Asia/Kolkata", "2026-01-31"],
  ["2026-07-30 11:30 PM (UTC-08:00) Pacific Time (US & Canada)", "America/Los_Angeles", "2026-07-30"],
  ["2026-07-30 11:30 PM Pacific Standard Time", "America/Los_Angeles", "2026-07-30"],
  ["2026-01-30 11:30 PM PST", "Asia/Manila", "2026-01-30"],
])("%j in %s is %s", (text, timeZone, expected) => {
  expect(day(text, timeZone)).toBe(expected);
});

test("a stamp whose order is open is moved in each order", () => {
  expect(spelledDate("01/02/2026 01:00 UTC", "America/Chicago")).toEqual({
    dmy: "2026-01-31",
    mdy: "2026-01-01",
    hasShortYear: false,
  });
});

test("a stamp that the platform writes in one place falls where its instant does in another", () => {
  const place = fc.constantFrom("America/St_Johns", "Asia/Kathmandu", "Europe/London", "Pacific/Chatham");
  const instant = fc.date({ min: new Date("1990-01-01"), max: new Date("2040-01-01"), noInvalidDate: true });
  const style = fc.constantFrom("shortOffset" as const, "longOffset" as const);
  const parts = {
    year: "numeric",
    month: "long",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  } as const;
  fc.assert(
    fc.property(instant, place, place, style, (at, from, to, timeZoneName) => {
      const text = at.toLocaleString("en-US", { ...parts, timeZone: from, timeZoneName });
      expect(day(text, to), text).toBe(dayOf(at, to));
    }),
  );
});

test.each([
  ["30 Janvier 2026", "is not written in a way that is read as a date"],
  ["Q1 2026", "is not written in a way that is read as a date"],
  ["2026-01-30 10:00 not on time", "is not written in a way that is read as a date"],
  ["2026-01-30 10:00 (rejected)", "is not written in a way that is read as a date"],
  ["2026-01-30 10:00 n/a", "is not written in a way that is read as a date"],
  ["Feb 30, 2026 10:00 EST", "is not a real day"],
  ["31/02/2026", "is not a real day"],
  ["2026-01-30 25:00 UTC", "has a time or a time zone that does not exist"],
  ["2026-01-30 10:00 Europe/Atlantis", "has a time or a time zone that does not exist"],
])("%j %s", (text, why) => {
  expect(day(text, "Europe/Paris")).toBeNull();
  expect(whyNotADate(text)).toContain(`"${text}" ${why}`);
});
