import { type Day, toDay, yearOf } from "../dates/day.js";
import type { Calendar, Period } from "../dates/due.js";
import { comparable, comparableRole } from "../facts/text.js";
import { RECORDED } from "../schedule/recorded.js";
import { recurringFrom } from "../schedule/recurring.js";
import type { Schedule } from "../schedule/schedule.js";
import { DEFAULT_NIL_DECLARATIONS, DEFAULT_WEEKEND, IAR1 } from "./defaults.js";
import { type Edition, prepareEditions, roleNamed } from "./edition.js";
import { isChecked, type RecurringRule, type Rulebook } from "./rulebook.js";

/**
 * A rulebook made ready for deciding, once: its defaults filled in, and its dates and wordings read. Its own
 * `roles` and `recurring` are as first written, and the rules take what can be amended from an edition.
 */
export interface Policy {
  id: string;
  version: string | null;
  illustrative: boolean;
  roles: Edition["roles"];
  calendar: Calendar;
  /** Only what the rulebook itself says. */
  treat: NonNullable<Rulebook["treat"]>;
  periodFromFilingDay: boolean;
  nilDeclarations: ReadonlySet<string>;
  schedule: Schedule;
  recurring: RecurringRule | null;
  disposeWithin: Period | null;
  /** As they compare, or `null` if the rulebook is about every kind of return. */
  kinds: ReadonlySet<string> | null;
  /** The rulebook as first written, and then as each amendment leaves it, in order. */
  editions: readonly Edition[];
}

function prepareCalendar({ calendar = {} }: Rulebook): Calendar {
  const { rollForward = false, weekend = DEFAULT_WEEKEND, holidays = [] } = calendar;
  const days = holidays.map(toDay) as Day[];
  return { rollForward, weekend, holidays: new Set(days), holidayYears: new Set(days.map(yearOf)) };
}

function prepare(rulebook: Rulebook): Policy {
  const { recurring, kinds, nilDeclarations = DEFAULT_NIL_DECLARATIONS } = rulebook;
  const editions = prepareEditions(rulebook);
  return {
    id: rulebook.id,
    version: rulebook.version ?? null,
    illustrative: !!rulebook.illustrative,
    roles: (editions[0] as Edition).roles,
    calendar: prepareCalendar(rulebook),
    treat: rulebook.treat ?? {},
    periodFromFilingDay: !!rulebook.periodFromFilingDay,
    nilDeclarations: new Set(nilDeclarations.map(comparable)),
    schedule: recurring ? recurringFrom(toDay(recurring.trackedFrom) as Day) : RECORDED,
    recurring: recurring ?? null,
    disposeWithin: rulebook.disposeWithin ?? null,
    kinds: kinds ? new Set(kinds.map(comparableRole)) : null,
    editions,
  };
}

const policies = /* @__PURE__ */ new WeakMap<Rulebook, Policy>();

export function policyOf(rulebook: Rulebook = IAR1): Policy {
  const known = policies.get(rulebook);
  if (known) return known;
  if (!isChecked(rulebook)) {
    throw new TypeError("rulebook is not parsed: pass defineRulebook(data)");
  }
  const policy = prepare(rulebook);
  policies.set(rulebook, policy);
  return policy;
}

/**
 * The role that some text names, by its name or an alias, compared as {@link decide} compares it.
 *
 * @param text - A role as a register writes it.
 * @param rulebook - By default, {@link IAR1}.
 * @returns The rulebook's name for the role and whether it is exempt before any amendment, or
 * `null` if it has no such role.
 *
 * @example
 * ```ts
 * findRole("Senior Manager"); // => { name: "senior_manager", exempt: false }
 * findRole("senoir manager"); // => null
 * ```
 */
export function findRole(text: string, rulebook?: Rulebook): { name: string; exempt: boolean } | null {
  const role = roleNamed(text, policyOf(rulebook));
  return role && { name: role.name, exempt: role.due === null };
}
