// Writes down what the gates saw, for `explain`. Nothing here decides anything.
import { type Day, inOrder, toIso, toIsoOrNull } from "./dates/day.js";
import type { Examination } from "./decide.js";
import type { MatterCode } from "./decision.js";
import type { Evidence, Ground, ReturnEvidence } from "./evidence.js";
import type { Movement } from "./facts/attester.js";
import type { Change, Filing } from "./facts/entries.js";
import { type Item, sameItems } from "./facts/items.js";
import type { Person } from "./facts/person.js";
import { disagrees } from "./findings/declarations.js";
import { hasImplausibleDate } from "./findings/excuses.js";
import { matterOf } from "./findings/matters.js";
import { returnWithNoDeclaration, returnWithNoKind, returnWithNoPeriod } from "./gates/gates.js";
import { countsFor, isTooEarly, signingOpensOn } from "./schedule/counting.js";
import {
  type Cycle,
  daysLate,
  eventOf,
  isExtended,
  isFiledLate,
  isWrongPeriod,
  timedBy,
} from "./schedule/cycle.js";
import { periodEndAfter, periodStart } from "./schedule/periods.js";
import { type Group, highest, type Owed, rank, type Tested } from "./schedule/schedule.js";

export function quoteReturn(filing: Filing, items: readonly Item[] = filing.items): ReturnEvidence {
  const { filedOn, coversTo } = filing.asWritten;
  return { filedOn, coversTo, items: items.map(({ text }) => text) };
}

function atGate1({ verdict, person }: Examination): Evidence {
  const { latestMovement, joiningAhead, waivers } = person.roster;
  if (verdict.reason === "waived") return { waivedUntil: toIso((waivers[0] as Change).until) };
  const movement = latestMovement ?? joiningAhead;
  if (!movement) return {};
  return {
    movement: { kind: movement.kind as Movement["kind"], on: toIsoOrNull(movement.on) },
  };
}

function atGate2({ person, owed }: Examination): Evidence {
  const evidence: Evidence = {};
  const incomplete =
    returnWithNoKind(person) ?? returnWithNoPeriod(person, owed) ?? returnWithNoDeclaration(owed);
  if (incomplete) evidence.incompleteReturn = quoteReturn(incomplete);
  const { unknownRole } = person;
  if (unknownRole) evidence.unknownRole = { role: unknownRole.role, until: toIsoOrNull(unknownRole.until) };
  return evidence;
}

/** The last return of a group that disagrees, after the first that differs from it. */
function quoteDisagreement({ returns }: Group): [ReturnEvidence, ReturnEvidence] {
  const last = returns.at(-1) as Filing;
  const other = returns.find(({ items }) => !sameItems(items, last.items)) as Filing;
  return [quoteReturn(other), quoteReturn(last)];
}

function pastGate3({ owed, inquiry, matters }: Examination): Evidence {
  const { filing, items, speaksOf, goneBefore } = inquiry.tested.find((each) => each.isGoverning) as Tested;
  const evidence: Evidence = { governingReturn: quoteReturn(filing, items) };

  const groups = inquiry.groups.filter(disagrees);
  const group = groups.find(({ isGoverning }) => isGoverning) ?? groups[0];
  if (group) evidence.disagreement = quoteDisagreement(group);

  const example = (code: MatterCode) => {
    const matter = matters.find((each) => each.code === code && each.isGoverning);
    return (
      matter && { relationship: (matter.about as Item).text, ground: matter.grounds[0] as Required<Ground> }
    );
  };
  const gone = example("declared_after_disposal");
  if (gone) {
    const { relationship, ground } = gone;
    evidence.declaredAfterDisposal = {
      relationship,
      disposedOn: ground.disposedOn,
      goneBefore: toIso(goneBefore),
    };
  }
  const undeclared = example("undeclared_holding");
  if (undeclared)
    evidence.undeclaredHolding = { relationship: undeclared.relationship, heldOn: toIso(speaksOf) };
  const unmatched = example("unmatched_disposal");
  if (unmatched) {
    const { relationship, ground } = unmatched;
    evidence.unmatchedDisposal = { declared: ground.declared, relationship, disposedOn: ground.disposedOn };
  }

  const late = owed.cycles.findLast(isFiledLate);
  if (late)
    evidence.lateFiling = {
      filedOn: toIso((timedBy(late) as Filing).filedOn),
      graceEndsOn: toIso(late.graceEndsOn),
    };
  return evidence;
}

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
  if (!person.policy.recurring?.periodsEnd || cycle?.kind === "event" || cycle?.kind === "renewal")
    return undefined;
  if (!cycle || (reason !== "no_return" && (reason !== "filed_late" || cycle.kind !== "period")))
    return undefined;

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

/** Whether a cycle's return is awaited, or was not as it should be, and nobody has closed that. */
function isAtFault(cycle: Cycle, { matters, verdict }: Examination): boolean {
  const isOpenAs = (code: MatterCode) => matterOf(matters, code, cycle.endsOn)?.closedBy === null;
  const isRecorded = cycle.kind === "recorded";
  if (!cycle.first)
    return isOpenAs("no_return") || (cycle === verdict.cycle && verdict.reason === "no_return");
  if (isFiledLate(cycle)) return isOpenAs("filed_late");
  if (isWrongPeriod(cycle)) return isRecorded ? verdict.reason === "wrong_period" : isOpenAs("wrong_period");
  return daysLate(cycle) > 0 && cycle === verdict.cycle;
}

function signedEarly(examination: Examination): Evidence["signedEarly"] {
  const cycle = examination.owed.cycles.find(
    (each) => each.first && isTooEarly(each.first, each) && isAtFault(each, examination),
  );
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

export function evidenceOf(examination: Examination): Evidence {
  const { person, owed, inquiry, matters, verdict, verdicts } = examination;
  let evidence: Evidence = {};
  if (verdict.gate === 1)
    evidence = Object.assign(atGate1(examination), inquiry.excuse?.doubt && atGate2(examination));
  else if (verdict.gate === 2) evidence = atGate2(examination);
  else if (owed.governing) evidence = pastGate3(examination);

  const elsewhere = countedElsewhere(examination);
  if (elsewhere) evidence.countedElsewhere = elsewhere;
  const early = signedEarly(examination);
  if (early) evidence.signedEarly = early;
  const extensions = extensionsWithNoKind(examination);
  if (extensions) evidence.extensionsWithNoKind = extensions;
  if (verdict.status === "missing" && verdict.cycle?.kind === "event" && person.returns.length > 0)
    evidence.lastReturn = quoteReturn(highest(person.returns));
  const extended = verdicts.filter(({ cycle }) => isExtended(cycle));
  const { cycle } = extended.find((each) => each === verdict) ?? extended.at(-1) ?? {};
  if (cycle)
    evidence.extension = {
      kind: cycle.kind,
      endsOn: toIso(cycle.endsOn),
      dueOn: toIso(cycle.dueOn),
      ...eventOf(cycle),
    };
  if (hasImplausibleDate(person)) evidence.implausibleDate = toIso(person.latestDate);
  if (matters.length > 0) evidence.grounds = matters.map(({ grounds }) => grounds);
  if (matters.some(({ closedUntil }) => closedUntil))
    evidence.closedUntil = matters.map(({ closedUntil }) => toIsoOrNull(closedUntil));
  return evidence;
}
