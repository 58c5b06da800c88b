// Facts that nearly counted, and whose owner may think that they did. They are evidence, and decide nothing.
import { type Day, inOrder, toIso, toIsoOrNull } from "./dates/day.js";
import type { Examination } from "./decide.js";
import type { MatterCode } from "./decision.js";
import type { Evidence } from "./evidence.js";
import { type Filing, quoteReturn } from "./facts/entries.js";
import type { Person } from "./facts/person.js";
import { isExempt } from "./facts/terms.js";
import { matterOf } from "./findings/matters.js";
import { countsFor, isTooEarly, signingOpensOn } from "./schedule/counting.js";
import { type Cycle, eventOf, isExtended, isFiledInGrace, isOverdueOn, timedBy } from "./schedule/cycle.js";
import { periodEndAfter, periodStart } from "./schedule/periods.js";
import { highest, type Owed, rank } from "./schedule/schedule.js";

/** Whether a return stops short of a period's end, but is nearer to that than to the period's start. */
function fallsJustShort({ coversTo }: Filing, endsOn: Day, person: Person): boolean {
  return (
    coversTo !== null &&
    coversTo < endsOn &&
    endsOn - coversTo < coversTo - (periodStart(endsOn, person) as Day)
  );
}

/** Whether its filer may have meant a return for this cycle, which has none. */
function mayBeMeantFor({ kind, endsOn }: Cycle, filing: Filing, person: Person, { cycles }: Owed): boolean {
  const { filedOn, coversTo, asWritten } = filing;
  if (coversTo === null) return false;
  if (coversTo < endsOn) {
    if (kind !== "period") return filedOn >= endsOn;
    const timed = cycles.find((each) => timedBy(each)?.filedOn === filedOn);
    // A first return for a joining was meant for that. One that times nothing may have last period's date copied on.
    if (timed && timed.kind !== "period") return false;
    return (!timed && filedOn >= endsOn) || fallsJustShort(filing, endsOn, person);
  }
  // It was counted for a later period: by its filing day alone, or by a date that lay ahead when it was filed.
  const nextEnd = periodEndAfter(endsOn, person);
  return asWritten.coversTo === null
    ? coversTo < periodEndAfter(nextEnd, person)
    : filedOn >= endsOn && filedOn < nextEnd;
}

/** A return that was counted for another period than its filer may think, where that bears on the verdict. */
function countedElsewhere({ person, owed, verdict }: Examination): Evidence["countedElsewhere"] {
  const { reason, cycle } = verdict;
  const kinds =
    reason === "no_return" ? ["joining", "period", "leaving"] : reason === "filed_late" ? ["period"] : [];
  if (!cycle || !kinds.includes(cycle.kind) || !person.policy.recurring?.periodsEnd) return undefined;

  const mayBeFor = reason === "no_return" ? cycle.endsOn : periodEndAfter(cycle.endsOn, person);
  const [filing] = person.returns
    .filter((each) =>
      reason === "no_return"
        ? mayBeMeantFor(cycle, each, person, owed)
        : each.filedOn === timedBy(cycle)?.filedOn && fallsJustShort(each, mayBeFor, person),
    )
    .sort((a, b) => Math.abs(a.filedOn - mayBeFor) - Math.abs(b.filedOn - mayBeFor) || rank(a, b));
  if (!filing) return undefined;

  const counted = owed.cycles.find((each) => each.kind === "period" && countsFor(each, filing));
  const { filedOn, coversTo } = filing.asWritten;
  return { filedOn, coversTo, countedFor: toIsoOrNull(counted?.endsOn), mayBeFor: toIso(mayBeFor) };
}

const FAULTS: readonly MatterCode[] = ["no_return", "filed_late", "wrong_period"];

/** Whether a cycle has an open matter, or else decides and is still awaited or was filed in grace. */
function isAtFault(cycle: Cycle, { matters, verdict }: Examination): boolean {
  return (
    FAULTS.some((code) => matterOf(matters, code, cycle.endsOn)?.closedBy === null) ||
    (cycle === verdict.cycle &&
      (["no_return", "wrong_period"].includes(verdict.reason) || isFiledInGrace(cycle)))
  );
}

function signedEarly(examination: Examination): Evidence["signedEarly"] {
  const { owed, verdict } = examination;
  const early = owed.cycles.filter(
    (each) => each.first && isTooEarly(each.first, each) && isAtFault(each, examination),
  );
  const cycle = early.find((each) => each === verdict.cycle) ?? early[0];
  return (
    cycle && {
      filedOn: toIso((cycle.first as Filing).filedOn),
      endsOn: toIso(cycle.endsOn),
      opensOn: toIso(signingOpensOn(cycle)),
    }
  );
}

function extensionsWithNoKind(examination: Examination): Evidence["extensionsWithNoKind"] {
  const { person, owed } = examination;
  if (person.extensionsWithNoKind.length === 0) return undefined;
  const targetOf = person.policy.schedule.extensionTarget(owed);
  const wouldHelp = person.extensionsWithNoKind.filter((extension) => {
    const cycle = targetOf(extension);
    return cycle && extension.until > cycle.dueOn && isAtFault(cycle, examination);
  });
  return wouldHelp.length > 0 ? inOrder(wouldHelp.map(({ until }) => until)).map(toIso) : undefined;
}

function lastReturn({ person: { returns }, verdict }: Examination): Evidence["lastReturn"] {
  const isMissedEvent = verdict.status === "missing" && verdict.cycle?.kind === "event";
  return isMissedEvent && returns.length > 0 ? quoteReturn(highest(returns)) : undefined;
}

/** An extension may have gone to another cycle than the one that decides. */
function extension({ verdict, verdicts }: Examination): Evidence["extension"] {
  const extended = verdicts.filter(({ cycle }) => isExtended(cycle));
  const cycle = (extended.find((each) => each === verdict) ?? extended.at(-1))?.cycle;
  return (
    cycle && { kind: cycle.kind, endsOn: toIso(cycle.endsOn), dueOn: toIso(cycle.dueOn), ...eventOf(cycle) }
  );
}

/** A recorded cycle goes by the role of today, so a move to an exempt role takes it away, even if it was overdue. */
function overdueInEarlierRole({ person, inquiry }: Examination): Evidence["overdueInEarlierRole"] {
  const { policy, terms } = person;
  if (inquiry.excuse?.reason !== "role_exempt" || !policy.schedule.isRecorded) return undefined;
  const role = terms.findLast((each) => !isExempt(each))?.role;
  const cycle = role && policy.schedule.owedBy({ ...person, role }).cycles[0];
  return cycle && isOverdueOn(inquiry.missedBy, cycle) ? toIso(cycle.dueOn) : undefined;
}

/** What finds each, by its key in the evidence. */
export const NEAR_MISSES = /* @__PURE__ */ Object.entries({
  countedElsewhere,
  signedEarly,
  extensionsWithNoKind,
  lastReturn,
  extension,
  overdueInEarlierRole,
});
