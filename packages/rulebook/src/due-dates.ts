import { type IsoDate, toIso } from "./dates/day.js";
import { type Period, plus } from "./dates/due.js";
import { wrongValue } from "./facts/checker.js";
import { comparableRole } from "./facts/text.js";
import { dayArgument, refuseNearMisses } from "./options.js";
import { editionOn, roleNamed } from "./rulebook/edition.js";
import { policyOf } from "./rulebook/policy.js";
import type { Rulebook } from "./rulebook/rulebook.js";
import { openCycle } from "./schedule/cycle.js";
import { isRecord } from "./values.js";

/** Whose due date is wanted, and from when. */
export interface DueDatesOptions {
  /** The role, by its name or an alias. */
  role: string | null;
  /** The day the cycle opened or, under a `recurring` rulebook, the day the period ended or the event happens. */
  from: IsoDate | null;
  /** The name of one of the rulebook's events, if the return is owed for that. */
  event?: string | undefined;
  /** By default, {@link IAR1}. */
  rulebook?: Rulebook | undefined;
}

/**
 * A role's due date and last day of grace, as {@link decide} works them out before any extension, under the
 * rulebook as it was amended on `from`.
 *
 * @returns The dates, with the name of any `event` as the rulebook writes it. It is `null` if the role is exempt, unknown or
 * `null`, if `from` is `null`, or if the rulebook on that day has no such event.
 * @throws TypeError if `from` is neither a date nor `null`, or the rulebook was not parsed.
 *
 * @example
 * ```ts
 * dueDates({ role: "engagement_lead", from: "2025-11-03" }); // => { dueOn: "2026-05-02", graceEndsOn: "2026-05-16" }
 * ```
 */
export function dueDates(
  options: DueDatesOptions,
): { dueOn: IsoDate; graceEndsOn: IsoDate; event?: string } | null {
  refuseNearMisses(options, ["role", "from", "event", "rulebook"]);
  const { role, from, event, rulebook } = options;
  const policy = policyOf(rulebook);
  if (from === null) return null;
  const countsFrom = dayArgument("from", from);
  const edition = editionOn(countsFrom, policy);
  const due = typeof role === "string" && roleNamed(role, edition)?.due;
  const rule = event === undefined ? undefined : edition.events.get(comparableRole(event));
  if (!due || (event !== undefined && !rule)) return null;
  const { dueOn, graceEndsOn } = openCycle(
    { kind: "recorded", countsFrom, due: rule?.due ?? due },
    edition.grace,
    policy,
  );
  return { dueOn: toIso(dueOn), graceEndsOn: toIso(graceEndsOn), ...(rule && { event: rule.name }) };
}

/** 500 years of each, which keeps every result to a four-digit year. */
const LIMITS: Record<string, number> = { months: 6_000, days: 182_625 };

function checkPeriod(period: unknown): void {
  if (!isRecord(period)) throw new TypeError(`period: ${wrongValue("{ months, days }", period).message}`);
  for (const [unit, count = 0] of Object.entries(period)) {
    if (!Object.hasOwn(LIMITS, unit))
      throw new TypeError(`period.${unit}: a period has only months and days`);
    if (!Number.isInteger(count) || Math.abs(count as number) > (LIMITS[unit] as number)) {
      throw new TypeError(`period.${unit}: ${wrongValue("a whole number, within 500 years", count).message}`);
    }
  }
}

/**
 * Adds months, and then days, to a date. Negative numbers count backwards.
 *
 * @remarks
 * Where the month reached is too short, its last day is taken. Nothing else sticks to a month's end:
 * 30 September + 1 month is 30 October. So one month twice is not always two months.
 *
 * @throws TypeError if `date` is not a date, or the period is not whole months and days.
 *
 * @example
 * ```ts
 * addPeriod("2026-01-31", { months: 1 }); // => "2026-02-28"
 * addPeriod("2026-01-31", { months: 1, days: 1 }); // => "2026-03-01"
 * ```
 */
export function addPeriod(date: IsoDate, period: Period): IsoDate {
  const day = dayArgument("date", date);
  checkPeriod(period);
  return toIso(plus(day, period));
}
