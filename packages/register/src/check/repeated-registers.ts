// One engagement, as at one day, twice in a run: last week's copy must not pass unseen beside this week's.
import type { Diagnostic } from "../model/diagnostics.js";
import { DiagnosticLog } from "../model/floods.js";
import { referenceKey } from "../model/references.js";
import type { CheckedRegister, Outcome } from "./outcome.js";

/** A register that the run has met. */
interface Met {
  source: string;
  sha256: string;
  /** Which step of the run gave it. */
  step: number;
  /** It is `null` once it has been released, and can no longer be marked. */
  outcome: CheckedRegister | null;
}

function keyOf({ register, asAt, rulebookSha256 }: CheckedRegister): string {
  return `${rulebookSha256} ${asAt} ${referenceKey(register.engagementRef)}`;
}

function mark(outcome: CheckedRegister, severity: Diagnostic["severity"], message: string): void {
  if (outcome.diagnostics[0]?.message === message) return;
  const log = new DiagnosticLog();
  log.add({ code: "repeated_register", severity, message });
  for (const diagnostic of outcome.diagnostics) log.add(diagnostic);
  outcome.diagnostics = log.diagnostics;
  outcome.diagnosticsOmitted += log.omitted;
  outcome.needsOwnerReview ||= log.hasError;
}

function markAsRepeated(outcome: CheckedRegister, otherSource: string): void {
  const { register, asAt } = outcome;
  const where = otherSource === register.source ? "in this file twice" : `also in ${otherSource}`;
  const message = `"${register.engagementRef}" as at ${asAt} is ${where}, and only one of the two can be right. Keep the right one, or name their engagements apart.`;
  mark(outcome, "error", message);
}

/** Holds a run's outcomes, in order, and marks the registers that repeat one another. */
export class RepeatedRegisters {
  private readonly held: Outcome[] = [];
  /** For each engagement and day, the first register of each file that has other bytes. */
  private readonly met = new Map<string, [Met, ...Met[]]>();
  private people = 0;
  private step = 0;

  /** Takes the outcomes of one file, or of one set of sources. */
  add(outcomes: readonly Outcome[]): void {
    this.step += 1;
    for (const outcome of outcomes) {
      if (outcome.ok && !this.counts(outcome)) continue;
      this.held.push(outcome);
      this.people += outcome.ok ? outcome.decisions.length : 0;
    }
  }

  /** Gives up the oldest outcomes, until no more than so many people are held. With 0, it gives up all. */
  release(people: number): Outcome[] {
    let count = 0;
    for (const outcome of this.held) {
      if (people > 0 && this.people <= people) break;
      count += 1;
      if (!outcome.ok) continue;
      this.people -= outcome.decisions.length;
      const met = this.met.get(keyOf(outcome))?.find((each) => each.outcome === outcome);
      if (met) met.outcome = null;
    }
    return this.held.splice(0, count);
  }

  /** Marks a register and the first that it repeats, and says whether it is more than a copy. */
  private counts(outcome: CheckedRegister): boolean {
    const { sha256, register } = outcome;
    const met: Met = { source: register.source, sha256, step: this.step, outcome };
    const earlier = this.met.get(keyOf(outcome));
    if (!earlier) {
      this.met.set(keyOf(outcome), [met]);
      return true;
    }
    const same = earlier.find((each) => each.sha256 === sha256);
    if (same?.outcome && same.step !== met.step) {
      const message = `${met.source} is a copy of ${same.source}, so it was counted once. Remove one of them.`;
      mark(same.outcome, "warning", message);
      return false;
    }
    const [first] = earlier;
    if (first.outcome) markAsRepeated(first.outcome, met.source);
    markAsRepeated(outcome, first.source);
    if (!same) earlier.push(met);
    return true;
  }
}
