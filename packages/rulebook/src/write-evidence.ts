// Writes down what the gates saw, for `explain`. Nothing here decides anything.
import { toIso, toIsoOrNull } from "./dates/day.js";
import type { Examination } from "./decide.js";
import type { Evidence, Ground, ReturnEvidence } from "./evidence.js";
import type { Movement } from "./facts/attester.js";
import { type Change, type Filing, quoteReturn } from "./facts/entries.js";
import { sameItems } from "./facts/items.js";
import { disagrees } from "./findings/declarations.js";
import { hasImplausibleDate } from "./findings/excuses.js";
import { returnWithNoDeclaration, returnWithNoKind, returnWithNoPeriod } from "./gates/gates.js";
import { NEAR_MISSES } from "./near-misses.js";
import { isFiledLate, timedBy } from "./schedule/cycle.js";
import type { Group, Tested } from "./schedule/schedule.js";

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

  for (const { code, about, grounds, isGoverning } of matters) {
    if (!isGoverning || !about) continue;
    const relationship = about.text;
    const { declared, disposedOn } = grounds[0] as Required<Ground>;
    if (code === "declared_after_disposal")
      evidence.declaredAfterDisposal ??= { relationship, disposedOn, goneBefore: toIso(goneBefore) };
    if (code === "undeclared_holding")
      evidence.undeclaredHolding ??= { relationship, heldOn: toIso(speaksOf) };
    if (code === "unmatched_disposal") evidence.unmatchedDisposal ??= { declared, relationship, disposedOn };
  }

  const late = owed.cycles.findLast(isFiledLate);
  if (late)
    evidence.lateFiling = {
      filedOn: toIso((timedBy(late) as Filing).filedOn),
      graceEndsOn: toIso(late.graceEndsOn),
    };
  return evidence;
}

export function evidenceOf(examination: Examination): Evidence {
  const { person, owed, inquiry, matters, verdict } = examination;
  let evidence: Evidence = {};
  if (verdict.gate === 1)
    evidence = Object.assign(atGate1(examination), inquiry.excuse?.doubt && atGate2(examination));
  else if (verdict.gate === 2) evidence = atGate2(examination);
  else if (owed.governing) evidence = pastGate3(examination);

  for (const [key, find] of NEAR_MISSES) {
    const found = find(examination);
    if (found) Object.assign(evidence, { [key]: found });
  }
  if (hasImplausibleDate(person)) evidence.implausibleDate = toIso(person.latestDate);
  if (matters.length > 0) evidence.grounds = matters.map(({ grounds }) => grounds);
  if (matters.some(({ closedUntil }) => closedUntil))
    evidence.closedUntil = matters.map(({ closedUntil }) => toIsoOrNull(closedUntil));
  return evidence;
}
