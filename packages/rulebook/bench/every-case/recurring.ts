// The bound under `recurring`. Its periods are so short that every fact can be tried on every real day.
import type { Attester, FiledReturn, FullDecision, Holding, IsoDate } from "@attest/rulebook";
import { lostMatters } from "./nothing-unseen.js";
import type { Engine } from "./promises.js";
import type { RowResult } from "./run.js";

export interface RecurringRow {
  who: string;
  periods: number;
  /** How many things befall somebody, beside their first return. */
  happenings: 1 | 2;
  declarations: readonly string[];
  /** Whether the holding may have been acquired, or disposed of, on any day. */
  datedHoldings?: boolean;
}

const LOAN = "a loan";

export const SMALL_RECURRING_BOUND: readonly RecurringRow[] = [
  { who: "Two periods, and one happening", periods: 2, happenings: 1, declarations: ["none", LOAN] },
];

export const FULL_RECURRING_BOUND: readonly RecurringRow[] = [
  {
    who: "Two periods, one happening, and a holding with dates",
    periods: 2,
    happenings: 1,
    declarations: ["none", LOAN],
    datedHoldings: true,
  },
  { who: "Two periods, two happenings, and nil returns", periods: 2, happenings: 2, declarations: ["none"] },
];

/** A period lasts for four days. Its return is due a day after its end, with a day of grace, and a day after that is late. */
const PERIOD = 4;
const DAYS_AFTER = 3;

const dateOf = (day: number): IsoDate => `2026-01-${String(day).padStart(2, "0")}`;
const upTo = (last: number) => Array.from({ length: last }, (_, index) => index + 1);

type Happening = (attester: Attester) => Partial<Attester>;

function filing(filed: FiledReturn): Happening {
  return ({ returns }) => ({ returns: [...returns, filed] });
}

function change(event: Attester["rosterEvents"][number]): Happening {
  return ({ rosterEvents }) => ({ rosterEvents: [...rosterEvents, event] });
}

function* everybodyIn({
  periods,
  happenings,
  declarations,
  datedHoldings,
}: RecurringRow): Generator<Attester> {
  const dates = upTo(periods * PERIOD + DAYS_AFTER).map(dateOf);
  const filings = dates.flatMap((filedOn) =>
    upTo(periods).flatMap((period) =>
      declarations.map((declared) => filing({ filedOn, coversTo: dateOf(period * PERIOD), declared })),
    ),
  );
  const nothing: Happening = () => ({});
  const all = [
    nothing,
    ...filings,
    ...dates.flatMap((on, index): Happening[] => [
      change({ kind: "role_vacated", on }),
      ...dates.slice(index).map((until) => change({ kind: "waived", on, until })),
      () => ({ role: "clerk", earlierRoles: [{ role: "lead", until: on }] }),
    ]),
  ];
  const loan: Holding = { relationship: LOAN, disposedOn: null };
  const dated = dates.flatMap((day) => [[{ ...loan, acquiredOn: day }], [{ ...loan, disposedOn: day }]]);
  const befallen = (attester: Attester, happening: Happening) => ({ ...attester, ...happening(attester) });

  for (const holdings of [[], [loan], ...(datedHoldings ? dated : [])]) {
    const lead = { ref: "P-1", role: "lead", cycleOpenedOn: null, returns: [], holdings, rosterEvents: [] };
    for (const first of [nothing, ...filings])
      for (const [index, second] of all.entries())
        for (const third of happenings === 2 ? all.slice(index) : [nothing])
          yield [first, second, third].reduce(befallen, lead);
  }
}

/** Checks the promise from each day to the next. By induction, it then holds from any day to any later one. */
export function runRecurringRow(engine: Engine, row: RecurringRow): RowResult {
  const start = dateOf(1);
  const rulebook = engine.defineRulebook({
    formatVersion: 1,
    id: "SHORT",
    roles: { lead: { due: { days: 1 } }, clerk: { exempt: true } },
    grace: { days: 1 },
    recurring: { periodsEnd: upTo(row.periods).map((n) => dateOf(n * PERIOD).slice(5)), trackedFrom: start },
  });
  const days = upTo(row.periods * PERIOD + DAYS_AFTER + 1).map((day) => ({ asAt: dateOf(day), rulebook }));
  let outlines = 0;
  for (const attester of everybodyIn(row)) {
    let before: FullDecision | undefined;
    for (const options of days) {
      const after = engine.decide(attester, options);
      const history = () => engine.history(attester, options);
      if (before && lostMatters({ before, after, attester, history, start }).length > 0) {
        const broken = { promise: "Nothing open goes unseen", asAt: before.asAt, attester, decision: before };
        return { ok: false, broken };
      }
      before = after;
    }
    outlines++;
  }
  return { ok: true, who: row.who, freeDays: days.length, outlines, cases: outlines * (days.length - 1) };
}
