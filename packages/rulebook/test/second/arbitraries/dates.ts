// Evenly spread dates would almost never land on a boundary, so a
// date is drawn as a "spot": one of the landmarks that the case has so far, nudged by a day or so.
import fc from "fast-check";
import { addDays, addPeriod } from "../days.ts";
import { index, mostly, oneOf, pick, weighted } from "./choices.ts";

const nudge = weighted(
  [6, fc.constant(0)],
  [6, oneOf(-1, 1)],
  [2, fc.integer({ min: -12, max: 12 })],
  [1, fc.noBias(fc.integer({ min: -120, max: 120 }))],
);
export const spot = fc.record({ at: index, nudge });
export const place = (one, landmarks) => (one === null ? null : addDays(pick(landmarks, one.at), one.nudge));

/** Roughly the day that a period is counted from, to end on this one. */
export const periodBefore = (day, { months = 0, days = 0 } = {}) =>
  addPeriod(addDays(day, -days), { months: -months });

export const startDay = fc
  .tuple(
    oneOf(
      ...["2026-01-01", "2025-11-03", "2026-01-30", "2026-03-31", "2025-08-31", "2025-12-31", "2026-06-30"],
      ...["2024-02-29", "2023-11-30", "2027-02-28", "2027-08-30", "2028-01-30", "1999-11-30", "2099-11-29"],
    ),
    nudge,
  )
  .map(([day, days]) => addDays(day, days));

export const period = weighted(
  [4, fc.record({ days: oneOf(30, 1, 5, 10, 14, 45, 90, 180, 365) })],
  [3, fc.record({ months: oneOf(1, 2, 3, 6, 12) })],
  [2, fc.record({ months: fc.nat(4), days: fc.integer({ min: 1, max: 31 }) })],
  [1, fc.constant({ days: 0 })],
);
const yearlyDays = fc.uniqueArray(
  oneOf(
    "12-31",
    "01-01",
    "01-31",
    "02-28",
    "02-29",
    "02-29",
    "03-01",
    "03-31",
    "04-01",
    "06-30",
    "09-30",
    "11-03",
  ),
  { minLength: 1, maxLength: 4 },
);
export const periodsEnd = fc.oneof(fc.constant(["03-31", "06-30", "09-30", "12-31"]), yearlyDays);
export const due = mostly(3, period, fc.record({ on: yearlyDays }));
