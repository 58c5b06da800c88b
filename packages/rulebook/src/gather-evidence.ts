// Writes down what the gates saw. Nothing here decides anything.
import type { Governing } from "./cycles/governing.js";
import type { Owed } from "./cycles/owed.js";
import { type Day, toIso } from "./dates/day.js";
import type { Evidence, ReturnEvidence } from "./evidence.js";
import type { Movement } from "./facts/attester.js";
import type { Change, Filing } from "./facts/entries.js";
import type { Item } from "./facts/items.js";
import type { Person } from "./facts/person.js";
import { disagreeingAnswers, hasImplausibleDate } from "./findings.js";
import { answerWithNoDeclaration, returnWithNoPeriod } from "./gates/2-determinable.js";
import type { Conflicts } from "./gates/4-consistent.js";
import { isFiledLate } from "./gates/5-timely.js";
import type { Verdict, Walk } from "./gates/walk.js";

function quoteReturn(filing: Filing, items: readonly Item[] = filing.items): ReturnEvidence {
  const { filedOn, coversTo } = filing.asWritten;
  return { filedOn, coversTo, items: items.map(({ text }) => text) };
}

function quoteMovement({ kind, on }: Change): Movement {
  return { kind: kind as Movement["kind"], on: on === null ? null : toIso(on) };
}

function beforeGate3({ gate, reason }: Verdict, person: Person, owed: Owed): Evidence {
  const { latestMovement, joiningAhead, waivers } = person.roster;
  const movement = latestMovement ?? joiningAhead;
  const incomplete = returnWithNoPeriod(person, owed) ?? answerWithNoDeclaration(owed);
  if (reason === "waived") return { waivedUntil: toIso((waivers[0] as Change).until) };
  if (gate === 1 && movement) return { movement: quoteMovement(movement) };
  if (gate === 2 && incomplete) return { incompleteReturn: quoteReturn(incomplete) };
  return {};
}

function pastGate3(conflicts: Conflicts, owed: Owed): Evidence {
  const { filing, items, speaksOf, goneBefore } = owed.governing as Governing;
  const { disagreement, declaredAfterDisposal, undeclaredHolding, unmatchedItem, unmatchedDisposal } =
    conflicts;
  const evidence: Evidence = { governingReturn: quoteReturn(filing, items) };

  const pair: [Filing, Filing] | undefined = disagreement ? [disagreement, filing] : disagreeingAnswers(owed);
  if (pair) evidence.disagreement = [quoteReturn(pair[0]), quoteReturn(pair[1])];

  if (declaredAfterDisposal) {
    evidence.declaredAfterDisposal = {
      relationship: declaredAfterDisposal.item.text,
      disposedOn: toIso(declaredAfterDisposal.holding.disposedOn as Day),
      goneBefore: toIso(goneBefore),
    };
  }
  if (undeclaredHolding)
    evidence.undeclaredHolding = { relationship: undeclaredHolding.item.text, heldOn: toIso(speaksOf) };
  if (unmatchedItem && unmatchedDisposal) {
    evidence.unmatchedDisposal = {
      declared: unmatchedItem.text,
      relationship: unmatchedDisposal.item.text,
      disposedOn: toIso(unmatchedDisposal.holding.disposedOn as Day),
    };
  }

  const late = owed.cycles.filter(isFiledLate).pop();
  if (late)
    evidence.lateFiling = { filedOn: toIso(late.timedOn as Day), graceEndsOn: toIso(late.graceEndsOn) };
  return evidence;
}

export function evidenceOf(person: Person, owed: Owed, { verdict, conflicts }: Walk): Evidence {
  const evidence = conflicts ? pastGate3(conflicts, owed) : beforeGate3(verdict, person, owed);
  if (hasImplausibleDate(person)) evidence.implausibleDate = toIso(person.facts.latestDate);
  return evidence;
}
