// Why somebody has their status, where each cycle stands, and how the dates were worked out, in words.
import type { CycleDecision, CycleKind, Reason } from "../decision.js";
import { mattersInWords } from "../findings/words.js";
import { doubtInWords } from "./doubts.js";
import { hintsOf } from "./hints.js";
import { closureInWords, coverNeeded, entryFor, type Known, lapseOf, openMatters, owedFor } from "./known.js";
import { dueInWords, periodInWords } from "./phrases.js";

function on(date: string | null): string {
  return date === null ? "" : ` on ${date}`;
}

function noReturn(decision: Known): string {
  const { status, dueOn, cycles, arithmetic } = decision;
  const { kind, countsFrom } = arithmetic;
  const what =
    kind === "recorded" ? `the cycle that opened on ${countsFrom}` : owedFor(arithmetic, countsFrom);
  if (status === "not_yet_due") return `The return for ${what} is not due until ${dueOn}.`;
  const missed = cycles.filter((cycle) => cycle.status === "missing").length;
  const others = missed > 1 ? ` In all, ${missed} returns are missing.` : "";
  const matter = openMatters(decision, "no_return").find(({ endsOn }) => endsOn === coverNeeded(decision));
  return `No return has been filed for ${what}. It was due on ${dueOn}.${matter ? lapseOf(matter) : ""}${others}`;
}

/** Who closed the matters of a cycle that would otherwise hold it, each after a space. */
function closuresOf(endsOn: string, code: string, { matters }: Known): string {
  const matter = matters.find((each) => each.code === code && each.endsOn === endsOn);
  return matter?.closedBy ? ` ${closureInWords(matter.closedBy)}` : "";
}

function closed(decision: Known): string {
  const endsOn = coverNeeded(decision);
  return `No return was filed for ${owedFor(decision.arithmetic, endsOn)}, and none is asked for.${closuresOf(endsOn, "no_return", decision)}`;
}

/** A row of gate 4 or 5 reads as its open matters, which are not also a finding. */
function openOnes(decision: Known): string {
  return mattersInWords(decision.reason, openMatters(decision, decision.reason), decision);
}

/** The rows of gate 2 are in `doubts.ts`. */
const REASON_SENTENCES: Partial<Record<Reason, (decision: Known) => string>> = {
  role_exempt: ({ role }) => `The role ${role} is exempt.`,
  role_vacated: ({ evidence }) => `They left the role${on(evidence.movement.on)}.`,
  new_joiner: ({ evidence }) =>
    `They joined${on(evidence.movement.on)}, and are inside the new-joiner window.`,
  not_yet_joined: ({ evidence }) => `They do not join until ${evidence.movement.on}.`,
  waived: ({ evidence }) => `The requirement is waived until ${evidence.waivedUntil}.`,
  no_return: noReturn,
  closed,
  nothing_owed: () => "Nothing has called for a return from them.",
  returns_disagree: openOnes,
  declared_after_disposal: openOnes,
  undeclared_holding: openOnes,
  filed_late: openOnes,
  wrong_period: openOnes,
  in_order: (decision) =>
    `The return filed ${decision.evidence.governingReturn.filedOn} is in order for ${owedFor(decision.arithmetic, coverNeeded(decision))}.`,
};

export function summaryOf(decision: Known): string {
  const { reason } = decision;
  const summary = entryFor(reason, REASON_SENTENCES)?.(decision) ?? doubtInWords(reason, decision);
  const causes = hintsOf(decision).map(({ cause }) => cause);
  return [summary, ...causes.filter((cause) => !summary.includes(cause))].join(" ");
}

const CYCLE_STANDINGS: Partial<Record<Reason, string>> = {
  no_return: "It has not been filed.",
  closed: "It was not filed.",
  returns_disagree: "It was filed, but the returns for it disagree.",
  declared_after_disposal: "It was filed, but declares a holding that had been disposed of.",
  undeclared_holding: "It was filed, but leaves out a holding.",
  filed_late: "It was filed late.",
  wrong_period: "The return on file does not cover it.",
  in_order: "It was filed.",
};

export function cycleInWords(cycle: CycleDecision, decision: Known): string {
  const { kind, endsOn, dueOn, graceEndsOn, status, reason } = cycle;
  const due = `A return for ${owedFor(cycle, endsOn)} ${dueOn < decision.asAt ? "was" : "is"} due on ${dueOn}.`;
  // Lateness that was closed, or that the rulebook makes no status, is still said.
  const wasLate =
    reason === "in_order" &&
    decision.matters.some(
      (matter) =>
        matter.code === "filed_late" &&
        matter.endsOn === endsOn &&
        matter.grounds.some((ground) => ground.kind === kind && ground.graceEndsOn === graceEndsOn),
    );
  const standing = entryFor(wasLate ? "filed_late" : reason, CYCLE_STANDINGS) ?? `Its status is ${status}.`;
  const closure =
    wasLate || reason === "closed" ? closuresOf(endsOn, wasLate ? "filed_late" : "no_return", decision) : "";
  return `${due} ${standing}${closure}`;
}

const COUNTS_FROM: Record<Exclude<CycleKind, "event">, string> = {
  recorded: "the cycle opened",
  joining: "they joined",
  period: "the period's end",
  leaving: "they left",
  renewal: "the policy began to apply to them",
};

/** How the rule gives its day, in one sentence or, where a waiver put the day off, two. */
function ruleInWords({
  kind,
  event,
  countsFrom,
  due,
  dueByRule,
  renews,
  resumedOn,
}: Known["arithmetic"]): string[] {
  const from = event ? `the event "${event}"` : (entryFor(kind, COUNTS_FROM) ?? COUNTS_FROM.recorded);
  const isSameDay = !due.on && !due.months && !due.days;
  const counted = (start: string) =>
    isSameDay
      ? `due on the same day as ${start}.`
      : `due ${due.on ? "on " : ""}${dueInWords(due)} ${start}: ${dueByRule}.`;
  const owed = renews
    ? `A return is owed ${periodInWords(renews.after)} after the last one was ${renews.missed ? "missed" : "filed"} on ${renews.from}: ${countsFrom}.`
    : `A return is owed because of ${owedFor({ kind, ...(event && { event }) }, countsFrom)}.`;
  if (resumedOn)
    return [owed, `Its deadline fell in a waiver, so it is ${counted(`they were back on ${resumedOn}`)}`];
  return [renews ? owed : `The return is ${counted(`${from} on ${countsFrom}`)}`];
}

export function arithmeticInWords({ arithmetic, graceEndsOn }: Known): string[] {
  const { rolledTo, extendedTo, grace } = arithmetic;
  const steps = ruleInWords(arithmetic);
  if (rolledTo) steps.push(`That is not a working day, so it moves to ${rolledTo}.`);
  if (extendedTo) steps.push(`An extension raises it to ${extendedTo}.`);
  const withGrace = grace.months || grace.days ? `${periodInWords(grace)} of` : "no";
  steps.push(`With ${withGrace} grace, the last day to file in time is ${graceEndsOn}.`);
  return steps;
}
