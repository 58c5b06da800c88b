import { referenceKey } from "@attest/register/reader";
import {
  type Attester,
  type DecideOptions,
  type Field,
  type Holding,
  summarizeFacts,
} from "@attest/rulebook";
import { factsFromFlat } from "../labels/flat-facts.js";
import type { FIELDS, FlatValues } from "../labels/label.js";

type Flat = (typeof FIELDS)[number];

const PART_OF: Record<Flat, Field> = {
  role: "role",
  roster_event: "rosterEvents",
  cycle_opened_on: "cycleOpenedOn",
  return_filed_on: "returns",
  return_covers_to: "returns",
  declared_relationship: "returns",
  earlier_declared_relationship: "returns",
  relationship_disposed_on: "holdings",
};

/** Replaces the latest return, and the earlier one that the flat values show. Any others are kept. */
function correctedReturns(facts: Attester, flat: Attester, changed: readonly Flat[], options: DecideOptions) {
  const { latestReturn, earlierReturn } = summarizeFacts(facts, options);
  const isEarlierChanged = changed.includes("earlier_declared_relationship");
  const replaced = [latestReturn, isEarlierChanged ? earlierReturn : null].map((filed) =>
    JSON.stringify(filed),
  );
  const kept = facts.returns.filter(
    ({ filedOn, coversTo, declared }) => !replaced.includes(JSON.stringify({ filedOn, coversTo, declared })),
  );
  return [...kept, ...(isEarlierChanged ? flat.returns : flat.returns.slice(-1))];
}

/** Redates the disposal that the tool found or, with none, that of a holding which the return declares. */
function correctedHoldings(
  facts: Attester,
  flat: Attester,
  values: FlatValues,
  options: DecideOptions,
): Holding[] {
  const { disposedOn } = summarizeFacts(facts, options);
  const items = (values.declared_relationship ?? "").split(";").map(referenceKey);
  const meant = facts.holdings.find((holding) =>
    disposedOn ? holding.disposedOn === disposedOn : items.includes(referenceKey(holding.relationship)),
  );
  if (!meant) return [...facts.holdings, ...flat.holdings];
  return facts.holdings.map((it) =>
    it === meant ? { ...it, disposedOn: values.relationship_disposed_on } : it,
  );
}

/**
 * Puts corrected flat values into the facts that the tool read. What they cannot show, such as a waiver or
 * an earlier cycle, stays. A part that was corrected is no longer unreadable.
 */
export function correctFacts(
  facts: Attester,
  values: FlatValues,
  changed: readonly Flat[],
  options: DecideOptions,
): Attester {
  const flat = factsFromFlat(values);
  const isCorrected = (field: Field) => changed.some((column) => PART_OF[column] === field);
  const concessions = facts.rosterEvents.filter((event) => "until" in event);
  const unreadable = (facts.unreadable ?? []).filter(({ field }) => !isCorrected(field));
  return {
    ref: facts.ref,
    role: (isCorrected("role") ? flat : facts).role,
    cycleOpenedOn: (isCorrected("cycleOpenedOn") ? flat : facts).cycleOpenedOn,
    returns: isCorrected("returns") ? correctedReturns(facts, flat, changed, options) : facts.returns,
    holdings: isCorrected("holdings") ? correctedHoldings(facts, flat, values, options) : facts.holdings,
    rosterEvents: isCorrected("rosterEvents") ? [...concessions, ...flat.rosterEvents] : facts.rosterEvents,
    ...(unreadable.length > 0 && { unreadable }),
  };
}
