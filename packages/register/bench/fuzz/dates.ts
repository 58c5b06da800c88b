import assert from "node:assert/strict";
import type { DateOrder } from "@attest/register";
import { dayStated, FileDates } from "@attest/register/stages";
import { isIsoDate } from "@attest/rulebook";
import fc from "fast-check";
import type { Target } from "./target.js";

// The platform's own calendar and month names are the second opinion here.
const styles: [locale: string, DateOrder, Intl.DateTimeFormatOptions["dateStyle"]][] = [
  ["en-GB", "dmy", "short"],
  ["en-GB", "mdy", "medium"],
  ["en-GB", "mdy", "full"],
  ["en-US", "dmy", "medium"],
  ["en-US", "dmy", "full"],
  ["de-DE", "dmy", "medium"],
  ["ja-JP", "mdy", "short"],
];
const formats = styles.flatMap(([locale, order, dateStyle]) =>
  ([undefined, "short", "long"] as const).map((timeStyle) => ({
    order,
    format: new Intl.DateTimeFormat(locale, { dateStyle, timeStyle, timeZone: "UTC" }),
  })),
);

function read(text: string, dateOrder: DateOrder): string | null {
  return dayStated(new FileDates({ dateOrder }).read(text, { line: 1, text }));
}

const moment = fc.date({ min: new Date("1900-01-01"), max: new Date("2999-12-31"), noInvalidDate: true });
const damage = fc.tuple(
  fc.nat(40),
  fc.nat(2),
  fc.string({ maxLength: 2, unit: fc.constantFrom(..."019-/., :tja") }),
);

export const datesAreReadRightly = fc.property(
  moment,
  fc.constantFrom(...formats),
  damage,
  (date, { order, format }, [at, length, typed]) => {
    const text = format.format(date);
    assert.equal(read(text, order), date.toISOString().slice(0, 10), text);

    const damaged = text.slice(0, at) + typed + text.slice(at + length);
    const day = read(damaged, order);
    if (day === null) return;
    assert(isIsoDate(day));
    const isWritten = damaged.includes(day.slice(2, 4)) && damaged.includes(String(Number(day.slice(8))));
    assert(isWritten, `${damaged} was read as ${day}`);
  },
);

export const datesTarget: Target = { name: "dates", property: datesAreReadRightly };
