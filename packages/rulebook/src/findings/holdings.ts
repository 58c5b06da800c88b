// Findings about where a tested return and the holdings on file differ.
import { type Day, toIso } from "../dates/day.js";
import type { Ground } from "../evidence.js";
import { named } from "../explain/known.js";
import { hasItem, type Item } from "../facts/items.js";
import type { Tested } from "../schedule/schedule.js";
import { firstIndex, groupBy } from "../values.js";
import { eachGround, type MatterRule, sentences, type Words } from "./finding.js";

/** Which returns a holding's item is missed from. Days include both ends. */
interface Omission {
  key: string;
  from: Day;
  until: Day;
  filedFrom: Day;
}

/**
 * Finds the returns whose day is in a range and that leave out an item. Only two of them can make a difference to a
 * matter: the governing one, and the last to be filed. Trying every return for every holding would take quadratic time.
 */
function omissionsIn(
  tested: readonly Tested[],
  dayOf: (each: Tested) => Day,
): (omission: Omission) => Tested[] {
  const governing = tested.find(({ isGoverning }) => isGoverning);
  const byDay = tested.toSorted((a, b) => dayOf(a) - dayOf(b));
  let latest = 0;
  const latestFilingUpTo = byDay.map(({ filing }) => {
    latest = Math.max(latest, filing.filedOn);
    return latest;
  });

  return ({ key, from, until, filedFrom }) => {
    const omits = (each: Tested, since: Day) =>
      each.filing.filedOn >= since &&
      dayOf(each) >= from &&
      dayOf(each) <= until &&
      !hasItem(each.items, key);
    const found = governing && omits(governing, filedFrom) ? [governing] : [];
    let last: Tested | undefined;
    let since = found[0] ? found[0].filing.filedOn + 1 : filedFrom;
    for (let index = firstIndex(byDay, (each) => dayOf(each) > until) - 1; index >= 0; index--) {
      const each = byDay[index] as Tested;
      if (dayOf(each) < from || (latestFilingUpTo[index] as Day) < since) break;
      if (!omits(each, since)) continue;
      last = each;
      since = each.filing.filedOn + 1;
    }
    return last ? [...found, last] : found;
  };
}

export const declaredAfterDisposal: MatterRule = {
  treat: "status",
  find({ person: { facts }, tested }, raise) {
    const raised = new Set<string>();
    for (const { filing, items, goneBefore, isGoverning } of tested.toReversed()) {
      for (const { key } of items) {
        const alike = facts.held.get(key);
        // Only the last return and the governing one can make a difference to the matter.
        if (!alike || (raised.has(key) && !isGoverning)) continue;
        if (alike.some(({ holding }) => (holding.disposedOn ?? Infinity) >= goneBefore)) continue;
        raised.add(key);
        const { filedOn, coversTo } = filing.asWritten;
        const grounds = alike.map(({ holding }) => ({
          filedOn,
          coversTo,
          disposedOn: toIso(holding.disposedOn as Day),
          goneBefore: toIso(goneBefore),
        }));
        raise({ about: alike[0].item, since: filing.filedOn, grounds, isGoverning });
      }
    }
  },
};

function limitInWords({ filedOn, coversTo, goneBefore }: Ground): string {
  if (goneBefore === filedOn) return "it was filed";
  return goneBefore === coversTo
    ? `the day that it covers to, ${coversTo}`
    : `the period began on ${goneBefore}`;
}

export const declaredAfterDisposalWords: Words = {
  label: "Declared after disposal",
  sentence: (_, matters) =>
    eachGround(
      matters,
      (ground, { about }) =>
        `The return filed ${ground.filedOn} declares "${about}", which was disposed of on ${ground.disposedOn}, before ${limitInWords(ground)}.`,
    ),
  step: "Have the owner find out whether the return or the disposal date is wrong, and correct it.",
  condition: ({ recurring }) =>
    `${recurring ? "A tested return" : "The governing return"} declares an item that is on file as a holding, and every holding of that name is gone.`,
};

/** The filing day of the first return that declares each item. */
function firstDeclarations(tested: readonly Tested[]): Map<string, Day> {
  const days = new Map<string, Day>();
  for (const { items, filing } of tested.toReversed())
    for (const { key } of items) days.set(key, filing.filedOn);
  return days;
}

export const undeclaredHolding: MatterRule = {
  treat: "review",
  find({ person: { facts }, tested }, raise) {
    if (facts.held.size === 0 || tested.length === 0) return;
    const omitting = omissionsIn(tested, ({ speaksOf }) => speaksOf);
    const firstDeclaredOn = firstDeclarations(tested);
    for (const [key, alike] of facts.held) {
      for (const { item, holding } of alike) {
        const { acquiredOn, disposedOn } = holding;
        // With no date of its own, a holding may have been new when it was first declared.
        const filedFrom = acquiredOn === null ? (firstDeclaredOn.get(key) ?? 0) : 0;
        for (const each of omitting({
          key,
          from: acquiredOn ?? 0,
          until: disposedOn ?? Infinity,
          filedFrom,
        })) {
          const { filing, speaksOf, isGoverning } = each;
          const grounds = [{ filedOn: toIso(filing.filedOn), heldOn: toIso(speaksOf) }];
          raise({ about: item, since: filing.filedOn, grounds, isGoverning });
        }
      }
    }
  },
};
export const undeclaredHoldingWords: Words = {
  label: "Undeclared holding",
  sentence(_, matters) {
    const all = matters.flatMap((matter) => matter.grounds.map((ground) => ({ ...ground, matter })));
    return sentences(
      [...groupBy(all, ({ filedOn, heldOn }) => `${filedOn} ${heldOn}`).values()].map(
        (alike) =>
          `The return filed ${alike[0].filedOn} does not declare ${named([...new Set(alike.map(({ matter }) => matter))])}, which the register shows as held on ${alike[0].heldOn}.`,
      ),
    );
  },
  step: "Have the owner find out whether the return or the holding is wrong, and correct it.",
  condition: ({ recurring }) =>
    recurring
      ? "A tested return leaves out a holding that was neither acquired after the day it covers to nor disposed of before that day. A holding with no day of acquisition is not missed from the returns before the first that declares it."
      : "The governing return leaves out a holding that was neither acquired after the day it was filed nor disposed of before that day.",
};

export const unmatchedDisposal: MatterRule = {
  treat: "review",
  find({ person: { facts }, tested }, raise) {
    if (facts.held.size === 0) return;
    const unmatched = new Map<Tested, Item>();
    for (const each of tested) {
      const item = each.items.find(({ key }) => !facts.held.has(key));
      if (item) unmatched.set(each, item);
    }
    if (unmatched.size === 0) return;
    const omitting = omissionsIn([...unmatched.keys()], ({ goneBefore }) => goneBefore);
    for (const [key, alike] of facts.held) {
      for (const { item, holding } of alike) {
        const { disposedOn } = holding;
        if (disposedOn === null) continue;
        for (const each of omitting({ key, from: disposedOn + 1, until: Infinity, filedFrom: 0 })) {
          const grounds = [{ declared: (unmatched.get(each) as Item).text, disposedOn: toIso(disposedOn) }];
          raise({ about: item, since: each.filing.filedOn, grounds, isGoverning: each.isGoverning });
        }
      }
    }
  },
};
export const unmatchedDisposalWords: Words = {
  label: "Unmatched disposal",
  sentence: (_, matters) =>
    eachGround(
      matters,
      ({ declared, disposedOn }, { about }) =>
        `"${declared}" is declared but not on file, and "${about}" was disposed of on ${disposedOn}. They may be one thing in two wordings.`,
    ),
  step: "Have the owner find out whether what is declared is the holding that was disposed of.",
  condition: ({ recurring }) =>
    `${recurring ? "A tested return" : "The governing return"} declares an item that is not on file, and leaves out a holding that is gone. They may be one thing in two wordings.`,
};
