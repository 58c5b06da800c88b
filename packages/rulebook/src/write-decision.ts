// Writes a verdict down as plain JSON. Nothing here decides anything.
import type { Cycle } from "./cycles/cycle.js";
import type { Owed } from "./cycles/owed.js";
import { type IsoDate, toIso } from "./dates/day.js";
import type { CycleDecision, Finding, FullDecision } from "./decision.js";
import type { Arithmetic } from "./evidence.js";
import type { Person } from "./facts/person.js";
import type { Verdict, Walk } from "./gates/walk.js";
import { evidenceOf } from "./gather-evidence.js";

function writeCycle(cycle: Cycle, { status, reason }: Verdict): CycleDecision {
  const endsOn = toIso(cycle.endsOn);
  const dueOn = cycle.dueOn === cycle.endsOn ? endsOn : toIso(cycle.dueOn);
  return { kind: cycle.kind, endsOn, dueOn, graceEndsOn: toIso(cycle.graceEndsOn), status, reason };
}

function writeArithmetic(cycle: Cycle, written: CycleDecision, { policy }: Person): Arithmetic {
  const { kind, countsFrom, due, dueByRule, dueUnextended, dueOn } = cycle;
  return {
    kind,
    countsFrom: toIso(countsFrom),
    due,
    dueByRule: dueByRule === dueOn ? written.dueOn : toIso(dueByRule),
    rolledTo: dueUnextended > dueByRule ? toIso(dueUnextended) : null,
    extendedTo: dueOn > dueUnextended ? written.dueOn : null,
    grace: policy.grace,
  };
}

export function writeDecision(
  asAt: IsoDate,
  person: Person,
  owed: Owed,
  walk: Walk,
  findings: Finding[],
): FullDecision {
  const { facts, policy } = person;
  const { verdict, verdicts } = walk;
  const { status, gate, reason, cycle } = verdict;
  const deciding = cycle && writeCycle(cycle, verdict);
  return {
    ref: facts.ref,
    role: person.role?.name ?? facts.role,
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
    matters: [],
    problems: facts.problems,
    arithmetic: deciding && writeArithmetic(cycle, deciding, person),
    evidence: evidenceOf(person, owed, walk),
  };
}
