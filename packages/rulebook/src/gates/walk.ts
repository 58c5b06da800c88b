// The order of the gates. Each is asked in turn, and the first that gives a reason decides.
import type { Cycle } from "../cycles/cycle.js";
import type { Owed } from "../cycles/owed.js";
import type { Gate, Reason, Status } from "../decision.js";
import type { Person } from "../facts/person.js";
import { whyNotRequired } from "./1-required.js";
import { whyNotDeterminable } from "./2-determinable.js";
import { whyMissing } from "./3-filed.js";
import { type Conflicts, findConflicts, whyContradicted } from "./4-consistent.js";
import { whyStale } from "./5-timely.js";

export interface Verdict {
  status: Status;
  gate: Gate | null;
  reason: Reason;
  /** The cycle whose dates the verdict carries. */
  cycle: Cycle | null;
}

export interface CycleVerdict extends Verdict {
  cycle: Cycle;
}

export interface Walk {
  verdict: Verdict;
  /** Empty if gate 1 or 2 decided. */
  verdicts: readonly CycleVerdict[];
  /** `null` unless a cycle took gate 4. */
  conflicts: Conflicts | null;
}

function walkPerson(person: Person, owed: Owed): Verdict | null {
  const cycle = person.policy.recurring ? null : (owed.cycles[0] ?? null);

  let reason = whyNotRequired(person);
  if (reason) return { status: "not_required", gate: 1, reason, cycle };

  reason = whyNotDeterminable(person, owed);
  if (reason) return { status: "not_determinable", gate: 2, reason, cycle };

  return null;
}

function walkCycle(
  cycle: Cycle,
  { asAt, policy }: Person,
  owed: Owed,
  conflicts: Conflicts | null,
): CycleVerdict {
  const isPastDue = asAt > cycle.dueOn;

  let reason = whyMissing(cycle);
  if (reason) return { status: isPastDue ? "missing" : "not_yet_due", gate: 3, reason, cycle };

  reason = cycle === owed.current && conflicts ? whyContradicted(conflicts, policy) : null;
  if (reason) return { status: "contradicted", gate: 4, reason, cycle };

  reason = whyStale(cycle, owed, policy);
  if (reason) return { status: isPastDue ? "stale" : "not_yet_due", gate: 5, reason, cycle };

  return { status: "satisfied", gate: null, reason: "in_order", cycle };
}

/** Which of several cycles decides. A new period never hides a missed one. */
function decidingCycle(verdicts: readonly CycleVerdict[], { asAt }: Person, owed: Owed): CycleVerdict {
  if (verdicts.length === 1) return verdicts[0] as CycleVerdict;

  const missed = verdicts.find(({ status }) => status === "missing");
  if (missed) return missed;

  const current = verdicts.find(({ cycle }) => cycle === owed.current);
  if (current?.status === "contradicted" || current?.status === "stale") return current;

  const isStillRunning = ({ kind, endsOn }: Cycle) => kind === "period" && endsOn >= asAt;
  const awaited = verdicts.find(({ status, cycle }) => status === "not_yet_due" && !isStillRunning(cycle));
  return awaited ?? (current as CycleVerdict);
}

export function walkGates(person: Person, owed: Owed): Walk {
  const stopped = walkPerson(person, owed);
  if (stopped) return { verdict: stopped, verdicts: [], conflicts: null };

  const conflicts = owed.governing && findConflicts(owed.governing, person.facts.holdings);
  const verdicts = owed.cycles.map((cycle) => walkCycle(cycle, person, owed, conflicts));
  return { verdict: decidingCycle(verdicts, person, owed), verdicts, conflicts };
}
