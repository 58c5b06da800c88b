import type { CycleKind, Problem, Reason } from "../decision.js";
import { FINDING_SENTENCES } from "./findings.js";
import { coverNeeded, type Known } from "./known.js";

const PROBLEMS_QUOTED = 3;

const FIELDS_IN_WORDS: Record<string, string> = {
  cycleOpenedOn: "cycle opened",
  rosterEvents: "roster changes",
};

const OWED_FOR: Record<CycleKind, string> = {
  recorded: "the cycle that opened on",
  joining: "joining on",
  period: "the period to",
  leaving: "leaving on",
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

function noReturn({ status, dueOn, cycles, arithmetic }: Known): string {
  const owedFor = `${OWED_FOR[arithmetic.kind]} ${arithmetic.countsFrom}`;
  if (status === "not_yet_due") return `The return for ${owedFor} is not due until ${dueOn}.`;
  const missed = cycles.filter((cycle) => cycle.status === "missing").length;
  const others = missed > 1 ? ` In all, ${missed} returns are missing.` : "";
  return `No return has been filed for ${owedFor}. It was due on ${dueOn}.${others}`;
}

/** What each reason means for one person. */
export const REASON_SENTENCES: Record<Reason, (decision: Known) => string> = {
  role_exempt: ({ role }) => `The role ${role} is exempt.`,
  role_vacated: ({ evidence }) => `They left the role${on(evidence.movement.on)}.`,
  new_joiner: ({ evidence }) =>
    `They joined${on(evidence.movement.on)}, and are inside the new-joiner window.`,
  not_yet_joined: ({ evidence }) => `They do not join until ${evidence.movement.on}.`,
  waived: ({ evidence }) => `The requirement is waived until ${evidence.waivedUntil}.`,
  unreadable_fact: ({ problems }) => `Some of their facts could not be read (${problemsInWords(problems)}).`,
  roster_events_unclear: () => "The dates of their roster changes do not show when they were in the role.",
  role_unknown: ({ role, rulebookId }) =>
    role === null ? "The register gives no role." : `The role "${role}" is not in rulebook ${rulebookId}.`,
  cycle_not_recorded: () => "The register does not say when their cycle opened.",
  kind_not_stated: ({ evidence }) =>
    `The return filed ${evidence.incompleteReturn.filedOn} does not say what kind of return it is.`,
  closed: () => "Each return that was missed has been closed.",
  period_not_stated: ({ evidence }) =>
    `The return filed ${evidence.incompleteReturn.filedOn} does not say what period it covers.`,
  declaration_not_stated: ({ evidence }) =>
    `The return filed ${evidence.incompleteReturn.filedOn} does not say what is declared.`,
  no_return: noReturn,
  returns_disagree: (decision) => FINDING_SENTENCES.returns_disagree(decision),
  declared_after_disposal: (decision) => FINDING_SENTENCES.declared_after_disposal(decision),
  undeclared_holding: (decision) => FINDING_SENTENCES.undeclared_holding(decision),
  filed_late: (decision) => FINDING_SENTENCES.filed_late(decision),
  wrong_period: (decision) => FINDING_SENTENCES.wrong_period(decision),
  in_order: (decision) => {
    const { kind, countsFrom } = decision.arithmetic;
    const owedFor =
      kind === "recorded" ? `the cycle to ${coverNeeded(decision)}` : `${OWED_FOR[kind]} ${countsFrom}`;
    return `The return filed ${decision.evidence.governingReturn.filedOn} is in order for ${owedFor}.`;
  },
};
