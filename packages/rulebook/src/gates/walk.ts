// The order of the gates. Each is asked in turn, and the first that gives a reason decides.
import type { Cycle } from "../cycles/cycle.js";
import type { Owed } from "../cycles/owed.js";
import type { Gate, Reason, Status } from "../decision.js";
import type { Person } from "../facts/person.js";
import type { Matters } from "../matters/matters.js";
import { whyContradicted, whyNotDeterminable, whyNotRequired, whyStale, whyUnfiled } from "./gates.js";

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

/** Gates 1 and 2, which are about the person. It gives `null` if they pass both. */
export function walkPerson(person: Person, owed: Owed): Verdict | null {
  const cycle = person.policy.recurring ? null : (owed.cycles[0] ?? null);

  let reason = whyNotRequired(person);
  if (reason) return { status: "not_required", gate: 1, reason, cycle };

  reason = whyNotDeterminable(person, owed);
  if (reason) return { status: "not_determinable", gate: 2, reason, cycle };

  return null;
}

/** Gates 3 to 5, which are about one cycle. */
export function walkCycle(cycle: Cycle, person: Person, { governing }: Owed, matters: Matters): CycleVerdict {
  const isPastDue = person.asAt > cycle.dueOn;

  let reason = whyUnfiled(cycle, person, matters);
  if (reason === "closed") return { status: "not_required", gate: 3, reason, cycle };
  if (reason) return { status: isPastDue ? "missing" : "not_yet_due", gate: 3, reason, cycle };

  reason = cycle === governing?.cycle ? whyContradicted(governing, person, matters) : null;
  if (reason) return { status: "contradicted", gate: 4, reason, cycle };

  reason = whyStale(cycle, person, matters);
  if (reason) return { status: isPastDue ? "stale" : "not_yet_due", gate: 5, reason, cycle };

  return { status: "satisfied", gate: null, reason: "in_order", cycle };
}

/** Which of several cycles decides. A new period never hides a missed one, and a closed one hides nothing. */
export function decidingCycle(
  verdicts: readonly CycleVerdict[],
  { asAt }: Person,
  { governing }: Owed,
): CycleVerdict {
  if (verdicts.length === 1) return verdicts[0] as CycleVerdict;

  const missed = verdicts.find(({ status }) => status === "missing");
  if (missed) return missed;

  const current = verdicts.find(({ cycle }) => cycle === governing?.cycle);
  if (current?.status === "contradicted" || current?.status === "stale") return current;

  const isStillRunning = ({ kind, endsOn }: Cycle) => kind === "period" && endsOn >= asAt;
  const awaited = verdicts.filter(({ status }) => status === "not_yet_due");
  return (
    awaited.find(({ cycle }) => !isStillRunning(cycle)) ??
    current ??
    awaited[0] ??
    (verdicts.at(-1) as CycleVerdict)
  );
}
