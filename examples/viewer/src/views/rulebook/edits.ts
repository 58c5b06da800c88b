// The changes that the page can make to a rulebook. Each leaves the rest of it as it was.
import {
  type Amendment,
  addPeriod,
  defineRulebook,
  findRole,
  type IsoDate,
  type RecurringRule,
  type RoleRule,
  type RulebookData,
  type YearlyDay,
} from "@attest/rulebook";
import { comparable, comparableRole } from "@attest/rulebook/internal";

/** The day of a change of policy, or `""` for the policy as it began. */
export type From = IsoDate | "";
type Amendable = Omit<Amendment, "from">;
export type Terms = Amendable & Required<Pick<Amendable, "grace" | "roles">>;

function mapped<Value>(
  record: Readonly<Record<string, Value>>,
  change: (value: Value, key: string) => Value,
) {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));
}

export function amendmentsOf({ amendments = [] }: RulebookData): Amendment[] {
  return amendments.toSorted((a, b) => a.from.localeCompare(b.from));
}

/** What is in force from a day, so that no control shows a value that an amendment has replaced. */
export function termsFrom(data: RulebookData, from: From): Terms {
  const { grace, roles, questions, recurring: { joiners, leavers, events } = {} } = data;
  let terms: Terms = { grace, roles, questions, joiners, leavers, events };
  for (const next of amendmentsOf(data))
    if (next.from <= from) terms = { ...terms, ...next, roles: { ...terms.roles, ...next.roles } };
  return terms;
}

export function withRecurring(data: RulebookData, change: Partial<RecurringRule>): RulebookData {
  return data.recurring ? { ...data, recurring: { ...data.recurring, ...change } } : data;
}

/** An event that falls on the first day is there so that those already in post owe a return, and so moves with it. */
export function withFirstDay(data: RulebookData, trackedFrom: IsoDate): RulebookData {
  const move = (day: IsoDate) => (day === data.recurring?.trackedFrom ? trackedFrom : day);
  const { events } = data.recurring ?? {};
  return withRecurring(data, {
    trackedFrom,
    events: events && mapped(events, (rule) => ({ ...rule, on: rule.on?.map(move) })),
  });
}

/** Changes some terms from a day. Of the roles, it takes only those that change. */
export function withTerms(data: RulebookData, from: From, { roles, ...change }: Amendable): RulebookData {
  if (from) {
    const rules = roles && mapped<RoleRule>(roles, ({ aliases: _, ...rule }) => rule);
    const amend = (was: Amendment) => ({
      ...was,
      ...change,
      ...(rules && { roles: { ...was.roles, ...rules } }),
    });
    return { ...data, amendments: data.amendments?.map((was) => (was.from === from ? amend(was) : was)) };
  }
  const { grace = data.grace, questions = data.questions, ...recurring } = change;
  const all = mapped(data.roles, (was, name) =>
    roles?.[name] ? { ...roles[name], aliases: was.aliases } : was,
  );
  return withRecurring({ ...data, grace, questions, roles: all }, recurring);
}

export function withAmendment(data: RulebookData, from: IsoDate, isWanted: boolean): RulebookData {
  const amendments = [
    ...amendmentsOf(data).filter((each) => each.from !== from),
    ...(isWanted ? [{ from }] : []),
  ];
  return { ...data, amendments: amendments.length > 0 ? amendments : undefined };
}

export function isSameName(a: string, b: string): boolean {
  return comparableRole(a) === comparableRole(b);
}

/** Makes a job title another name for a role, or for none if `role` is `""`. */
export function withTitle(data: RulebookData, title: string, role: string): RulebookData {
  const roles = mapped(data.roles, ({ aliases = [], ...rule }, name) => {
    const kept = aliases.filter((alias) => !isSameName(alias, title));
    if (name === role && !isSameName(name, title)) kept.push(title);
    return kept.length > 0 ? { ...rule, aliases: kept } : rule;
  });
  return { ...data, roles };
}

/** A job title of that name goes into the new role, which begins on the terms of the first that must sign. */
export function withRole(data: RulebookData, name: string): RulebookData {
  const { due = { days: 30 } } = Object.values(data.roles).find(({ exempt }) => !exempt) ?? {};
  return { ...data, roles: { ...withTitle(data, name, "").roles, [name]: { due } } };
}

/** Another preset gives the dates. The name, the job titles and the answers that the user has settled stay. */
export function withPreset(was: RulebookData, preset: RulebookData, titles: readonly string[]): RulebookData {
  const { id, name, illustrative, questions, kinds, recurring } = was;
  const periodFromFilingDay = was.periodFromFilingDay || preset.periodFromFilingDay;
  const kept = { ...preset, id, name, illustrative, questions, kinds, periodFromFilingDay };
  const start = recurring ? withFirstDay(kept, recurring.trackedFrom) : kept;
  const before = defineRulebook(was);
  return titles.reduce((data, title) => {
    const role = findRole(title, before);
    if (!role || Object.keys(data.roles).some((name) => isSameName(name, title))) return data;
    const alike = Object.keys(data.roles).filter((name) => Boolean(data.roles[name]?.exempt) === role.exempt);
    return withTitle(data, title, alike.find((name) => name === role.name) ?? alike.at(-1) ?? "");
  }, start);
}

export function withKind(
  { kinds = [], ...data }: RulebookData,
  kind: string,
  isWanted: boolean,
): RulebookData {
  const kept = [...kinds.filter((each) => !isSameName(each, kind)), ...(isWanted ? [kind] : [])];
  return kept.length > 0 ? { ...data, kinds: kept } : data;
}

export function acceptedFor({ questions = {} }: Terms, question: string): readonly string[] {
  return Object.entries(questions).find(([each]) => comparable(each) === comparable(question))?.[1] ?? [];
}

/** Says whether an answer needs no review. A question that is left with no such answer is no longer asked. */
export function withAnswer(terms: Terms, question: string, answer: string, isInOrder: boolean): Amendable {
  const accepted = acceptedFor(terms, question).filter((each) => comparable(each) !== comparable(answer));
  if (isInOrder) accepted.push(answer);
  const kept = Object.entries(terms.questions ?? {}).filter(
    ([each]) => comparable(each) !== comparable(question),
  );
  if (accepted.length > 0) kept.push([question, accepted]);
  return { questions: Object.fromEntries(kept) };
}

/** So many period ends a year, evenly spaced from one of them. A month's last day stays its last. */
export function spacedFrom(day: YearlyDay, count: number): YearlyDay[] {
  const next = addPeriod(`2000-${day === "02-28" ? "02-29" : day}`, { days: 1 });
  const endAfter = (months: number) =>
    next.endsWith("-01") ? addPeriod(next, { months, days: -1 }) : addPeriod(`2000-${day}`, { months });
  // They are kept within one leap year, in which "02-29" is the last day of February.
  const back = Number(day.slice(0, 2)) - 1;
  return Array.from({ length: count }, (_, at) =>
    endAfter(((back + (at * 12) / count) % 12) - back).slice(5),
  ).sort();
}

/** The period ends of the first role that must sign. */
export function periodsEndOf(data: RulebookData, from: From): readonly YearlyDay[] {
  const owing = Object.values(termsFrom(data, from).roles).find(({ exempt }) => !exempt);
  return (owing?.periodsEnd ?? data.recurring?.periodsEnd ?? []).toSorted();
}

/** A deadline on a fixed day fits only as many periods as it was given for, so it gives way to 30 days. */
export function withPeriodsEnd(
  data: RulebookData,
  from: From,
  days: readonly YearlyDay[] | undefined,
): RulebookData {
  const before = periodsEndOf(data, from);
  const roles = mapped(termsFrom(data, from).roles, (rule) => {
    const own = (rule.periodsEnd ?? data.recurring?.periodsEnd ?? []).toSorted();
    if (rule.exempt || (days && own.join() !== before.join())) return rule;
    const due = rule.due?.on && days?.length !== before.length ? { days: 30 } : rule.due;
    return { due, periodsEnd: from ? days : undefined };
  });
  return withTerms(from ? data : withRecurring(data, { periodsEnd: days }), from, { roles });
}

/** The last day of each period, from three years before some days until a year after them. */
export function periodsAround(data: RulebookData, days: readonly IsoDate[]): IsoDate[] {
  const years = days.map((day) => Number(day.slice(0, 4)));
  const first = Math.max(1901, Math.min(...years) - 3);
  const inYear = (year: number) => (day: YearlyDay) =>
    day === "02-29" ? addPeriod(`${year}-03-01`, { days: -1 }) : `${year}-${day}`;
  const length = Math.max(...years) + 2 - first;
  return Array.from({ length }, (_, at) => periodsEndOf(data, "").map(inYear(first + at))).flat();
}
