// What lies behind each matter, and what each finding means, in words.
import type { FindingCode, MatterCode } from "../decision.js";
import type { Ground } from "../evidence.js";
import type { Resolution } from "../facts/attester.js";
import { coverNeeded, entryFor, type Known, type KnownMatter, openMatters, owedFor } from "./known.js";
import { itemsInWords, listed, quoted } from "./phrases.js";

/** Puts one or more matters of one code into words. */
type Wording = (matters: readonly KnownMatter[], decision: Known) => string;

/** The same sentence, as from two copies of a return, is said once. */
function sentences(each: readonly string[]): string {
  return [...new Set(each)].join(" ");
}

function eachGround(
  say: (ground: Required<Ground>, matter: KnownMatter, decision: Known) => string,
): Wording {
  return (matters, decision) =>
    sentences(matters.flatMap((matter) => matter.grounds.map((ground) => say(ground, matter, decision))));
}

export function named(matters: readonly KnownMatter[]): string {
  return listed(matters.map(({ about }) => quoted(about)));
}

function returnFor({ kind }: Ground, { endsOn }: KnownMatter): string {
  return kind && kind !== "recorded" ? `The return for ${owedFor(kind, endsOn)}` : "A return";
}

function disagreement({ grounds }: KnownMatter): string {
  const [first, ...others] = new Set(
    grounds.map((each) => `filed ${each.filedOn} declares ${itemsInWords(each.items)}`),
  );
  return `The return ${first}, but ${listed(others.map((other) => `the one ${other}`))}.`;
}

// The marks let a bundler leave the sentences out of a program that only decides.
const MATTER_SENTENCES: Record<MatterCode, Wording> = {
  no_return: /* @__PURE__ */ eachGround(
    ({ kind, dueOn }, { endsOn }) =>
      `No return has been filed for ${owedFor(kind, endsOn)}. It was due on ${dueOn}.`,
  ),
  filed_late: /* @__PURE__ */ eachGround(
    (ground, matter) =>
      `${returnFor(ground, matter)} was filed on ${ground.filedOn}, after the last day to file in time, ${ground.graceEndsOn}.`,
  ),
  filed_before_period: /* @__PURE__ */ eachGround(
    (ground, matter) =>
      `${returnFor(ground, matter)} was filed on ${ground.filedOn}, before ${ground.kind === "recorded" ? "the cycle opened" : "that period began"} on ${ground.beganOn}.`,
  ),
  wrong_period: (_, decision) => {
    const { filedOn, coversTo } = decision.evidence.governingReturn;
    return coversTo === null
      ? `The return filed ${filedOn} is from before the cycle opened on ${decision.arithmetic.countsFrom}.`
      : `The return filed ${filedOn} covers only to ${coversTo}, and the cycle runs to ${coverNeeded(decision)}.`;
  },
  returns_disagree: (matters) => sentences(matters.map(disagreement)),
  declared_after_disposal: /* @__PURE__ */ eachGround(({ disposedOn }, { about }, { evidence }) => {
    const { filedOn } = evidence.governingReturn;
    const { goneBefore } = evidence.declaredAfterDisposal;
    const limit = goneBefore === filedOn ? "it was filed" : `the period began on ${goneBefore}`;
    return `The return filed ${filedOn} declares "${about}", which was disposed of on ${disposedOn}, before ${limit}.`;
  }),
  undeclared_holding: (matters, { evidence: { governingReturn, undeclaredHolding } }) =>
    `The return filed ${governingReturn.filedOn} does not declare ${named(matters)}, which the register shows as held on ${undeclaredHolding.heldOn}.`,
  declares_interest: (matters) => `They declare ${itemsInWords(matters.map(({ about }) => about))}.`,
  unmatched_disposal: /* @__PURE__ */ eachGround(
    ({ disposedOn }, { about }, { evidence }) =>
      `"${evidence.unmatchedDisposal.declared}" is declared but not on file, and "${about}" was disposed of on ${disposedOn}. They may be one thing in two wordings.`,
  ),
  declaration_withdrawn: /* @__PURE__ */ eachGround(
    ({ filedOn }, { about, since }) =>
      `The return filed ${filedOn} declares "${about}", but the one filed ${since} for the same period does not, and no disposal is recorded.`,
  ),
  unexpected_answer: /* @__PURE__ */ eachGround(
    ({ filedOn, answer }, { about }) =>
      `The return filed ${filedOn} ${answer === null ? "gives no answer" : `answers "${answer}"`} to the question "${about}".`,
  ),
  restricted_interest: /* @__PURE__ */ eachGround(
    ({ filedOn, text }, { about }) =>
      `${filedOn ? `The return filed ${filedOn} declares` : "They have a holding on file,"} "${text}", which names the restricted entity "${about}".`,
  ),
};

export function notKnown(what: string, code: string): string {
  return `This version of attest has no words for the ${what} "${code}".`;
}

/** What lies behind some matters of one code. */
export function mattersInWords(code: string, matters: readonly KnownMatter[], decision: Known): string {
  return entryFor(code, MATTER_SENTENCES)?.(matters, decision) || notKnown("matter", code);
}

export function closureInWords({ by, on, note }: Resolution): string {
  return `Closed by ${by} on ${on}${note?.trim() ? `: "${note.trim()}"` : ""}.`;
}

function overdue(decision: Known, when: string): string {
  const open = openMatters(decision, "no_return");
  const lead = `${open.length > 1 ? `${open.length} returns were` : "A return was"} already overdue when ${when}.`;
  return open.length === 0 ? lead : `${lead} ${mattersInWords("no_return", open, decision)}`;
}

/** The findings that are not matters. */
const FINDING_SENTENCES: Record<Exclude<FindingCode, MatterCode>, (decision: Known) => string> = {
  filed_in_grace: () => "A return was filed after its due date, but inside grace.",
  extended: () => "An extension moved a due date.",
  holidays_not_listed: ({ dueOn }) =>
    `The rulebook lists no holidays for the year of ${dueOn}, so the due date may be too early.`,
  still_in_grace: ({ graceEndsOn }) => `A return filed by ${graceEndsOn} is still in time.`,
  cycle_old: ({ arithmetic }) =>
    `The cycle on record opened on ${arithmetic.countsFrom}, and the next one would be overdue by now. The register may not have been rolled over.`,
  left_while_overdue: (decision) =>
    overdue(decision, decision.reason === "role_exempt" ? "they became exempt" : "they left"),
  overdue_before_waiver: (decision) => overdue(decision, "the waiver began"),
  joiner_exemption_old: () =>
    "They are still marked as a new joiner, and the register does not show that they joined recently enough for that.",
  implausible_date: ({ evidence }) =>
    `The date ${evidence.implausibleDate} is over two years ahead, and may be a slip.`,
  later_facts_set_aside: ({ asAt }) => `Returns or roster changes dated after ${asAt} were set aside.`,
};

/** A finding that has matters gives the open ones, and then each closed one with who closed it. */
export function findingInWords(code: string, decision: Known): string {
  const matters = decision.matters.filter((matter) => matter.code === code);
  if (matters.length === 0) return entryFor(code, FINDING_SENTENCES)?.(decision) ?? notKnown("finding", code);

  const open = openMatters(decision, code);
  const closed = matters.flatMap((matter) =>
    matter.closedBy ? `${mattersInWords(code, [matter], decision)} ${closureInWords(matter.closedBy)}` : [],
  );
  return (open.length > 0 ? [mattersInWords(code, open, decision), ...closed] : closed).join(" ");
}
