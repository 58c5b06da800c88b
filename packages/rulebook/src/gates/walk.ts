// The order of the gates. Each is asked in turn, and the first that gives a reason decides.
import type { Gate, Reason, Status } from "../decision.js";
import type { Person } from "../facts/person.js";
import type { Matters } from "../findings/matters.js";
import { type Cycle, hasReturn } from "../schedule/cycle.js";
import type { Owed } from "../schedule/schedule.js";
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
  const cycle = owed.cycles.find(({ kind }) => kind === "recorded") ?? null;

  let reason = whyNotRequired(person);
  if (reason) return { status: "not_required", gate: 1, reason, cycle };

  reason = whyNotDeterminable(person, owed);
  if (reason) return { status: "not_determinable", gate: 2, reason, cycle };

  return null;
}

/** Gates 3 to 5, which are about one cycle. */
export function walkCycle(cycle: Cycle, person: Person, { current }: Owed, matters: Matters): CycleVerdict {
  const isPastDue = person.asAt > cycle.dueOn;

  let reason = whyUnfiled(cycle, person, matters);
  if (reason === "closed") return { status: "not_required", gate: 3, reason, cycle };
  if (reason) return { status: isPastDue ? "missing" : "not_yet_due", gate: 3, reason, cycle };

  reason = cycle === current ? whyContradicted(matters) : null;
  if (reason) return { status: "contradicted", gate: 4, reason, cycle };

  reason = whyStale(cycle, matters);
  if (reason) return { status: isPastDue ? "stale" : "not_yet_due", gate: 5, reason, cycle };

  return { status: "satisfied", gate: null, reason: "in_order", cycle };
}

const NO_CYCLE: Verdict = { status: "not_required", gate: 3, reason: "nothing_owed", cycle: null };

/** Which cycle decides. A new period never hides a missed one, and a closed one hides nothing. */
export function decidingVerdict(
  verdicts: readonly CycleVerdict[],
  { asAt }: Person,
  { current }: Owed,
): Verdict {
  if (verdicts.length < 2) return verdicts[0] ?? NO_CYCLE;
  const isStillRunning = ({ kind, endsOn }: Cycle) =>
    kind !== "joining" && kind !== "leaving" && endsOn >= asAt;
  return (
    verdicts.find(({ status }) => status === "missing") ??
    verdicts.find(
      ({ cycle, status }) => cycle === current && (status === "contradicted" || status === "stale"),
    ) ??
    verdicts.find(({ status, reason }) => status === "stale" && reason === "wrong_period") ??
    verdicts.find(({ cycle, status }) => status === "not_yet_due" && !isStillRunning(cycle)) ??
    verdicts.findLast(({ cycle, reason }) => hasReturn(cycle) || reason === "closed") ??
    (verdicts[0] as Verdict)
  );
}
