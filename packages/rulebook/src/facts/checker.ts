import { type Day, toDay } from "../dates/day.js";
import type { Problem } from "../decision.js";
import { isRecord } from "../values.js";
import type { Field } from "./attester.js";
import { dateFix, passInstead } from "./fixes.js";

export const OR_NULL = ", or null if not recorded";

/** Checks one person's values, and keeps what is wrong with them, each under its path. */
export class Checker {
  readonly problems: Problem[] = [];
  /** The latest date in any readable field. */
  latestDate: Day = 0;

  #path = "";
  #index = -1;
  #fieldLatestDate: Day = 0;
  #problemsBefore = 0;

  /** Notes a problem with the value being read, or with one of its keys. */
  report(message: string, key?: string): void {
    const entry = this.#index < 0 ? this.#path : `${this.#path}[${this.#index}]`;
    this.problems.push({ path: key ? `${entry}.${key}` : entry, message });
  }

  begin(path: Field | "ref" | "unreadable"): void {
    this.#path = path;
    this.#fieldLatestDate = 0;
    this.#problemsBefore = this.problems.length;
  }

  /** Ends the field, and says whether it is readable. */
  end(): boolean {
    if (this.problems.length > this.#problemsBefore) return false;
    this.latestDate = Math.max(this.latestDate, this.#fieldLatestDate);
    return true;
  }

  /** A bad date reads as day 0, which nothing sees, because its field is then unreadable. */
  date(value: unknown, key?: string, orNull?: string): Day {
    const day = toDay(value);
    if (day === null) {
      this.report(dateFix(value, orNull), key);
      return 0;
    }
    this.#fieldLatestDate = Math.max(this.#fieldLatestDate, day);
    return day;
  }

  dateOrNull(value: unknown, key?: string): Day | null {
    return value === null ? null : this.date(value, key, OR_NULL);
  }

  /** Reads each entry of a list of objects. */
  list<T, Context>(
    value: unknown,
    read: (entry: Record<string, unknown>, check: Checker, context: Context) => T,
    context: Context,
  ): T[] {
    if (!Array.isArray(value)) {
      this.report(passInstead("a list", value));
      return [];
    }
    const entries = new Array<T>(value.length);
    for (this.#index = 0; this.#index < value.length; this.#index++) {
      const entry: unknown = value[this.#index];
      if (isRecord(entry)) entries[this.#index] = read(entry, this, context);
      else this.report(passInstead("an object", entry));
    }
    this.#index = -1;
    return entries;
  }
}
