// A rulebook's roles and options, each as a sentence.
import { type Day, toDay, toIso } from "../../dates/day.js";
import { type Due, lastBefore, type Period, type YearlyDay } from "../../dates/due.js";
import { dueInWords, listed, periodInWords, yearlyDayInWords } from "../../explain/phrases.js";
import { comparableRole } from "../../facts/text.js";
import type { Amendment, EventRule, RecurringRule, RoleRule } from "../../rulebook/rulebook.js";
import type { Subject } from "./markup.js";
import { type Clause, clause } from "./options.js";

const DERIVED_EVENTS = new Map([
  ["role changed", "A change of role"],
  ["back from leave", "Coming back from leave"],
  ["holding acquired", "Acquiring a holding"],
]);

function time(period: Period | undefined): string | undefined {
  return period && periodInWords(period);
}

function within(due: Due): string {
  if (due.on) return `by ${dueInWords(due)}`;
  return due.months || due.days ? `within ${dueInWords(due)}` : "by the day";
}

function periodEnds(days: readonly YearlyDay[]): string {
  return listed([...new Set(days)].sort().map(yearlyDayInWords));
}

/** What follows the name of a role. */
export function duty({ due, periodsEnd }: RoleRule, { rulebook: { recurring }, policy }: Subject): string {
  if (!due) return "need not sign.";
  if (!recurring) return `must sign ${within(due)} their cycle opens.`;
  const ownEnds = periodsEnd ? ` Their own periods end on ${periodEnds(periodsEnd)}.` : "";
  if (recurring.periodsEnd) return `must sign ${within(due)} each period ends.${ownEnds}`;
  const isUsed = policy.editions.some(({ events }) => [...events.values()].some((event) => !event.due));
  return isUsed || recurring.renewal
    ? `must sign. Where no other time is given, that is ${within(due)} a return is called for.`
    : "must sign.";
}

function eventClause([name, { due, lookBack, on = [] }]: [string, EventRule], subject: Subject): Clause {
  const { trackedFrom } = subject.rulebook.recurring as RecurringRule;
  const days = on.toSorted().map((day) => (day < trackedFrom ? `${day} (too early to be tracked)` : day));
  const event = DERIVED_EVENTS.get(comparableRole(name)) ?? `The event ${subject.quote(name)}`;
  const toAll = days.length > 0 ? `, which happens to everybody on ${subject.some(days)},` : "";
  const when = due ? `${within(due)} it happens` : "within the time for their role";
  const counts = lookBack ? `. One that was filed up to ${time(lookBack)} before counts` : "";
  return clause("events", `${event}${toAll} calls for a new return ${when}${counts}`);
}

/** The clauses of those terms that are given, which are the ones that an amendment can change. */
export function termsClauses(terms: Omit<Amendment, "from">, subject: Subject): Clause[] {
  const { events, joiners, leavers, grace, questions } = terms;
  const { quote, some } = subject;
  const orOff = (option: Clause["option"], each: Clause[]) => (each.length > 0 ? each : clause(option));
  const questionClause = ([question, answers]: [string, readonly string[]]) =>
    clause("questions", `${quote(question)} is expected to be ${some(answers.map(quote), "or")}`);
  return [
    events &&
      orOff(
        "events",
        Object.entries(events).map((event) => eventClause(event, subject)),
      ),
    joiners && clause("joiners.due", joiners.due && within(joiners.due)),
    joiners?.due && clause("joiners.lookBack", time(joiners.lookBack)),
    joiners && clause("joiners.skipWithin", time(joiners.skipWithin)),
    leavers && clause("leavers", within(leavers.due)),
    grace && clause("grace", !!(grace.months || grace.days) && time(grace)),
    questions && orOff("questions", Object.entries(questions).map(questionClause)),
  ].flatMap((each) => each ?? []);
}

function recurringClauses(recurring: RecurringRule, subject: Subject): Clause[] {
  const {
    periodsEnd,
    signEarly,
    renewal,
    maxAge,
    trackedFrom,
    events = {},
    joiners = {},
    leavers,
  } = recurring;
  const passedOver = periodsEnd
    ? `, so the period to ${toIso(lastBefore(periodsEnd, toDay(trackedFrom) as Day))} is not checked, even if it fell due later`
    : "";
  return [
    clause("periodsEnd", periodsEnd && periodEnds(periodsEnd)),
    clause("signEarly", time(signEarly)),
    clause("renewal", time(renewal)),
    clause("maxAge", time(maxAge)),
    ...termsClauses({ events, joiners }, subject),
    clause("leavers", leavers && within(leavers.due)),
    clause("trackedFrom", trackedFrom + passedOver),
  ];
}

/** Every option of the rulebook as it was first written, whether or not it is used. */
export function rulebookClauses(subject: Subject): Clause[] {
  const { recurring, grace, questions = {}, calendar, disposeWithin, kinds } = subject.rulebook;
  return [
    ...(recurring ? recurringClauses(recurring, subject) : []),
    clause("calendar.rollForward", calendar?.rollForward && "on"),
    ...termsClauses({ grace, questions }, subject),
    clause("disposeWithin", time(disposeWithin)),
    clause("kinds", kinds && subject.some(kinds.map(subject.quote), "or")),
  ];
}
