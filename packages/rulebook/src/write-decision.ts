// Writes what was examined down as plain JSON. Nothing here decides anything.
import type { Cycle } from "./cycles/cycle.js";
import { type IsoDate, toIso, toIsoOrNull } from "./dates/day.js";
import type { Examination } from "./decide.js";
import type { CycleDecision, Finding, FullDecision, Matter } from "./decision.js";
import type { Arithmetic } from "./evidence.js";
import type { CycleVerdict } from "./gates/walk.js";
import type { Raised } from "./matters/matters.js";
import { termsOn, writtenRoleOn } from "./terms.js";
import { evidenceOf } from "./write-evidence.js";

function writeCycle({ cycle, status, reason }: CycleVerdict): CycleDecision {
  const { kind, endsOn, dueOn, graceEndsOn } = cycle;
  return {
    kind,
    endsOn: toIso(endsOn),
    dueOn: toIso(dueOn),
    graceEndsOn: toIso(graceEndsOn),
    status,
    reason,
  };
}

function writeArithmetic({
  kind,
  countsFrom,
  due,
  dueByRule,
  dueUnextended,
  dueOn,
  grace,
}: Cycle): Arithmetic {
  return {
    kind,
    countsFrom: toIso(countsFrom),
    due,
    dueByRule: toIso(dueByRule),
    rolledTo: dueUnextended > dueByRule ? toIso(dueUnextended) : null,
    extendedTo: dueOn > dueUnextended ? toIso(dueOn) : null,
    grace,
  };
}

function writeMatter({ code, endsOn, about, since, closedBy }: Raised): Matter {
  return {
    code,
    endsOn: toIsoOrNull(endsOn),
    about: about?.text ?? null,
    since: toIsoOrNull(since),
    closedBy,
  };
}

export function writeDecision(asAt: IsoDate, examination: Examination, findings: Finding[]): FullDecision {
  const { person, matters, verdict, verdicts } = examination;
  const { facts, policy } = person;
  const { status, gate, reason, cycle } = verdict;
  const deciding = cycle && writeCycle(verdict as CycleVerdict);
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
    dueOn: deciding?.dueOn ?? null,
    graceEndsOn: deciding?.graceEndsOn ?? null,
    cycles: verdicts.map((each) => (deciding && each === verdict ? deciding : writeCycle(each))),
    findings,
    matters: matters.map(writeMatter),
    problems: facts.problems,
    arithmetic: cycle && writeArithmetic(cycle),
    evidence: evidenceOf(examination),
  };
}
