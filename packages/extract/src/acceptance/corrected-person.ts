import { type CheckedRegister, registerRecord } from "@attest/register/report";
import { referenceKey } from "@attest/register/stages";
import {
  type Attester,
  type DecideOptions,
  decide,
  type Field,
  type Holding,
  summarizeFacts,
} from "@attest/rulebook";
import { readShape, type Shaped, sortedJson } from "@attest/rulebook/internal";
import { personLabelSchema } from "../eval/label.schema.js";
import { disagreements, FIELDS, type FlatValues, factsFromFlat, type PersonLabel } from "../eval/labels.js";
import { changesIn } from "./changes.js";
import type { MarkedRow } from "./marks.js";
import type { CellDates } from "./report-rows.js";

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

/** Corrects the latest return, and the earlier one that the flat values show. Their kinds and answers stay. */
function correctedReturns(facts: Attester, flat: Attester, changed: readonly Flat[], options: DecideOptions) {
  const { latestReturn, earlierReturn } = summarizeFacts(facts, options);
  const isEarlierChanged = changed.includes("earlier_declared_relationship");
  const replaced = [latestReturn, isEarlierChanged ? earlierReturn : null].map(sortedJson);
  const kept = facts.returns.filter((filed) => !replaced.includes(sortedJson(filed)));
  const corrected = (isEarlierChanged ? flat.returns : flat.returns.slice(-1)).map((filed) => {
    const read = filed === flat.returns.at(-1) ? latestReturn : earlierReturn;
    return { ...read, ...filed, ...(read?.kind && { kind: read.kind }) };
  });
  return [...kept, ...corrected];
}

/** A report shows the role on the day of the check, which is an earlier one if a change is still to come. */
function correctedRoles({ earlierRoles }: Attester, role: string | null, asAt: string): Partial<Attester> {
  const [until] = (earlierRoles ?? []).flatMap((each) => (each.until >= asAt ? each.until : [])).sort();
  if (until === undefined) return { role };
  return { earlierRoles: earlierRoles?.map((each) => (each.until === until ? { role, until } : each)) };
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
 * Puts corrected flat values into the facts that the tool read. What they cannot show, such as a waiver,
 * an earlier role or a resolution, stays. A part that was corrected is no longer unreadable.
 */
function correctFacts(
  facts: Attester,
  values: FlatValues,
  changed: readonly Flat[],
  options: DecideOptions,
): Attester {
  const flat = factsFromFlat(values, options.rulebook);
  const isCorrected = (field: Field) => changed.some((column) => PART_OF[column] === field);
  const concessions = facts.rosterEvents.filter(({ kind }) => kind === "extended" || kind === "waived");
  const { unreadable: unread, ...rest } = facts;
  const unreadable = (unread ?? []).filter(({ field }) => !isCorrected(field));
  return {
    ...rest,
    ...(isCorrected("role") && correctedRoles(facts, flat.role, options.asAt)),
    cycleOpenedOn: (isCorrected("cycleOpenedOn") ? flat : facts).cycleOpenedOn,
    returns: isCorrected("returns") ? correctedReturns(facts, flat, changed, options) : facts.returns,
    holdings: isCorrected("holdings") ? correctedHoldings(facts, flat, values, options) : facts.holdings,
    rosterEvents: isCorrected("rosterEvents") ? [...concessions, ...flat.rosterEvents] : facts.rosterEvents,
    ...(unreadable.length > 0 && { unreadable }),
  };
}

/** A label; or that the person is not on the register at all, or that the row changes nothing. */
type Correction = Shaped<PersonLabel | "invented" | "unchanged">;

/** The label that follows from somebody's facts, on the register's day and under its rulebook. */
export function labelFrom(facts: Attester, checked: CheckedRegister): PersonLabel {
  const { extraction: _, ...register } = checked.register;
  const decisions = [decide(facts, checked)];
  const { attesters } = registerRecord({
    ...checked,
    register: { ...register, attesters: [facts] },
    decisions,
  });
  return { ...(attesters[0] as PersonLabel), facts };
}

/** The whole facts, where the reviewer gave them as JSON. */
function factsIn(cell: string, ref: string, checked: CheckedRegister): Shaped<Attester> {
  try {
    const facts: Attester = { ...JSON.parse(cell), ref };
    const { problems } = decide(facts, checked);
    return problems.length === 0
      ? { ok: true, value: facts }
      : { ok: false, problems: problems.map(({ path, message }) => ({ path: `facts.${path}`, message })) };
  } catch {
    const message = "is not JSON. Give a whole attester, as in a JSON register";
    return { ok: false, problems: [{ path: "facts", message }] };
  }
}

/** What a row that is marked `modify` says that the label should be. */
export function correctionIn(
  row: MarkedRow,
  read: Attester,
  checked: CheckedRegister,
  dates: CellDates,
): Correction {
  const original = labelFrom(read, checked);
  const changes = changesIn(row, original, dates);
  if (changes.status === "not_on_register") return { ok: true, value: "invented" };
  if (Object.keys(changes).length === 0 && !row.cells.facts) return { ok: true, value: "unchanged" };

  const values = readShape(personLabelSchema(), { ...original, ...changes });
  if (!values.ok) return values;
  const changed = FIELDS.filter((field) => field in changes);
  const facts: Shaped<Attester> = row.cells.facts
    ? factsIn(row.cells.facts, read.ref, checked)
    : { ok: true, value: correctFacts(read, values.value, changed, checked) };
  if (!facts.ok) return facts;

  // Only `decide()` gives a status. Where the reviewer gave one too, the corrected facts must lead to it.
  const label = labelFrom(facts.value, checked);
  const claimed = {
    ...label,
    ...("status" in changes && { status: values.value.status }),
    ...(changes.due_on && { due_on: changes.due_on }),
  };
  const fix = "Correct the misread fact too, in a column such as return_filed_on";
  const withoutReturn = changed.filter((field) => values.value[field] !== null && label[field] === null);
  const problems = [
    ...withoutReturn.map((path) => ({
      path,
      message:
        "belongs to no return. Give return_filed_on, on or before the as-at date, and what was declared",
    })),
    ...disagreements(claimed, checked, fix),
  ];
  return problems.length === 0 ? { ok: true, value: label } : { ok: false, problems };
}
