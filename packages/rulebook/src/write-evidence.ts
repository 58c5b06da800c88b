// Writes down what the gates saw, for `explain`. Nothing here decides anything.
import { isAnswer } from "./cycles/answers.js";
import { type Cycle, isFiledLate } from "./cycles/cycle.js";
import { type Governing, type Owed, rank } from "./cycles/owed.js";
import { type Day, toIso, toIsoOrNull } from "./dates/day.js";
import type { Examination } from "./decide.js";
import type { Evidence, ReturnEvidence } from "./evidence.js";
import type { Movement } from "./facts/attester.js";
import type { Change, Filing } from "./facts/entries.js";
import { type Item, sameItems } from "./facts/items.js";
import type { Person } from "./facts/person.js";
import { hasImplausibleDate } from "./findings.js";
import { answerWithNoDeclaration, returnWithNoKind, returnWithNoPeriod } from "./gates/gates.js";
import type { Conflicts } from "./matters/conflicts.js";
import { periodEndAfter, periodStart } from "./terms.js";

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
    returnWithNoKind(person) ?? returnWithNoPeriod(person, owed) ?? answerWithNoDeclaration(owed);
  if (incomplete) evidence.incompleteReturn = quoteReturn(incomplete);
  const { unknownRole } = person;
  if (unknownRole) evidence.unknownRole = { role: unknownRole.role, until: toIsoOrNull(unknownRole.until) };
  return evidence;
}

/** Two returns of a group that disagrees. The governing return is the second, if the group is its own. */
function quoteDisagreement(
  group: readonly Filing[],
  { filing, comparedWith }: Governing,
): [ReturnEvidence, ReturnEvidence] {
  const one = group === comparedWith ? filing : (group[0] as Filing);
  const other = quoteReturn(group.find(({ items }) => !sameItems(items, one.items)) as Filing);
  return group === comparedWith ? [other, quoteReturn(one)] : [quoteReturn(one), other];
}

function pastGate3(conflicts: Conflicts, owed: Owed): Evidence {
  const governing = owed.governing as Governing;
  const evidence: Evidence = { governingReturn: quoteReturn(governing.filing, governing.items) };

  const group = conflicts.disagreements[0];
  if (group) evidence.disagreement = quoteDisagreement(group, governing);

  const gone = conflicts.declaredAfterDisposal[0];
  if (gone) {
    evidence.declaredAfterDisposal = {
      relationship: gone.item.text,
      disposedOn: toIso(gone.holding.disposedOn as Day),
      goneBefore: toIso(governing.goneBefore),
    };
  }

  const undeclared = conflicts.undeclared[0];
  if (undeclared)
    evidence.undeclaredHolding = { relationship: undeclared.item.text, heldOn: toIso(governing.speaksOf) };

  const unmatched = conflicts.unmatchedDisposals[0];
  if (unmatched) {
    evidence.unmatchedDisposal = {
      declared: (conflicts.unmatchedItems[0] as Item).text,
      relationship: unmatched.item.text,
      disposedOn: toIso(unmatched.holding.disposedOn as Day),
    };
  }

  const late = owed.cycles.findLast(isFiledLate);
  if (late)
    evidence.lateFiling = { filedOn: toIso(late.timedOn as Day), graceEndsOn: toIso(late.graceEndsOn) };
  return evidence;
}

/** Whether a return stops short of a period's end, but is nearer to that than to the period's start. */
function fallsJustShort({ coversTo }: Filing, endsOn: Day, person: Person): boolean {
  return coversTo !== null && coversTo < endsOn && endsOn - coversTo < coversTo - periodStart(endsOn, person);
}

/** Whether its filer may have meant a return for this unanswered cycle. */
function mayBeMeantFor({ kind, endsOn }: Cycle, filing: Filing, person: Person, { cycles }: Owed): boolean {
  const { filedOn, coversTo, asWritten } = filing;
  if (coversTo === null) return false;
  if (coversTo < endsOn) {
    if (kind !== "period") return filedOn >= endsOn;
    const timed = cycles.find(({ timedOn }) => timedOn === filedOn);
    // A first answer to a joining was meant for that. One that times nothing may have last period's date copied on.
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
  if (!cycle || (reason !== "no_return" && (reason !== "filed_late" || cycle.kind !== "period")))
    return undefined;

  const mayBeFor = reason === "no_return" ? cycle.endsOn : periodEndAfter(cycle.endsOn, person);
  const [filing] = person.returns
    .filter((each) =>
      reason === "no_return"
        ? mayBeMeantFor(cycle, each, person, owed)
        : each.filedOn === cycle.timedOn && fallsJustShort(each, mayBeFor, person),
    )
    .sort((a, b) => Math.abs(a.filedOn - mayBeFor) - Math.abs(b.filedOn - mayBeFor) || rank(a, b));
  if (!filing) return undefined;

  const counted = owed.cycles.find((each) => each.kind === "period" && isAnswer(filing, each, person));
  const { filedOn, coversTo } = filing.asWritten;
  return { filedOn, coversTo, countedFor: toIsoOrNull(counted?.endsOn), mayBeFor: toIso(mayBeFor) };
}

export function evidenceOf(examination: Examination): Evidence {
  const { person, owed, conflicts, matters, verdict } = examination;
  let evidence: Evidence = {};
  if (verdict.gate === 1) evidence = atGate1(examination);
  else if (verdict.gate === 2) evidence = atGate2(examination);
  else if (conflicts) evidence = pastGate3(conflicts, owed);

  const elsewhere = person.policy.recurring && countedElsewhere(examination);
  if (elsewhere) evidence.countedElsewhere = elsewhere;
  if (hasImplausibleDate(person)) evidence.implausibleDate = toIso(person.latestDate);
  if (matters.length > 0) evidence.grounds = matters.map(({ grounds }) => grounds);
  return evidence;
}
