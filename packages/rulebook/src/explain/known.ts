// A decision as the sentences see it, and the pieces of wording about it that several of them share.
import type { IsoDate } from "../dates/day.js";
import type { CycleKind, Decision, Matter, MatterCode } from "../decision.js";
import type { Arithmetic, Evidence, Ground } from "../evidence.js";

export interface KnownMatter extends Matter {
  grounds: Required<Ground>[];
}

/** A sentence is asked for only when the keys that it reads are there. */
export type Known = Omit<Decision, "evidence" | "arithmetic" | "matters"> & {
  evidence: Required<Evidence>;
  arithmetic: Arithmetic;
  matters: KnownMatter[];
};

/** A decision that was stored without matters has one example of each kind in its evidence. */
function mattersInEvidence({ evidence }: Decision): KnownMatter[] {
  const {
    governingReturn,
    lateFiling,
    disagreement,
    declaredAfterDisposal,
    undeclaredHolding,
    unmatchedDisposal,
  } = evidence;
  const matter = (code: MatterCode, grounds: Ground[], about: string | null = null) =>
    ({ code, endsOn: null, about, since: null, closedBy: null, grounds }) as KnownMatter;
  return [
    lateFiling && matter("filed_late", [lateFiling]),
    governingReturn && matter("wrong_period", []),
    disagreement && matter("returns_disagree", disagreement),
    declaredAfterDisposal &&
      matter("declared_after_disposal", [declaredAfterDisposal], declaredAfterDisposal.relationship),
    undeclaredHolding && matter("undeclared_holding", [], undeclaredHolding.relationship),
    unmatchedDisposal && matter("unmatched_disposal", [unmatchedDisposal], unmatchedDisposal.relationship),
    ...(governingReturn?.items ?? []).map((item) => matter("declares_interest", [], item)),
  ].filter((each) => each !== undefined);
}

export function knownOf(decision: Decision): Known {
  const matters = decision.matters?.map((matter, index) => ({
    grounds: decision.evidence.grounds?.[index] ?? [],
    ...matter,
  }));
  return { ...decision, matters: matters ?? mattersInEvidence(decision) } as Known;
}

export function openMatters({ matters }: Known, code: string): KnownMatter[] {
  return matters.filter((matter) => matter.code === code && matter.closedBy === null);
}

/** The entry of a table for a code, which may come from a later release or from the firm itself. */
export function entryFor<Entry>(code: string, table: Partial<Record<string, Entry>>): Entry | undefined {
  return Object.hasOwn(table, code) ? table[code] : undefined;
}

const OWED_FOR: Record<CycleKind, string> = {
  recorded: "the cycle to",
  joining: "joining on",
  period: "the period to",
  leaving: "leaving on",
};

/** What a return is owed for: `the period to 2026-03-31`. */
export function owedFor(kind: CycleKind, endsOn: IsoDate | null): string {
  return `${entryFor(kind, OWED_FOR) ?? OWED_FOR.recorded} ${endsOn}`;
}

/** The day that a return must cover to, for the deciding cycle. */
export function coverNeeded({ arithmetic: { kind, countsFrom, dueByRule } }: Known): IsoDate {
  return kind === "recorded" ? dueByRule : countsFrom;
}
