// Who owes what, and by when: the roles, the cycles, the due dates, and how amendments change them.
import { toIso } from "../../dates/day.js";
import { WEEKDAYS } from "../../dates/due.js";
import { listed } from "../../explain/phrases.js";
import type { Amendment, RoleRule } from "../../rulebook/rulebook.js";
import { duty, rulebookClauses, termsClauses } from "./clauses.js";
import type { Subject } from "./markup.js";
import type { Clause } from "./options.js";

function inFull(clauses: readonly Clause[], { code }: Subject): string[] {
  return clauses.map(
    ({ says, option, isOff, finePrint }) =>
      `${says} (option ${code(option)}${isOff ? " is off" : ""}).${finePrint ? ` ${finePrint}` : ""}`,
  );
}

function rolesInWords(roles: Record<string, RoleRule> = {}, subject: Subject): string[] {
  const { quote } = subject;
  return Object.entries(roles).map(([name, role]) => {
    const aliases = role.aliases?.length ? ` (also called ${listed(role.aliases.map(quote), "or")})` : "";
    return `${quote(name)}${aliases} ${duty(role, subject)}`;
  });
}

export function rolesSection(subject: Subject): string[] {
  const { rulebook, heading, list, paragraph } = subject;
  return [
    heading("Who owes a return", 2),
    list(rolesInWords(rulebook.roles, subject)),
    paragraph(
      "A role that need not sign is exempt. Any other role is unknown, and is never taken to be exempt. In a role's name, letter case makes no difference, and a space, a hyphen and an underscore are alike.",
    ),
    paragraph(
      rulebook.recurring
        ? "Where the register gives somebody's earlier roles, each cycle follows the role that they had on the day it ends, and no cycle ends while they are exempt. A move from an exempt role to one that owes returns is a promotion, and the rules for joiners apply to it."
        : "Where the register gives somebody's earlier roles, only the role that they had on the day of the check decides.",
    ),
  ];
}

const RECORDED_CYCLE = [
  "Returns do not recur. Each person owes one return, for the cycle whose opening date the register records.",
  "The cycle ends on the day that the role's rule gives, before any move to a working day or extension. Every return that the person filed counts for it.",
];

const RECURRING_CYCLES = [
  "A person is in post from the day they join until the day before they leave. They were in post from the start, unless their first movement is a joining.",
  "A day is covered if they are tracked, are in post or leave on it, and are not exempt. An event or a renewal calls for a return only on a covered day. If its deadline falls in a dated waiver, the time is counted again from the day after.",
  "A return counts for an event if it was filed on that day or later, and covers to it or later. Where an earlier return may count, only the filing day matters.",
  "Each cycle ends on the day that it is for. Cycles are taken in order of their ends: on one day a joining, a period, a leaving, an event and then a renewal. The current cycle is the last one that has a return.",
  "A cycle is timed by its first return that is neither signed too soon nor too old, or else by its first return.",
];

export function cyclesSection(subject: Subject): string[] {
  const { rulebook, heading, list, paragraph } = subject;
  return [
    heading("What is owed", 2),
    paragraph("Each return that is owed is called a cycle. The day of the check is the as-at date."),
    list([
      ...inFull(rulebookClauses(subject), subject),
      ...(rulebook.recurring ? RECURRING_CYCLES : RECORDED_CYCLE),
    ]),
  ];
}

export function deadlinesSection(subject: Subject): string[] {
  const { rulebook, policy, code, heading, list } = subject;
  const weekend = WEEKDAYS.filter((day) => policy.calendar.weekend.includes(day)).map((day) =>
    day.replace(/./, (initial) => initial.toUpperCase()),
  );
  const holidays = [...policy.calendar.holidays].map(toIso).sort();
  const whose = rulebook.recurring
    ? " It belongs to the cycle whose due date is nearest the extension's own date or, if it has none, the day that it runs until. It passes over a cycle that fell due more than 90 days before, and a renewal that was met in time. On a tie it belongs to the first."
    : "";
  return [
    heading("Due dates", 2),
    list([
      "Days are calendar days. Months are added before days, and where a month is too short its last day is taken.",
      `${weekend.length > 0 ? `The weekend is ${listed(weekend)}` : "There is no weekend"} (option ${code("calendar.weekend")}).`,
      `${holidays.length > 0 ? `Holidays fall on ${listed(holidays)}` : "No holidays are listed"} (option ${code("calendar.holidays")}).`,
      `An extension raises the due date to the day that it runs until, and never lowers it.${whose}`,
    ]),
  ];
}

function amendmentInWords(amendment: Amendment, subject: Subject): string[] {
  const changes = [
    ...rolesInWords(amendment.roles, subject),
    ...inFull(termsClauses(amendment, subject), subject),
  ];
  return changes.length > 0
    ? [subject.paragraph(`From ${amendment.from}:`), subject.list(changes)]
    : [subject.paragraph(`From ${amendment.from}, nothing changes.`)];
}

export function amendmentsSection(subject: Subject): string[] {
  const { rulebook, amendments, code, heading, paragraph } = subject;
  if (amendments.length === 0) return [];
  const applies = rulebook.recurring
    ? "A cycle follows the rules of the day on which it ends, so one that ended before an amendment keeps its dates."
    : "A cycle follows the rules of the day on which it opened.";
  return [
    heading("Amendments", 2),
    paragraph(
      `The rules above apply until they are amended (option ${code("amendments")}). Each change below replaces the earlier rule whole, and a role keeps its other names. ${applies} A return is asked the questions of the day on which it was filed. An amendment from after the as-at date has no effect yet.`,
    ),
    ...amendments.flatMap((amendment) => amendmentInWords(amendment, subject)),
  ];
}
