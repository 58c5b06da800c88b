import { addPeriod, isIsoDate } from "@attest/rulebook";
import { Temporal } from "temporal-polyfill";
import { expect, test } from "vitest";
import { toDay } from "../src/dates/day.js";

const centuries = Array.from({ length: 11 }, (_, index) => 1900 + index * 100);

test.each(centuries)(
  "day arithmetic agrees with Temporal on every day of the hundred years from %i",
  (year) => {
    const disagreements = [];
    let date = new Temporal.PlainDate(year, 1, 1);
    let iso = date.toString();
    let count = 0;
    while (iso < `${year + 100}`) {
      const next = date.add({ days: 1 });
      const nextIso = next.toString();
      // The period cycles through every length that a rulebook allows.
      const period = { months: count % 121, days: count % 3654 };
      const agrees =
        isIsoDate(iso) &&
        addPeriod(iso, { days: 1 }) === nextIso &&
        addPeriod(iso, period) === date.add(period).toString() &&
        (toDay(iso) % 7) + 1 === date.dayOfWeek;
      if (!agrees) disagreements.push({ iso, period });
      [date, iso] = [next, nextIso];
      count += 1;
    }
    expect(disagreements.slice(0, 5)).toEqual([]);
    expect(count).toBe(year % 400 === 0 ? 36_525 : 36_524);
  },
);
