// A decision as the sentences see it, and the pieces of wording about it that several of them share.
import type { IsoDate } from "../dates/day.js";
import type { CycleKind, Decision, Matter, MatterCode } from "../decision.js";
import type { Arithmetic, Evidence, Ground } from "../evidence.js";
import type { Resolution } from "../facts/attester.js";
import { listed, quoted } from "./phrases.js";

export interface KnownMatter extends Matter {
  grounds: Required<Ground>[];
  closedUntil?: IsoDate | null | undefined;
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
    declaredAfterDisposal && matter("declared_after_disposal", [], declaredAfterDisposal.relationship),
    undeclaredHolding && matter("undeclared_holding", [], undeclaredHolding.relationship),
    unmatchedDisposal && matter("unmatched_disposal", [], unmatchedDisposal.relationship),
    ...(governingReturn?.items ?? []).map((item) => matter("declares_interest", [], item)),
  ].filter((each) => each !== undefined);
}

/** Where a stored matter of one of these codes does not say which return raised it, the governing return did. */
function governingGround(code: string, evidence: Evidence): Ground | undefined {
  const { governingReturn, declaredAfterDisposal, undeclaredHolding, unmatchedDisposal } = evidence;
  const examples = {
    wrong_period: { kind: "recorded" as const },
    declared_after_disposal: declaredAfterDisposal,
    undeclared_holding: undeclaredHolding,
    unmatched_disposal: unmatchedDisposal,
  };
  const example = entryFor<Ground>(code, examples);
  return example && { ...governingReturn, ...example };
}

export function knownOf(decision: Decision): Known {
  const { evidence } = decision;
  const matters =
    decision.matters?.map((matter, index) => ({
      grounds: evidence.grounds?.[index] ?? [],
      closedUntil: evidence.closedUntil?.[index],
      ...matter,
    })) ?? mattersInEvidence(decision);
  for (const matter of matters) {
    const fallback = governingGround(matter.code, evidence);
    if (fallback)
      matter.grounds = (matter.grounds.length > 0 ? matter.grounds : [{}]).map((each) => ({
        ...fallback,
        ...each,
      }));
  }
  return { ...decision, matters } as Known;
}

export function openMatters({ matters }: Known, code: string): KnownMatter[] {
  return matters.filter((matter) => matter.code === code && matter.closedBy === null);
}

/** The entry of a table for a code, which may come from a later release or from the firm itself. */
export function entryFor<Entry>(code: string, table: Partial<Record<string, Entry>>): Entry | undefined {
  return Object.hasOwn(table, code) ? table[code] : undefined;
}

export function notKnown(what: string, code: string): string {
  return `This version of attest has no words for the ${what} "${code}".`;
}

export function named(matters: readonly KnownMatter[]): string {
  return listed(matters.map(({ about }) => quoted(about)));
}

export function closureInWords({ by, on, until, note }: Resolution): string {
  const why = note?.trim() ? `: "${note.trim()}"` : "";
  return `Closed by ${by} on ${on}${until ? `, until ${until}` : ""}${why}${/[.?!]"$/.test(why) ? "" : "."}`;
}

const OWED_FOR: Record<Exclude<CycleKind, "event">, string> = {
  recorded: "the cycle to",
  joining: "joining on",
  period: "the period to",
  leaving: "leaving on",
  renewal: "the renewal on",
};

/** What a return is owed for: `the period to 2026-03-31`, `the event "report signed" on 2026-02-27`. */
export function owedFor(
  { kind = "recorded", event }: Pick<Ground, "kind" | "event">,
  endsOn: IsoDate | null,
): string {
  return `${event ? `the event "${event}" on` : (entryFor(kind, OWED_FOR) ?? OWED_FOR.recorded)} ${endsOn}`;
}

export function signedEarly({ filedOn, endsOn, opensOn }: Known["evidence"]["signedEarly"]): string {
  const limit = opensOn === endsOn ? "that period ended" : `signing opened on ${opensOn}`;
  return `The return filed ${filedOn} cannot speak for all of the period to ${endsOn}, because it was signed before ${limit}.`;
}

/** Says, after a space, that an open matter was closed for a time. */
export function lapseOf({ closedUntil }: KnownMatter): string {
  return closedUntil ? ` It was closed only until ${closedUntil}.` : "";
}

/** The day that a return must cover to, for the deciding cycle. */
export function coverNeeded({ arithmetic: { kind, countsFrom, dueByRule } }: Known): IsoDate {
  return kind === "recorded" ? dueByRule : countsFrom;
}
