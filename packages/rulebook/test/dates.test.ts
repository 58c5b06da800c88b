import { addPeriod, dueDates, isIsoDate } from "@attest/rulebook";
import { describe, expect, test } from "vitest";
import { rulebookOf } from "./notation.js";

describe("isIsoDate", () => {
  test.each(["1900-01-01", "2999-12-31", "2000-02-29", "2024-02-29", "2026-04-30", "2026-09-09"])(
    "accepts %s",
    (date) => expect(isIsoDate(date)).toBe(true),
  );

  // biome-ignore format: a line for each kind of fault
  test.each([
    "1899-12-31", "3000-01-01",
    "1900-02-29", "2100-02-29", "2025-02-29", "2026-04-31", "2026-12-32", "2026-01-00", "2026-00-10", "2026-13-01",
    "2026-1-5", "2026/01-05", "2026-01/05", "2026-01-05 ", "2026-01-05T00:00", "",
    "2026-01-0:", "2026-01-1/", "202:-01-01", "20:6-01-01", "21/6-01-01", "2o26-01-01", "29x9-01-01", "２026-01-05",
    20260105, null, undefined, [[..."2026-01-05"]],
  ])("refuses %j", (value) => expect(isIsoDate(value)).toBe(false));
});

describe("addPeriod", () => {
  test.each([
    ["2026-01-31", { months: 1 }, "2026-02-28"],
    ["2024-01-31", { months: 1 }, "2024-02-29"],
    ["2024-02-29", { months: 12 }, "2025-02-28"],
    ["2026-01-31", { months: 2 }, "2026-03-31"],
    ["2026-09-30", { months: 1 }, "2026-10-30"],
    ["2026-01-30", { months: 1, days: 1 }, "2026-03-01"],
    ["2026-12-15", { months: 1 }, "2027-01-15"],
    ["2026-03-31", { months: -1, days: -1 }, "2026-02-27"],
    ["2026-01-05", {}, "2026-01-05"],
    ["2026-01-05", { months: undefined, days: 1 }, "2026-01-06"],
    ["1900-02-28", { days: 1 }, "1900-03-01"],
    ["2000-02-28", { days: 1 }, "2000-02-29"],
    ["1900-01-01", { days: 146_097 }, "2300-01-01"],
    ["2999-12-31", { days: 1 }, "3000-01-01"],
    ["2026-01-05", { months: 6000 }, "2526-01-05"],
  ])("%s + %j is %s", (date, period, expected) => expect(addPeriod(date, period)).toBe(expected));

  test("crosses the turn of every year", () => {
    for (let year = 1900; year < 2999; year++) {
      expect([addPeriod(`${year}-12-30`, { days: 1 }), addPeriod(`${year}-12-31`, { days: 1 })]).toEqual([
        `${year}-12-31`,
        `${year + 1}-01-01`,
      ]);
    }
  });

  test.each([
    ["2026-02-30", {}, 'date: pass a real day from 1900 to 2999 as "yyyy-mm-dd", not "2026-02-30"'],
    ["2026-01-05", 30, "period: pass { months, days }, not 30"],
    ["2026-01-05", { years: 1 }, "period.years: a period has only months and days"],
    ["2026-01-05", { days: 1.5 }, "period.days: pass a whole number, within 500 years, not 1.5"],
    ["2026-01-05", { months: -6001 }, "period.months: pass a whole number, within 500 years, not -6001"],
  ])("%s + %j is the caller's bug", (date, period, message) => {
    expect(() => addPeriod(date, period)).toThrow(new TypeError(message));
  });
});

describe("dueDates", () => {
  test("counts from the day given", () => {
    const dates = dueDates({ role: "Senior Manager", from: "2025-01-10" });
    expect(dates).toEqual({ dueOn: "2026-01-10", graceEndsOn: "2026-01-24" });
  });

  test("rolls over a weekend and a holiday, and does not roll grace", () => {
    const rulebook = rulebookOf(
      'IAR-1 {"grace":{"days":4},"calendar":{"rollForward":true,"holidays":["2026-05-04"]}}',
    );
    const dates = dueDates({ role: "engagement_lead", from: "2025-11-03", rulebook });
    expect(dates).toEqual({ dueOn: "2026-05-05", graceEndsOn: "2026-05-09" });
  });

  test.each([
    ["monday", "2026-05-04"],
    ["tuesday", "2026-05-05"],
    ["wednesday", "2026-05-06"],
    ["thursday", "2026-05-07"],
    ["friday", "2026-05-08"],
    ["saturday", "2026-05-09"],
    ["sunday", "2026-05-10"],
  ])("a weekend of %s moves %s by a day", (weekday, day) => {
    const rulebook = rulebookOf(`IAR-1 {"calendar":{"rollForward":true,"weekend":["${weekday}"]}}`);
    const { dueOn } = dueDates({ role: "engagement_lead", from: addPeriod(day, { days: -180 }), rulebook });
    expect(dueOn).toBe(addPeriod(day, { days: 1 }));
  });

  test.each([
    ["engagement_administrator", "2025-01-10"],
    ["partner", "2025-01-10"],
    [null, "2025-01-10"],
    [undefined, "2025-01-10"],
    ["senior_manager", null],
  ])("has none for %s from %s", (role, from) => expect(dueDates({ role, from })).toBeNull());

  test("a bad date is the caller's bug, even for an exempt role", () => {
    expect(() => dueDates({ role: "engagement_administrator", from: "5 Jan" })).toThrow(
      new TypeError('from: pass a real day from 1900 to 2999 as "yyyy-mm-dd", not "5 Jan"'),
    );
  });
});
