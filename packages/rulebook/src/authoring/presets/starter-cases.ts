// The cases that every preset starts with. Their dates are written out for each preset, and never worked out
// by the rules that they test.
import type { IsoDate } from "../../dates/day.js";
import { addPeriod } from "../../due-dates.js";
import type { RulebookData } from "../../rulebook/rulebook.js";
import type { CaseDefaults, CasesData, RulebookCase } from "../cases/cases.js";

/** The first return that somebody owes under a preset. */
interface FirstReturn {
  /** What a good return says of itself. It has no `coversTo` where registers record only filing dates. */
  covering: { coversTo?: IsoDate; kind?: string };
  /** What calls for it, if an event of the person's own does. */
  events?: RulebookCase["events"];
  endsOn: IsoDate;
  dueOn: IsoDate;
  /** The last day of grace, if there is any. */
  graceEndsOn?: IsoDate;
}

/** A preset as it is written. */
export interface PresetSource {
  title: string;
  rulebook: RulebookData;
  defaults: CaseDefaults;
  first: FirstReturn;
  /** A good return for the period after the first. */
  next?: { filedOn: IsoDate; coversTo?: IsoDate };
  /** When somebody who joins on a day has their first return due. */
  joiner?: { on: IsoDate; dueOn: IsoDate };
  /** The cases that are its own. */
  cases: RulebookCase[];
}

export function illustrative(id: string, name: string) {
  return { formatVersion: 1, id, name: `${name}. Not advice.`, illustrative: true } as const;
}

function deadlineCases(first: FirstReturn): RulebookCase[] {
  const { covering, endsOn, dueOn, graceEndsOn = dueOn } = first;
  const dayAfterDue = addPeriod(dueOn, { days: 1 });
  const firstDayLate = addPeriod(graceEndsOn, { days: 1 });
  const { kind } = covering;
  const late = [{ filedOn: firstDayLate, ...covering }];
  const closing = { endsOn, by: "Compliance", ...(kind && { kind }) };
  return [
    {
      name: "Nothing filed, on the due date",
      asAt: dueOn,
      expect: { status: "not_yet_due", reason: "no_return", dueOn },
    },
    {
      name: "Nothing filed, the day after the due date",
      asAt: dayAfterDue,
      expect: { status: "missing", reason: "no_return", dueOn },
    },
    {
      name: "Filed on the last day that is in time",
      returns: [{ filedOn: graceEndsOn, ...covering }],
      expect: { status: "satisfied", reason: "in_order", needsOwnerReview: false },
    },
    { name: "Filed a day late", returns: late, expect: { status: "stale", reason: "filed_late" } },
    {
      name: "Filed a day late, with an extension to that day",
      returns: late,
      rosterEvents: [{ kind: "extended", on: dueOn, until: firstDayLate, ...(kind && { returnKind: kind }) }],
      expect: { status: "satisfied", dueOn: firstDayLate },
    },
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
      resolutions: [{ closes: "no_return", on: dayAfterDue, ...closing }],
      expect: { status: "not_required", reason: "closed", openMatters: [] },
    },
  ];
}

function rosterCases({ roles }: RulebookData): RulebookCase[] {
  const exempt = Object.keys(roles).filter((role) => roles[role]?.exempt);
  return [
    ...exempt.map((role) => ({
      name: "An exempt role",
      role,
      expect: { status: "not_required", reason: "role_exempt" } as const,
    })),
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

/** The cases that only some presets have. */
function optionalCases({ first: { covering, endsOn, dueOn }, next, joiner }: PresetSource): RulebookCase[] {
  const filing = { filedOn: dueOn, ...covering };
  const cases: (RulebookCase | "" | undefined)[] = [
    next && {
      name: "Filed the day before its period ends, and said to cover it",
      returns: [{ ...covering, filedOn: addPeriod(endsOn, { days: -1 }), coversTo: endsOn }],
      expect: { status: "stale", reason: "wrong_period" },
    },
    next && {
      name: "The next period's return does not make up for this one",
      asAt: next.filedOn,
      returns: [{ ...covering, ...next }],
      expect: { status: "missing", dueOn },
    },
    joiner && {
      name: "A joiner's first deadline",
      rosterEvents: [{ kind: "joined", on: joiner.on }],
      expect: { status: "not_yet_due", dueOn: joiner.dueOn },
    },
    covering.coversTo && {
      name: "A return that does not say what it covers",
      returns: [{ ...filing, coversTo: null }],
      expect: { status: "not_determinable", reason: "period_not_stated" },
    },
    covering.kind && {
      name: "A return that does not say what kind it is",
      returns: [{ ...filing, kind: null }],
      expect: { status: "not_determinable", reason: "kind_not_stated" },
    },
    covering.kind && {
      name: "A return of another kind does not count",
      returns: [{ ...filing, kind: "another form" }],
      expect: { status: "missing", dueOn },
    },
  ];
  return cases.filter((row) => !!row);
}

function returnCases({ covering, dueOn }: FirstReturn, { treat }: RulebookData): RulebookCase[] {
  const tested = treat?.undeclared_holding !== "note";
  const filing = { filedOn: dueOn, ...covering };
  return [
    {
      name: "A return that cannot be read",
      unreadable: [{ field: "returns" }],
      expect: { status: "not_determinable", reason: "unreadable_fact" },
    },
    {
      name: "A declaration that is still to be confirmed",
      returns: [{ ...filing, declared: "TBC" }],
      expect: { status: "not_determinable", reason: "declaration_not_stated" },
    },
    {
      name: "Two returns that disagree",
      returns: ["a loan", "none"].map((declared) => ({ ...filing, declared })),
      expect: { status: "contradicted", reason: "returns_disagree" },
    },
    {
      name: "Declares a loan that was repaid long before",
      returns: [{ ...filing, declared: "a loan" }],
      holdings: [{ relationship: "a loan", disposedOn: "2024-06-28" }],
      expect: tested
        ? { status: "contradicted", reason: "declared_after_disposal" }
        : { status: "satisfied" },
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

export function starterCases(source: PresetSource): CasesData {
  const { rulebook, defaults, first, cases } = source;
  const { events } = first;
  const owing = (rows: RulebookCase[]) =>
    rows.map(({ name, ...row }) => ({ name, ...(events && { events }), ...row }));
  return {
    formatVersion: 1,
    defaults: { ...defaults },
    cases: [
      ...owing(deadlineCases(first)),
      ...cases,
      ...rosterCases(rulebook),
      ...owing([...optionalCases(source), ...returnCases(first, rulebook)]),
    ],
  };
}
