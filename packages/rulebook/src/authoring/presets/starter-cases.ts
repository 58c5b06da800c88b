// The cases that every preset starts with. Their dates are written out for each preset, and never worked out
// by the rules that they test.
import type { IsoDate } from "../../dates/day.js";
import type { RulebookData } from "../../rulebook/rulebook.js";
import type { CasesData, RulebookCase } from "../cases/cases.js";

/** A preset as it is written, before its rulebook is parsed. */
export interface UnparsedPreset {
  rulebook: RulebookData;
  cases: CasesData;
}

/** The first return that somebody owes under a preset. */
export interface FirstReturn {
  /** What a good return says of itself. It has no `coversTo` where registers record only filing dates. */
  covering: { coversTo?: IsoDate; kind?: string };
  endsOn: IsoDate;
  dueOn: IsoDate;
  dayAfterDue: IsoDate;
  lastDayInTime: IsoDate;
  firstDayLate: IsoDate;
  /** When the return after it is due, if returns recur. */
  nextDueOn?: IsoDate;
}

export function deadlineCases(first: FirstReturn): RulebookCase[] {
  const { covering, dueOn } = first;
  return [
    {
      name: "Nothing filed, on the due date",
      asAt: dueOn,
      expect: { status: "not_yet_due", reason: "no_return", dueOn },
    },
    {
      name: "Nothing filed, the day after the due date",
      asAt: first.dayAfterDue,
      expect: { status: "missing", reason: "no_return", dueOn },
    },
    {
      name: "Filed on the last day that is in time",
      returns: [{ filedOn: first.lastDayInTime, ...covering }],
      expect: { status: "satisfied", reason: "in_order", needsOwnerReview: false },
    },
    {
      name: "Filed a day late",
      returns: [{ filedOn: first.firstDayLate, ...covering }],
      expect: { status: "stale", reason: "filed_late" },
    },
    {
      name: "Filed a day late, with an extension to that day",
      returns: [{ filedOn: first.firstDayLate, ...covering }],
      rosterEvents: [{ kind: "extended", on: dueOn, until: first.firstDayLate }],
      expect: { status: "satisfied", dueOn: first.firstDayLate },
    },
  ];
}

function closingCases(first: FirstReturn): RulebookCase[] {
  const { covering, endsOn, firstDayLate, nextDueOn } = first;
  const closing = { endsOn, by: "Compliance", ...(covering.kind && { kind: covering.kind }) };
  const late = [{ filedOn: firstDayLate, ...covering }];
  return [
    {
      name: "Filed a day late, and somebody looked into it and closed it",
      returns: late,
      resolutions: [{ closes: "filed_late", on: firstDayLate, ...closing }],
      expect: { status: "satisfied", findings: ["filed_late"], openMatters: [] },
    },
    {
      name: "Lateness cannot be closed before the return is filed",
      returns: late,
      resolutions: [{ closes: "filed_late", on: endsOn, ...closing }],
      expect: { status: "stale", openMatters: [{ code: "filed_late", endsOn }] },
    },
    {
      name: "Never filed, and somebody looked into it and closed it",
      resolutions: [{ closes: "no_return", on: first.dayAfterDue, ...closing }],
      expect: nextDueOn
        ? { status: "not_yet_due", dueOn: nextDueOn, openMatters: [] }
        : { status: "not_required", reason: "closed", openMatters: [] },
    },
  ];
}

function rosterCases(exemptRole: string): RulebookCase[] {
  return [
    { name: "An exempt role", role: exemptRole, expect: { status: "not_required", reason: "role_exempt" } },
    {
      name: "A role that the rulebook does not have",
      role: "visitor",
      expect: { status: "not_determinable", reason: "role_unknown" },
    },
    {
      name: "Left in 2024",
      rosterEvents: [{ kind: "role_vacated", on: "2024-12-31" }],
      expect: { status: "not_required", reason: "role_vacated" },
    },
    {
      name: "Has not joined yet",
      rosterEvents: [{ kind: "joined", on: "2026-09-01" }],
      expect: { status: "not_required", reason: "not_yet_joined" },
    },
    {
      name: "On leave",
      rosterEvents: [{ kind: "waived", on: "2025-03-03", until: "2026-08-31" }],
      expect: { status: "not_required", reason: "waived" },
    },
    {
      name: "Joined and left on one day",
      rosterEvents: [
        { kind: "joined", on: "2025-03-03" },
        { kind: "role_vacated", on: "2025-03-03" },
      ],
      expect: { status: "not_determinable", reason: "roster_events_unclear" },
    },
  ];
}

function returnCases({ covering, dueOn }: FirstReturn): RulebookCase[] {
  const filing = { filedOn: dueOn, ...covering };
  const noPeriod: RulebookCase = {
    name: "A return that does not say what it covers",
    returns: [{ ...filing, coversTo: null }],
    expect: { status: "not_determinable", reason: "period_not_stated" },
  };
  return [
    {
      name: "A return that cannot be read",
      unreadable: [{ field: "returns" }],
      expect: { status: "not_determinable", reason: "unreadable_fact" },
    },
    ...(covering.coversTo ? [noPeriod] : []),
    {
      name: "A declaration that is still to be confirmed",
      returns: [{ ...filing, declared: "TBC" }],
      expect: { status: "not_determinable", reason: "declaration_not_stated" },
    },
    {
      name: "Two returns that disagree",
      returns: [
        { ...filing, declared: "a loan" },
        { ...filing, declared: "none" },
      ],
      expect: { status: "contradicted", reason: "returns_disagree" },
    },
  ];
}

function holdingCases({ covering, dueOn }: FirstReturn, tested: boolean): RulebookCase[] {
  const filing = { filedOn: dueOn, ...covering };
  return [
    {
      name: "Declares a loan that was repaid long before",
      returns: [{ ...filing, declared: "a loan" }],
      holdings: [{ relationship: "a loan", disposedOn: "2024-06-28" }],
      expect: tested
        ? { status: "contradicted", reason: "declared_after_disposal" }
        : { status: "satisfied", needsOwnerReview: false },
    },
    {
      name: "Leaves out a loan that is on file",
      returns: [{ ...filing, declared: "none" }],
      holdings: [{ relationship: "a loan" }],
      expect: { status: "satisfied", needsOwnerReview: tested },
    },
    {
      name: "Declares shares in a restricted company",
      restricted: [{ name: "Corvane Energy plc" }],
      returns: [{ ...filing, declared: "shares in Corvane Energy" }],
      expect: {
        status: "satisfied",
        needsOwnerReview: true,
        findings: ["declares_interest", "restricted_interest"],
      },
    },
  ];
}

/** The cases for the gate rows that every preset has, other than those about its deadline. */
export function commonCases(
  first: FirstReturn,
  exemptRole: string,
  { testsHoldings = true } = {},
): RulebookCase[] {
  return [
    ...rosterCases(exemptRole),
    ...returnCases(first),
    ...holdingCases(first, testsHoldings),
    ...closingCases(first),
  ];
}
