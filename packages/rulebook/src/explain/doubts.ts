// The rows of gate 2 in words: what the register does not say, what to do about it, and what would mend it.
import type { Problem, Reason } from "../decision.js";
import { entryFor, type Known, notKnown } from "./known.js";

interface Doubt {
  sentence(decision: Known): string;
  next: string;
  remedy(decision: Known): string;
}

const PROBLEMS_QUOTED = 3;

const FIELDS_IN_WORDS: Record<string, string> = {
  cycleOpenedOn: "cycle opened",
  rosterEvents: "roster changes",
  earlierRoles: "earlier roles",
};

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

function incomplete({ evidence }: Known): string {
  return `return filed ${evidence.incompleteReturn.filedOn}`;
}

export const DOUBTS: Partial<Record<Reason, Doubt>> = {
  unreadable_fact: {
    sentence: ({ problems }) => `Some of their facts could not be read (${problemsInWords(problems)}).`,
    next: "Correct the entries that could not be read, and check again.",
    remedy: () => "A readable entry in place of each one that is named.",
  },
  roster_events_unclear: {
    sentence: () => "The dates of their roster changes do not show when they were in the role.",
    next: "Find out when they joined and left, and record it.",
    remedy: () =>
      "A date on every joining and vacancy, with the last joining and the last vacancy on different days.",
  },
  role_unknown: {
    sentence: roleUnknown,
    next: "Correct their role on the roster, or add it to the rulebook.",
    remedy: () => "A role that the rulebook has, by its name or an alias.",
  },
  cycle_not_recorded: {
    sentence: () => "The register does not say when their cycle opened.",
    next: "Find out when their cycle opened, and record it.",
    remedy: () => "The date on which their cycle opened, on the roster.",
  },
  kind_not_stated: {
    sentence: (decision) => `The ${incomplete(decision)} does not say what kind of return it is.`,
    next: "Open the return, and record what kind it is.",
    remedy: (decision) => `The kind of the ${incomplete(decision)}.`,
  },
  period_not_stated: {
    sentence: (decision) => `The ${incomplete(decision)} does not say what period it covers.`,
    next: "Open the return, and record the period that it covers.",
    remedy: (decision) => `The last day covered by the ${incomplete(decision)}.`,
  },
  declaration_not_stated: {
    sentence: (decision) => `The ${incomplete(decision)} does not say what is declared.`,
    next: "Open the return, and record what it declares.",
    remedy: (decision) => `What the ${incomplete(decision)} declares, even if that is nothing.`,
  },
};

/** It also speaks for a reason that this release does not know. */
export function doubtInWords(reason: string, decision: Known): string {
  return (
    entryFor(reason, DOUBTS)?.sentence(decision) ??
    `Their status is ${decision.status}. ${notKnown("reason", reason)}`
  );
}
