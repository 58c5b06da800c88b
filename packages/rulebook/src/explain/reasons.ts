// Why somebody has their status, where each cycle stands, and how the dates were worked out, in words.
import type { CycleDecision, CycleKind, Problem, Reason } from "../decision.js";
import { coverNeeded, entryFor, type Known, openMatters, owedFor } from "./known.js";
import { closureInWords, mattersInWords, notKnown } from "./matters.js";
import { dueInWords, periodInWords } from "./phrases.js";

const PROBLEMS_QUOTED = 3;

const FIELDS_IN_WORDS: Record<string, string> = {
  cycleOpenedOn: "cycle opened",
  rosterEvents: "roster changes",
  earlierRoles: "earlier roles",
};

function on(date: string | null): string {
  return date === null ? "" : ` on ${date}`;
}

function problemsInWords(problems: readonly Problem[]): string {
  const quoted = problems
    .slice(0, PROBLEMS_QUOTED)
    .map(({ path, message }) => `${FIELDS_IN_WORDS[path] ?? path}: ${message}`);
  if (problems.length > PROBLEMS_QUOTED) quoted.push(`and ${problems.length - PROBLEMS_QUOTED} more`);
  return quoted.join("; ");
}

function roleUnknown({ role: onAsAt, rulebookId, evidence }: Known): string {
  const { role, until } = evidence.unknownRole ?? { role: onAsAt, until: null };
  if (role === null) return `The register gives no role${until ? ` for the time until ${until}` : ""}.`;
  return `The role "${role}"${until ? `, which they had until ${until},` : ""} is not in rulebook ${rulebookId}.`;
}

function noReturn({ status, dueOn, cycles, arithmetic: { kind, countsFrom } }: Known): string {
  const what = kind === "recorded" ? `the cycle that opened on ${countsFrom}` : owedFor(kind, countsFrom);
  if (status === "not_yet_due") return `The return for ${what} is not due until ${dueOn}.`;
  const missed = cycles.filter((cycle) => cycle.status === "missing").length;
  const others = missed > 1 ? ` In all, ${missed} returns are missing.` : "";
  return `No return has been filed for ${what}. It was due on ${dueOn}.${others}`;
}

/** Who closed the matters of a cycle that would otherwise hold it, each after a space. */
function closuresOf(endsOn: string, code: string, { matters }: Known): string {
  const matter = matters.find((each) => each.code === code && each.endsOn === endsOn);
  return matter?.closedBy ? ` ${closureInWords(matter.closedBy)}` : "";
}

function closed(decision: Known): string {
  const endsOn = coverNeeded(decision);
  return `No return was filed for ${owedFor(decision.arithmetic.kind, endsOn)}, and none is asked for.${closuresOf(endsOn, "no_return", decision)}`;
}

/** A row of gate 4 or 5 reads as its open matters, which are not also a finding. */
function openOnes(decision: Known): string {
  return mattersInWords(decision.reason, openMatters(decision, decision.reason), decision);
}

const REASON_SENTENCES: Record<Reason, (decision: Known) => string> = {
  role_exempt: ({ role }) => `The role ${role} is exempt.`,
  role_vacated: ({ evidence }) => `They left the role${on(evidence.movement.on)}.`,
  new_joiner: ({ evidence }) =>
    `They joined${on(evidence.movement.on)}, and are inside the new-joiner window.`,
  not_yet_joined: ({ evidence }) => `They do not join until ${evidence.movement.on}.`,
  waived: ({ evidence }) => `The requirement is waived until ${evidence.waivedUntil}.`,
  unreadable_fact: ({ problems }) => `Some of their facts could not be read (${problemsInWords(problems)}).`,
  roster_events_unclear: () => "The dates of their roster changes do not show when they were in the role.",
  role_unknown: roleUnknown,
  cycle_not_recorded: () => "The register does not say when their cycle opened.",
  kind_not_stated: ({ evidence }) =>
    `The return filed ${evidence.incompleteReturn.filedOn} does not say what kind of return it is.`,
  period_not_stated: ({ evidence }) =>
    `The return filed ${evidence.incompleteReturn.filedOn} does not say what period it covers.`,
  declaration_not_stated: ({ evidence }) =>
    `The return filed ${evidence.incompleteReturn.filedOn} does not say what is declared.`,
  no_return: noReturn,
  closed,
  returns_disagree: openOnes,
  declared_after_disposal: openOnes,
  undeclared_holding: openOnes,
  filed_late: openOnes,
  wrong_period: openOnes,
  in_order: (decision) =>
    `The return filed ${decision.evidence.governingReturn.filedOn} is in order for ${owedFor(decision.arithmetic.kind, coverNeeded(decision))}.`,
};

function countedElsewhere({ filedOn, coversTo, countedFor }: Known["evidence"]["countedElsewhere"]): string {
  const why = coversTo === null ? "states no period, so by its filing day" : `covers to ${coversTo}, so`;
  return `The return filed ${filedOn} ${why} it counts for ${countedFor ? owedFor("period", countedFor) : "no period that is owed"}.`;
}

export function summaryOf(decision: Known): string {
  const { status, reason, evidence } = decision;
  const summary =
    entryFor(reason, REASON_SENTENCES)?.(decision) ??
    `Their status is ${status}. ${notKnown("reason", reason)}`;
  return evidence.countedElsewhere ? `${summary} ${countedElsewhere(evidence.countedElsewhere)}` : summary;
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

export function cycleInWords(
  { kind, endsOn, dueOn, graceEndsOn, status, reason }: CycleDecision,
  decision: Known,
): string {
  const due = `A return for ${owedFor(kind, endsOn)} ${dueOn < decision.asAt ? "was" : "is"} due on ${dueOn}.`;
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

const COUNTS_FROM: Record<CycleKind, string> = {
  recorded: "the cycle opened",
  joining: "they joined",
  period: "the period's end",
  leaving: "they left",
};

export function arithmeticInWords({ arithmetic, graceEndsOn }: Known): string[] {
  const { kind, countsFrom, due, dueByRule, rolledTo, extendedTo, grace } = arithmetic;
  const from = entryFor(kind, COUNTS_FROM) ?? COUNTS_FROM.recorded;
  const steps = [
    `The return is due ${due.on ? "on " : ""}${dueInWords(due)} ${from} on ${countsFrom}: ${dueByRule}.`,
  ];
  if (rolledTo) steps.push(`That is not a working day, so it moves to ${rolledTo}.`);
  if (extendedTo) steps.push(`An extension raises it to ${extendedTo}.`);
  const withGrace = grace.months || grace.days ? `${periodInWords(grace)} of` : "no";
  steps.push(`With ${withGrace} grace, the last day to file in time is ${graceEndsOn}.`);
  return steps;
}
