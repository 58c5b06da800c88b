import { Temporal } from "temporal-polyfill";
import { describe, expect, it } from "vitest";
import { dayOf } from "../src/index.js";

const LATE_EVENING = "2026-01-31T03:30:00Z";

describe("dayOf", () => {
  it.each([
    ["a Date", new Date(LATE_EVENING)],
    ["milliseconds", Date.parse(LATE_EVENING)],
    ["a timestamp in UTC", LATE_EVENING],
    ["one in small letters, with no seconds", "2026-01-31t03:30z"],
    ["one with an offset", "2026-01-31T09:00:00.123456+05:30"],
    ["one whose offset has no colon", "2026-01-31T10:29:00,5+0530"],
    ["one as PostgreSQL writes it", "2026-01-31 03:30:00+00"],
    ["one from further west", "2026-01-30T20:30:00-08:00"],
    ["an Instant", Temporal.Instant.from(LATE_EVENING)],
    ["a ZonedDateTime", Temporal.Instant.from(LATE_EVENING).toZonedDateTimeISO("Asia/Tokyo")],
    ["the text of a ZonedDateTime", "2026-01-31T12:30:00+09:00[Asia/Tokyo][u-ca=japanese]"],
  ])("gives the day in the zone for %s", (_, instant) => {
    expect(dayOf(instant, "America/New_York")).toBe("2026-01-30");
    expect(dayOf(instant, "Europe/London")).toBe("2026-01-31");
  });

  it.each([
    "2026-01-31",
    "2026-01-31T00:30:00",
    Temporal.PlainDate.from("2026-01-31"),
    Temporal.PlainDateTime.from("2026-01-31T23:59"),
  ])("keeps the day of %s, which gives no offset", (instant) => {
    expect(dayOf(instant, "Pacific/Kiritimati")).toBe("2026-01-31");
    expect(dayOf(instant, "Pacific/Pago_Pago")).toBe("2026-01-31");
  });

  it("changes day at the zone's midnight, in summer and in winter", () => {
    const stamps = ["07-01T03:59:59", "07-01T04:00:00", "12-01T04:59:59", "12-01T05:00:00"];
    const days = stamps.map((stamp) => dayOf(`2026-${stamp}Z`, "America/New_York"));
    expect(days).toEqual(["2026-06-30", "2026-07-01", "2026-11-30", "2026-12-01"]);
  });

  it.each([
    new Date(Number.NaN),
    9e15,
    "2026-02-30T10:00:00Z",
    "2026-01-30T25:00:00Z",
    "30/01/2026",
    "on 2026-01-30",
    "2026-01-30 or so",
    "1899-12-30T10:00:00Z",
    null,
    {},
  ])("refuses %s", (instant) => {
    expect(() => dayOf(instant, "UTC")).toThrow(/^instant: write a Date, a Temporal value .* to 2999, not /);
  });

  it.each([undefined, "", "New York"])("refuses the zone %s, and never takes this machine's", (zone) => {
    expect(() => dayOf(LATE_EVENING, zone)).toThrow(/^timeZone: write a zone such as "Europe\/London", not /);
  });
});

it("an instant that gives only its milliseconds is read from them", () => {
  expect(dayOf({ epochMilliseconds: Date.UTC(2026, 0, 31, 2) }, "America/New_York")).toBe("2026-01-30");
});
