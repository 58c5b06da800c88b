// Who owes what, and by when: the roles, the cycles, the due dates, and how amendments change them.

import { type IsoDate, toIso } from "../../dates/day.js";
import { type Period, WEEKDAYS, type YearlyDay } from "../../dates/due.js";
import { dueInWords, listed, periodInWords, yearlyDayInWords } from "../../explain/phrases.js";
import type { Amendment, JoinersRule, RecurringRule, RoleRule } from "../../rulebook/rulebook.js";
import type { Subject } from "./markup.js";
import { questionsInWords } from "./reading.js";

function periodEndsInWords(days: readonly YearlyDay[]): string {
  return listed([...new Set(days)].sort().map(yearlyDayInWords));
}

function duty({ due, periodsEnd }: RoleRule, { policy }: Subject): string {
  if (!due) return "exempt, and owes no return.";
  const when = `a return is due ${due.on ? "on " : ""}${dueInWords(due)}`;
  if (!policy.recurring) return `${when} their cycle opens.`;
  const ownEnds = periodsEnd ? ` This role's own periods end on ${periodEndsInWords(periodsEnd)}.` : "";
  return `${when} each period ends.${ownEnds}`;
}

function roleInWords(name: string, role: RoleRule, subject: Subject): string {
  const { quote } = subject;
  const aliases = role.aliases?.length ? ` (also called ${listed(role.aliases.map(quote), "or")})` : "";
  return `${quote(name)}${aliases}: ${duty(role, subject)}`;
}

export function rolesSection(subject: Subject): string[] {
  const { rulebook, policy, heading, list, paragraph } = subject;
  return [
    heading("Who owes a return", 2),
    list(Object.entries(rulebook.roles).map(([name, role]) => roleInWords(name, role, subject))),
    paragraph(
      "Any other role is unknown, and is never taken to be exempt. In a role's name, letter case makes no difference, and a space, a hyphen and an underscore are alike.",
    ),
    paragraph(
      policy.recurring
        ? "Where the register gives somebody's earlier roles, each cycle follows the role that they had on the day it ends, and no cycle ends while they are exempt. A move from an exempt role to one that owes returns is a promotion, and the rules for joiners apply to it."
        : "Where the register gives somebody's earlier roles, only the role that they had on the day of the check decides.",
    ),
  ];
}

function recordedCycle({ code }: Subject): string[] {
  return [
    `Returns do not recur by the calendar (option ${code("recurring")} is off). Each person owes one return, for the cycle whose opening date the register records.`,
    "The cycle ends on the day that the role's rule gives, before any move to a working day or extension. Every return that the person filed answers it.",
  ];
}

function answersToJoining({ lookBack }: JoinersRule, { code }: Subject): string {
  return lookBack
    ? `A return answers it only if it covers to a day no more than ${periodInWords(lookBack)} before they join, or to a later day, whenever it was filed (option ${code("joiners.lookBack")}).`
    : `Any return filed on that day or later, or covering to it or later, answers it (option ${code("joiners.lookBack")} is off).`;
}

function joinersInWords(joiners: JoinersRule, subject: Subject): string[] {
  const { code } = subject;
  const { due, skipWithin } = joiners;
  return [
    due
      ? `Somebody who joins while tracked owes a return ${periodInWords(due)} after joining (option ${code("joiners.due")}). That cycle ends on the day they join. ${answersToJoining(joiners, subject)}`
      : `No return is owed for joining (option ${code("joiners.due")} is off).`,
    skipWithin
      ? `A joiner owes nothing for a period that ends up to and including ${periodInWords(skipWithin)} after they join (option ${code("joiners.skipWithin")}).`
      : `A joiner owes a return for the period in which they join, however little of it is left (option ${code("joiners.skipWithin")} is off).`,
  ];
}

function leaversInWords({ leavers, trackedFrom }: RecurringRule, { code }: Subject): string {
  return leavers
    ? `Somebody who leaves on or after ${trackedFrom} owes a last return ${periodInWords(leavers.due)} after leaving (option ${code("leavers.due")}), and still owes any that they missed. That cycle ends on the day they leave. Any return covering to that day or later answers it.`
    : `Somebody who has left owes nothing, not even a return that they missed (option ${code("leavers")} is off).`;
}

function recurringCycles(recurring: RecurringRule, subject: Subject): string[] {
  const { code } = subject;
  return [
    `Periods end every year on ${periodEndsInWords(recurring.periodsEnd ?? [])} (option ${code("periodsEnd")}).`,
    `People are tracked from ${recurring.trackedFrom} (option ${code("trackedFrom")}), or from the opening date that the register gives them if that is later. The day itself is included.`,
    "A return is owed for each period that ends while the person is tracked and in post, up to the first that ends on or after the as-at date. A return answers a period if it covers to that period's end or later, but not as far as the next period's end.",
    "A person is in post from the day they join until the day before they leave. They were in post from the start, unless their first movement is a joining.",
    ...joinersInWords(recurring.joiners ?? {}, subject),
    leaversInWords(recurring, subject),
    "If one dated waiver spans both the end of a period and its due date, no return is owed for it, and one that is filed is never late.",
    "Cycles are taken in order of their ends: on one day a joining, then a period, then a leaving. The current cycle is the last one that is answered.",
  ];
}

export function cyclesSection(subject: Subject): string[] {
  const { rulebook, heading, list, paragraph } = subject;
  return [
    heading("Which returns are owed", 2),
    paragraph("Each return that is owed is called a cycle. The day of the check is the as-at date."),
    list(rulebook.recurring ? recurringCycles(rulebook.recurring, subject) : recordedCycle(subject)),
  ];
}

function calendarInWords({ policy: { calendar }, code }: Subject): string[] {
  const weekend = WEEKDAYS.filter((day) => calendar.weekend.includes(day)).map((day) =>
    day.replace(/./, (initial) => initial.toUpperCase()),
  );
  const holidays = [...calendar.holidays].map(toIso).sort();
  return [
    calendar.rollForward
      ? `A due date on a weekend or holiday moves to the next working day (option ${code("calendar.rollForward")}).`
      : `A due date stays where it falls, even on a weekend or holiday (option ${code("calendar.rollForward")} is off).`,
    `${weekend.length > 0 ? `The weekend is ${listed(weekend)}` : "There is no weekend"} (option ${code("calendar.weekend")}).`,
    `${holidays.length > 0 ? `Holidays fall on ${listed(holidays)}` : "No holidays are listed"} (option ${code("calendar.holidays")}).`,
  ];
}

function extensionsInWords({ policy }: Subject): string {
  const rule = "An extension raises the due date to the day that it runs until, and never lowers it.";
  return policy.recurring
    ? `${rule} It belongs to the cycle whose due date is nearest the extension's own date or, if it has none, the day that it runs until. On a tie it belongs to the first.`
    : rule;
}

function graceInWords(grace: Period, { code }: Subject): string {
  return grace.months || grace.days
    ? `Grace is ${periodInWords(grace)} from the due date (option ${code("grace")}). Its last day is the last day to file in time, and does not move to a working day.`
    : `There is no grace (option ${code("grace")}). The due date is the last day to file in time.`;
}

export function deadlinesSection(subject: Subject): string[] {
  return [
    subject.heading("Due dates", 2),
    subject.list([
      "Days are calendar days. Months are added before days, and where a month is too short its last day is taken.",
      ...calendarInWords(subject),
      extensionsInWords(subject),
      graceInWords(subject.rulebook.grace, subject),
    ]),
  ];
}

function changesInWords(
  { from, roles = {}, grace, joiners, leavers, questions }: Amendment,
  subject: Subject,
): string[] {
  const {
    rulebook: { recurring },
    quote,
  } = subject;
  return [
    ...Object.entries(roles).map(([name, role]) => `${quote(name)}: ${duty(role, subject)}`),
    ...(grace ? [graceInWords(grace, subject)] : []),
    ...(joiners ? joinersInWords(joiners, subject) : []),
    ...(leavers && recurring
      ? [leaversInWords({ ...recurring, leavers, trackedFrom: later(from, recurring.trackedFrom) }, subject)]
      : []),
    ...(questions ? questionsInWords(questions, subject) : []),
  ];
}

function later(a: IsoDate, b: IsoDate): IsoDate {
  return a > b ? a : b;
}

export function amendmentsSection(subject: Subject): string[] {
  const { rulebook, code, heading, list, paragraph } = subject;
  const amendments = [...(rulebook.amendments ?? [])].sort((a, b) => (a.from < b.from ? -1 : 1));
  if (amendments.length === 0) return [];
  const applies = rulebook.recurring
    ? "A cycle follows the rules of the day on which it ends, so one that ended before an amendment keeps its dates."
    : "A cycle follows the rules of the day on which it opened.";
  return [
    heading("Amendments", 2),
    paragraph(
      `The rules above apply until they are amended (option ${code("amendments")}). Each change below replaces the earlier rule whole, and a role keeps its other names. ${applies} A return is asked the questions of the day on which it was filed. An amendment from after the as-at date has no effect yet.`,
    ),
    ...amendments.flatMap((amendment) => {
      const changes = changesInWords(amendment, subject);
      return changes.length > 0
        ? [paragraph(`From ${amendment.from}:`), list(changes)]
        : [paragraph(`From ${amendment.from}, nothing changes.`)];
    }),
  ];
}
