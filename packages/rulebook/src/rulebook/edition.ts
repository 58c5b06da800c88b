// The parts of a rulebook that an amendment can change, as they stand from each day.
import { type Day, toDay } from "../dates/day.js";
import type { Due, Period, YearlyDay } from "../dates/due.js";
import type { Item } from "../facts/items.js";
import { comparable, comparableRole } from "../facts/text.js";
import { compareText, lastShortOf } from "../values.js";
import type { Amendment, Questions, RecurringRule, RoleRule, Rulebook } from "./rulebook.js";

export interface Role {
  name: string;
  /** `null` for an exempt role. */
  due: Due | null;
  periodsEnd: readonly YearlyDay[] | null;
}

export interface Question extends Item {
  /** The answers that need no review, as they compare. */
  expected: ReadonlySet<string>;
}

export interface EventTerms {
  name: string;
  due?: Period;
  lookBack?: Period;
  on: readonly Day[];
}

export interface Edition {
  /** Day 0 for the rulebook before any amendment. */
  from: Day;
  /** By each name and alias, both as the rulebook spells it and as it compares. */
  roles: ReadonlyMap<string, Role>;
  grace: Period;
  questions: readonly Question[];
  joiners: RecurringRule["joiners"];
  leavers: RecurringRule["leavers"];
  /** By each name, as it compares. */
  events: ReadonlyMap<string, EventTerms>;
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

function prepareEvents(events: RecurringRule["events"] = {}): Edition["events"] {
  return new Map(
    Object.entries(events).map(([name, { on = [], ...rule }]) => [
      comparableRole(name),
      { ...rule, name, on: on.map(toDay) as Day[] },
    ]),
  );
}

/** Each value of an amendment replaces the earlier one whole, and so does each role that it names. */
export function prepareEditions(rulebook: Rulebook): Edition[] {
  const amendments = (rulebook.amendments ?? []).toSorted((a, b) => compareText(a.from, b.from));
  let soFar = { ...rulebook, ...rulebook.recurring };
  return [{} as Partial<Amendment>, ...amendments].map((amendment) => {
    soFar = { ...soFar, ...amendment, roles: { ...soFar.roles, ...amendment.roles } };
    const { roles, grace, questions, joiners, leavers, events } = soFar;
    return {
      from: toDay(amendment.from) ?? 0,
      roles: prepareRoles(rulebook, roles),
      grace,
      questions: prepareQuestions(questions),
      joiners,
      leavers,
      events: prepareEvents(events),
    };
  });
}

export function editionOn(day: Day, { editions }: { editions: readonly Edition[] }): Edition {
  return lastShortOf(editions, ({ from }) => from > day) as Edition;
}

export function roleNamed(text: string | null, { roles }: Pick<Edition, "roles">): Role | null {
  return text === null ? null : (roles.get(text) ?? roles.get(comparableRole(text)) ?? null);
}
