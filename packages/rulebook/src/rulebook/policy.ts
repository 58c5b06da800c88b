import type { Calendar } from "../dates/calendar.js";
import { type Day, toDay, yearOf } from "../dates/day.js";
import type { Due } from "../dates/due.js";
import type { Period } from "../dates/period.js";
import type { YearlyDay } from "../dates/yearly.js";
import type { FindingCode } from "../decision.js";
import { comparable, comparableRole } from "../facts/text.js";
import { DEFAULT_NIL_DECLARATIONS, DEFAULT_TREATMENTS, DEFAULT_WEEKEND } from "./defaults.js";
import { IAR1 } from "./iar1.js";
import { isChecked, type RecurringRule, type Rulebook, type Treatment } from "./rulebook.js";

export interface Role {
  name: string;
  /** `null` for an exempt role. */
  due: Due | null;
  periodsEnd: readonly YearlyDay[] | null;
}

export type Recurring = Omit<RecurringRule, "trackedFrom"> & { trackedFrom: Day };

/** A rulebook made ready for deciding, once: its defaults filled in, and its dates and wordings read. */
export interface Policy {
  id: string;
  version: string | null;
  illustrative: boolean;
  /** By each name and alias, both as the rulebook spells it and as it compares. */
  roles: ReadonlyMap<string, Role>;
  grace: Period;
  calendar: Calendar;
  treat: Readonly<Record<FindingCode, Treatment>>;
  periodFromFilingDay: boolean;
  nilDeclarations: ReadonlySet<string>;
  recurring: Recurring | null;
}

function prepareRoles({ roles }: Rulebook): Map<string, Role> {
  const byName = new Map<string, Role>();
  for (const [name, { due = null, aliases = [], periodsEnd = null }] of Object.entries(roles)) {
    const role = { name, due, periodsEnd };
    for (const spelling of [name, ...aliases]) byName.set(spelling, role).set(comparableRole(spelling), role);
  }
  return byName;
}

function prepareCalendar({ calendar = {} }: Rulebook): Calendar {
  const { rollForward = false, weekend = DEFAULT_WEEKEND, holidays = [] } = calendar;
  const days = holidays.map(toDay) as Day[];
  return { rollForward, weekend, holidays: new Set(days), holidayYears: new Set(days.map(yearOf)) };
}

function prepare(rulebook: Rulebook): Policy {
  const { recurring, nilDeclarations = DEFAULT_NIL_DECLARATIONS } = rulebook;
  return {
    id: rulebook.id,
    version: rulebook.version ?? null,
    illustrative: !!rulebook.illustrative,
    roles: prepareRoles(rulebook),
    grace: rulebook.grace,
    calendar: prepareCalendar(rulebook),
    treat: { ...DEFAULT_TREATMENTS, ...rulebook.treat },
    periodFromFilingDay: !!rulebook.periodFromFilingDay,
    nilDeclarations: new Set(nilDeclarations.map(comparable)),
    recurring: recurring ? { ...recurring, trackedFrom: toDay(recurring.trackedFrom) as Day } : null,
  };
}

const policies = /* @__PURE__ */ new WeakMap<Rulebook, Policy>();

export function policyOf(rulebook: Rulebook = IAR1): Policy {
  const known = policies.get(rulebook);
  if (known) return known;
  if (!isChecked(rulebook)) {
    throw new TypeError("rulebook is not parsed: pass parseRulebook(value).rulebook");
  }
  const policy = prepare(rulebook);
  policies.set(rulebook, policy);
  return policy;
}

export function roleNamed(text: string | null, { roles }: Policy): Role | null {
  return text === null ? null : (roles.get(text) ?? roles.get(comparableRole(text)) ?? null);
}
