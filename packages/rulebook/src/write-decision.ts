// Writes what was examined down as plain JSON. Nothing here decides anything.
import { type IsoDate, toIso, toIsoOrNull } from "./dates/day.js";
import type { Examination } from "./decide.js";
import type { CycleDecision, Finding, FullDecision, Matter } from "./decision.js";
import type { Arithmetic } from "./evidence.js";
import { termsOn, writtenRoleOn } from "./facts/terms.js";
import type { Raised } from "./findings/matters.js";
import type { CycleVerdict } from "./gates/walk.js";
import type { Cycle } from "./schedule/cycle.js";
import { evidenceOf } from "./write-evidence.js";

function writeCycle({ cycle, status, reason }: CycleVerdict): CycleDecision {
  const { kind, endsOn, dueOn, graceEndsOn, obligation } = cycle;
  const written: CycleDecision = {
    kind,
    endsOn: toIso(endsOn),
    dueOn: toIso(dueOn),
    graceEndsOn: toIso(graceEndsOn),
    status,
    reason,
  };
  if (obligation.event) written.event = obligation.event;
  return written;
}

function writeArithmetic({ obligation, dueByRule, dueUnextended, dueOn, grace }: Cycle): Arithmetic {
  const { kind, event, countsFrom, due, counting, renews, resumedOn } = obligation;
  const written: Arithmetic = {
    kind,
    countsFrom: toIso(countsFrom),
    due,
    dueByRule: toIso(dueByRule),
    rolledTo: dueUnextended > dueByRule ? toIso(dueUnextended) : null,
    extendedTo: dueOn > dueUnextended ? toIso(dueOn) : null,
    grace,
  };
  if (event) written.event = event;
  if (counting?.lookBack) written.lookBack = counting.lookBack;
  if (counting?.maxAge) written.maxAge = counting.maxAge;
  if (renews) written.renews = { from: toIso(renews.from), after: renews.after, missed: renews.missed };
  if (resumedOn) written.resumedOn = toIso(resumedOn);
  return written;
}

function writeMatter({ code, endsOn, about, since, closedBy }: Raised): Matter {
  return {
    code,
    endsOn: toIsoOrNull(endsOn),
    about: about?.text ?? null,
    since: toIsoOrNull(since),
    closedBy: closedBy?.resolution ?? null,
  };
}

export function writeDecision(asAt: IsoDate, examination: Examination, findings: Finding[]): FullDecision {
  const { person, matters, verdict, verdicts } = examination;
  const { facts, policy } = person;
  const { status, gate, reason, cycle } = verdict;
  return {
    ref: facts.ref,
    role: termsOn(person.asAt, person).role?.name ?? writtenRoleOn(person.asAt, facts),
    asAt,
    rulebookId: policy.id,
    rulebookVersion: policy.version,
    illustrative: policy.illustrative,
    status,
    gate,
    reason,
    dueOn: toIsoOrNull(cycle?.dueOn),
    graceEndsOn: toIsoOrNull(cycle?.graceEndsOn),
    cycles: verdicts.map(writeCycle),
    findings,
    matters: matters.map(writeMatter),
    problems: facts.problems,
    arithmetic: cycle && writeArithmetic(cycle),
    evidence: evidenceOf(examination),
  };
}
