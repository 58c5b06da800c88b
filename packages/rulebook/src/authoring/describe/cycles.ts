import { toIso } from "../../dates/day.js";
import { periodInWords } from "../../explain/phrases.js";
import type { Recurring } from "../../rulebook/policy.js";
import { periodEndsInWords } from "./roles.js";
import type { Subject } from "./subject.js";

function recordedCycle({ code }: Subject): string[] {
  return [
    `Returns do not recur by the calendar (option ${code("recurring")} is off). Each person owes one return, for the cycle whose opening date the register records.`,
    "The cycle ends on the day that the role's rule gives, before any move to a working day or extension. Every return that the person filed answers it.",
  ];
}

function joiners(recurring: Recurring, { code }: Subject): string[] {
  const { due, skipWithin } = recurring.joiners ?? {};
  return [
    due
      ? `Somebody who joins while tracked owes a return ${periodInWords(due)} after joining (option ${code("joiners.due")}). That cycle ends on the day they join. Any return filed on that day or later, or covering to it or later, answers it.`
      : `No return is owed for joining (option ${code("joiners.due")} is off).`,
    skipWithin
      ? `A joiner owes nothing for a period that ends up to and including ${periodInWords(skipWithin)} after they join (option ${code("joiners.skipWithin")}).`
      : `A joiner owes a return for the period in which they join, however little of it is left (option ${code("joiners.skipWithin")} is off).`,
  ];
}

function leavers(recurring: Recurring, { code }: Subject): string {
  const { trackedFrom } = recurring;
  const due = recurring.leavers?.due;
  return due
    ? `Somebody who leaves on or after ${toIso(trackedFrom)} owes a last return ${periodInWords(due)} after leaving (option ${code("leavers.due")}), and still owes any that they missed. That cycle ends on the day they leave. Any return covering to that day or later answers it.`
    : `Somebody who has left owes nothing, not even a return that they missed (option ${code("leavers")} is off).`;
}

function recurringCycles(recurring: Recurring, subject: Subject): string[] {
  const { code } = subject;
  return [
    `Periods end every year on ${periodEndsInWords(recurring.periodsEnd)} (option ${code("periodsEnd")}).`,
    `People are tracked from ${toIso(recurring.trackedFrom)} (option ${code("trackedFrom")}), or from the opening date that the register gives them if that is later. The day itself is included.`,
    "A return is owed for each period that ends while the person is tracked and in post, up to the first that ends on or after the as-at date. A return answers a period if it covers to that period's end or later, but not as far as the next period's end.",
    "A person is in post from the day they join until the day before they leave. They were in post from the start, unless their first movement is a joining.",
    ...joiners(recurring, subject),
    leavers(recurring, subject),
    "An unanswered period is not owed if one dated waiver spans both its end and its due date.",
    "Cycles are taken in order of their ends: on one day a joining, then a period, then a leaving. The current cycle is the last one that is answered.",
  ];
}

export function cyclesSection(subject: Subject): string[] {
  const { policy, heading, list, paragraph } = subject;
  return [
    heading("Which returns are owed", 2),
    paragraph("Each return that is owed is called a cycle. The day of the check is the as-at date."),
    list(policy.recurring ? recurringCycles(policy.recurring, subject) : recordedCycle(subject)),
  ];
}
