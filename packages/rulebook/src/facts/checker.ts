import { type Day, toDay } from "../dates/day.js";
import type { Problem } from "../decision.js";
import { describeValue, isRecord } from "../values.js";
import type { Field } from "./attester.js";

/** What is wrong with a value, wherever it is. */
export type ValueFault = Required<Omit<Problem, "path">>;

export const OR_NULL = ", or null if not recorded";

export function wrongValue(wanted: string, value: unknown): ValueFault {
  return value === undefined
    ? { message: `is absent: pass ${wanted}`, code: "absent" }
    : { message: `pass ${wanted}, not ${describeValue(value)}`, code: "invalid" };
}

/** A timestamp is never to be cut down to its date, which in another time zone may be the wrong day. */
export function dateFault(value: unknown, orNull = ""): ValueFault {
  const isTimestamp = typeof value === "string" && toDay(/^(.{10})[T ]\d/.exec(value)?.[1]) !== null;
  if (!isTimestamp && !Object(value).getTime) {
    return wrongValue(`a real day from 1900 to 2999 as "yyyy-mm-dd"${orNull}`, value);
  }
  const advice = "dayOf(instant, timeZone) gives the day that a moment was at the firm";
  return { message: `${wrongValue('a day as "yyyy-mm-dd"', value).message}: ${advice}`, code: "timestamp" };
}

/** Checks one person's values, and keeps what is wrong with them, each under its path. */
export class Checker {
  readonly problems: Problem[] = [];
  /** The key of the attester that is being read. */
  key = "";

  #index = -1;
  #problemsBefore = 0;

  /** Notes a fault in the value being read, or in one of its keys. */
  report(fault: ValueFault, key?: string): void {
    const entry = this.#index < 0 ? this.key : `${this.key}[${this.#index}]`;
    this.problems.push({ path: key ? `${entry}.${key}` : entry, ...fault });
  }

  /** Begins a field, which is unreadable from the start if one of the marks names it. */
  begin(field: Field, marks: readonly { field: Field; detail?: unknown }[] | null): void {
    this.key = field;
    this.#problemsBefore = this.problems.length;
    const mark = marks?.find((each) => each.field === field);
    if (!mark) return;
    const message = (typeof mark.detail === "string" && mark.detail) || "is marked unreadable";
    this.report({ message, code: "marked_unreadable" });
  }

  /** Whether nothing has been wrong since the field began. */
  isReadable(): boolean {
    return this.problems.length === this.#problemsBefore;
  }

  /** A bad date reads as day 0, which nothing sees, because its field is then unreadable. */
  date(value: unknown, key?: string, orNull?: string): Day {
    const day = toDay(value);
    if (day === null) this.report(dateFault(value, orNull), key);
    return day ?? 0;
  }

  dateOrNull(value: unknown, key?: string): Day | null {
    return value === null ? null : this.date(value, key, OR_NULL);
  }

  textOrNull(value: unknown, key?: string): string | null {
    if (typeof value === "string" || value === null) return value;
    this.report(wrongValue(`text${OR_NULL}`, value), key);
    return null;
  }

  /** Reads each entry of the list of objects that the attester has under a key. */
  list<T>(key: string, value: unknown, read: (entry: Record<string, unknown>, check: Checker) => T): T[] {
    this.key = key;
    if (!Array.isArray(value)) {
      this.report(wrongValue("a list", value));
      return [];
    }
    const entries: T[] = [];
    for (this.#index = 0; this.#index < value.length; this.#index++) {
      const entry: unknown = value[this.#index];
      if (isRecord(entry)) entries.push(read(entry, this));
      else this.report(wrongValue("an object", entry));
    }
    this.#index = -1;
    return entries;
  }
}
