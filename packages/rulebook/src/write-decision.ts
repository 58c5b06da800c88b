// Writes what was examined down as plain JSON. Nothing here decides anything.
import type { Cycle } from "./cycles/cycle.js";
import { type IsoDate, toIso } from "./dates/day.js";
import type { Examination } from "./decide.js";
import type { CycleDecision, Finding, FullDecision, Matter } from "./decision.js";
import type { Arithmetic } from "./evidence.js";
import type { Verdict } from "./gates/walk.js";
import type { Raised } from "./matters/matters.js";
import { termsOn, writtenRoleOn } from "./terms.js";
import { evidenceOf } from "./write-evidence.js";

function writeCycle(cycle: Cycle, { status, reason }: Verdict): CycleDecision {
  const endsOn = toIso(cycle.endsOn);
  const dueOn = cycle.dueOn === cycle.endsOn ? endsOn : toIso(cycle.dueOn);
  return { kind: cycle.kind, endsOn, dueOn, graceEndsOn: toIso(cycle.graceEndsOn), status, reason };
}

function writeArithmetic(cycle: Cycle, written: CycleDecision): Arithmetic {
  const { kind, countsFrom, due, dueByRule, dueUnextended, dueOn, grace } = cycle;
  return {
    kind,
    countsFrom: toIso(countsFrom),
    due,
    dueByRule: dueByRule === dueOn ? written.dueOn : toIso(dueByRule),
    rolledTo: dueUnextended > dueByRule ? toIso(dueUnextended) : null,
    extendedTo: dueOn > dueUnextended ? written.dueOn : null,
    grace,
  };
}

function writeMatter({ code, endsOn, about, since, closedBy }: Raised): Matter {
  return {
    code,
    endsOn: endsOn ? toIso(endsOn) : null,
    about: about?.text ?? null,
    since: since ? toIso(since) : null,
    closedBy,
  };
}

export function writeDecision(asAt: IsoDate, examination: Examination, findings: Finding[]): FullDecision {
  const { person, matters, verdict, verdicts } = examination;
  const { facts, policy } = person;
  const { status, gate, reason, cycle } = verdict;
  const deciding = cycle && writeCycle(cycle, verdict);
  return {
    ref: facts.ref,
    role: (person.role ?? termsOn(person.asAt, person).role)?.name ?? writtenRoleOn(person.asAt, facts),
    asAt,
    rulebookId: policy.id,
    rulebookVersion: policy.version,
    illustrative: policy.illustrative,
    status,
    gate,
    reason,
    dueOn: deciding?.dueOn ?? null,
    graceEndsOn: deciding?.graceEndsOn ?? null,
    cycles: verdicts.map((each) => (deciding && each === verdict ? deciding : writeCycle(each.cycle, each))),
    findings,
    matters: matters.map(writeMatter),
    problems: facts.problems,
    arithmetic: deciding && writeArithmetic(cycle, deciding),
    evidence: evidenceOf(examination),
  };
}
