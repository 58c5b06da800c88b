import { type Day, toDay, yearOf } from "../dates/day.js";
import type { Calendar, Due, Period, YearlyDay } from "../dates/due.js";
import type { FindingCode } from "../decision.js";
import type { Item } from "../facts/items.js";
import { comparable, comparableRole } from "../facts/text.js";
import { compareText, lastShortOf } from "../values.js";
import { DEFAULT_NIL_DECLARATIONS, DEFAULT_TREATMENTS, DEFAULT_WEEKEND, IAR1 } from "./defaults.js";
import {
  type Amendment,
  isChecked,
  type Questions,
  type RecurringRule,
  type RoleRule,
  type Rulebook,
  type Treatment,
} from "./rulebook.js";

export interface Role {
  name: string;
  /** `null` for an exempt role. */
  due: Due | null;
  periodsEnd: readonly YearlyDay[] | null;
}

export type Recurring = Omit<RecurringRule, "trackedFrom"> & { trackedFrom: Day };

export interface Question extends Item {
  /** The answers that need no review, as they compare. */
  expected: ReadonlySet<string>;
}

/** The parts of a rulebook that an amendment can change, as they stand from one day. */
export interface Edition {
  /** Day 0 for the rulebook before any amendment. */
  from: Day;
  /** By each name and alias, both as the rulebook spells it and as it compares. */
  roles: ReadonlyMap<string, Role>;
  grace: Period;
  questions: readonly Question[];
  joiners: RecurringRule["joiners"];
  leavers: RecurringRule["leavers"];
}

/**
 * A rulebook made ready for deciding, once: its defaults filled in, and its dates and wordings read. Its own
 * `roles`, `grace` and `recurring` are as first written, and the rules take them from an edition.
 */
export interface Policy {
  id: string;
  version: string | null;
  illustrative: boolean;
  roles: Edition["roles"];
  grace: Period;
  calendar: Calendar;
  treat: Readonly<Record<FindingCode, Treatment>>;
  periodFromFilingDay: boolean;
  nilDeclarations: ReadonlySet<string>;
  recurring: Recurring | null;
  /** As they compare, or `null` if the rulebook is about every kind of return. */
  kinds: ReadonlySet<string> | null;
  /** The rulebook as first written, and then as each amendment leaves it, in order. */
  editions: readonly Edition[];
}

function prepareRoles({ roles }: Rulebook, amended: Rulebook["roles"]): Map<string, Role> {
  const byName = new Map<string, Role>();
  for (const [name, { aliases = [] }] of Object.entries(roles)) {
    const { due = null, periodsEnd = null } = amended[name] as RoleRule;
    const role = { name, due, periodsEnd };
    for (const spelling of [name, ...aliases]) byName.set(spelling, role).set(comparableRole(spelling), role);
  }
  return byName;
}

function prepareQuestions(questions: Questions = {}): Question[] {
  return Object.entries(questions).map(([text, answers]) => ({
    key: comparable(text),
    text,
    expected: new Set(answers.map(comparable)),
  }));
}

/** Each value of an amendment replaces the earlier one whole, and so does each role that it names. */
function prepareEditions(rulebook: Rulebook): Edition[] {
  const amendments = (rulebook.amendments ?? []).toSorted((a, b) => compareText(a.from, b.from));
  let soFar = { ...rulebook, ...rulebook.recurring };
  return [{} as Partial<Amendment>, ...amendments].map((amendment) => {
    soFar = { ...soFar, ...amendment, roles: { ...soFar.roles, ...amendment.roles } };
    const { roles, grace, questions, joiners, leavers } = soFar;
    const from = toDay(amendment.from) ?? 0;
    return {
      from,
      roles: prepareRoles(rulebook, roles),
      grace,
      questions: prepareQuestions(questions),
      joiners,
      leavers,
    };
  });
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
    grace: rulebook.grace,
    calendar: prepareCalendar(rulebook),
    treat: { ...DEFAULT_TREATMENTS, ...rulebook.treat },
    periodFromFilingDay: !!rulebook.periodFromFilingDay,
    nilDeclarations: new Set(nilDeclarations.map(comparable)),
    recurring: recurring ? { ...recurring, trackedFrom: toDay(recurring.trackedFrom) as Day } : null,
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

export function editionOn(day: Day, { editions }: Policy): Edition {
  return lastShortOf(editions, ({ from }) => from > day) as Edition;
}

export function roleNamed(text: string | null, { roles }: Policy | Edition): Role | null {
  return text === null ? null : (roles.get(text) ?? roles.get(comparableRole(text)) ?? null);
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
 *
 * @public
 */
export function findRole(text: string, rulebook?: Rulebook): { name: string; exempt: boolean } | null {
  const role = roleNamed(text, policyOf(rulebook));
  return role && { name: role.name, exempt: role.due === null };
}
