import { type IsoDate, toIso, toIsoOrNull } from "./dates/day.js";
import type { ReturnEvidence } from "./evidence.js";
import type { AttesterInput, FiledReturn, Movement } from "./facts/attester.js";
import { coveredSpans } from "./facts/covered.js";
import { quoteReturn } from "./facts/entries.js";
import { sameItems } from "./facts/items.js";
import { type Person, personAsAt } from "./facts/person.js";
import { readFacts } from "./facts/read.js";
import { writtenRoleOn } from "./facts/terms.js";
import { type DecideOptions, settingsOf } from "./options.js";
import { rank } from "./schedule/schedule.js";

/** Somebody's main facts on one day, few enough for one row. What is absent or unreadable is `null`. */
export interface FactSummary {
  /** The kind of the latest movement, unless the movements are unclear. */
  movement: Movement["kind"] | null;
  /** The day the cycle opened. */
  cycleOpenedOn: IsoDate | null;
  /** The return filed last; on one day, the one that covers furthest. */
  latestReturn: FiledReturn | null;
  /**
   * The latest other return that declares different items from `latestReturn` or, if none does, the latest other
   * return.
   */
  earlierReturn: FiledReturn | null;
  /** The earliest disposal among the holdings that the latest return declares. */
  disposedOn: IsoDate | null;
}

function personOf(attester: AttesterInput, options: DecideOptions): Person {
  const settings = settingsOf(options);
  return personAsAt(readFacts(attester, settings.policy), settings);
}

/** The returns that the rules see: readable, of the rulebook's kinds, and filed by `asAt`. They are the caller's own objects. */
export function countedReturns(attester: AttesterInput, options: DecideOptions): FiledReturn[] {
  return personOf(attester, options).returns.map(({ asWritten }) => asWritten);
}

/** The same returns in the order of their filing, each with its items. */
export function returnsOf(attester: AttesterInput, options: DecideOptions): ReturnEvidence[] {
  return personOf(attester, options)
    .returns.toSorted(rank)
    .map((filing) => quoteReturn(filing));
}

/** A run of covered days in one role. It has no `from` if nothing limits its start, and no `until` while it lasts. */
export interface Coverage {
  role: string | null;
  from: IsoDate | null;
  until: IsoDate | null;
}

/** When somebody has been covered, up to `asAt`, and in which roles. */
export function coverage(attester: AttesterInput, options: DecideOptions): Coverage[] {
  const person = personOf(attester, options);
  const { asAt, facts, terms, roster } = person;
  if (roster.joiningAhead) return [];
  const roles = terms
    .map(({ from, role }) => ({ from, role: role?.name ?? writtenRoleOn(from, facts) }))
    .filter(({ role }, index, all) => role !== all[index - 1]?.role);
  return coveredSpans(person).flatMap((span) =>
    roles.flatMap(({ role, from: beganOn }, index) => {
      const from = Math.max(span.from, beganOn);
      const until = Math.min(span.until, (roles[index + 1]?.from ?? Infinity) - 1);
      if (from > Math.min(until, asAt)) return [];
      return { role, from: toIsoOrNull(from), until: until === Infinity ? null : toIso(until) };
    }),
  );
}

/**
 * Picks out the facts that a flat report shows, whichever gate decided. It gives no status.
 *
 * @example
 * ```ts
 * const leaver = { ref: "P-1", role: null, cycleOpenedOn: null, returns: [], holdings: [] };
 * const rosterEvents = [{ kind: "role_vacated" as const, on: "2026-02-10" }];
 * summarizeFacts({ ...leaver, rosterEvents }, { asAt: "2026-06-30" }).movement; // => "role_vacated"
 * ```
 */
export function summarizeFacts(attester: AttesterInput, options: DecideOptions): FactSummary {
  const { facts, returns, roster } = personOf(attester, options);

  const [latest, ...others] = returns.toSorted((a, b) => rank(b, a));
  const items = latest?.items ?? [];
  const earlier = others.find((other) => !sameItems(other.items, items)) ?? others[0];

  const declared = new Set(items.map(({ key }) => key));
  const [firstDisposal] = facts.holdings
    .filter((holding) => holding.items.some(({ key }) => declared.has(key)))
    .flatMap(({ disposedOn }) => disposedOn ?? [])
    .sort((a, b) => a - b);

  return {
    movement: (roster.latestMovement?.kind ?? null) as FactSummary["movement"],
    cycleOpenedOn: toIsoOrNull(facts.cycleOpenedOn),
    latestReturn: latest?.asWritten ?? null,
    earlierReturn: earlier?.asWritten ?? null,
    disposedOn: toIsoOrNull(firstDisposal),
  };
}
